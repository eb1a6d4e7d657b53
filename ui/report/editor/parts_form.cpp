#include "ui/report/editor/parts_form.h"

#include <QtWidgets>

#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"

namespace assay::ui {

PartsForm::PartsForm(QWidget* parent)
    : DesignForm(parent),
      list_(new QListWidget),
      up_(new QPushButton(tr("Up"))),
      down_(new QPushButton(tr("Down"))),
      remove_(new QPushButton(tr("Remove"))),
      title_(new QLineEdit),
      headline_(new QPlainTextEdit),
      flag_(with_role(new QFrame, "notice")),
      text_(new QPlainTextEdit),
      sections_(new QPushButton(tr("Sections to include"))) {
  list_->setObjectName("parts");
  list_->setAccessibleName(tr("The parts of the report"));
  list_->setDragDropMode(QAbstractItemView::InternalMove);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setMinimumHeight(90);
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(with_role(list_, "navigator"), 2);
  layout->addLayout(make_buttons());
  layout->addWidget(editor_ = make_editor(), 3);

  connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
    show_part();
    if (row >= 0) Q_EMIT part_chosen(static_cast<std::size_t>(row));
  });
  connect(
      list_->model(), &QAbstractItemModel::rowsMoved, this,
      [this](const QModelIndex&, int from, int, const QModelIndex&, int before) {
        move_part(from, before > from ? before - 1 : before);
      },
      Qt::QueuedConnection);
}

QLayout* PartsForm::make_buttons() {
  auto* add = new QPushButton(tr("Add"));
  auto* additions = new QMenu(add);
  add->setMenu(additions);
  connect(additions, &QMenu::aboutToShow, this, [this, additions] { fill_additions(additions); });
  connect(up_, &QPushButton::clicked, this, [this] { move_part(list_->currentRow(), list_->currentRow() - 1); });
  connect(down_, &QPushButton::clicked, this, [this] { move_part(list_->currentRow(), list_->currentRow() + 1); });
  connect(remove_, &QPushButton::clicked, this, [this] {
    edit(tr("Remove from the report"),
         [this](ReportDesign& own) { own.parts.erase(own.parts.begin() + list_->currentRow()); });
  });
  auto* buttons = new QHBoxLayout;
  add_widgets(buttons, {add, up_, down_, remove_});
  return buttons;
}

QWidget* PartsForm::make_editor() {
  title_->setObjectName("part-title");
  headline_->setObjectName("part-headline");
  text_->setObjectName("part-text");
  headline_->setPlaceholderText(tr("What this shows, in a sentence"));
  text_->setPlaceholderText(tr("What your reader should know"));
  for (QWidget* field : {headline_, text_}) field->setMinimumHeight(48);
  sections_->setMenu(new QMenu(sections_));
  auto* keep = new QPushButton(tr("Keep mine"));
  auto* restore = new QPushButton(tr("Use the new one"));
  auto* flag_layout = new QGridLayout(flag_);
  flag_layout->addWidget(plain_label(tr("The figures have changed since you wrote this.")), 0, 0, 1, 2);
  flag_layout->addWidget(keep, 1, 0);
  flag_layout->addWidget(restore, 1, 1);

  auto* editor = new QWidget;
  auto* layout = new QVBoxLayout(editor);
  layout->setContentsMargins(0, 4, 0, 0);
  add_field(layout, tr("Title"), title_);
  headline_label_ = add_field(layout, tr("Headline"), headline_, 1);
  layout->addWidget(flag_);
  add_field(layout, tr("Your text"), text_, 1);
  layout->addWidget(sections_);

  connect(title_, &QLineEdit::textEdited, this, [this](const QString& text) {
    edit_part(tr("Retitle"), [&](ReportPart& part) { part.title = text.toStdString(); }, true);
  });
  connect(headline_, &QPlainTextEdit::textChanged, this, &PartsForm::take_headline);
  connect(text_, &QPlainTextEdit::textChanged, this, [this] {
    edit_part(
        tr("Write in the report"), [this](ReportPart& part) { part.text = text_->toPlainText().toStdString(); }, true);
  });
  connect(keep, &QPushButton::clicked, this, [this] {
    edit_part(tr("Keep the headline"), [this](ReportPart& part) { part.basis = chapter_for(part)->basis; });
  });
  connect(restore, &QPushButton::clicked, this,
          [this] { edit_part(tr("Restore the headline"), [](ReportPart& part) { part.headline.clear(); }); });
  return editor;
}

void PartsForm::fill_additions(QMenu* menu) {
  menu->clear();
  menu->addAction(tr("Your own text"), this, [this] {
    add_part({.kind = PartKind::Text});
    title_->setFocus();
  });
  menu->addSeparator();
  for (const OfferedAnalysis& analysis : analyses_) {
    const auto is_it = [&](const ReportPart& part) {
      return part.kind == PartKind::Analysis && part.analysis == analysis.id;
    };
    menu->addAction(button_text(qt(analysis.name)), this, [this, id = analysis.id] { add_part({.analysis = id}); })
        ->setEnabled(std::ranges::none_of(design().parts, is_it));
  }
  menu->addSeparator();
  menu->addAction(tr("For one plot or table, use its pin"))->setEnabled(false);
}

void PartsForm::show_report(std::shared_ptr<const Report> report) {
  report_ = std::move(report);
  refresh();
  if (isVisible() && current_part()) Q_EMIT part_chosen(static_cast<std::size_t>(list_->currentRow()));
}

const ReportPart* PartsForm::current_part() const {
  const auto row = static_cast<std::size_t>(list_->currentRow());
  return row < design().parts.size() ? &design().parts[row] : nullptr;
}

const Chapter* PartsForm::chapter_for(const ReportPart& part) const {
  if (!report_ || part.kind == PartKind::Text) return nullptr;
  const auto found = std::ranges::find_if(report_->chapters, [&](const Chapter& chapter) {
    const ReportPart& its = report_->design.parts[chapter.part];
    return its.analysis == part.analysis && its.pinned == part.pinned && its.view == part.view;
  });
  return found == report_->chapters.end() ? nullptr : &*found;
}

QString PartsForm::line_for(const ReportPart& part) const {
  const QString title = qt(part.title).simplified();
  if (part.kind == PartKind::Text)
    return tr("Text: %1").arg(title.isEmpty() ? qt(part.text).simplified().left(60) : title);
  const auto analysis = std::ranges::find(analyses_, part.analysis, &OfferedAnalysis::id);
  if (analysis == analyses_.end()) return {};
  const Chapter* chapter = chapter_for(part);
  QString line = title.isEmpty() ? qt(chapter ? chapter->own_title : analysis->name) : title;
  if (part.kind == PartKind::Pinned) line = tr("Pinned: %1").arg(line);
  if (!analysis->has_run) return tr("(not run yet) %1").arg(line);
  if (!chapter) return report_ && contains(report_->design.parts, part) ? tr("(no longer shown) %1").arg(line) : line;
  return !part.headline.empty() && part.basis != chapter->basis ? tr("(check the headline) %1").arg(line) : line;
}

void PartsForm::refresh() {
  const QSignalBlocker quiet(list_);
  const int count = static_cast<int>(design().parts.size());
  while (list_->count() > count) delete list_->takeItem(list_->count() - 1);
  for (int row = 0; const ReportPart& part : design().parts) {
    QListWidgetItem* item = row < list_->count() ? list_->item(row) : new QListWidgetItem(list_);
    item->setText(line_for(part));
    item->setToolTip(tooltip_text(item->text()));
    ++row;
  }
  if (list_->currentRow() < 0) list_->setCurrentRow(0);
  show_part();
}

void PartsForm::show_part() {
  const ReportPart* part = current_part();
  up_->setEnabled(part && list_->currentRow() > 0);
  down_->setEnabled(part && list_->currentRow() + 1 < list_->count());
  remove_->setEnabled(part != nullptr);
  editor_->setVisible(part != nullptr);
  if (!part) return;
  const Chapter* chapter = chapter_for(*part);
  title_->setPlaceholderText(chapter ? qt(chapter->own_title) : QString());
  show_text(title_, part->title);
  show_text(text_, part->text);
  // One that has just been emptied, to be written afresh, stays so.
  if (!headline_->hasFocus() || typed_headline(chapter) != part->headline) {
    show_text(headline_, part->headline.empty() && chapter ? chapter->own_headline : part->headline);
  }
  for (QWidget* widget : std::initializer_list<QWidget*>{headline_label_, headline_})
    widget->setVisible(chapter != nullptr);
  flag_->setVisible(chapter && !part->headline.empty() && part->basis != chapter->basis);
  show_sections(*part, chapter);
}

void PartsForm::show_sections(const ReportPart& part, const Chapter* chapter) {
  QMenu* menu = sections_->menu();
  sections_->setVisible(chapter && chapter->sections.size() > 1 && design().detail == Detail::Full);
  for (QAction* action : menu->actions()) {
    menu->removeAction(action);
    action->deleteLater();
  }
  for (const std::string& title : chapter ? chapter->sections : Names()) {
    QAction* action = menu->addAction(button_text(qt(title)), this, [this, title] {
      edit_part(tr("Choose sections"), [&](ReportPart& own) {
        if (std::erase(own.left_out, title) == 0) own.left_out.push_back(title);
      });
    });
    action->setCheckable(true);
    action->setChecked(!contains(part.left_out, title));
  }
}

void PartsForm::add_part(const ReportPart& part) {
  const int place = list_->currentRow() + 1;
  edit(tr("Add to the report"), [&](ReportDesign& own) { own.parts.insert(own.parts.begin() + place, part); });
  list_->setCurrentRow(place);
}

void PartsForm::move_part(int from, int to) {
  edit(tr("Reorder the report"), [&](ReportDesign& own) {
    const ReportPart part = own.parts[static_cast<std::size_t>(from)];
    own.parts.erase(own.parts.begin() + from);
    own.parts.insert(own.parts.begin() + to, part);
  });
  list_->setCurrentRow(to);
}

void PartsForm::edit_part(const QString& label, const std::function<void(ReportPart&)>& change, bool is_typing) {
  if (!current_part()) return;
  edit(label, [&](ReportDesign& own) { change(own.parts[static_cast<std::size_t>(list_->currentRow())]); }, is_typing);
}

std::string PartsForm::typed_headline(const Chapter* chapter) const {
  const std::string typed = headline_->toPlainText().toStdString();
  return chapter && typed == chapter->own_headline ? std::string() : typed;
}

void PartsForm::take_headline() {
  const auto change = [this](ReportPart& part) {
    const Chapter* chapter = chapter_for(part);
    part.headline = typed_headline(chapter);
    if (chapter) part.basis = chapter->basis;
  };
  edit_part(tr("Edit the headline"), change, true);
}

}  // namespace assay::ui
