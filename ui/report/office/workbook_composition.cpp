#include <QCoreApplication>

#include "core/analysis/listing_cells.h"
#include "core/import/xlsx_writer.h"
#include "ui/charts/numbers.h"
#include "ui/common/text.h"
#include "ui/report/composition.h"

namespace assay::ui {
namespace {

/// The first sheet has the answers and the caveats, and the second says what is on each of the others.
class WorkbookComposition : public Composition {
  Q_DECLARE_TR_FUNCTIONS(WorkbookComposition)

 public:
  explicit WorkbookComposition(Outline outline) : outline_(std::move(outline)), chapter_(outline_.title), sheets_(2) {}

  std::size_t steps() const override { return outline_.blocks.size(); }

  void take_step(std::size_t step) override {
    const Block& block = outline_.blocks[step];
    if (const auto* words = std::get_if<TextBlock>(&block)) {
      add_text(*words);
    } else if (const auto* keys = std::get_if<KeyFigures>(&block)) {
      Listing listing{.title = tr("Key figures").toStdString()};
      listing.rows.emplace_back();
      for (const KeyFigure& key : keys->figures) {
        listing.headings.push_back({key.label, key.style});
        listing.rows.back().emplace_back(key.estimate);
      }
      add_sheet(listing, {});
    } else if (const auto* table = std::get_if<TextTable>(&block)) {
      if (table->listing) return add_sheet(*table->listing, {});
      for (const std::vector<TableCell>& fact : table->rows) add_line(fact[0].text, fact[1].text);
    } else if (const auto& row = std::get<FigureRow>(block); !row.is_filler) {
      for (const ShownFigure& shown : row.figures) add_sheet(numbers_of(*shown.figure, shown.look), shown.caption);
    }
  }

  Saving finish() override {
    const auto text_sheet = [](const QString& name, const QStringList& headings, const std::array<Names, 3>& texts) {
      std::vector<Column> columns;
      for (const QString& heading : headings)
        columns.push_back(Column::of_texts(heading.toStdString(), texts[columns.size()]));
      return Worksheet{name.toStdString(), Table(columns), std::vector(columns.size(), NumberStyle::Plain),
                       name.toStdString()};
    };
    sheets_[0] = text_sheet(tr("Findings"), {tr("Part"), tr("Under"), tr("Text")}, lines_);
    sheets_[0].title = outline_.title.toStdString();
    sheets_[0].notes = {outline_.byline.toStdString(), outline_.data.toStdString()};
    sheets_[1].name = tr("Contents").toStdString();
    const Names names = sheet_names(sheets_);
    contents_[0].assign(names.begin() + 2, names.end());
    sheets_[1] = text_sheet(tr("Contents"), {tr("Sheet"), tr("Part"), tr("Table or plot")}, contents_);
    return [sheets = std::move(sheets_)](const std::filesystem::path& path, const Progress& progress) {
      write_xlsx(sheets, path, progress);
    };
  }

 private:
  void add_text(const TextBlock& words) {
    if (words.role == TextRole::Chapter) {
      chapter_ = words.text;
      heading_.clear();
    } else if (words.role == TextRole::Section || words.role == TextRole::Caption) {
      heading_ = words.text;
    } else {
      if (words.role == TextRole::Answer) heading_ = tr("Answer");
      add_line(heading_, words.text);
    }
  }

  void add_line(const QString& heading, const QString& text) {
    lines_[0].push_back(chapter_.toStdString());
    lines_[1].push_back(heading.toStdString());
    lines_[2].push_back(text.toStdString());
  }

  void add_sheet(const Listing& listing, const QString& caption) {
    const Rows rows = all_rows(listing.rows.size());
    Names notes = {chapter_.toStdString()};
    if (!caption.isEmpty()) notes.push_back(caption.toStdString());
    sheets_.push_back(
        {listing.title, listing_table(listing, rows), listing_styles(listing, rows), listing.title, notes});
    contents_[1].push_back(chapter_.toStdString());
    contents_[2].push_back(listing.title);
  }

  Outline outline_;
  QString chapter_;
  QString heading_;
  std::array<Names, 3> lines_;  ///< the columns of the first sheet
  std::array<Names, 3> contents_;
  std::vector<Worksheet> sheets_;
};

}  // namespace

std::unique_ptr<Composition> workbook_composition(Outline outline) {
  return std::make_unique<WorkbookComposition>(std::move(outline));
}

}  // namespace assay::ui
