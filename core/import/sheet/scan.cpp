#include "core/import/sheet/scan.h"

#include "core/base/parallel.h"
#include "core/base/vectorised.h"
#include "core/import/cells/formula_guard.h"
#include "core/import/cells/quick.h"
#include "core/import/limits.h"
#include "core/import/typing/dictionary.h"

namespace assay::reading {
namespace {

constexpr std::size_t most_batches_in_wave = 32;

/// One block's part of a column: its text for a category, or else its values.
struct Piece {
  std::vector<HashedText> texts;
  std::vector<double> values;
  std::vector<UtcOffset> offsets;  ///< as in Parsed
  Survey survey;
};

/// One column of a block.
struct Cells {
  const Block& block;
  std::span<const Record> rows;
  std::size_t column;

  std::string_view operator[](std::size_t row) const { return block.cell(rows[row], column); }
};

constexpr std::size_t most_numbers_at_once = 128;

/// Of the cells from row `first`. Returns how many it left blank.
ASSAY_VECTORISED std::size_t read_short_numbers(Cells cells, std::size_t first, PlainNumbers plain,
                                                std::span<double> values) {
  std::array<std::uint64_t, most_numbers_at_once> words;
  std::array<std::uint64_t, most_numbers_at_once> sizes;
  std::array<std::uint64_t, most_numbers_at_once> signs;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::string_view cell = cells[first + i];
    const CellStart start = cell.empty() ? CellStart{} : CellStart::of(cell);
    words[i] = start.word;
    sizes[i] = start.size;
    signs[i] = start.is_negative;
  }
  std::size_t blanks = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = quick_short_number({words[i], sizes[i], signs[i]}, plain);
    blanks += is_blank(values[i]) ? 1 : 0;
  }
  return blanks;
}

/// Reads the rows from `begin` to `end` whose values are still blank: `quick` the plain cells, and the survey the rest.
template <class Quick>
void parse_values(const Cells& cells, std::size_t begin, std::size_t end, const Names& declared_missing, Piece& piece,
                  Quick quick) {
  for (std::size_t row = begin; row < end; ++row) {
    if (!is_blank(piece.values[row])) continue;
    const std::string_view cell = cells[row];
    if (cell.empty()) continue;
    CellValue value = quick(cell);
    if (is_blank(value.number)) {
      value = piece.survey.add(cell, row, 1, declared_missing);
    } else {
      ++piece.survey.values;
    }
    piece.values[row] = value.number;
    set_offset(piece.offsets, cells.rows.size(), row, value.offset);
  }
}

void parse_numbers(const Cells& cells, Way way, const Names& declared_missing, Piece& piece) {
  const auto plain = [&] { return PlainNumbers{way == point_way ? '.' : ',', piece.survey.fits == only(way)}; };
  // The first few cells usually settle the decimal mark for the rest.
  for (std::size_t first = 0, most = 4; first < cells.rows.size(); first += std::exchange(most, most_numbers_at_once)) {
    const std::span<double> values = std::span(piece.values).subspan(first, std::min(most, cells.rows.size() - first));
    const std::size_t blanks = read_short_numbers(cells, first, plain(), values);
    piece.survey.values += values.size() - blanks;
    if (blanks == 0) continue;
    parse_values(cells, first, first + values.size(), declared_missing, piece,
                 [&](std::string_view cell) { return CellValue{quick_number(cell, plain())}; });
  }
}

void parse_piece(const Cells& cells, Plan plan, const Names& declared_missing, Piece& piece) {
  const std::size_t rows = cells.rows.size();
  if (plan.type == ColumnType::Category) {
    piece.texts.clear();
    for (std::size_t row = 0; row < rows; ++row) piece.texts.emplace_back(cells[row]);
    return;
  }
  piece.survey = {.plan = plan};
  piece.values.assign(rows, blank);
  piece.offsets.clear();
  if (std::ranges::any_of(declared_missing, has_digit)) {  // a code such as -999 would pass for a plain number
    parse_values(cells, 0, rows, declared_missing, piece, [](std::string_view) { return CellValue(); });
  } else if (plan.type == ColumnType::DateTime) {
    parse_values(cells, 0, rows, declared_missing, piece,
                 [](std::string_view cell) { return CellValue{quick_time(cell), quick_offset(cell)}; });
  } else {
    parse_numbers(cells, plan.way, declared_missing, piece);
  }
}

/// A block and what was parsed from it. Its lines and rows count from 0.
struct Batch {
  Block block;
  bool is_first = false;
  DataRows data;
  std::vector<Piece> pieces;

  /// Reuses the memory of the pieces. Of the cells, only their text is kept.
  void parse(const std::string& file, const Layout& layout, const Plans& plans, const Names& declared_missing) {
    data = find_data_rows(block, is_first, layout);
    if (data.fault) return;

    // Short rows under a long header take far more memory than their text, and many batches are held at once.
    check_limits(file, {.bytes = data.rows.size() * plans.size() * sizeof(HashedText) * most_batches_in_wave});
    pieces.resize(plans.size());
    for (std::size_t column = 0; column < plans.size(); ++column) {
      if (plans[column]) parse_piece({block, data.rows, column}, *plans[column], declared_missing, pieces[column]);
    }
    block.cells = std::vector<Block::Span>();
    block.rows = std::vector<Record>();
  }
};

/// Joins one column's pieces, in order.
class ColumnBuilder {
 public:
  explicit ColumnBuilder(Plan plan) : parsed_{.survey = {.plan = plan}} {}

  void add(const Piece& piece, std::size_t expected_rows) {
    if (is_text()) {
      grow(codes_, piece.texts.size(), expected_rows);
      dictionary_.append_codes(piece.texts, codes_);
    } else {
      grow(parsed_.values, piece.values.size(), expected_rows);
      parsed_.survey.merge(piece.survey, parsed_.values.size());
      if (!piece.offsets.empty()) {
        parsed_.offsets.resize(parsed_.values.size(), no_zone);
        append(parsed_.offsets, piece.offsets);
      }
      append(parsed_.values, piece.values);
    }
  }

  std::size_t bytes_with(std::size_t rows) const {
    return rows * (is_text() ? sizeof(Code) : sizeof(double)) + dictionary_.bytes();
  }

  RawColumn finish() {
    if (is_text()) {
      Texts texts{std::move(codes_), dictionary_.take_levels()};
      const auto is_guarded = [](std::string_view level) { return unguarded(level).size() < level.size(); };
      if (texts.has_level(is_guarded)) texts.respell_levels(unguarded);
      return {.texts = std::move(texts)};
    }
    if (!parsed_.offsets.empty()) parsed_.offsets.resize(parsed_.values.size(), no_zone);
    return {.parsed = std::move(parsed_)};
  }

 private:
  bool is_text() const { return parsed_.survey.plan.type == ColumnType::Category; }

  /// Room that is never written to costs no memory, so a generous guess saves copying.
  template <class Item>
  static void grow(std::vector<Item>& items, std::size_t more, std::size_t expected_rows) {
    if (items.size() + more > items.capacity()) items.reserve(expected_rows + expected_rows / 8);
  }

  Parsed parsed_;
  std::vector<Code> codes_;
  Dictionary dictionary_;
};

/// Blocks go through in waves. While one wave is read, the one before it is parsed a block to a task, and the one
/// before that is stored a column to a task. So no thread waits for the disk, and memory holds only three waves.
class Scanner {
 public:
  explicit Scanner(const ScanRequest& request)
      : request_(request), stream_(request.sheet.rows(request.layout.data, request.plans.size())) {
    for (std::size_t column = 0; column < request.plans.size(); ++column) {
      if (request.plans[column]) builders_.emplace_back(column, ColumnBuilder(*request.plans[column]));
    }
  }

  Scan run(const Progress& progress) && {
    Wave reading;
    Wave parsing;
    Wave storing;
    do {
      progress.report(count_rows(storing));
      const std::size_t columns = storing.empty() ? 0 : builders_.size();
      parallel_for(columns + 1 + parsing.size(), [&](std::size_t task) {
        if (task < columns) return store(storing, builders_[task].first, builders_[task].second);
        if (task == columns) return read(reading);
        Batch& batch = parsing[task - columns - 1];
        stream_->split(batch.block);
        batch.parse(file_, request_.layout, request_.plans, request_.declared_missing);
      });
      std::swap(storing, parsing);
      std::swap(parsing, reading);
    } while (!parsing.empty() || !storing.empty());

    scan_.columns.resize(request_.plans.size());
    for (auto& [column, builder] : builders_) scan_.columns[column] = builder.finish();
    return std::move(scan_);
  }

 private:
  using Wave = std::vector<Batch>;

  std::size_t blocks_wanted() const {
    if (request_.extent == Extent::Start) return has_begun_ ? 0 : 1;
    return std::min(4 * thread_count(), most_batches_in_wave);
  }

  void read(Wave& wave) {
    const std::size_t most = blocks_wanted();
    std::size_t count = 0;
    for (std::size_t bytes = 0; count < most && bytes < longest_row_bytes && !stream_->has_ended(); ++count) {
      if (count == wave.size()) wave.emplace_back();
      wave[count].is_first = !std::exchange(has_begun_, true);
      stream_->read(wave[count].block);
      bytes += wave[count].block.text.size();
    }
    wave.resize(count);
  }

  /// In file order, so that the first fault is the one raised. Returns the fraction of the file that is done.
  double count_rows(const Wave& wave) {
    if (wave.empty()) return 0;
    for (const Batch& batch : wave) {
      if (batch.data.fault) batch.data.fault->raise(file_, line_);
      add_lines(batch.data.rows);
      scan_.report.merge(batch.data.report, line_);
      scan_.rows += batch.data.rows.size();
      scan_.is_whole = batch.block.is_last;
      if (!batch.data.rows.empty()) scan_.ends_unlabelled = batch.data.ends_unlabelled;
      line_ += batch.block.rest.line;
    }
    const double fraction = request_.extent == Extent::Whole ? wave.back().block.fraction_read : 1;
    const auto projected = static_cast<std::size_t>(static_cast<double>(scan_.rows) / fraction);
    expected_rows_ = std::max(scan_.rows, std::min(projected, most_rows));

    // The first rows may be shorter than the rest, so only half of the projection counts against the limits.
    TableSize size{.rows = std::max(scan_.rows, projected / 2)};
    for (const auto& [column, builder] : builders_) size.bytes += builder.bytes_with(size.rows);
    check_limits(file_, size);
    return fraction;
  }

  void add_lines(std::span<const Record> rows) {
    if (!rows.empty() && rows.back().line - rows.front().line + 1 == rows.size()) rows = rows.first(1);
    for (std::size_t i = 0; i < rows.size(); ++i) scan_.lines.add(scan_.rows + i, line_ + rows[i].line);
  }

  void store(const Wave& wave, std::size_t column, ColumnBuilder& builder) const {
    for (const Batch& batch : wave) builder.add(batch.pieces[column], expected_rows_);
  }

  const ScanRequest& request_;
  std::string file_ = request_.sheet.origin().file;
  std::unique_ptr<BlockStream> stream_;
  std::vector<std::pair<std::size_t, ColumnBuilder>> builders_;
  Scan scan_;
  std::size_t line_ = request_.layout.data.first_line;
  std::size_t expected_rows_ = 0;
  bool has_begun_ = false;
};

}  // namespace

std::size_t LineIndex::line_of(std::size_t row) const {
  const Jump& jump = *std::prev(std::ranges::upper_bound(jumps_, row, {}, &Jump::row));
  return jump.line + (row - jump.row);
}

Scan scan_rows(const ScanRequest& request, const Progress& progress) { return Scanner(request).run(progress); }

}  // namespace assay::reading
