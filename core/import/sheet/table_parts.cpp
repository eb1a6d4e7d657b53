#include "core/import/sheet/table_parts.h"

#include <map>
#include <set>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/cells/missing.h"
#include "core/import/sheet/header.h"
#include "core/import/sheet/layout.h"

namespace assay::reading {
namespace {

constexpr std::size_t rows_of_run_to_judge = 40;
constexpr std::size_t end_of_short_search = 1 << 20;  // an offset

/// Groups rows into runs between gaps, and runs into tables.
class TableFinder {
 public:
  explicit TableFinder(const Names& declared_missing) : declared_missing_(declared_missing) {}

  /// The rows' lines and offsets count from `line` and `offset`.
  void add(const Block& block, std::size_t line, std::size_t offset) {
    for (const Record& row : block.rows) {
      const std::string_view first = block.cell(row, 0);
      const bool is_plain =
          !first.empty() && is_visible(first.front()) && first.front() != '#' && !block.cell(row, 1).empty();
      if (is_plain && run_.size() == rows_of_run_to_judge) continue;
      add({.cells = trimmed_cells(block, row), .line = line + row.line, .offset = offset + row.offset});
    }
  }

  std::size_t count() const { return parts_.size(); }

  std::vector<Region> finish() && {
    close_run();
    return std::move(parts_);
  }

 private:
  void add(HeadRow row) {
    const bool is_gap = row.span() == 0 || row.has_comment_mark();
    if (!is_gap && row.filled() > 1) {
      if (run_.size() < rows_of_run_to_judge) run_.push_back(std::move(row));
      return;
    }
    // A lone cell straight below some rows is the last of them if a gap follows, and otherwise may be a title.
    if (run_.empty() && !(is_gap && ends_in_lone_cell_)) return;
    ends_in_lone_cell_ = !is_gap;
    close_run();
    if (parts_.empty()) return;  // whatever is above the first table belongs to it
    next_part_.begin = row.offset;
    next_part_.first_line = row.line;
  }

  void close_run() {
    if (run_.empty()) return;
    if (parts_.empty() ? is_first_table() : is_another_table()) {
      if (!parts_.empty()) parts_.back().end = next_part_.begin;
      parts_.push_back(next_part_);
      if (parts_.size() > 1) {
        headers_.clear();
        span_ = 0;
      }
      headers_.insert(header());
    } else if (parts_.empty()) {
      headers_.insert(header());  // a header may stand apart from its rows
    }
    for (const HeadRow& row : run_) span_ = std::max(span_, row.span());
    run_.clear();
  }

  Names header() const {
    Names cells = run_.front().cells;
    cells.resize(run_.front().span());
    return cells;
  }

  bool is_first_table() const { return run_.size() == rows_of_run_to_judge || (run_.size() > 2 && !are_details(run_)); }

  bool is_another_table() const {
    const HeadRow& top = run_.front();
    const auto is_declared = [&](const std::string& cell) { return is_declared_missing(cell, declared_missing_); };
    if (run_.size() < 2 || headers_.contains(header()) || std::ranges::any_of(top.cells, is_declared)) return false;
    if (names_values_below(run_)) return true;
    // Among words alone, only another width shows a header.
    const auto is_as_wide = [&](const HeadRow& row) { return row.span() == top.span(); };
    return top.span() != span_ && run_.size() > 2 && has_only_words(top) && std::ranges::all_of(run_, is_as_wide) &&
           (top.span() > span_ || top.cells.size() < span_);
  }

  const Names& declared_missing_;
  std::vector<Region> parts_;
  Region next_part_;
  std::set<Names> headers_;  ///< of the current table, whose copies start no other
  std::size_t span_ = 0;
  bool ends_in_lone_cell_ = false;
  std::vector<HeadRow> run_;  ///< its first rows
};

std::vector<Region> find_parts(const Sheet& sheet, const ImportOptions& options, Extent extent,
                               const Progress& progress) {
  Region rest = sheet.head({}, options.given_header_line()).region;
  const std::unique_ptr<BlockStream> stream = sheet.rows(rest, 0);
  TableFinder finder(options.missing);
  Block block;
  while (!stream->has_ended() && !block.fault &&
         (extent == Extent::Whole || rest.begin < end_of_short_search || finder.count() > 1)) {
    progress.check();
    stream->read(block);
    stream->split(block);
    if (block.fault && block.fault->is_undecodable) block.fault->raise(sheet.origin().file, rest.first_line);
    finder.add(block, rest.first_line, rest.begin);
    rest.first_line += block.rest.line;
    rest.begin += block.rest.offset;
  }
  return std::move(finder).finish();
}

/// Names that stay the same in next month's export, wherever the tables then lie.
void name_tables(std::vector<TablePart>& tables) {
  constexpr std::size_t most_columns_in_name = 3;
  std::vector<TablePart*> unnamed;
  for (TablePart& table : tables) unnamed.push_back(&table);
  for (std::size_t count = 1; count <= most_columns_in_name; ++count) {
    std::map<std::string, std::size_t> uses;
    for (TablePart* table : unnamed) {
      Names first = table->columns;
      first.resize(std::min(count, first.size()));
      table->name = first.empty() ? "Table" : joined(first, ", ");
      ++uses[case_folded(table->name)];
    }
    std::erase_if(unnamed, [&](const TablePart* table) { return uses[case_folded(table->name)] == 1; });
  }
  std::map<std::string, int> copies;
  for (TablePart* table : unnamed) table->name += fmt::format(" ({})", ++copies[case_folded(table->name)]);
}

}  // namespace

std::vector<TablePart> find_table_parts(const Sheet& sheet, const ImportOptions& options, Extent extent,
                                        const Progress& progress) {
  const std::vector<Region> parts = find_parts(sheet, options, extent, progress);
  if (parts.size() < 2) return {};
  std::vector<TablePart> tables;
  for (const Region& part : parts) {
    progress.check();
    Layout layout = find_layout(sheet, part, tables.empty() ? options : ImportOptions());
    std::erase(layout.header, "");
    tables.push_back({.columns = std::move(layout.header),
                      .line = layout.header_line > 0 ? layout.header_line : layout.data.first_line,
                      .region = part});
  }
  name_tables(tables);
  return tables;
}

const TablePart* find_table(const std::vector<TablePart>& tables, const std::string& wanted) {
  for (const TablePart& table : tables) {
    if (case_folded(table.name) == case_folded(wanted)) return &table;
  }
  for (std::size_t i = 0; i < tables.size(); ++i) {
    if (std::to_string(i + 1) == wanted) return &tables[i];
  }
  return nullptr;
}

Refusal which_table(const std::string& file, const std::vector<TablePart>& tables, const std::string& wanted) {
  constexpr std::size_t most_offered = 20;
  Names places;
  std::vector<Remedy> remedies;
  for (const TablePart& table : tables) {
    places.push_back(fmt::format("{} on line {}", in_quotes(table.name), table.line));
    if (remedies.size() < most_offered) remedies.push_back({table.name, {{"table", table.name}}});
  }
  if (wanted.empty()) remedies.push_back({"They are all one table", {{"one-table", true}}});
  const std::string absent = wanted.empty() ? "" : ", and none is named " + in_quotes(wanted);
  return Refusal(fmt::format("{} holds {}{}: {}. Which is meant?", file, counted(tables.size(), "table"), absent,
                             list_in_words(places, most_offered)),
                 "table", remedies);
}

}  // namespace assay::reading
