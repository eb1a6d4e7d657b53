#include "core/explore/chart/chart.h"

#include "core/analysis/pools_groups.h"
#include "core/analysis/summary.h"
#include "core/explore/chart/figures.h"
#include "core/explore/chart/findings.h"
#include "core/explore/stored_schema.h"
#include "core/explore/tabulate/fields.h"
#include "core/explore/tabulate/outputs.h"
#include "core/explore/tabulate/withholding.h"

namespace assay::explore {
namespace {

class ChartResult final : public Result, public PoolsGroups {
 public:
  explicit ChartResult(ChartOutcome outcome) : outcome_(std::move(outcome)) {}

  Json stored() const override { return stored::encode(outcome_); }

  Json summary() const override {
    Json summary = cross_tab_summary(outcome_.tab);
    summary["chart"] = choice_for(chart_type_choices(), outcome_.plan.type).key;
    if (outcome_.plan.type == ChartType::Scatter) put_estimate(summary, "correlation", outcome_.correlation);
    summary["notes"] = chart_findings(outcome_, {}).notes;
    return summary;
  }

  Findings findings(const Table& table, const Values& /*view*/) const override {
    return chart_findings(outcome_, table);
  }

  Findings pooled_findings(const Table& table, const Values& /*view*/, std::size_t least_rows) const override {
    if (shows_extremes(outcome_.tab)) return {.headline = extremes_left_out};
    ChartOutcome pooled = outcome_;
    pooled.tab = without_small_groups(std::move(pooled.tab), least_rows);
    Findings shown = chart_findings(pooled, table);
    if (!pooled.tab.aggregate.has_boxes) return shown;
    for (Section& section : shown.sections) {
      for (Figure& figure : section.figures) {
        figure.how_to_read =
            "Each box holds the middle half of the values, and its line is the median. The whiskers are left out, for "
            "each ends at one row's value.";
      }
    }
    return shown;
  }

  Table exported(const std::string& /*what*/, const Table& /*table*/, const Values& /*view*/,
                 const Progress& /*progress*/) const override {
    return cells_table({&outcome_.tab, 1});
  }

  RowPlaces places(const std::string& figure_id, const Table& table, const Values& /*view*/) const override {
    for (std::size_t panel = 0; panel < outcome_.tab.panels.count(); ++panel) {
      if (figure_id == panel_id(panel)) return chart_places(outcome_, table, panel);
    }
    return {};
  }

 private:
  ChartOutcome outcome_;
};

ResultPointer run_chart_result(const Table& table, const Outputs& /*others*/, const Values& values,
                               const Progress& progress) {
  const ChartSettings settings = chart_schema().read(values);
  const ChartPlan plan = plan_chart(table, settings).plan;
  ChartOutcome outcome = run_chart(table, plan, people_in(table), progress);
  if (!plan.is_empty() && settings.type != ChartType::Automatic && settings.type != plan.type) {
    outcome.notes.push_back(fmt::format("“{}” does not suit these columns, so another type is drawn.",
                                        choice_for(chart_type_choices(), settings.type).label));
  }
  if (plan.aggregate.statistic == Statistic::Rate && !settings.level.empty() &&
      settings.level != plan.aggregate.level) {
    outcome.notes.push_back(
        fmt::format("{} holds 0 and 1, and not {}.", in_quotes(plan.aggregate.column), in_quotes(settings.level)));
  }
  return std::make_shared<ChartResult>(std::move(outcome));
}

ResultPointer load_chart_result(const Json& json, const Table& table) {
  auto outcome = stored::decode<ChartOutcome>(json);
  require_sound(outcome.tab);
  const ChartPlan& plan = outcome.plan;
  stored::require(plan.type != ChartType::Automatic && plan.most.value_or(2) >= 2 && plan.most.value_or(2) <= 200,
                  "chart");
  if (plan.type == ChartType::Scatter && table.rows() > 0) {
    for (const std::string& name : {plan.aggregate.column, plan.shade.empty() ? plan.aggregate.column : plan.shade}) {
      stored::require(table.find(name) && !table.find(name)->is_category(), "scatter");
    }
  }
  return std::make_shared<ChartResult>(std::move(outcome));
}

std::string chart_subject(const Values& settings) {
  Names by;
  for (const char* key : {"x", "colour", "panels"}) by.push_back(value_of<std::string>(settings, key));
  std::erase(by, "");
  const auto y = value_of<std::string>(settings, "y");
  if (by.empty()) return y.empty() ? "Chart" : y;
  return y.empty() ? list_in_words(by) : y + " by " + list_in_words(by);
}

}  // namespace

const AnalysisKind& chart_kind() {
  static const AnalysisKind kind{.key = "chart",
                                 .title = "Chart",
                                 .verb = "Chart",
                                 .question = "What do these columns look like?",
                                 .manual_page = "exploring.md",
                                 .settings = chart_schema().fields(),
                                 .exports = {numbers_export()},
                                 .is_live = true,
                                 .subject = chart_subject,
                                 .guess = [](const Table&, const Values& given) { return given; },
                                 .run = run_chart_result,
                                 .load = load_chart_result};
  return kind;
}

}  // namespace assay::explore
