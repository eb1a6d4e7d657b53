#include "core/study/study.h"

#include "core/evaluate/names.h"
#include "tests/support/catch.h"

namespace assay::test {

using namespace evaluate;
using namespace study;

namespace {

constexpr int screened_rows = 400;

bool churned(int row) { return row % 4 == 0; }

template <class Cell>
Column made_column(const std::string& name, Cell cell) {
  std::vector<decltype(cell(0))> cells;
  for (int row = 0; row < screened_rows; ++row) cells.push_back(cell(row));
  if constexpr (std::is_same_v<decltype(cell(0)), double>) {
    return Column::of_numbers(name, cells);
  } else {
    return Column::of_texts(name, cells);
  }
}

Screening screened(std::vector<Column> columns, const Settings& settings = {}) {
  columns.push_back(made_column("churn", [](int row) { return churned(row) ? 1.0 : 0.0; }));
  const Table table(columns);
  Names notes;
  const Target target = read_target(table, {"churn"}, notes);
  return make_study(table, settings, {.target = &target}, default_seed, notes).screening;
}

const Column plain_feature = made_column("age", [](int row) { return 20.0 + row % 37; });

std::optional<Exclusion> verdict_on(const Column& column) {
  const Screening screening = screened({plain_feature, column});
  return screening.left_out.empty() ? std::nullopt : std::optional(screening.left_out[0].reason);
}

}  // namespace

TEST_CASE("Constants, free text and identifiers are left out") {
  CHECK(verdict_on(made_column("x", [](int) { return 3.0; })) == Exclusion::Constant);
  CHECK(verdict_on(made_column("x", [](int) { return blank; })) == Exclusion::Constant);
  CHECK(verdict_on(made_column("x", [](int row) { return fmt::format("called about bill {}", row % 300); })) ==
        Exclusion::FreeText);
  CHECK(verdict_on(made_column("x", [](int row) { return fmt::format("C{}", row); })) == Exclusion::Identifier);
  CHECK(verdict_on(made_column("x", [](int row) { return 1.0 + row; })) == Exclusion::Counter);
  CHECK(verdict_on(made_column("OrderID", [](int row) { return 1700.0 * (row * 7 % 401); })) == Exclusion::Identifier);
}

TEST_CASE("Columns that only resemble them stay") {
  CHECK_FALSE(verdict_on(made_column("income", [](int row) { return 170.0 * (row * 7 % 401); })));
  CHECK_FALSE(verdict_on(made_column("paid", [](int row) { return 17.5 * row; })));
  CHECK_FALSE(verdict_on(made_column("store_id", [](int row) { return 1.0 * (row % 7); })));
  CHECK_FALSE(verdict_on(made_column("flag", [](int row) { return row % 3 == 0 ? 1 : blank; })));
  CHECK_FALSE(verdict_on(made_column("customer", [](int row) { return std::string(row % 3 == 0 ? "new" : "old"); })));
}

TEST_CASE("A column that restates the target is a leak, and a strong predictor is not") {
  CHECK(verdict_on(made_column("cancelled", [](int row) { return churned(row) ? 0.5 + row : blank; })) ==
        Exclusion::Leak);
  CHECK(verdict_on(made_column("refund", [](int row) { return churned(row) ? 0.5 + row : 0; })) == Exclusion::Leak);
  CHECK(verdict_on(made_column("status", [](int row) { return fmt::format("{}{}", churned(row), row % 3); })) ==
        Exclusion::Leak);
  CHECK_FALSE(verdict_on(made_column("strong", [](int row) { return churned(row) != (row % 41 == 0) ? 1.0 : 0.0; })));
  CHECK_FALSE(verdict_on(made_column("apart", [](int row) { return (churned(row) ? 10 : 0) + row / 401.0; })));
}

TEST_CASE("A leak stays where there is nothing else, and any column can be taken back in") {
  const Column leak = made_column("copy", [](int row) { return churned(row) ? 5.0 : 2.0; });
  CHECK(screened({leak}).features == Names{"copy"});
  const std::vector<Action> actions = include_actions(screened({plain_feature, leak}), {});
  REQUIRE(actions.size() == 1);
  CHECK(screened({plain_feature, leak}, {.include = value_of<Names>(actions[0].changes, "include")}).features ==
        Names{"age", "copy"});
  CHECK(refusal_of([] { screened({made_column("id", [](int row) { return 1.0 * row; })}); }).remedies().size() == 1);
}

TEST_CASE("A person's id that repeats groups the folds, even when it is ignored") {
  const Column id = made_column("CustomerID", [](int row) { return std::floor(row / 5.0); });
  CHECK(screened({plain_feature, id}).features == Names{"age"});
  CHECK(screened({plain_feature, id}).fold_by == "CustomerID");
  CHECK(screened({plain_feature, id}, {.ignore = {"CustomerID"}}).fold_by == "CustomerID");
  CHECK(screened({plain_feature, id}, {.include = {"CustomerID"}}).fold_by.empty());
  for (const char* name : {"user_id", "userid", "USERID", "Patient No.", "id"}) CHECK(is_named_like_person_id(name));
  for (const char* name : {"customer_type_id", "num_customers", "product_id"})
    CHECK_FALSE(is_named_like_person_id(name));
}

}  // namespace assay::test
