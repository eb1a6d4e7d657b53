#include "core/import/csv/csv_reader.h"

#include "core/base/parallel.h"
#include "core/base/wording.h"
#include "core/import/cells/formula_guard.h"
#include "core/import/csv/subtotals.h"
#include "core/import/csv/table_parts.h"
#include "core/import/csv/totals.h"
#include "core/import/signature.h"
#include "core/import/typing/verdict.h"

namespace assay::reading {
namespace {

/// One reading of the file. The scan has given up its columns to the table.
struct Pass {
  Scan scan;
  Labels labels;
  TypedTable typed;
};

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

class CsvReader {
 public:
  CsvReader(const CsvRequest& request, TextFile file)
      : request_(request),
        options_(request.options),
        file_(std::move(file)),
        layout_(find_layout(file_, options_)),
        names_(column_names(layout_)) {}

  TypedTable typed(const Progress& progress) {
    Pass pass = read(options_, Doubts::Ask, progress);
    if (may_hold_totals(pass.scan, pass.labels)) settle_totals(pass, progress.silent());
    if (pass.scan.rows == 0 && pass.scan.is_whole) refuse("{} has a header, but no rows below it.", file_.name());
    may_hold_several_ = has_gaps(pass.scan) || !pass.typed.questions.empty();
    describe(pass.scan, pass.typed);
    return std::move(pass.typed);
  }

  Table as_typed(const Progress& progress) {
    const Plans as_text(names_.size(), Plan{});
    Scan scan = scan_with(as_text, Extent::Whole, progress);
    if (scan.rows == 0 || may_hold_totals(scan, subtotal_labels(scan.columns))) {
      scan = {};
      typed(progress.silent());  // only the numbers can tell which rows are totals
      scan = scan_with(as_text, Extent::Whole, progress.silent());
    }
    may_hold_several_ = has_gaps(scan);
    return table_as_typed(wanted_columns(scan));
  }

  /// After reading: how much of the file to search for other tables.
  Extent extent_to_search() const { return may_hold_several_ ? request_.extent : Extent::Start; }

 private:
  static bool has_gaps(const Scan& scan) {
    return scan.report.has_seen(RowReport::Oddity::Blank) || scan.report.has_seen(RowReport::Oddity::Comment);
  }

  Pass read(const ImportOptions& options, Doubts doubts, const Progress& progress) const {
    Pass pass{.scan = scan_by_plan(options, progress.part(0, 0.95))};
    pass.labels = subtotal_labels(pass.scan.columns);
    pass.typed = type_columns(wanted_columns(pass.scan), options, origin_of(pass.scan), progress, doubts);
    return pass;
  }

  Scan scan_with(Plans plans, Extent extent, const Progress& progress) const {
    // A chunk of a very wide table still needs some rows, or its bookkeeping would outweigh its cells.
    Chunking chunking = request_.chunking;
    chunking.bytes *= 1 + names_.size() / 1000;
    Scan scan = scan_rows({file_, layout_, options_.missing, chunking, std::move(plans), extent}, progress);
    for (std::size_t i = 0; i < names_.size(); ++i) scan.columns[i].name = names_[i];
    return scan;
  }

  /// Parses every row as the first chunk suggests, then reads again the columns that turned out otherwise.
  Scan scan_by_plan(const ImportOptions& options, const Progress& progress) const {
    Plans plans(names_.size(), Plan{});
    Scan start = scan_with(plans, Extent::Start, progress.silent());
    if (start.is_whole || request_.extent == Extent::Start) return start;
    parallel_for(plans.size(), [&](std::size_t i) { plans[i] = plan_from(std::move(start.columns[i]), options); });

    Scan scan = scan_with(plans, Extent::Whole, progress.part(0, 0.9));
    // A second pass may try another decimal mark or date order, and a third takes the text of what is still left.
    for (const bool is_last : {false, true}) {
      for (std::size_t i = 0; i < plans.size(); ++i) {
        plans[i] = better_plan(scan.columns[i], options);
        if ((plans[i] && is_last) || hides_subtotal_label(scan.columns[i])) plans[i] = Plan{};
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

  bool may_hold_totals(const Scan& scan, const Labels& labels) const {
    return !options_.keep_total && (!scan.report.totals().empty() || scan.ends_unlabelled || !labels.empty());
  }

  /// Leaves `pass` with every row but the totals. They are judged without the types that the user has chosen or is
  /// yet to choose, so that no such choice changes which rows there are.
  void settle_totals(Pass& pass, const Progress& progress) {
    ImportOptions untyped = options_;
    untyped.as_number = untyped.as_category = untyped.as_date = {};
    bool is_final = true;
    const auto read_to_judge = [&] {
      pass = {};  // so that memory holds one table at a time
      pass = read(untyped, Doubts::Presume, progress);
      is_final = false;
    };
    const bool has_types = !options_.as_number.empty() || !options_.as_category.empty() || !options_.as_date.empty();
    if (has_types || !pass.typed.questions.empty()) read_to_judge();

    LabelledLines false_totals;
    while (restore_false_totals(pass, false_totals)) read_to_judge();
    for (const auto& [row, label] : pass.labels) false_totals.emplace(pass.scan.lines.line_of(row), label);
    if (leave_out_subtotals(pass, progress)) read_to_judge();
    if (leave_out_bare_total(pass)) is_final = false;

    for (const std::size_t line : layout_.total_lines) false_totals.erase(line);
    if (!false_totals.empty()) layout_.notes.push_back(note_on_false_totals(false_totals));
    if (is_final) return;
    pass = {};
    pass = read(options_, Doubts::Ask, progress);
  }

  // Each of these three says whether it has changed the layout, so that the file must be read again.

  bool restore_false_totals(const Pass& pass, LabelledLines& restored) {
    const std::size_t known = layout_.false_totals.size();
    for (const TotalRow& total : pass.scan.report.totals()) {
      if (is_true_total(total, names_, pass.typed.table)) continue;
      layout_.false_totals.push_back(total.cells);
      restored.emplace(total.line, total.cells[total.label_column]);
    }
    return layout_.false_totals.size() > known;
  }

  bool leave_out_subtotals(const Pass& pass, const Progress& progress) {
    const Rows rows = subtotals_among(pass.labels, pass.typed.table, progress);
    if (rows.empty()) return false;
    for (const Row row : rows) layout_.total_lines.insert(pass.scan.lines.line_of(row));
    layout_.notes.push_back(fmt::format("{} left out ({}{} on line {}).",
                                        counted(rows.size(), "row of subtotals is", "rows of subtotals are"),
                                        rows.size() == 1 ? "" : "the first is ",
                                        in_quotes(pass.labels.at(rows.front())), *layout_.total_lines.begin()));
    return true;
  }

  bool leave_out_bare_total(const Pass& pass) {
    if (!pass.scan.is_whole || !pass.scan.ends_unlabelled || !ends_in_bare_total(pass.typed.table)) return false;
    const std::size_t line = pass.scan.lines.line_of(pass.scan.rows - 1);
    layout_.total_lines.insert(line);
    layout_.notes.push_back(fmt::format("The row of totals on line {} is left out.", line));
    return true;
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
  bool may_hold_several_ = false;
};

/// What a reader gave, and the file's tables if it has several.
template <class Result>
struct Found {
  Result result;
  std::vector<TablePart> tables;
  std::optional<Refusal> question;  ///< for a preview, which then shows the first table
  std::string table;
};

/// Gives `work` a reader of the chosen table. Searching for tables takes a pass over the file, so one that reads
/// cleanly is searched only near its start.
template <class Work, class Result = std::invoke_result_t<Work, CsvReader&>>
Found<Result> with_chosen_table(const CsvRequest& request, TextFile file, const Progress& progress, Work work) {
  const ImportOptions& options = request.options;
  Found<Result> found;
  const auto finds_several = [&](Extent extent) {
    if (!options.one_table) found.tables = find_table_parts(file, options, extent, progress);
    return !found.tables.empty();
  };
  try {
    CsvReader reader(request, file);
    found.result = work(reader);
    if (!finds_several(options.table.empty() ? reader.extent_to_search() : Extent::Whole)) return found;
  } catch (const Refusal&) {
    if (!finds_several(options.table.empty() ? request.extent : Extent::Whole)) throw;
  }

  const TablePart* table = find_table(found.tables, options.table);
  if (!table) {
    found.question = which_table(file, found.tables, options.table);
    if (request.extent == Extent::Whole) throw Refusal(*found.question);
    table = &found.tables.front();
  }
  CsvRequest of_table = request;
  if (table != &found.tables.front()) of_table.options.header_line.reset();  // that line lies in the first
  file.part = table->part;
  found.table = table->name;
  found.result = {};
  CsvReader reader(of_table, file);
  found.result = work(reader);
  return found;
}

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
      return with_chosen_table(request, file, progress, work);
    } catch (const Undecodable& fault) {
      const std::string detected = is_known ? "" : detect_encoding(request.path, progress);
      if (detected.empty()) refuse_encoding(file, fault.line, !marked_encoding(start).empty());
      file.encoding = detected;
    }
  }
}

}  // namespace

TypedTable read_csv(const CsvRequest& request, const Progress& progress) {
  Found<TypedTable> found = with_reader(request, progress, [&](CsvReader& reader) { return reader.typed(progress); });
  TypedTable& typed = found.result;
  typed.decided.table = found.table;
  for (const TablePart& table : found.tables) typed.tables.push_back(table.name);
  if (found.question) typed.questions.insert(typed.questions.begin(), *found.question);
  if (!found.tables.empty()) {
    typed.notes.insert(typed.notes.begin(), fmt::format("Of the file's {}, only {} is read.",
                                                        counted(found.tables.size(), "table"), in_quotes(found.table)));
  }
  return std::move(typed);
}

Table read_csv_as_typed(const CsvRequest& request, const Progress& progress) {
  return with_reader(request, progress, [&](CsvReader& reader) { return reader.as_typed(progress); }).result;
}

}  // namespace assay::reading
