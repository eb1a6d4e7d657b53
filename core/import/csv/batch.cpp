#include "core/import/csv/batch.h"

#include "core/import/cells/quick.h"
#include "core/import/limits.h"

namespace assay::reading {
namespace {

/// One column of a chunk.
struct Cells {
  const Records& records;
  std::span<const Record> rows;
  std::size_t column;

  std::string_view operator[](std::size_t row) const { return records.cell(rows[row], column); }
};

/// `quick` reads the plain cells, and the survey sees the rest.
template <class Quick>
void parse_values(const Cells& cells, const Names& declared_missing, Piece& piece, Quick quick) {
  piece.values.resize(cells.rows.size());
  piece.offsets.clear();
  double* const values = piece.values.data();
  std::size_t plain_cells = 0;
  for (std::size_t row = 0; row < cells.rows.size(); ++row) {
    const std::string_view cell = cells[row];
    CellValue value = cell.empty() ? CellValue() : quick(cell);
    if (!is_blank(value.number)) [[likely]] {
      ++plain_cells;
    } else if (!cell.empty()) {
      value = piece.survey.add(cell, row, 1, declared_missing);
    }
    values[row] = value.number;
    set_offset(piece.offsets, cells.rows.size(), row, value.offset);
  }
  piece.survey.values += plain_cells;
}

void parse_piece(const Cells& cells, Plan plan, const Names& declared_missing, Piece& piece) {
  if (plan.type == ColumnType::Category) {
    piece.texts.clear();
    for (std::size_t row = 0; row < cells.rows.size(); ++row) piece.texts.emplace_back(cells[row]);
    return;
  }
  piece.survey = {.plan = plan};
  if (std::ranges::any_of(declared_missing, has_digit)) {  // a code such as -999 would pass for a plain number
    parse_values(cells, declared_missing, piece, [](std::string_view) { return CellValue(); });
  } else if (plan.type == ColumnType::DateTime) {
    parse_values(cells, declared_missing, piece,
                 [](std::string_view cell) { return CellValue{quick_time(cell), quick_offset(cell)}; });
  } else {
    const char mark = plan.way == point_way ? '.' : ',';
    parse_values(cells, declared_missing, piece,
                 [&fits = piece.survey.fits, mark, way = only(plan.way)](std::string_view cell) {
                   return CellValue{quick_number(cell, {mark, fits == way})};
                 });
  }
}

}  // namespace

void Batch::parse(const TextFile& file, const Layout& layout, const Plans& plans, const Names& declared_missing) {
  data = {.fault = chunk.has_long_row ? Fault{Fault::Kind::LongRow} : encoding_fault(chunk.text)};
  if (data.fault) return;
  const Records records(chunk.text, layout.separator);
  lines = records.rest().line;
  data = find_data_rows(records, chunk, layout);
  if (!data.fault && records.unclosed_quote()) {
    data.fault = Fault{Fault::Kind::UnclosedQuote, *records.unclosed_quote()};
  }
  if (data.fault) return;

  // Short rows under a long header take far more memory than their text, and many batches are held at once.
  check_limits(file.name(), {.bytes = data.rows.size() * plans.size() * sizeof(HashedText) * most_batches_in_wave});
  pieces.resize(plans.size());
  for (std::size_t column = 0; column < plans.size(); ++column) {
    if (plans[column]) parse_piece({records, data.rows, column}, *plans[column], declared_missing, pieces[column]);
  }
}

}  // namespace assay::reading
