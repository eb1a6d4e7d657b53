#include "core/prepare/replay.h"

#include "core/prepare/lost_columns.h"
#include "core/prepare/scoring.h"
#include "tests/core/prepare/tables.h"
#include "tests/support/scratch.h"

namespace assay::test {
namespace {

ScoringRows rows_to_score(const Dataset& dataset, const Names& needed, std::string_view file) {
  const Scratch scratch;
  return read_for_scoring(dataset, needed, scratch.write("batch.csv", file));
}

}  // namespace

TEST_CASE("scoring repeats what the steps learned, and no filter") {
  const Dataset trained =
      prepare_dataset(orders(), {{"fill", {{"column", "amount"}, {"with", "median"}}},
                                 {"bands", {{"column", "amount"}, {"count", 2.0}}},
                                 filter_step("status = 'Paid'"),
                                 derive_step("unused", "items * 2"),
                                 {"days", {{"from", "placed"}, {"until", "latest"}, {"name", "age"}}}});
  const ScoringRows rows =
      rows_to_score(trained, {"amount", "amount band", "age"}, "placed,amount\n2024-03-02,1000.0\n2024-01-01,\n");
  CHECK(texts_of(rows.prepared, "amount") == Names{"1000", "15"});
  CHECK(texts_of(rows.prepared, "amount band") == Names{"15 and over", "15 and over"});
  CHECK(texts_of(rows.prepared, "age") == Names{"1", "62"});
  CHECK(texts_of(rows.as_typed, "amount") == Names{"1000.0", ""});
}

TEST_CASE("a file to score may be raw or prepared, and a missing column is named") {
  const Dataset trained = prepare_dataset(orders(), {derive_step("each", "amount / items")});
  CHECK(texts_of(rows_to_score(trained, {"each"}, "items,amount\n4,1\n").prepared, "each") == Names{"0.25"});
  CHECK(texts_of(rows_to_score(trained, {"each"}, "each,note\n9,x\n").prepared, "each") == Names{"9"});
  CHECK_THAT(refusal_of([&] { rows_to_score(trained, {"each"}, "amount,note\n1,x\n"); }).what(), mentions("“items”"));
}

TEST_CASE("a batch's total is left out even if the model uses none of its numbers") {
  const ScoringRows rows =
      rows_to_score(prepare_dataset(orders()), {"status"}, "status,amount\nPaid,1\nOpen,2\nTotal,3\n");
  CHECK(texts_of(rows.prepared, "status") == Names{"Paid", "Open"});
  CHECK(rows.as_typed.rows() == 2);
}

TEST_CASE("a batch takes the types, spellings and date order of training") {
  const Scratch scratch;
  const Dataset trained = prepare_dataset(import_file(
      scratch.write("train.csv", "code,member,seen\nA1,Yes,25/03/2024\n7,No,01/03/2024\nA1,Yes,02/03/2024\nA1,No,\n")));
  const Table batch =
      rows_to_score(trained, {"code", "member", "seen"}, "code,member,seen\n7,YES,03/04/2024\n").prepared;
  CHECK(batch.column("code").levels() == Names{"7"});
  CHECK(texts_of(batch, "member") == Names{"Yes"});
  CHECK(texts_of(batch, "seen") == Names{"2024-04-03"});
}

TEST_CASE("a change of type reads a batch's dates as it read the first") {
  const Dataset trained = prepare_dataset(source_of({Column::of_texts("seen", {"03/25/2024", "03/01/2024"})}),
                                          {{"retype", {{"column", "seen"}, {"type", "datetime"}}}});
  CHECK(texts_of(rows_to_score(trained, {"seen"}, "seen,n\n03/04/2024,1\n").prepared, "seen") == Names{"2024-03-04"});
}

TEST_CASE("a summary is scored over the same kind of rows, from only the columns that it needs") {
  const Source regions = source_of({Column::of_texts("id", {"eve"}), Column::of_texts("latest status", {"north"})});
  const Dataset trained = prepare_dataset(
      orders(), {filter_step("items > 0"),
                 {"summarise", {{"keys", Names{"customer"}}, {"sum", Names{"amount"}}, {"latest", Names{"status"}}}},
                 filter_step("count > 1"),
                 {"join", {{"key", "customer"}, {"other-key", "id"}}, {other_table(regions)}}});
  const ScoringRows rows = rows_to_score(trained, {"sum amount", "latest status 2"},
                                         "customer,amount,items\neve,1,1\nfay,2,1\neve,4,1\neve,100,0\n");
  CHECK(texts_of(rows.prepared, "sum amount") == Names{"5", "2"});
  CHECK(texts_of(rows.prepared, "latest status 2") == Names{"north", ""});
  CHECK(texts_of(rows.as_typed, "customer") == Names{"eve", "fay"});
}

TEST_CASE("an open table takes the types and spellings of training") {
  const Dataset trained =
      prepare_dataset(source_of({Column::of_texts("zip", {"02138", "10001"}), Column::of_numbers("member", {0, 1}),
                                 Column::of_texts("city", {"Leeds", "York"}), Column::of_numbers("fee", {3, 4})}));
  const Dataset open =
      prepare_dataset(source_of({Column::of_numbers("Zip", {2138, 10001}), Column::of_texts("member", {"yes", "no"}),
                                 Column::of_texts("city", {"YORK", "Leeds"}), Column::of_texts("fee", {"$5", "$6"})}));
  const ScoringRows rows = prepare_for_scoring(trained, trained.table.names(), table_to_score(trained, "May", open));
  CHECK(texts_of(rows.prepared, "zip") == Names{"02138", "10001"});
  CHECK(texts_of(rows.prepared, "member") == Names{"1", "0"});
  CHECK(texts_of(rows.prepared, "city") == Names{"York", "Leeds"});
  CHECK(texts_of(rows.prepared, "fee") == Names{"5", "6"});
  CHECK(rows.as_typed == open.table);
}

TEST_CASE("an open table goes through each step of training once, with what training learned") {
  const Step tenfold = derive_step("items", "items * 10");
  const Step fill{"fill", {{"column", "amount"}, {"with", "median"}}};
  const Dataset trained = prepare_dataset(orders(), {tenfold, fill});
  const Source may = source_of({Column::of_numbers("amount", {1000, blank}), Column::of_numbers("items", {1, 2})});
  for (const std::vector<Step>& own : {std::vector<Step>(), {tenfold}, {fill}, {tenfold, fill}, {fill, tenfold}}) {
    const ScoringInput input = table_to_score(trained, "May", prepare_dataset(may, own));
    const Table prepared = prepare_for_scoring(trained, {"amount", "items"}, input).prepared;
    CHECK(texts_of(prepared, "items") == Names{"10", "20"});
    CHECK(texts_of(prepared, "amount") == Names{"1000", "15"});
  }
}

TEST_CASE("new data goes through the steps afresh, under its old names") {
  const Dataset before = prepare_dataset(orders(), {{"fill", {{"column", "amount"}, {"with", "mean"}}}});
  const Source next = source_of({Column::of_texts("Total", {"2", "", "4"})});
  CHECK(texts_of(replace_source(before, next, {{"Total", "amount"}}).table, "amount") == Names{"2", "3", "4"});
  CHECK_THAT(refusal_of([&] { replace_source(before, next); }).what(), mentions("“amount”"));
}

TEST_CASE("a join that would repeat new rows asks, and takes the answer") {
  const Source regions =
      source_of({Column::of_texts("id", {"ann", "eve", "eve"}), Column::of_texts("region", {"north", "east", "west"})});
  const Dataset before =
      prepare_dataset(orders(), {{"join", {{"key", "customer"}, {"other-key", "id"}}, {other_table(regions)}}});
  const Source next = source_of({Column::of_texts("customer", {"eve", "ann"})});
  const Refusal question = refusal_of([&] { replace_source(before, next); });
  CHECK_THAT(question.what(), mentions("Step 1") && mentions("2 rows would become 3 rows"));
  REQUIRE(question.remedies().size() == 2);
  const Values first = question.remedies()[0].changes;
  const Values every = question.remedies()[1].changes;

  SECTION("on replacing the data, where it becomes the step's setting") {
    CHECK(texts_of(replace_source(before, next, {}, first).table, "region") == Names{"east", "north"});
    const Dataset answered = replace_source(before, next, {}, every);
    CHECK(texts_of(replace_source(answered, next).table, "region") == Names{"east", "west", "north"});
  }
  SECTION("on scoring") {
    const Scratch scratch;
    const auto batch = scratch.write("batch.csv", "customer,n\neve,1\nann,2\n");
    CHECK(refusal_of([&] { read_for_scoring(before, {"region"}, batch); }).remedies().size() == 2);
    CHECK(texts_of(read_for_scoring(before, {"region"}, batch, first).prepared, "region") == Names{"east", "north"});
    CHECK(texts_of(read_for_scoring(before, {"region"}, batch, every).as_typed, "n") == Names{"1", "1", "2"});
  }
}

TEST_CASE("a change of type asks about a batch's dates if training left their order open") {
  const Dataset trained = prepare_dataset(source_of({Column::of_texts("seen", {"2024-03-25"})}),
                                          {{"retype", {{"column", "seen"}, {"type", "datetime"}}}});
  const Scratch scratch;
  const auto batch = scratch.write("batch.csv", "seen,n\n03/04/2024,1\n");
  const Values day_first = refusal_of([&] { read_for_scoring(trained, {"seen"}, batch); }).remedies().at(0).changes;
  CHECK(texts_of(read_for_scoring(trained, {"seen"}, batch, day_first).prepared, "seen") == Names{"2024-04-03"});
}

TEST_CASE("lost columns are paired with added ones by name, or by place and type") {
  const auto numbers = [](const Names& names) {
    std::vector<Column> columns;
    for (const std::string& name : names) columns.push_back(Column::of_numbers(name, {}));
    return Table(columns);
  };
  const ColumnChanges changes =
      compare_columns(numbers({"id", "Order Date", "spend", "age"}), numbers({"order_date", "id", "revenue"}));
  REQUIRE(changes.lost.size() == 3);
  CHECK(changes.lost[0].likely == "order_date");
  CHECK(changes.lost[1].likely == "revenue");
  CHECK(changes.lost[2].likely.empty());
}

}  // namespace assay::test
