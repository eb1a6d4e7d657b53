#include "core/import/csv/scan.h"

#include "core/base/parallel.h"
#include "core/import/cells/formula_guard.h"
#include "core/import/limits.h"

namespace assay::reading {
namespace {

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
      if (std::ranges::any_of(texts.levels, is_guarded)) texts.respell_levels(unguarded);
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

/// Chunks go through in waves. While one wave is read, the one before it is parsed a chunk to a task, and the one
/// before that is stored a column to a task. So no thread waits for the disk, and memory holds only three waves.
class Scanner {
 public:
  explicit Scanner(const ScanRequest& request)
      : request_(request), reader_(request.file, request.layout, request.chunking) {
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
        parsing[task - columns - 1].parse(request_.file, request_.layout, request_.plans, request_.declared_missing);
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

  std::size_t chunks_wanted() const {
    if (request_.extent == Extent::Start) return has_begun_ ? 0 : 1;
    return std::min(4 * thread_count(), most_batches_in_wave);
  }

  void read(Wave& wave) {
    const std::size_t most = chunks_wanted();
    has_begun_ = true;
    std::size_t count = 0;
    for (std::size_t bytes = 0; count < most && bytes < longest_row_bytes && !reader_.has_ended(); ++count) {
      if (count == wave.size()) wave.emplace_back();
      reader_.read(wave[count].chunk);
      bytes += wave[count].chunk.text.size();
    }
    wave.resize(count);
  }

  /// In file order, so that the first fault is the one raised. Returns the fraction of the file that is done.
  double count_rows(const Wave& wave) {
    if (wave.empty()) return 0;
    for (const Batch& batch : wave) {
      if (batch.data.fault) batch.data.fault->raise(request_.file, line_);
      add_lines(batch.data.rows);
      scan_.report.merge(batch.data.report, line_);
      scan_.rows += batch.data.rows.size();
      scan_.is_whole = batch.chunk.is_last;
      if (!batch.data.rows.empty()) scan_.ends_unlabelled = batch.data.ends_unlabelled;
      line_ += batch.lines;
    }
    const double fraction = request_.extent == Extent::Whole ? wave.back().chunk.fraction_read : 1;
    const auto projected = static_cast<std::size_t>(static_cast<double>(scan_.rows) / fraction);
    expected_rows_ = std::max(scan_.rows, std::min(projected, most_rows));

    // The first rows may be shorter than the rest, so only half of the projection counts against the limits.
    TableSize size{.rows = std::max(scan_.rows, projected / 2)};
    for (const auto& [column, builder] : builders_) size.bytes += builder.bytes_with(size.rows);
    check_limits(request_.file.name(), size);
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
  ChunkReader reader_;
  std::vector<std::pair<std::size_t, ColumnBuilder>> builders_;
  Scan scan_;
  std::size_t line_ = request_.layout.data_line;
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
