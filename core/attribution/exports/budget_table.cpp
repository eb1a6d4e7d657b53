#include "core/attribution/exports/exports.h"
#include "core/attribution/findings/view_model.h"
#include "core/base/refusal.h"

namespace assay::attribution {

Table budget_table(const Outcome& outcome, const View& view) {
  const ViewModel view_model(outcome, view);
  if (!view_model.budget) refuse("There is no budget without each channel's spend, and the meaning of any commission.");
  const std::vector<BudgetLine>& lines = view_model.budget->lines;
  Names names;
  for (const BudgetLine& line : lines) names.push_back(view_model.name(line.channel));
  std::vector<Column> columns = {Column::of_texts("channel", names)};
  const auto add = [&](const std::string& name, const std::function<double(const BudgetLine&)>& figure) {
    std::vector<double> numbers(lines.size());
    std::ranges::transform(lines, numbers.begin(), figure);
    columns.push_back(Column::of_numbers(name, std::move(numbers)));
  };
  add("spend", &BudgetLine::today);
  add("planned", &BudgetLine::planned);
  add("conversions", [](const BudgetLine& line) { return line.projected(Measure::Conversions).value; });
  if (view_model.budget->counts_money) {
    add("value", [](const BudgetLine& line) { return line.projected(Measure::Value).value; });
  }
  add("marginal_return", [](const BudgetLine& line) { return line.marginal_return(line.planned); });
  add("elasticity", [](const BudgetLine& line) { return line.elasticity.value; });
  return Table(std::move(columns));
}

}  // namespace assay::attribution
