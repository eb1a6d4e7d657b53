#include "core/base/wording.h"
#include "core/prepare/lineage.h"
#include "tests/core/prepare/tables.h"
#include "tests/support/scratch.h"

namespace assay::test {
namespace {

ScoringRows scored_from(const Dataset& dataset, const Names& needed, std::string_view file) {
  const Scratch scratch;
  return read_for_scoring(dataset, needed, scratch.write("batch.csv", file));
}

Source visits() {
  const std::vector<double> days = {0, 10, 25, 35, 5, 20, 32, 39};
  std::vector<double> times;
  for (const double count : days) times.push_back(first_of_march + count * day + 3'600);
  return source_of({Column::of_texts("who", {"ann", "ann", "ann", "ann", "bob", "bob", "cy", "ann"}),
                    Column::of_times("when", times), Column::of_numbers("paid", {1, 2, 4, 8, 16, 32, 64, 128}),
                    Column::of_texts("tier", {"low", "low", "mid", "top", "low", "", "top", "top"})});
}

const Step history_step = {
    "history",
    {{"key", "who"}, {"date", "when"}, {"amounts", Names{"paid"}}, {"latest", Names{"tier"}}, {"days", 10.0}}};

}  // namespace

TEST_CASE("history is from before the date, and the outcome from after it") {
  const Dataset dataset = prepare_dataset(visits(), {history_step});
  const std::vector<std::pair<std::string, Names>> expected = {{"who", {"ann", "bob"}},
                                                               {"days since last", {"5", "10"}},
                                                               {"days since first", {"30", "25"}},
                                                               {"count", {"3", "2"}},
                                                               {"recent count", {"1", "1"}},
                                                               {"sum paid", {"7", "48"}},
                                                               {"recent sum paid", {"4", "32"}},
                                                               {"latest tier", {"mid", "low"}},
                                                               {"sum paid after", {"136", "0"}},
                                                               {"came back", {"yes", "no"}}};
  for (const auto& [name, cells] : expected) CHECK(texts_of(dataset.table, name) == cells);
  CHECK(texts_of(dataset.table, "mean paid")[1] == "24");
  CHECK_THAT(joined(dataset.notes, " "),
             mentions("as of 2024-03-31, of which 1 came back") && mentions("no history by then: 1"));

  const Table traced = with_origins(dataset);
  CHECK(traced.column("sum paid after").origins() == traced.column("came back").origins());
  CHECK(traced.column("sum paid").origins() != traced.column("came back").origins());

  Step late = history_step;
  late.settings["as-of"] = "2024-04-05";
  CHECK(refusal_of([&] { with_step(prepare_dataset(visits()), late); }).setting() == "as-of");
  late.settings = {{"key", "who"}, {"date", "when"}};
  CHECK(value_of<double>(prepare_dataset(visits(), {late}).steps[0].learned, "after") == 7);
}

TEST_CASE("a history is scored as of the file's end, looking back as far as in training") {
  const ScoringRows rows =
      scored_from(prepare_dataset(visits(), {history_step}), {"days since last", "count", "sum paid"},
                  "who,when,paid\ndee,2025-01-01,5\ndee,2025-03-01,7\nel,2025-03-10,9\n");
  CHECK(texts_of(rows.as_typed, "who") == Names{"dee", "el"});
  CHECK(texts_of(rows.prepared, "days since last") == Names{"10", "1"});
  CHECK(texts_of(rows.prepared, "sum paid") == Names{"7", "9"});
  CHECK(texts_of(rows.prepared, "came back") == Names{"", ""});
}

TEST_CASE("long goes to wide and back, and scoring keeps the columns of training") {
  const Step widen = {"widen", {{"keys", Names{"who"}}, {"names", "tier"}, {"values", Names{"paid"}}}};
  const Dataset wide = prepare_dataset(visits(), {widen});
  CHECK(wide.table.names() == Names{"who", "paid low", "paid mid", "paid top", "paid (blank)"});
  CHECK(texts_of(wide.table, "paid low") == Names{"3", "16", ""});
  const Table back =
      with_step(wide, {"lengthen", {{"columns", Names{"paid low", "paid top"}}, {"drop-blanks", true}}}).table;
  CHECK(texts_of(back, "who") == Names{"ann", "ann", "bob", "cy"});
  CHECK(texts_of(back, "name") == Names{"paid low", "paid top", "paid low", "paid top"});
  CHECK(texts_of(back, "value") == Names{"3", "136", "16", "64"});

  const ScoringRows rows = scored_from(wide, {"paid low", "paid top"}, "who,tier,paid\ndee,top,3\ndee,new,4\n");
  CHECK(texts_of(rows.prepared, "paid top") == Names{"3"});
  CHECK(texts_of(rows.prepared, "paid low") == Names{""});
  const Dataset stacked = orders_after("lengthen", {{"columns", Names{"amount", "items"}}});
  CHECK(texts_of(scored_from(stacked, {"value"}, "id,amount,items\nk,1,2\n").as_typed, "id") == Names{"k", "k"});
}

TEST_CASE("a join matches on several keys, keeps the rows asked for, and warns of sums") {
  const Source fees =
      source_of({Column::of_texts("who", {"ann", "ann", "bob"}), Column::of_texts("state", {"Paid", "Open", "Open"}),
                 Column::of_numbers("fee", {1, 2, 3})});
  const Values keys = {{"key", "customer"}, {"other-key", "who"}, {"key-2", "status"}, {"other-key-2", "state"}};
  CHECK(texts_of(orders_after("join", keys, {fees}).table, "fee") == Names{"1", "", "", "", "2"});
  const Dataset inner = orders_after("join", changed(keys, {{"rows", "matched"}}), {fees});
  CHECK(texts_of(inner.table, "amount") == Names{"10", "20"});
  CHECK_THAT(joined(inner.notes, " "), !mentions("A sum"));
  CHECK(texts_of(orders_after("join", changed(keys, {{"rows", "unmatched"}}), {fees}).table, "items") ==
        Names{"0", "3", "1"});
  const auto notes = [&](const char* several) {
    return joined(orders_after("join", {{"key", "customer"}, {"other-key", "who"}, {"several", several}}, {fees}).notes,
                  " ");
  };
  CHECK_THAT(notes("first"), mentions("A sum of “fee” would"));
  CHECK_THAT(notes("all"), mentions("A sum of “amount”, “items” and “fee”"));
}

TEST_CASE("copies are removed, keeping the first or the last") {
  CHECK(orders_after("distinct", {}).table.rows() == 5);
  CHECK(texts_of(orders_after("distinct", {{"columns", Names{"customer"}}}).table, "items") == Names{"4", "0", "1"});
  CHECK(texts_of(orders_after("distinct", {{"columns", Names{"customer"}}, {"last", true}}).table, "items") ==
        Names{"0", "1", "8"});
}

TEST_CASE("a date gives its parts by its own clock, in the calendar's order") {
  // Sunday 3 January 2021 at 23:30, eight hours behind UTC, is in week 53 of 2020.
  const Source source =
      source_of({Column::of_times("at", {18'631 * day + 7.5 * 3'600, first_of_march, blank}, {-480, 0, 0})});
  const Names parts = {"year", "quarter", "month", "week", "day", "weekday", "hour", "month start", "week start"};
  const Table table = prepare_dataset(source, {{"date-parts", {{"column", "at"}, {"parts", parts}}}}).table;
  Names first;
  for (const std::string& part : parts) first.push_back(table.column("at " + part).text(0));
  CHECK(first == Names{"2021", "Q1", "January", "53", "3", "Sunday", "23", "2021-01-01", "2020-12-28"});
  CHECK(table.column("at weekday").levels() == Names{"Friday", "Sunday"});
  CHECK(table.column("at weekday").level_order() == LevelOrder::Meaningful);
  CHECK(table.column("at week").is_blank_at(2));
}

TEST_CASE("a split loses no text, and its pieces keep their types when scoring") {
  const Source source = source_of({Column::of_texts("code", {"A - 1", "B-C-2", ""})});
  const Values settings = {{"column", "code"}, {"separator", "-"}};
  CHECK(texts_of(prepare_dataset(source, {{"split", settings}}).table, "code 2") == Names{"1", "C-2", ""});
  const Dataset from_end = prepare_dataset(source, {{"split", changed(settings, {{"from-end", true}})}});
  CHECK(texts_of(from_end.table, "code 1") == Names{"A", "B-C", ""});
  CHECK(scored_from(from_end, {"code 2"}, "code,n\nD-7,1\nD-x,2\n").prepared.column("code 2").numbers()[0] == 7);
}

TEST_CASE("a sum of prices has no rounding noise") {
  const Source source = source_of({Column::of_texts("k", {"a", "a"}), Column::of_numbers("price", {0.1, 0.2})});
  const Step sum = {"summarise", {{"keys", Names{"k"}}, {"sum", Names{"price"}}}};
  CHECK(texts_of(prepare_dataset(source, {sum}).table, "sum price") == Names{"0.3"});
}

TEST_CASE("arithmetic takes a column or a number") {
  CHECK(texts_of(orders_after("arithmetic", {{"left", "amount"}, {"right", "items"}}).table, "amount times items") ==
        Names{"40", "0", "90", "", "160"});
  const Values less = {{"left", "items"}, {"operation", "minus"}, {"with", "number"}, {"number", 1.0}};
  CHECK(texts_of(orders_after("arithmetic", less).table, "items minus 1")[1] == "-1");
}

TEST_CASE("looking back goes by key and date, and only what holds a row's own value gives it away") {
  const auto made = [](const char* what, const char* column) {
    return orders_after(
        "sequence",
        {{"what", what}, {"column", column}, {"keys", Names{"customer"}}, {"order", "placed"}, {"name", "x"}});
  };
  CHECK(texts_of(made("previous", "amount").table, "x") == Names{"20", "", "10", "", ""});
  CHECK(texts_of(made("running", "amount").table, "x") == Names{"30", "5", "60", "", "20"});
  CHECK(texts_of(made("before", "amount").table, "x") == Names{"20", "0", "30", "", "0"});
  CHECK(texts_of(made("change", "placed").table, "x") == Names{"1", "", "7.5", "", ""});
  CHECK(texts_of(made("position", "").table, "x") == Names{"2", "1", "3", "", "1"});
  CHECK(with_origins(made("previous", "amount")).column("x").origins() == Names{"x"});
  CHECK(with_origins(made("running", "amount")).column("x").origins() == Names{"amount"});
}

TEST_CASE("a running total is scored over the same kind of rows as in training") {
  const Dataset trained = prepare_dataset(
      orders(),
      {filter_step("status = 'Paid'"), {"sequence", {{"what", "running"}, {"column", "amount"}, {"name", "x"}}}});
  const ScoringRows rows = scored_from(trained, {"x"}, "id,status,amount\na,Paid,1\nb,Open,2\nc,Paid,4\n");
  CHECK(texts_of(rows.prepared, "x") == Names{"1", "5"});
  CHECK(texts_of(rows.as_typed, "id") == Names{"a", "c"});
}

TEST_CASE("one change is made to many columns, and scoring repeats what it learned of each") {
  const Names both = {"amount", "items"};
  const auto after = [&](const Values& settings) {
    return orders_after("many", changed({{"columns", both}}, settings));
  };
  CHECK(texts_of(after({{"change", "multiply"}, {"value", "2"}}).table, "items")[0] == "8");
  CHECK(texts_of(after({{"change", "blank"}}).table, "items") == Names{"4", "", "3", "1", "8"});
  CHECK(texts_of(after({{"change", "round"}, {"decimals", -1.0}}).table, "items")[4] == "10");
  CHECK(texts_of(after({}).table, "amount")[3] == "0");
  CHECK(after({{"change", "category"}}).table.column("items").is_category());
  CHECK(texts_of(after({{"change", "upper"}, {"columns", Names{"customer", "status"}}}).table, "status")[0] == "PAID");
  CHECK(texts_of(scored_from(after({{"change", "median"}}), {"items"}, "n,items\n1,\n2,50\n").prepared, "items") ==
        Names{"3", "50"});
}

TEST_CASE("a category takes the order asked for, and keeps it through later steps") {
  const auto ordered = [](const Names& cells, const Values& settings) {
    const Source source = source_of({Column::of_texts("x", cells)});
    return prepare_dataset(
               source, {{"order", changed({{"column", "x"}}, settings)}, {"fill", {{"column", "x"}, {"value", "z"}}}})
        .table.column("x");
  };
  CHECK(ordered({"week 10", "Week 9", "day"}, {}).levels() == Names{"day", "Week 9", "week 10"});
  CHECK(ordered({"Mar", "Feb", "Dec"}, {}).levels() == Names{"Feb", "Mar", "Dec"});
  CHECK(ordered({"a", "b", "b"}, {{"by", "count"}}).levels() == Names{"b", "a"});
  const Column listed = ordered({"high", "new", "low", ""}, {{"by", "list"}, {"values", Names{"low", "gone", "high"}}});
  CHECK(listed.levels() == Names{"low", "high", "new", "z"});
  CHECK(listed.text(0) == "high");
  CHECK(listed.level_order() == LevelOrder::Meaningful);
}

}  // namespace assay::test
