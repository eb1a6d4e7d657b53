#include "core/prepare/picked_steps.h"

#include "core/base/random.h"
#include "core/prepare/replay.h"
#include "tests/core/prepare/tables.h"

namespace assay::test {
namespace {

Source readings() {
  Random random(1);
  Names codes;
  Names sites;
  std::vector<double> levels;
  std::vector<double> times;
  for (int row = 0; row < 200; ++row) {
    codes.push_back("R" + std::to_string(row));
    sites.push_back(Names{"north", "it's south", "east", ""}[random.below(4)]);
    levels.push_back(row % 50 == 7 ? blank : random.uniform(0, 100));
    times.push_back(first_of_march + 21'600.0 * row);
  }
  return source_of({Column::of_texts("code", codes), Column::of_texts("site", sites),
                    Column::of_numbers("level", levels), Column::of_times("at", times)});
}

Source reversed(const Source& source) {
  Rows rows = all_rows(source.table.rows());
  std::ranges::reverse(rows);
  return {.table = source.table.take(rows)};
}

}  // namespace

TEST_CASE("picked rows are kept or excluded exactly, by a filter wherever one describes them") {
  const Dataset dataset = prepare_dataset(readings());
  const Table& table = dataset.table;
  const auto site = [&](Row row) { return table.column("site").text(row); };
  const auto is_middling = [&](Row row) { return std::abs(table.column("level").numbers()[row] - 40) < 20; };
  struct Case {
    std::function<bool(Row)> is_picked;
    Names plotted;
    std::string kind;
  };
  for (const Case& each : std::vector<Case>{
           {is_middling, {"level"}, "filter"},
           {is_middling, {}, "filter"},
           {[&](Row row) { return site(row) == "north" || site(row).empty(); }, {"site"}, "filter"},
           {[&](Row row) { return site(row).empty(); }, {"site"}, "filter"},
           {[](Row row) { return row >= 9 && row < 31; }, {"at"}, "filter"},
           {[](Row row) { return row >= 9 && row < 33; }, {"at"}, "pick"},
           {[&](Row row) { return is_middling(row) && site(row) == "it's south"; }, {"site", "level"}, "where"},
           {[](Row row) { return row == 3; }, {"level"}, "pick"},
           {[](Row row) { return row % 3 == 0; }, {}, "pick"}}) {
    for (const Pick pick : {Pick::Keep, Pick::Exclude}) {
      Rows rows;
      Names kept;
      for (Row row = 0; row < table.rows(); ++row) {
        if (each.is_picked(row)) rows.push_back(row);
        if (each.is_picked(row) == (pick == Pick::Keep)) kept.push_back(table.column("code").text(row));
      }
      const Step step = picked_rows_step(table, rows, pick, each.plotted);
      CAPTURE(describe_step(step));
      CHECK(step.kind == each.kind);
      CHECK(texts_of(with_step(dataset, step).table, "code") == kept);
    }
  }
}

TEST_CASE("picked rows are found again in other data, or the step refuses") {
  const Dataset by_id =
      with_step(prepare_dataset(readings()), picked_rows_step(readings().table, Rows{2, 5}, Pick::Keep));
  CHECK(describe_step(by_id.steps[0]) == "Keep only “code” R2 and R5");
  CHECK(texts_of(replace_source(by_id, reversed(readings())).table, "code") == Names{"R5", "R2"});

  const Source twins = source_of({Column::of_texts("k", {"a", "b", "a", "a"}), Column::of_numbers("v", {1, 2, 1, 3})});
  const Dataset by_contents =
      with_step(prepare_dataset(twins), picked_rows_step(twins.table, Rows{1, 2}, Pick::Exclude));
  CHECK(texts_of(replace_source(by_contents, reversed(twins)).table, "v") == Names{"3", "1"});
  CHECK_THAT(refusal_of([&] { replace_source(by_contents, {.table = twins.table.take(Rows{0, 1})}); }).what(),
             mentions("1 of the 2 picked rows are no longer in the table"));
}

TEST_CASE("a correction follows its row, and never overwrites a newer value") {
  const Source source = readings();
  const Dataset corrected = with_step(prepare_dataset(source), correction_step(source.table, 1, "level", "12.5"));
  CHECK(texts_of(corrected.table, "level")[1] == "12.5");
  CHECK(texts_of(replace_source(corrected, reversed(source)).table, "level")[198] == "12.5");
  CHECK(replace_source(corrected, {.table = corrected.table}).steps[0].notes == Names{"It already has that value."});
  const Source newer = {.table = source.table.with(Column::of_numbers("level", std::vector(200, 1.0)))};
  CHECK_THAT(refusal_of([&] { replace_source(corrected, newer); }).what(), mentions("is now “1”"));

  const Dataset plain = prepare_dataset(orders());
  const auto cell_after = [&](const std::string& column, const std::string& typed) {
    return with_step(plain, correction_step(plain.table, 2, column, typed)).table.column(column);
  };
  CHECK(cell_after("status", "Lost").levels() == Names{"Paid", "Open", "Lost"});
  CHECK(cell_after("placed", "2025-01-02").text(2) == "2025-01-02");
  CHECK(cell_after("amount", "").numbers().size() == 5);
  CHECK(cell_after("amount", "").is_blank_at(2));
  CHECK(refusal_of([&] { cell_after("amount", "lots"); }).setting() == "value");
}

}  // namespace assay::test
