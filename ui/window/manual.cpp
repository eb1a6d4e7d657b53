#include "ui/window/manual.h"

#include <QtWidgets>

#include "ui/common/theme.h"
#include "ui/window/manual_index.h"

namespace assay::ui {
namespace {

constexpr int widest_picture = 720;
constexpr int page_role = Qt::UserRole;
constexpr int heading_role = Qt::UserRole + 1;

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
  void list_entries();
  void open_entry(const QModelIndex& entry);
  void lay_out_page(const QUrl& source);

  QLineEdit* search_;
  QListWidget* contents_;
  QTextBrowser* text_;
};

ManualWindow::ManualWindow(QWidget* parent)
    : QDialog(parent),
      search_(new QLineEdit),
      contents_(with_role(new QListWidget, "navigator")),
      text_(new PageBrowser) {
  setWindowTitle(tr("Assay manual"));
  setObjectName("manual");
  resize(1040, 660);
  contents_->setFixedWidth(250);
  contents_->setWordWrap(true);
  contents_->setAccessibleName(tr("Pages"));
  contents_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  search_->setObjectName("manual-search");
  search_->setPlaceholderText(tr("Search the manual"));
  search_->setAccessibleName(search_->placeholderText());
  search_->setClearButtonEnabled(true);
  search_->setFixedWidth(contents_->width());
  list_entries();
  text_->setOpenExternalLinks(true);
  text_->setAccessibleName(tr("Manual"));
  auto* layout = new QGridLayout(this);
  layout->addWidget(search_, 0, 0);
  layout->addWidget(contents_, 1, 0);
  layout->addWidget(text_, 0, 1, 2, 1);

  connect(text_, &QTextBrowser::sourceChanged, this, &ManualWindow::lay_out_page);
  connect(contents_, &QListWidget::clicked, this, &ManualWindow::open_entry);
  connect(contents_, &QListWidget::activated, this, &ManualWindow::open_entry);
  connect(search_, &QLineEdit::textChanged, this, &ManualWindow::list_entries);
  connect(search_, &QLineEdit::returnPressed, this, [this] { open_entry(contents_->model()->index(0, 0)); });
  new QShortcut(QKeySequence::Find, this, this, [this] { search_->setFocus(); });
}

void ManualWindow::list_entries() {
  contents_->clear();
  const QString sought = search_->text().trimmed();
  for (const ManualEntry& entry : sought.isEmpty() ? manual_contents() : search_manual(sought)) {
    auto* item =
        new QListWidgetItem(entry.heading.isEmpty() ? entry.title : entry.title + " › " + entry.heading, contents_);
    item->setData(page_role, entry.page);
    item->setData(heading_role, entry.heading);
  }
  if (contents_->count() == 0) (new QListWidgetItem(tr("No page has all these words."), contents_))->setFlags({});
}

void ManualWindow::open_entry(const QModelIndex& entry) {
  if (!entry.data(page_role).isValid()) return;
  show_page(entry.data(page_role).toString());
  contents_->setCurrentIndex(entry);
  QTextDocument* document = text_->document();
  for (QTextBlock block = document->begin(); block.isValid(); block = block.next()) {
    if (block.blockFormat().headingLevel() == 0 || block.text() != entry.data(heading_role).toString()) continue;
    text_->verticalScrollBar()->setValue(qRound(document->documentLayout()->blockBoundingRect(block).top()));
  }
  QList<QTextEdit::ExtraSelection> matches;
  QTextCharFormat marked;
  marked.setBackground(current_theme().warning);
  for (const QString& word : search_->text().split(' ', Qt::SkipEmptyParts)) {
    for (QTextCursor at = document->find(word); !at.isNull(); at = document->find(word, at))
      matches.append({at, marked});
  }
  text_->setExtraSelections(matches);
}

void ManualWindow::show_page(const QString& page) {
  text_->setSource("qrc:/docs/" + page.section(".md", 0, 0) + ".md", QTextDocument::MarkdownResource);
  text_->setFocus();
  show();
  raise();
}

void ManualWindow::lay_out_page(const QUrl& source) {
  text_->setExtraSelections({});
  for (int row = 0; row < contents_->count() && search_->text().isEmpty(); ++row) {
    if (source.path() == "/docs/" + contents_->item(row)->data(page_role).toString()) contents_->setCurrentRow(row);
  }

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
