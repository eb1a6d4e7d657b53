#include "core/import/sheet/table_reader.h"

#include <map>

#include "core/base/parallel.h"
#include "core/base/wording.h"
#include "core/import/cells/formula_guard.h"
#include "core/import/sheet/scan.h"
#include "core/import/sheet/subtotals.h"
#include "core/import/typing/verdict.h"

namespace assay::reading {
namespace {

/// Rows that are labelled as totals, by line.
using LabelledLines = std::map<std::size_t, std::string>;

std::string note_on_false_totals(const LabelledLines& lines) {
  const auto& [line, label] = *lines.begin();
  if (lines.size() == 1) {
    return fmt::format("Line {} ({}) is read as data, because it is not the sum of the other rows.", line,
                       in_quotes(label));
  }
  return fmt::format(
      "{} labelled like totals are read as data, because they are not the sums of the rows above them (the first, {}, "
      "on line {}).",
      counted(lines.size(), "row"), in_quotes(label), line);
}

Names column_names(Layout& layout) {
  Names header;
  for (const std::string& cell : layout.header) header.emplace_back(unguarded(cell));
  return distinct_names(header, layout.notes);
}

class TableReader {
 public:
  TableReader(const Sheet& sheet, const Region& region, const ReadRequest& request)
      : sheet_(sheet),
        request_(request),
        options_(request.options),
        origin_(sheet.origin()),
        layout_(find_layout(sheet, region, options_)),
        names_(column_names(layout_)) {}

  SheetTable read(const Progress& progress) && {
    scan(progress.part(0, 0.95));
    if (!options_.keep_total) leave_out_totals(progress.silent());

    RawTable raw{.origin = origin_with_lines(),
                 .decided = {{"header-line", static_cast<double>(layout_.header_line)}},
                 .notes = sheet_.notes(),
                 .is_whole = scan_.is_whole};
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (!is_spare(i)) raw.columns.push_back(std::move(scan_.columns[i]));
    }
    if (raw.columns.empty()) refuse("{} has no rows of data.", origin_.file);
    if (scan_.rows == 0 && scan_.is_whole) refuse("{} has a header, but no rows below it.", origin_.file);
    append(raw.notes, layout_.notes);
    append(raw.notes, scan_.report.notes());

    const auto has_strays = [&](const RawColumn& column) {
      return !column.texts && column.parsed->survey.strays > 0 && !wanted_type(column.name, options_);
    };
    const bool is_odd = scan_.report.has_seen(RowReport::Oddity::Blank) ||
                        scan_.report.has_seen(RowReport::Oddity::Comment) ||
                        std::ranges::any_of(raw.columns, has_strays);
    return {std::move(raw), is_odd && scan_.report.has_seen(RowReport::Oddity::Break)};
  }

 private:
  /// A column with neither a name nor a value, such as spare separators make.
  bool is_spare(std::size_t column) const { return layout_.header[column].empty() && scan_.columns[column].is_empty(); }

  Origin origin_with_lines() {
    Origin origin = origin_;
    origin.place = [lines = std::move(scan_.lines), totals = totals_](std::size_t row) {
      for (const Row total : totals) row += total <= row;
      return fmt::format("line {}", lines.line_of(row));
    };
    const std::size_t line = layout_.data.first_line;
    origin.first_row_as_header = {fmt::format("Line {} is the header", line),
                                  {{"header-line", static_cast<double>(line)}}};
    return origin;
  }

  Scan scan_with(Plans plans, Extent extent, const Progress& progress) const {
    Scan found = scan_rows({sheet_, layout_, options_.missing, std::move(plans), extent}, progress);
    for (std::size_t i = 0; i < names_.size(); ++i) found.columns[i].name = names_[i];
    return found;
  }

  /// The text of a large table's numbers would take several times their memory. So unless it is asked for, each
  /// column is parsed as the first block suggests, and only one that turns out otherwise is fetched again.
  void scan(const Progress& progress) {
    scan_ = {};  // so that memory holds one table at a time
    Plans plans(names_.size(), Plan{});
    scan_ = scan_with(plans, request_.keeps_text ? request_.extent : Extent::Start,
                      request_.keeps_text ? progress : progress.silent());
    if (scan_.is_whole || request_.extent == Extent::Start) return;
    parallel_for(plans.size(), [&](std::size_t i) { plans[i] = plan_from(std::move(scan_.columns[i]), options_); });

    scan_ = scan_with(plans, Extent::Whole, progress.part(0, 0.9));
    // Another decimal mark or date order is tried before the text is taken.
    for (const bool is_last : {false, true}) {
      for (std::size_t i = 0; i < plans.size(); ++i) {
        plans[i] = better_plan(scan_.columns[i], options_);
        if ((plans[i] && is_last) || hides_subtotal_label(scan_.columns[i])) plans[i] = Plan{};
      }
      fetch_again(plans, progress.part(is_last ? 1 : 0.9, 1));
    }
  }

  void fetch_again(const Plans& plans, const Progress& progress) {
    if (std::ranges::none_of(plans, [](const std::optional<Plan>& plan) { return plan.has_value(); })) return;
    for (std::size_t i = 0; i < plans.size(); ++i) {
      if (plans[i]) scan_.columns[i].parsed.reset();
    }
    Scan again = scan_with(plans, Extent::Whole, progress);
    if (again.rows != scan_.rows) refuse("{} changed while it was being read.", origin_.file);
    for (std::size_t i = 0; i < plans.size(); ++i) {
      if (plans[i]) scan_.columns[i] = std::move(again.columns[i]);
    }
  }

  void leave_out_totals(const Progress& progress) {
    Labels labels = subtotal_labels(scan_.columns);
    if (scan_.report.totals().empty() && !scan_.ends_unlabelled && labels.empty()) return;
    LabelledLines false_totals;
    while (true) {
      presume_types(scan_.columns, options_, origin_, progress);
      totals_ = subtotals_among(labels, scan_.columns, progress);
      if (!restore_false_totals(false_totals)) break;
      scan(progress);
      labels = subtotal_labels(scan_.columns);
    }
    if (!totals_.empty()) note_subtotals(labels);
    find_bare_total();
    for (const auto& [row, label] : labels) false_totals.emplace(scan_.lines.line_of(row), label);
    for (const Row row : totals_) false_totals.erase(scan_.lines.line_of(row));
    if (!false_totals.empty()) layout_.notes.push_back(note_on_false_totals(false_totals));
    if (totals_.empty()) return;

    Plans plans(names_.size());
    for (std::size_t i = 0; i < plans.size(); ++i) {
      if (!scan_.columns[i].can_erase(totals_)) plans[i] = Plan{};
    }
    fetch_again(plans, progress);
    parallel_for(plans.size(), [&](std::size_t i) { scan_.columns[i].erase(totals_); });
  }

  /// True if a row that was set aside is data after all, which may make data of the remarks below it too.
  bool restore_false_totals(LabelledLines& restored) {
    const std::size_t known = layout_.false_totals.size();
    for (const TotalRow& total : scan_.report.totals()) {
      if (is_true_total(total, scan_.columns, totals_)) continue;
      layout_.false_totals.push_back(total.cells);
      restored.emplace(total.line, total.cells[total.label_column]);
    }
    return layout_.false_totals.size() > known;
  }

  void note_subtotals(const Labels& labels) {
    layout_.notes.push_back(fmt::format("{} left out ({}{} on line {}).",
                                        counted(totals_.size(), "row of subtotals is", "rows of subtotals are"),
                                        totals_.size() == 1 ? "" : "the first is ",
                                        in_quotes(labels.at(totals_.front())), scan_.lines.line_of(totals_.front())));
  }

  void find_bare_total() {
    if (!scan_.is_whole || !scan_.ends_unlabelled) return;
    std::size_t first = 0;
    while (first + 1 < names_.size() && is_spare(first)) ++first;
    if (!ends_in_bare_total(std::span(scan_.columns).subspan(first), totals_, options_.missing)) return;
    totals_.push_back(static_cast<Row>(scan_.rows - 1));
    layout_.notes.push_back(
        fmt::format("The row of totals on line {} is left out.", scan_.lines.line_of(totals_.back())));
  }

  const Sheet& sheet_;
  const ReadRequest& request_;
  const ImportOptions& options_;
  Origin origin_;
  Layout layout_;
  Names names_;
  Scan scan_;
  Rows totals_;  ///< the scanned rows that only their numbers showed to be totals
};

}  // namespace

SheetTable read_table(const Sheet& sheet, const Region& region, const ReadRequest& request, const Progress& progress) {
  return TableReader(sheet, region, request).read(progress);
}

}  // namespace assay::reading
