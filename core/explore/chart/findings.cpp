#include "core/explore/chart/findings.h"

#include <fmt/format.h>

#include "core/explore/chart/figures.h"
#include "core/explore/tabulate/fields.h"
#include "core/explore/tabulate/wording.h"

namespace assay::explore {
namespace {

void answer_with_correlation(Findings& findings, const ChartOutcome& outcome) {
  const Estimate& correlation = outcome.correlation;
  const std::string& x = outcome.plan.across;
  const std::string& y = outcome.plan.aggregate.column;
  const bool is_clear = correlation.low > 0 || correlation.high < 0;
  findings.headline = is_clear ? fmt::format("{} tends to {} as {} rises. The link is {}: a correlation of {}.", y,
                                             correlation.value > 0 ? "rise" : "fall", x,
                                             strength_in_words(std::abs(correlation.value)), in_words(correlation))
                               : fmt::format("{} shows no clear rise or fall with {}: the correlation is {}.", y, x,
                                             in_words(correlation));
  const Comparison& curve = outcome.tab.across.difference;
  if (curve.p_value < 0.01 && curve.strength > std::abs(correlation.value) + 0.15) {
    findings.headline = fmt::format("{} has a {} link with {}, but not along a straight line.", y,
                                    strength_in_words(curve.strength), x);
  }
  if (outcome.tab.cells.count() > outcome.tab.across.labels.count()) findings.headline.insert(0, "Overall, ");
  findings.summary.clear();
  findings.method = {"The correlation is Pearson's, from every row, and runs from −1 to 1."};
}

/// Of a column by itself, in ranges.
void answer_with_distribution(Findings& findings, const CrossTab& tab) {
  const ClassLabels& bins = tab.across.labels;
  const auto rows = std::span(tab.across.summaries.rows).first(bins.proper_count());
  if (rows.empty() || std::ranges::max(rows) == 0) return;
  const auto tallest = static_cast<std::size_t>(std::ranges::max_element(rows) - rows.begin());
  findings.headline = fmt::format("{} is most often {}: {}, or {} of all.", bins.title, bins.names[tallest],
                                  counted(static_cast<std::size_t>(rows[tallest]), "row"),
                                  in_words(rows[tallest] / tab.total.rows[0], NumberStyle::Percent));
}

}  // namespace

Findings chart_findings(const ChartOutcome& outcome, const Table& table) {
  const ChartPlan& plan = outcome.plan;
  if (plan.is_empty()) {
    return {.headline = "Click a column, or drag it to X.",
            .sections = {{.title = "Chart",
                          .paragraphs = {"One column shows how its values are spread. A second, on Y, is added up, "
                                         "averaged or compared along the first. Colour and Panels split the rows."},
                          .is_waiting = true}}};
  }
  Findings findings = describe(outcome.tab);
  if (!is_blank(outcome.correlation.value)) answer_with_correlation(findings, outcome);
  if (plan.type == ChartType::Histogram && !plan.is_along_time && plan.within.empty()) {
    answer_with_distribution(findings, outcome.tab);
  }
  if (const std::size_t rows = rows_off_the_axis(outcome); rows > 0) {
    const ClassLabels& across = outcome.tab.across.labels;
    const auto leftovers = std::span(across.names).last(across.leftovers);
    findings.summary.push_back(fmt::format("Not drawn: {} where {} is {}.", counted(rows, "row"), across.title,
                                           joined({leftovers.begin(), leftovers.end()}, " or ")));
  }
  append(findings.summary, outcome.notes);
  Section section{.title = "Chart", .figures = chart_figures(outcome, table)};
  if (outcome.tab.panels.is_split()) section.paragraphs = {chart_title(outcome) + ". The panels have the same axes."};
  // Under one of several panels, the button would make that one shorter than the others.
  std::vector<Action>& buttons = section.figures.size() > 1 ? section.actions : section.figures.front().actions;
  if (plan.type != ChartType::Scatter) buttons = {numbers_action()};
  for (const Figure& figure : section.figures) findings.lead_figures.push_back(figure.id);
  findings.sections = {std::move(section)};
  return findings;
}

}  // namespace assay::explore
