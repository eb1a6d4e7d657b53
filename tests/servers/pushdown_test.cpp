#include "core/base/random.h"
#include "core/prepare/linked_data.h"
#include "core/project/project_file.h"
#include "tests/servers/support.h"

namespace assay::test {
namespace {

using namespace std::string_literals;

Table odd_table(int seed, std::size_t rows = 120) {
  Random random(static_cast<std::uint64_t>(seed));
  const auto texts = [&](const Names& choices) {
    Names cells;
    while (cells.size() < rows) cells.push_back(choices[random.below(choices.size())]);
    return cells;
  };
  const auto numbers = [&](double low, double step, std::size_t steps) {
    std::vector<double> cells;
    while (cells.size() < rows)
      cells.push_back(random.chance(0.15) ? blank : low + step * static_cast<double>(random.below(steps)));
    return cells;
  };
  const Rows ids = all_rows(rows);
  return Table({Column::of_numbers("id", {ids.begin(), ids.end()}), Column::of_numbers("x", numbers(-5, 0.125, 200)),
                Column::of_numbers("n \"2\"", numbers(-3, 1, 8)),
                Column::of_texts("odd", texts({"O'Neil", "o'neil", "Straße", "STRASSE", "a\\b", "50%", "a_b", "İ",
                                               " x ", "NA", "'; --", ""})),
                Column::of_texts("plain", texts({"North", "north", "South_", "South1", "100%", ""})),
                Column::of_texts("ok", texts({"Yes", "no", "TRUE", ""})),
                Column::of_times("seen", numbers(1'703'980'800, 6 * 3600, 20)),
                Column::of_times("born", numbers(-86'400 * 400.0, 86'400 * 37.0, 40))});
}

Step tested_by(const std::string& column, const std::string& comparison, const Value& value = {}) {
  return {"filter",
          {{"column", column}, {"comparison", comparison}, {comparison.ends_with("-of") ? "values" : "value", value}}};
}

/// Held as a small sample, so that the server does the work.
Source linked(const ServedTable& place, double sample = 30) {
  return import_file(place.address, changed(place.options, {{"sample", sample}}));
}

void check_agreement(const Table& table, const std::vector<std::vector<Step>>& cases) {
  for (const ServedTable& place : served(table)) {
    const Source source = linked(place);
    REQUIRE(sorted_rows(all_rows_of(prepare_dataset(source))) == sorted_rows(table));
    for (const std::vector<Step>& steps : cases) {
      INFO(place.address << ": " << describe_step(steps.back()));
      Dataset there = prepare_dataset(source, steps);
      const Table here = prepare_dataset({.table = table}, steps).table;
      REQUIRE(there.link);
      CHECK(there.link->steps_here == 0);
      CHECK(there.link->rows == static_cast<double>(here.rows()));
      there.link->is_sample = true;  // so that the query is run, however few its rows
      CHECK(sorted_rows(all_rows_of(there)) == sorted_rows(here));
    }
  }
}

}  // namespace

TEST_CASE("Filters keep the same rows on a server") {
  check_agreement(odd_table(1),
                  {{tested_by("odd", "one-of", Names{"O'Neil", "a\\b", "'; --"})},
                   {tested_by("odd", "none-of", Names{" x "})},
                   {tested_by("odd", "equal", "strasse"s)},
                   {tested_by("odd", "contains", "%"s)},
                   {tested_by("plain", "unequal", "NORTH"s)},
                   {tested_by("plain", "contains", "H_"s)},
                   {tested_by("plain", "blank")},
                   {{"filter", {{"column", "x"s}, {"comparison", "outside"s}, {"value", "1"s}, {"upper", "9"s}}}},
                   {tested_by("x", "at-least", "2.5"s)},
                   {tested_by("n \"2\"", "unequal", "0"s)},
                   {tested_by("n \"2\"", "one-of", Names{"1", "-2"})},
                   {tested_by("seen", "equal", "2024-01-01"s)},
                   {tested_by("seen", "at-most", "2024-01-01"s)},
                   {tested_by("seen", "more", "2024-01-01 09:00+03:00"s)},
                   {filter_step("X > 3 AND NOT ok OR odd IN ('NA', 'İ')")},
                   {filter_step("plain LIKE 'n%' AND x NOT BETWEEN -1 AND 4")},
                   {filter_step("odd < plain")},
                   {filter_step("upper(odd) = 'NA'")},
                   {filter_step("seen >= '2024-01-02' AND x <> NULL")}});
}

TEST_CASE("Expressions give the same columns on a server") {
  std::vector<std::vector<Step>> cases;
  for (const char* expression :
       {R"(x / "n ""2""" - -id * 2)", R"(x % "n ""2""")", "round(x, 2) + round(id * 0.005, 2) + round(id, -1)",
        "sqrt(x) + ln(id)", "max(x, id) + abs(floor(x)) + ceil(x) + power(x, 2)", "if(ok, x, id)",
        "ok = 'true' OR x > 0", "ok * id", "CASE WHEN x > 5 THEN odd WHEN x < 0 THEN '' ELSE plain || '!' END",
        "coalesce(x, id) + nullif(id, 3) + isblank(odd) + len(odd)",
        "year(born) + quarter(born) + month(seen) + day(born) + hour(seen) + weekday(born)",
        "seen - born + days(seen, born)", "if(x > 0, date(seen), born)", "startswith(plain, 'SOUTH_') + id"}) {
    cases.push_back({derive_step("new", expression)});
  }
  check_agreement(odd_table(2), cases);
}

TEST_CASE("Steps learn from all the rows on a server") {
  std::vector<std::vector<Step>> cases{
      {{"ratio", {{"numerator", "x"s}, {"denominator", "n \"2\""s}}}, {"remove", {{"columns", Names{"x"}}}}},
      {{"rename", {{"column", "odd"s}, {"name", "c0"s}}},
       {"merge", {{"column", "c0"s}, {"values", Names{"İ", "NA"}}, {"into", "it's"s}}}},
      {{"days", {{"from", "born"s}, {"until", "latest"s}}}},
      {{"retype", {{"column", "n \"2\""s}, {"type", "category"s}}}},
      {{"fill", {{"column", "odd"s}, {"value", "n'a"s}}}},
      {{"bands", {{"column", "x"s}, {"count", 7.0}}}},
      {{"bands", {{"column", "x"s}, {"cutting", "widths"s}}}}};
  for (const std::string with : {"median", "mean", "commonest"})
    cases.push_back({{"fill", {{"column", "x"s}, {"with", with}}}});
  check_agreement(odd_table(3), cases);
}

TEST_CASE("Summaries, joins and appends give the same table on a server") {
  const Table lookup(
      {Column::of_texts("key", {"O'Neil", "a\\b", "", "NA"}), Column::of_numbers("x", {1, 2, 3, blank})});
  const Step join{"join", {{"key", "odd"s}, {"other-key", "key"s}}, {other_table(named_source("lookup", lookup))}};
  const auto keeping = [&](const std::string& rows) {
    return Step{"join", changed(join.settings, {{"rows", rows}}), join.others};
  };
  check_agreement(odd_table(4), {{{"summarise",
                                   {{"keys", Names{"odd", "ok"}},
                                    {"sum", Names{"x"}},
                                    {"mean", Names{"x"}},
                                    {"min", Names{"seen"}},
                                    {"max", Names{"x"}},
                                    {"distinct", Names{"plain"}},
                                    {"latest", Names{"plain"}},
                                    {"earliest", Names{"born"}},
                                    {"order", "id"s}}}},
                                 {join},
                                 {keeping("matched")},
                                 {keeping("unmatched")},
                                 {{"append", {}, {other_table(named_source("more", odd_table(5, 9)))}}}});
}

TEST_CASE("A join with a linked table meets all its rows, and not its sample") {
  const Table table = odd_table(6);
  for (const ServedTable& place : served(table)) {
    const auto join = [](const Source& other, const std::string& key, const std::string& several) {
      return std::vector<Step>{
          {"join", {{"key", key}, {"other-key", key}, {"several", several}}, {other_table(other)}}};
    };
    const Source there = linked(place);
    const Source here = named_source("here", table);
    const Names expected = sorted_rows(prepare_dataset(here, join(here, "id", "ask")).table);
    CHECK(sorted_rows(all_rows_of(prepare_dataset(there, join(there, "id", "ask")))) == expected);
    CHECK(sorted_rows(prepare_dataset(here, join(there, "id", "ask")).table) == expected);
    CHECK(refusal_of([&] { prepare_dataset(there, join(there, "x", "ask")); }).remedies().size() == 2);
    CHECK(sorted_rows(all_rows_of(prepare_dataset(there, join(there, "x", "all")))) ==
          sorted_rows(prepare_dataset(here, join(here, "x", "all")).table));
  }
}

TEST_CASE("A step that cannot be translated runs here, and says so") {
  const Table table = odd_table(7);
  const std::vector<Step> steps{derive_step("both", "concat(proper(odd), x)"), filter_step("id > 50")};
  const Dataset sampled = prepare_dataset(linked(served(table).front()), steps);
  CHECK(holds_sample(sampled));
  CHECK_THAT(sampled.notes.front(), mentions("runs here, on a sample"));
  CHECK(sorted_rows(all_rows_of(sampled)) == sorted_rows(prepare_dataset({.table = table}, steps).table));

  const Step summary{"summarise", {{"keys", Names{"ok"}}, {"sum", Names{"x"}}}};
  const Dataset total = with_step(sampled, summary);
  CHECK(!total.link);
  CHECK(sorted_rows(total.table) == sorted_rows(with_step(prepare_dataset({.table = table}, steps), summary).table));
}

TEST_CASE("A sample is repeatable, and fair even where rows are copies") {
  postgresql().execute("CREATE VIEW copies AS SELECT (n % 4 = 0)::int AS rare FROM generate_series(1, 8000) n");
  const ServedTable place{postgresql().address(), {{"table", "copies"s}}};
  const Table sample = linked(place, 1000).table;
  CHECK(static_cast<double>(sample.rows()) == Approx(1000).margin(120));
  CHECK(mean(sample.column("rare").numbers()) == Approx(0.25).margin(0.05));

  for (ServedTable other : served(odd_table(8))) {
    const std::uint64_t first = linked(other).table.column("id").fingerprint();
    CHECK(linked(other).table.column("id").fingerprint() == first);
    other.options["sample-seed"] = 2.0;
    CHECK(linked(other).table.column("id").fingerprint() != first);
  }
}

TEST_CASE("A linked table's types hold for every row") {
  const Table table =
      import_file(
          postgresql().address(),
          {{"server-rows", "link"s},
           {"query",
            "SELECT n::text AS n, CASE WHEN n = 1900 THEN '007' ELSE '7' END AS code, '2024-03-01'::text AS day, "
            "CASE WHEN n = 1900 THEN 9007199254740993 END AS id, 'infinity'::date AS never "
            "FROM generate_series(1, 2000) n"s}})
          .table;
  CHECK(sorted_rows(table).front() == "n: number|code: category|day: datetime|id: category|never: datetime|");
}

TEST_CASE("A project keeps its link, and opens without the server") {
  const Scratch folder;
  Project project;
  project.add_table("linked", prepare_dataset(linked(served(odd_table(9)).front()), {filter_step("id > 3")}));
  ServerLink& link = project.tables.front().data.link.value();
  link.address = fmt::format("postgresql://stranger@127.0.0.1:{}/postgres", postgresql().port());
  save_project(project, folder.path("linked.assay"));
  const Dataset opened = open_project(folder.path("linked.assay")).tables.front().data;
  CHECK(opened.link == link);
  CHECK_THAT(refusal_of([&] { with_step(opened, filter_step("id > 9")); }).what(),
             mentions("only to those that you ask for"));
}

}  // namespace assay::test
