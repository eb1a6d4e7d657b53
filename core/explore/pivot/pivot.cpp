#include "core/explore/pivot/pivot.h"

#include "core/analysis/pools_groups.h"
#include "core/explore/pivot/findings.h"
#include "core/explore/stored_schema.h"
#include "core/explore/tabulate/fields.h"
#include "core/explore/tabulate/outputs.h"
#include "core/explore/tabulate/withholding.h"
#include "core/explore/tabulate/wording.h"

namespace assay::explore {
namespace {

Findings findings_without_totals(PivotOutcome pooled, std::size_t least_rows) {
  const bool is_crossed = !pooled.columns.empty();
  if (is_crossed) pooled.sorting = Sorting::OwnOrder;
  Findings shown = pivot_findings(pooled);
  shown.notes.push_back(
      fmt::format("Cells of fewer than {} rows are left out, and so are the totals that count them.", least_rows));
  const CrossTab& first = pooled.tabs.front();
  const auto lines_left = std::ranges::count_if(first.across.summaries.rows, [](double rows) { return rows > 0; });
  if (!is_crossed && lines_left >= 2) return shown;
  // What is highest cannot be told from what is left.
  Findings plain{.headline = shown.sections.front().listings.front().title + ", without the smallest groups."};
  for (const CrossTab& tab : pooled.tabs) add_value_cautions(plain, tab);
  shown.headline = std::move(plain.headline);
  shown.summary = std::move(plain.summary);
  return shown;
}

class PivotResult final : public Result, public PoolsGroups {
 public:
  explicit PivotResult(PivotOutcome pivot) : pivot_(std::move(pivot)) {}

  Json stored() const override { return stored::encode(pivot_); }

  Json summary() const override {
    Json values = Json::array();
    for (const CrossTab& tab : pivot_.tabs) values.push_back(cross_tab_summary(tab));
    return {{"values", std::move(values)}, {"notes", pivot_findings(pivot_).notes}};
  }

  Findings findings(const Table& /*table*/, const Values& /*view*/) const override { return pivot_findings(pivot_); }

  Findings pooled_findings(const Table& /*table*/, const Values& /*view*/, std::size_t least_rows) const override {
    PivotOutcome pooled = pivot_;
    const bool had_extremes = std::erase_if(pooled.tabs, shows_extremes) > 0;
    if (had_extremes && pooled.tabs.empty()) return {.headline = extremes_left_out};
    bool lacks_totals = false;
    for (CrossTab& tab : pooled.tabs) {
      const double rows = tab.total.rows[0];
      tab = without_small_groups_or_their_totals(tab, least_rows);
      lacks_totals = lacks_totals || tab.total.rows[0] != rows;
    }
    Findings shown = lacks_totals ? findings_without_totals(std::move(pooled), least_rows) : pivot_findings(pooled);
    if (had_extremes) shown.notes.emplace_back(extremes_left_out);
    return shown;
  }

  Table exported(const std::string& /*what*/, const Table& /*table*/, const Values& /*view*/,
                 const Progress& /*progress*/) const override {
    return cells_table(pivot_.tabs);
  }

  RowPlaces places(const std::string& /*figure_id*/, const Table& table, const Values& /*view*/) const override {
    return pivot_places(pivot_, table);
  }

 private:
  PivotOutcome pivot_;
};

ResultPointer run_pivot_result(const Table& table, const Outputs& /*others*/, const Values& settings,
                               const Progress& progress) {
  return std::make_shared<PivotResult>(run_pivot(table, pivot_schema().read(settings), progress));
}

ResultPointer load_pivot_result(const Json& json, const Table& /*table*/) {
  auto pivot = stored::decode<PivotOutcome>(json);
  stored::require(!pivot.tabs.empty(), "pivot");
  const CrossTab& first = pivot.tabs.front();
  for (const CrossTab& tab : pivot.tabs) {
    require_sound(tab);
    stored::require(tab.across.labels.count() == first.across.labels.count() &&
                        tab.cells.count() == first.cells.count() && tab.panels.count() == 1 &&
                        (!pivot.columns.empty() || tab.within.labels.count() == 1),
                    "pivot");
  }
  return std::make_shared<PivotResult>(std::move(pivot));
}

std::string pivot_subject(const Values& settings) {
  const std::string rows = list_in_words(value_of<Names>(settings, "rows"), 2);
  const std::string columns = list_in_words(value_of<Names>(settings, "columns"), 2);
  const std::string values = list_in_words(value_of<Names>(settings, "values"), 2);
  const bool is_crossed = !rows.empty() && !columns.empty();
  const std::string by = rows + (is_crossed ? (values.empty() ? " against " : " and ") : "") + columns;
  if (by.empty()) return values.empty() ? "Pivot" : values;
  if (values.empty()) return is_crossed ? by : "Rows by " + by;
  return values + " by " + by;
}

}  // namespace

const AnalysisKind& pivot_kind() {
  static const AnalysisKind kind{.key = "pivot",
                                 .title = "Pivot table",
                                 .verb = "Pivot",
                                 .question = "How do the figures break down?",
                                 .manual_page = "exploring.md",
                                 .settings = pivot_schema().fields(),
                                 .exports = {numbers_export()},
                                 .is_live = true,
                                 .subject = pivot_subject,
                                 .guess = [](const Table&, const Values& given) { return given; },
                                 .run = run_pivot_result,
                                 .load = load_pivot_result};
  return kind;
}

}  // namespace assay::explore
