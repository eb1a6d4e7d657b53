#include "core/import/csv/csv_reader.h"

#include "core/base/parallel.h"
#include "core/base/wording.h"
#include "core/import/csv/totals.h"
#include "core/import/signature.h"
#include "core/import/typing/verdict.h"

namespace assay::reading {
namespace {

class CsvReader {
 public:
  CsvReader(const CsvRequest& request, TextFile file)
      : request_(request),
        options_(request.options),
        file_(std::move(file)),
        layout_(find_layout(file_, options_)),
        names_(distinct_names(layout_.header, layout_.notes)) {}

  TypedTable typed(const Progress& progress) {
    for (;;) {
      Scan scan = scan_by_plan(progress.part(0, 0.95));
      TypedTable table = type_columns(wanted_columns(scan), options_, origin_of(scan), progress);
      if (!confirm_totals(scan.report, table.table)) continue;
      if (scan.rows == 0 && scan.is_whole) refuse("{} has a header, but no rows below it.", file_.name());
      describe(scan, table);
      if (scan.is_whole && scan.ends_unlabelled && !options_.keep_total && ends_in_bare_total(table.table)) {
        table.table = table.table.take(all_rows(scan.rows - 1));
        table.notes.push_back(
            fmt::format("The row of totals on line {} is left out.", scan.lines.line_of(scan.rows - 1)));
      }
      return table;
    }
  }

  Table as_typed(const Progress& progress) {
    Scan scan = scan_with(Plans(names_.size(), Plan{}), Extent::Whole, progress);
    if (scan.rows > 0 && scan.report.totals().empty() && !scan.ends_unlabelled) {
      return table_as_typed(wanted_columns(scan));
    }

    // Only the numbers can tell whether the last rows are totals.
    const std::size_t rows = typed(progress.silent()).table.rows();
    if (!layout_.false_totals.empty()) scan = scan_with(Plans(names_.size(), Plan{}), Extent::Whole, progress.silent());
    return table_as_typed(wanted_columns(scan)).take(all_rows(rows));
  }

 private:
  Scan scan_with(Plans plans, Extent extent, const Progress& progress) const {
    // A chunk of a very wide table still needs some rows, or its bookkeeping would outweigh its cells.
    Chunking chunking = request_.chunking;
    chunking.bytes *= 1 + names_.size() / 1000;
    Scan scan = scan_rows({file_, layout_, options_.missing, chunking, std::move(plans), extent}, progress);
    for (std::size_t i = 0; i < names_.size(); ++i) scan.columns[i].name = names_[i];
    return scan;
  }

  /// Parses every row as the first chunk suggests, then reads again the columns that turned out otherwise.
  Scan scan_by_plan(const Progress& progress) const {
    Plans plans(names_.size(), Plan{});
    Scan start = scan_with(plans, Extent::Start, progress.silent());
    if (start.is_whole || request_.extent == Extent::Start) return start;
    parallel_for(plans.size(), [&](std::size_t i) { plans[i] = plan_from(std::move(start.columns[i]), options_); });

    Scan scan = scan_with(plans, Extent::Whole, progress.part(0, 0.9));
    // A second pass may try another decimal mark or date order, and a third takes the text of what is still left.
    for (const bool is_last : {false, true}) {
      for (std::size_t i = 0; i < plans.size(); ++i) {
        plans[i] = better_plan(scan.columns[i], options_);
        if (plans[i] && is_last) plans[i] = Plan{};
      }
      if (std::ranges::none_of(plans, [](const std::optional<Plan>& plan) { return plan.has_value(); })) break;
      read_again(scan, plans, progress.part(is_last ? 1 : 0.9, 1));
    }
    return scan;
  }

  void read_again(Scan& scan, const Plans& plans, const Progress& progress) const {
    for (std::size_t i = 0; i < plans.size(); ++i) {
      if (plans[i]) scan.columns[i].parsed.reset();
    }
    Scan again = scan_with(plans, Extent::Whole, progress);
    if (again.rows != scan.rows) refuse("{} changed while it was being read.", file_.name());
    for (std::size_t i = 0; i < plans.size(); ++i) {
      if (plans[i]) scan.columns[i] = std::move(again.columns[i]);
    }
  }

  /// Without the columns that have neither a name nor a value, which only spare separators make.
  std::vector<RawColumn> wanted_columns(Scan& scan) const {
    std::vector<RawColumn> columns;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (!layout_.header[i].empty() || !scan.columns[i].is_empty()) columns.push_back(std::move(scan.columns[i]));
    }
    if (columns.empty()) refuse("{} has no rows of data.", file_.name());
    return columns;
  }

  Origin origin_of(const Scan& scan) const {
    return {.file = file_.name(),
            .place = [&lines = scan.lines](std::size_t row) { return fmt::format("line {}", lines.line_of(row)); },
            .point_is_decimal = layout_.separator != ';' && layout_.separator != '\t',
            .comma_is_thousands = layout_.separator == ',',
            .first_row_as_header = Remedy{fmt::format("Line {} is the header", layout_.data_line),
                                          {{"header-line", static_cast<double>(layout_.data_line)}}}};
  }

  /// False if a row that was set aside as a total turns out to be data, so that the file must be read again.
  bool confirm_totals(const RowReport& report, const Table& table) {
    const std::size_t known = layout_.false_totals.size();
    for (const TotalRow& total : report.totals()) {
      if (is_true_total(total, names_, table)) continue;
      layout_.false_totals.push_back(total.cells);
      layout_.notes.push_back(fmt::format("Line {} ({}) is read as data, because it is not the sum of the other rows.",
                                          total.line, in_quotes(total.cells[total.label_column])));
    }
    return layout_.false_totals.size() == known;
  }

  void describe(const Scan& scan, TypedTable& table) const {
    table.is_whole = scan.is_whole;
    table.decided.encoding = file_.encoding;
    table.decided.separator = separator_choice(layout_.separator);
    table.decided.header_line = static_cast<int>(layout_.header_line);

    Names notes;
    if (file_.encoding != utf8) notes.push_back(fmt::format("The text is read as {}.", file_.encoding));
    append(notes, layout_.notes);
    append(notes, scan.report.notes());
    append(notes, table.notes);
    table.notes = std::move(notes);
  }

  const CsvRequest& request_;
  const ImportOptions& options_;
  TextFile file_;
  Layout layout_;
  Names names_;
};

[[noreturn]] void refuse_encoding(const TextFile& file, std::size_t line, bool is_marked) {
  const std::string trouble = fmt::format("{}, line {}: the text is not valid {}", file.name(), line, file.encoding);
  if (is_marked) refuse("{}, although the file starts with that encoding's mark.", trouble);
  const std::string western = file.encoding == "WINDOWS-1252" ? "ISO-8859-1" : "WINDOWS-1252";
  throw Refusal(trouble + ". Which encoding is it in?", "encoding",
                {{"Read it as " + western, {{"encoding", western}}}});
}

/// Gives `work` a reader in the file's encoding: the marked or chosen one, UTF-8 if that is valid, or else uchardet's.
template <class Work>
auto with_reader(const CsvRequest& request, const Progress& progress, Work work) {
  const std::string start = first_bytes(request.path);
  refuse_other_formats(request.path, start);
  TextFile file{request.path, std::string(marked_encoding(start))};
  if (file.encoding.empty()) file.encoding = request.options.encoding;
  bool is_known = !file.encoding.empty();
  if (!is_known) {
    refuse_binary(request.path, start);
    file.encoding = utf8;
  }
  for (;; is_known = true) {
    try {
      CsvReader reader(request, file);
      return work(reader);
    } catch (const Undecodable& fault) {
      const std::string detected = is_known ? "" : detect_encoding(request.path, progress);
      if (detected.empty()) refuse_encoding(file, fault.line, !marked_encoding(start).empty());
      file.encoding = detected;
    }
  }
}

}  // namespace

TypedTable read_csv(const CsvRequest& request, const Progress& progress) {
  return with_reader(request, progress, [&](CsvReader& reader) { return reader.typed(progress); });
}

Table read_csv_as_typed(const CsvRequest& request, const Progress& progress) {
  return with_reader(request, progress, [&](CsvReader& reader) { return reader.as_typed(progress); });
}

}  // namespace assay::reading
