#include "core/import/sheet_batches.h"

#include "core/base/text.h"
#include "core/import/cells/formula_guard.h"
#include "core/import/sheet/scan.h"

namespace assay::reading {
namespace {

/// The next stretch of a sheet's rows, as a sheet of its own.
class SheetBatch : public Sheet {
 public:
  SheetBatch(const Sheet& whole, BlockStream& stream) : whole_(whole), stream_(stream) {}

  std::size_t lines() const { return lines_; }
  double fraction_read() const { return fraction_read_; }

  Origin origin() const override { return whole_.origin(); }
  Head head(const Region& region, std::size_t line) const override { return whole_.head(region, line); }
  std::unique_ptr<BlockStream> rows(const Region& /*region*/, std::size_t /*columns*/) const override {
    return std::make_unique<Stream>(*this);
  }

 private:
  class Stream : public BlockStream {
   public:
    explicit Stream(const SheetBatch& batch) : batch_(batch) {}

    bool has_ended() const override { return batch_.stream_.has_ended() || cells_ >= cells_in_batch; }

    void read(Block& block) override {
      batch_.stream_.read(block);
      batch_.stream_.split(block);
      cells_ += block.cells.size();
      batch_.lines_ += block.rest.line;
      batch_.fraction_read_ =
          std::exchange(block.fraction_read, 1);  // or the whole sheet would count against the limits
    }

   private:
    const SheetBatch& batch_;
    std::size_t cells_ = 0;
  };

  const Sheet& whole_;
  BlockStream& stream_;
  mutable std::size_t lines_ = 0;
  mutable double fraction_read_ = 0;
};

}  // namespace

RawTable read_sheet_in_batches(const Sheet& sheet, const ReadRequest& request, const Progress& progress) {
  Layout layout = find_layout(sheet, {}, request.options);
  layout.keeps_totals = true;
  Names header;
  for (const std::string& cell : layout.header) header.emplace_back(unguarded(cell));
  const Names names = distinct_names(header, layout.notes);
  const std::unique_ptr<BlockStream> stream = sheet.rows(layout.data, names.size());
  std::vector<bool> keeps;  // settled by the first batch, for all must have the same columns
  for (std::size_t first_row = 0;;) {
    const SheetBatch batch(sheet, *stream);
    Scan scan = scan_rows({batch, layout, request.options.missing, Plans(names.size(), Plan{})}, progress.silent());
    RawTable raw{.origin = sheet.origin(), .notes = sheet.notes(), .first_row = first_row};
    raw.origin.place = [lines = std::move(scan.lines)](std::size_t row) {
      return fmt::format("line {}", lines.line_of(row));
    };
    append(raw.notes, layout.notes);
    append(raw.notes, scan.report.notes());
    if (first_row == 0) keeps.clear();
    for (std::size_t i = 0; i < names.size(); ++i) {
      const bool is_used = i < layout.named_width() || !scan.columns[i].is_empty();
      if (first_row == 0) keeps.push_back(is_used);
      if (!keeps[i]) {
        if (is_used)
          raw.notes.push_back(
              fmt::format("Column {} is left out: it has no name, and no value in the first batch.", i + 1));
        continue;
      }
      raw.columns.push_back(std::move(scan.columns[i]));
      raw.columns.back().name = names[i];
    }
    if (stream->has_ended()) return raw;
    if (scan.rows > 0) request.take_batch(std::move(raw));
    progress.report(batch.fraction_read());
    first_row += scan.rows;
    layout.data.first_line += batch.lines();
  }
}

}  // namespace assay::reading
