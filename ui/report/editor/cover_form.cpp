#include "ui/report/editor/cover_form.h"

#include <QtWidgets>

#include "ui/common/file_dialogs.h"
#include "ui/common/messages.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/report/outline.h"

namespace assay::ui {

CoverForm::CoverForm(QWidget* parent)
    : DesignForm(parent),
      title_(new QLineEdit),
      author_(new QLineEdit),
      recommendation_(new QPlainTextEdit),
      remove_logo_(with_role(new QPushButton(tr("Remove the logo")), "quiet")),
      accent_(new QPushButton(tr("Accent colour…"))) {
  title_->setObjectName("report-title");
  author_->setObjectName("report-author");
  recommendation_->setObjectName("recommendation");
  recommendation_->setPlaceholderText(tr("What your reader should do, and why"));
  auto* logo = new QPushButton(tr("Logo…"));
  auto* layout = new QVBoxLayout(this);
  add_field(layout, tr("Title"), title_);
  add_field(layout, tr("Author"), author_);
  add_field(layout, tr("Your recommendation"), recommendation_, 1);
  auto* looks = new QHBoxLayout;
  add_widgets(looks, {logo, accent_});
  layout->addLayout(looks);
  layout->addWidget(remove_logo_);

  connect(title_, &QLineEdit::textEdited, this, [this](const QString& text) {
    edit(tr("Edit the report's title"), [&](ReportDesign& own) { own.title = text.toStdString(); }, true);
  });
  connect(author_, &QLineEdit::textEdited, this, [this](const QString& text) {
    edit(tr("Edit the author"), [&](ReportDesign& own) { own.author = text.toStdString(); }, true);
  });
  connect(recommendation_, &QPlainTextEdit::textChanged, this, [this] {
    edit(
        tr("Edit the recommendation"),
        [this](ReportDesign& own) { own.recommendation = recommendation_->toPlainText().toStdString(); }, true);
  });
  connect(logo, &QPushButton::clicked, this, [this] {
    ask_open_path(this, tr("Choose a logo"), {tr("Pictures (*.png *.jpg *.jpeg *.svg)")},
                  [this](const auto& path) { take_logo(path); });
  });
  connect(remove_logo_, &QPushButton::clicked, this,
          [this] { edit(tr("Remove the logo"), [](ReportDesign& own) { own.logo.clear(); }); });
  connect(accent_, &QPushButton::clicked, this, &CoverForm::choose_accent);
}

void CoverForm::refresh() {
  show_text(title_, design().title);
  show_text(author_, design().author);
  show_text(recommendation_, design().recommendation);
  remove_logo_->setVisible(!design().logo.empty());
  QPixmap swatch(14, 14);
  swatch.fill(accent_of(design()));
  accent_->setIcon(swatch);
}

void CoverForm::take_logo(const std::filesystem::path& path) {
  constexpr QSize largest(900, 300);
  QImageReader reader(from_path(path));
  reader.setAutoTransform(true);
  if (const QSize fitted = reader.size().scaled(largest, Qt::KeepAspectRatio);
      reader.format() == "svg" || fitted.width() < reader.size().width()) {
    reader.setScaledSize(fitted);
  }
  QBuffer png;
  if (!reader.read().save(&png, "PNG")) {
    return inform(
        this, tr("“%1” cannot be read as a picture. Choose a PNG, JPEG or SVG file.").arg(from_path(path.filename())));
  }
  edit(tr("Add a logo"), [&](ReportDesign& own) { own.logo.assign(png.data().begin(), png.data().end()); });
}

void CoverForm::choose_accent() {
  auto* dialog = new QColorDialog(accent_of(design()), this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(tr("Accent colour"));
  connect(dialog, &QColorDialog::colorSelected, this, [this](const QColor& colour) {
    edit(tr("Change the accent colour"), [&](ReportDesign& own) { own.accent = colour.name().toStdString(); });
  });
  dialog->open();
}

}  // namespace assay::ui
