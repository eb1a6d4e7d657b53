#include "core/base/random.h"
#include "core/prepare/step_kind.h"
#include "core/prepare/suggest.h"
#include "tests/core/prepare/tables.h"

namespace assay::test {
namespace {

Names items_where(const std::string& column, const std::string& comparison, const Value& value) {
  const std::string key = std::holds_alternative<Names>(value) ? "values" : "value";
  return texts_of(orders_after("filter", {{"column", column}, {"comparison", comparison}, {key, value}}).table,
                  "items");
}

Source regions(const Names& customers) {
  Names names{"north", "south", "east", "west"};
  names.resize(customers.size());
  return source_of({Column::of_texts("id", customers), Column::of_texts("status", names)}, "regions.csv");
}

const Values join_keys{{"key", "customer"}, {"other-key", "id"}};

}  // namespace

TEST_CASE("a filter compares by the column's type, and says what blanks cost") {
  CHECK(items_where("amount", "at-least", "20") == Names{"3", "8"});
  CHECK(items_where("amount", "unequal", "10") == Names{"0", "3", "1", "8"});
  CHECK(items_where("amount", "blank", "") == Names{"1"});
  CHECK(items_where("status", "equal", "paid") == Names{"4", "0"});
  CHECK(items_where("status", "contains", "EN") == Names{"8"});
  CHECK(items_where("status", "none-of", Names{"Paid"}) == Names{"3", "1", "8"});
  CHECK(items_where("items", "one-of", Names{"0", "8"}) == Names{"0", "8"});
  CHECK(items_where("placed", "at-most", "2024-03-10") == Names{"4", "0", "3", "8"});
  CHECK(prepare_dataset(orders(), {filter_step("amount > 5")}).notes ==
        Names{"Keep rows where amount > 5: Kept 3 of 5 rows. The condition met a blank in 1 of those left out."});
  CHECK(refusal_of([] { items_where("amount", "less", "lots"); }).setting() == "value");
  CHECK(refusal_of([] { items_where("status", "less", "3"); }).setting() == "comparison");
}

TEST_CASE("ratios and days are blank where they cannot be measured") {
  CHECK(texts_of(orders_after("ratio", {{"numerator", "amount"}, {"denominator", "items"}}).table,
                 "amount per items") == Names{"2.5", "", "10", "", "2.5"});
  CHECK(texts_of(orders_after("days", {{"from", "placed"}, {"until", "latest"}}).table, "days since placed") ==
        Names{"7.5", "9.5", "0", "", "8.5"});
}

TEST_CASE("each cut point starts a band") {
  const auto bands = [](const Values& settings) {
    return texts_of(orders_after("bands", changed(settings, {{"column", "amount"}})).table, "amount band");
  };
  CHECK(bands({{"cutting", "points"}, {"points", "10, 30"}}) ==
        Names{"10 to under 30", "under 10", "30 and over", "", "10 to under 30"});
  CHECK(bands({{"count", 2.0}}) == Names{"under 20", "under 20", "20 and over", "", "20 and over"});
  CHECK(bands({{"cutting", "widths"}, {"count", 2.0}})[0] == "under 17.5");
  CHECK(refusal_of([&] { bands({{"cutting", "points"}, {"points", "1,000"}}); }).setting() == "points");
}

TEST_CASE("blanks are filled with a given or a typical value") {
  const auto filled = [](const std::string& column, const std::string& with) {
    return texts_of(orders_after("fill", {{"column", column}, {"with", with}, {"value", "7"}}).table, column)[3];
  };
  CHECK(filled("amount", "value") == "7");
  CHECK(filled("amount", "median") == "15");
  CHECK(filled("amount", "mean") == "16.25");
  CHECK(filled("status", "commonest") == "Paid");
  CHECK(refusal_of([&] { filled("status", "mean"); }).setting() == "with");
}

TEST_CASE("columns are renamed, removed, retyped and merged in place") {
  CHECK(orders_after("rename", {{"column", "amount"}, {"name", "spend"}}).table.names()[1] == "spend");
  CHECK(refusal_of([] { orders_after("rename", {{"column", "amount"}, {"name", "items"}}); }).setting() == "name");
  CHECK(orders_after("remove", {{"columns", Names{"items", "placed"}}}).table.names() ==
        Names{"customer", "amount", "status"});
  CHECK(orders_after("retype", {{"column", "items"}, {"type", "category"}}).table.column("items").levels() ==
        Names{"0", "1", "3", "4", "8"});
  const Dataset merged = orders_after("merge", {{"column", "status"}, {"values", Names{"Open"}}, {"into", "Paid"}});
  CHECK(merged.table.column("status").levels() == Names{"Paid", "Refunded"});
  CHECK(texts_of(merged.table, "status")[4] == "Paid");
}

TEST_CASE("orders are summarised to customers") {
  const Table table = orders_after("summarise", {{"keys", Names{"customer"}},
                                                 {"sum", Names{"amount"}},
                                                 {"mean", Names{"items"}},
                                                 {"max", Names{"placed"}},
                                                 {"distinct", Names{"status"}},
                                                 {"latest", Names{"status"}},
                                                 {"earliest", Names{"status"}},
                                                 {"order", "placed"}})
                          .table;
  CHECK(texts_of(table, "customer") == Names{"ann", "bob", "cy"});
  CHECK(texts_of(table, "count") == Names{"3", "1", "1"});
  CHECK(texts_of(table, "sum amount") == Names{"60", "5", ""});
  CHECK(texts_of(table, "mean items") == Names{"5", "0", "1"});
  CHECK(texts_of(table, "max placed") == Names{"2024-03-10 12:00:00", "2024-03-01", ""});
  CHECK(texts_of(table, "distinct status") == Names{"3", "1", "0"});
  CHECK(texts_of(table, "latest status") == Names{"Refunded", "Paid", ""});
  CHECK(texts_of(table, "earliest status") == Names{"Open", "Paid", ""});
}

TEST_CASE("sums by two keys agree with a map") {
  Random random(3);
  std::vector<double> first;
  Names second;
  std::vector<double> amounts;
  std::map<std::pair<double, std::string>, double> expected;
  for (int row = 0; row < 5000; ++row) {
    first.push_back(static_cast<double>(random.below(300)));
    second.push_back(std::to_string(random.below(7)));
    amounts.push_back(static_cast<double>(random.below(100)));
    expected[{first.back(), second.back()}] += amounts.back();
  }
  const Source source =
      source_of({Column::of_numbers("a", first), Column::of_texts("b", second), Column::of_numbers("n", amounts)});
  const Table table = prepare_dataset(source, {{"summarise", {{"keys", Names{"a", "b"}}, {"sum", Names{"n"}}}}}).table;
  std::map<std::pair<double, std::string>, double> found;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    found[{table.column("a").numbers()[row], table.column("b").text(row)}] = table.column("sum n").numbers()[row];
  }
  CHECK(table.rows() == expected.size());
  CHECK(found == expected);
}

TEST_CASE("appending matches columns by name, and says where they differ") {
  const Source april = source_of({Column::of_texts("items", {"many"}), Column::of_texts("amount", {""}),
                                  Column::of_texts("customer", {"dee"}), Column::of_numbers("tip", {2})},
                                 "april.csv");
  const Dataset both = orders_after("append", {{"origin", "file"}}, {april});
  CHECK(texts_of(both.table, "items") == Names{"4", "0", "3", "1", "8", "many"});
  CHECK(both.table.column("amount").type() == ColumnType::Number);
  CHECK(texts_of(both.table, "tip") == Names{"", "", "", "", "", "2"});
  CHECK(texts_of(both.table, "file").back() == "april.csv");
  CHECK(both.steps[0].notes == Names{"Added 1 row, making 6 rows.",
                                     "Not in every table, and so partly blank: “status”, “placed” and “tip”.",
                                     "Of different types, and so made categories: “items”."});
}

TEST_CASE("appending matches a column whose name differs only in letter case") {
  const Table both = orders_after("append", {}, {source_of({Column::of_numbers("ITEMS", {7})})}).table;
  CHECK(texts_of(both, "items") == Names{"4", "0", "3", "1", "8", "7"});
  CHECK(both.find("ITEMS") == nullptr);
}

TEST_CASE("a join keeps every left row, and counts the matches") {
  const Dataset joined = orders_after("join", join_keys, {regions({"bob", "ann", "CY"})});
  CHECK(texts_of(joined.table, "status 2") == Names{"south", "north", "south", "", "south"});
  CHECK(joined.steps[0].notes == Names{"Matched 4 of 5 rows.", "The rest, such as “cy”, are kept with blanks.",
                                       "Names that were already taken are numbered: “status 2”."});
  CHECK(texts_of(orders_after("join", changed(join_keys, {{"ignore-case", true}}), {regions({"CY"})}).table,
                 "status 2")[3] == "north");
  CHECK(orders_after("join", {{"key", "status"}, {"other-key", "id"}}, {regions({""})}).steps[0].notes[0] ==
        "Matched 0 of 5 rows.");
  CHECK(orders_after("join", {{"key", "items"}, {"other-key", "id"}}, {regions({"8", "x"})}).steps[0].notes[0] ==
        "Matched 1 of 5 rows.");
}

TEST_CASE("a join asks before rows multiply") {
  const Source other = regions({"bob", "cy", "bob"});
  const Refusal question = refusal_of([&] { orders_after("join", join_keys, {other}); });
  CHECK_THAT(question.what(), mentions("5 rows would become 6 rows"));
  REQUIRE(question.remedies().size() == 2);
  const auto answered = [&](std::size_t remedy) {
    return orders_after("join", changed(join_keys, question.remedies()[remedy].changes), {other}).table;
  };
  CHECK(texts_of(answered(0), "status 2") == Names{"", "north", "", "south", ""});
  CHECK(texts_of(answered(1), "status 2") == Names{"", "north", "east", "", "south", ""});
  CHECK(texts_of(answered(1), "items") == Names{"4", "0", "0", "3", "1", "8"});
}

TEST_CASE("a refusal names the step at fault") {
  const Step removal{"remove", {{"columns", Names{"amount"}}}};
  CHECK_THAT(refusal_of([&] { prepare_dataset(orders(), {removal, filter_step("amount > 1")}); }).what(),
             mentions("Step 2 (Keep rows where amount > 1)"));
  CHECK_THAT(refusal_of([] { prepare_dataset(orders(), {{"pivot"}}); }).what(), mentions("pivot"));
}

TEST_CASE("merging is suggested for a category, whichever column is current") {
  const auto column_for = [](const std::string& current) {
    return value_of<std::string>(suggested_step("merge", orders().table, current).settings, "column");
  };
  CHECK(column_for("status") == "status");
  CHECK(column_for("amount") == "customer");
}

TEST_CASE("every suggested step applies or is refused, on any column and with no rows") {
  const Dataset full = prepare_dataset(orders());
  for (const Dataset& dataset : {full, with_step(full, filter_step("0"))}) {
    for (const auto& group : step_kind_groups()) {
      for (const StepKind& kind : group) {
        for (const std::string& column : dataset.table.names()) {
          try {
            const Dataset after = with_step(dataset, suggested_step(kind.key, dataset.table, column));
            CHECK((kind.name_result || after.table.rows() == dataset.table.rows()));
          } catch (const Refusal& refusal) {
            CHECK(std::string(refusal.what()).ends_with("."));
          }
        }
      }
    }
  }
}

}  // namespace assay::test
