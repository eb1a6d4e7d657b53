#include "ui/window/manual.h"

#include <QtWidgets>

#include "ui/common/theme.h"

namespace assay::ui {
namespace {

constexpr std::array manual_pages = {"tour",         "import",     "preparing",   "selection",         "boosting",
                                     "accuracy",     "uplift",     "attribution", "plots-and-reports", "projects",
                                     "command-line", "performance"};
constexpr int widest_picture = 720;

QString title_of(const QString& page) {
  QFile file(":/docs/" + page + ".md");
  return file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readLine()).remove('#').trimmed() : page;
}

/// Scales screenshots to the page, smoothly.
class PageBrowser : public QTextBrowser {
 public:
  QVariant loadResource(int type, const QUrl& name) override {
    const QVariant content = QTextBrowser::loadResource(type, name);
    if (type != QTextDocument::ImageResource) return content;
    QImage image = QImage::fromData(content.toByteArray())
                       .scaledToWidth(qRound(widest_picture * devicePixelRatio()), Qt::SmoothTransformation);
    image.setDevicePixelRatio(devicePixelRatio());
    return image;
  }
};

class ManualWindow : public QDialog {
 public:
  explicit ManualWindow(QWidget* parent);
  void show_page(const QString& page);

 private:
  void lay_out_page(const QUrl& source);

  QListWidget* contents_;
  QTextBrowser* text_;
};

ManualWindow::ManualWindow(QWidget* parent)
    : QDialog(parent), contents_(with_role(new QListWidget, "navigator")), text_(new PageBrowser) {
  setWindowTitle(tr("Assay manual"));
  setObjectName("manual");
  resize(1040, 660);
  contents_->setFixedWidth(220);
  contents_->setWordWrap(true);
  contents_->setAccessibleName(tr("Pages"));
  for (const char* page : manual_pages) contents_->addItem(title_of(page));
  text_->setOpenExternalLinks(true);
  text_->setAccessibleName(tr("Manual"));
  auto* layout = new QHBoxLayout(this);
  layout->addWidget(contents_);
  layout->addWidget(text_);

  connect(text_, &QTextBrowser::sourceChanged, this, &ManualWindow::lay_out_page);
  const auto open_row = [this](const QModelIndex& row) {
    show_page(manual_pages.at(static_cast<std::size_t>(row.row())));
  };
  connect(contents_, &QListWidget::clicked, this, open_row);
  connect(contents_, &QListWidget::activated, this, open_row);
}

void ManualWindow::show_page(const QString& page) {
  text_->setSource("qrc:/docs/" + QFileInfo(page).completeBaseName() + ".md", QTextDocument::MarkdownResource);
  text_->setFocus();
  show();
  raise();
}

void ManualWindow::lay_out_page(const QUrl& source) {
  const auto page = std::ranges::find(manual_pages, QFileInfo(source.path()).completeBaseName());
  if (page != manual_pages.end()) contents_->setCurrentRow(static_cast<int>(page - manual_pages.begin()));

  // Markdown comes in with no space round its headings and tables.
  QTextDocument* document = text_->document();
  document->setDocumentMargin(20);
  for (QTextBlock block = document->begin().next(); block.isValid(); block = block.next()) {
    QTextBlockFormat format = block.blockFormat();
    if (format.headingLevel() == 0) continue;
    format.setTopMargin(20);
    format.setBottomMargin(6);
    QTextCursor(block).setBlockFormat(format);
  }
  for (QTextFrame* frame : document->rootFrame()->childFrames()) {
    auto* table = qobject_cast<QTextTable*>(frame);
    if (!table) continue;
    QTextTableFormat format = table->format();
    format.setBorderCollapse(true);
    format.setBorder(1);
    format.setBorderBrush(current_theme().line);
    format.setCellPadding(5);
    format.setTopMargin(8);
    format.setBottomMargin(8);
    table->setFormat(format);
  }
}

}  // namespace

void open_manual(QWidget* parent, const QString& page) {
  auto* open = parent->findChild<QDialog*>("manual", Qt::FindDirectChildrenOnly);
  (open ? static_cast<ManualWindow*>(open) : new ManualWindow(parent))->show_page(page);
}

void give_manual_page(QWidget* dialog, const QString& page) {
  new QShortcut(Qt::Key_F1, dialog, dialog, [dialog, page] { open_manual(dialog, page); });
}

}  // namespace assay::ui
