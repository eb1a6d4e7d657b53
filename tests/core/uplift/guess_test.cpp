#include "core/uplift/guess.h"
#include "core/base/text.h"
#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;
namespace {

Values guessed_from(const std::vector<std::pair<std::string, Names>>& columns, const Values& given = {}) {
  std::vector<Column> made;
  for (const auto& [name, texts] : columns) {
    const bool numbers = is_digit(texts[0][0]);
    const auto number = [&cells = texts](std::size_t row) { return std::stod(cells[row]); };
    made.push_back(numbers ? column_from(name, texts.size(), number) : Column::of_texts(name, texts));
  }
  return guess_roles(Table(made), given);
}

Values roles_of(const std::string& treatment, const std::string& control, const std::string& outcome) {
  return {{"treatment", treatment}, {"control", control}, {"outcome", outcome}};
}

}  // namespace

TEST_CASE("roles are guessed from names and contents") {
  const Names flags = {"0", "1", "1", "0"};
  const Names amounts = {"0", "2.5", "7", "1"};
  CHECK(guessed_from({{"newbie", flags},
                      {"cohort", {"Letter", "No Letter", "Call", "Call"}},
                      {"visit", flags},
                      {"spend", amounts}}) == roles_of("cohort", "No Letter", "visit"));
  CHECK(guessed_from({{"treat_dose2", flags},
                      {"Treatment", flags},
                      {"out_amount", amounts},
                      {"out_gave", flags},
                      {"age", amounts}}) == roles_of("Treatment", "0", "out_gave"));
  CHECK(guessed_from({{"treat", flags}, {"married", flags}, {"pay1", amounts}, {"pay2", amounts}}) ==
        roles_of("treat", "0", "pay2"));
  CHECK(guessed_from({{"prior_purchase", flags},
                      {"group", {"TEST", "CONTROL", "TEST", "TEST"}},
                      {"revenue", amounts},
                      {"age", amounts}}) == roles_of("group", "CONTROL", "revenue"));
  CHECK(guessed_from({{"treat", flags}, {"sent", {"no", "yes", "no", "no"}}, {"y", flags}},
                     {{"treatment", std::string("sent")}}) == roles_of("sent", "no", "y"));
  CHECK(guessed_from({{"offer", flags}, {"Churn", {"Yes", "No", "No", "No"}}}) == roles_of("offer", "0", "Churn"));
}

}  // namespace assay::test
