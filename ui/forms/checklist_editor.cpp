#include <QtWidgets>
#include <set>

#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/forms/field_editor.h"
#include "ui/forms/steady_combo_box.h"

namespace assay::ui {
namespace {

std::set<std::string> key_set(const Names& keys) { return {keys.begin(), keys.end()}; }

/// Looks like any other drop-down, but opens a menu.
class MenuBox : public SteadyComboBox {
 public:
  explicit MenuBox(QWidget* parent) : SteadyComboBox(parent), menu_(new QMenu(this)) { addItem({}); }

  QMenu* menu() const { return menu_; }
  void showPopup() override { menu_->popup(mapToGlobal(QPoint(0, height()))); }

 private:
  QMenu* menu_;
};

/// A box that sums up what is ticked, and opens a list to search and tick. Closing the list is one edit.
class ChecklistEditor : public FieldEditor {
 public:
  explicit ChecklistEditor(QWidget* parent)
      : FieldEditor(parent),
        box_(new MenuBox(parent)),
        menu_(box_->menu()),
        search_(new QLineEdit),
        list_(new QListWidget) {
    search_->setPlaceholderText(tr("Search"));
    search_->setAccessibleName(tr("Search"));
    list_->setUniformItemSizes(true);
    list_->setFrameShape(QFrame::NoFrame);
    list_->viewport()->installEventFilter(this);

    auto* buttons = new QHBoxLayout;
    const auto add_button = [&](const QString& label, const auto& action) {
      auto* button = with_role(new QPushButton(label), "quiet");
      connect(button, &QPushButton::clicked, this, action);
      buttons->addWidget(button);
    };
    add_button(tr("All"), [this] { tick_found(Qt::Checked); });
    add_button(tr("None"), [this] { tick_found(Qt::Unchecked); });
    buttons->addStretch();
    add_button(tr("Done"), [this] { menu_->close(); });

    auto* panel = new QWidget;
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins(6, 6, 6, 2);
    layout->addWidget(search_);
    layout->addWidget(list_);
    layout->addLayout(buttons);
    auto* holder = new QWidgetAction(menu_);
    holder->setDefaultWidget(panel);
    menu_->addAction(holder);
    menu_->setAttribute(Qt::WA_NoMouseReplay);
    box_->installEventFilter(this);
    search_->installEventFilter(this);

    connect(menu_, &QMenu::aboutToShow, this, [this] { fill_list(); });
    connect(menu_, &QMenu::aboutToHide, this, [this] { commit(); });
    connect(search_, &QLineEdit::textChanged, this, [this](const QString& part) {
      for (int i = 0; i < list_->count(); ++i) {
        list_->setRowHidden(i, !list_->item(i)->text().contains(part, Qt::CaseInsensitive));
      }
    });
  }

  QWidget* widget() const override { return box_; }

  void show_value(const Field& field, const std::vector<Choice>& choices, const Value& value) override {
    ticked_ = value_of<Names>(value);
    summary_ = qt(describe_value(field, value));
    choices_ = choices;
    // What is ticked stays on the list, so that a column that has gone can still be unticked.
    std::set<std::string> listed = key_set(keys_of(choices));
    for (const std::string& key : ticked_) {
      if (listed.insert(key).second) choices_.push_back({key, key});
    }
    show_summary();
  }

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override {
    if (watched == box_ && event->type() == QEvent::Resize) show_summary();
    if (watched == search_ && event->type() == QEvent::KeyPress) return leave_search(*static_cast<QKeyEvent*>(event));
    if (watched == box_ || watched == search_ || event->type() != QEvent::MouseButtonRelease) return false;
    // The whole row is the target, not only its box.
    QListWidgetItem* item = list_->itemAt(static_cast<QMouseEvent*>(event)->position().toPoint());
    if (item) item->setCheckState(item->checkState() == Qt::Checked ? Qt::Unchecked : Qt::Checked);
    return true;
  }

 private:
  /// Down goes to the first that was found, and Enter also ticks it.
  bool leave_search(const QKeyEvent& press) {
    const bool ticks = press.key() == Qt::Key_Return || press.key() == Qt::Key_Enter;
    if (!ticks && press.key() != Qt::Key_Down) return false;
    int first = 0;
    while (first < list_->count() && list_->isRowHidden(first)) ++first;
    if (first == list_->count()) return true;
    if (ticks) list_->item(first)->setCheckState(Qt::Checked);
    list_->setCurrentRow(first);
    list_->setFocus();
    return true;
  }

  void show_summary() {
    constexpr int padding = 34;
    const QFontMetrics metrics = box_->fontMetrics();
    const int room = box_->width() - padding;
    const bool cut = ticked_.size() > 1 && metrics.horizontalAdvance(summary_) > room;
    const QString text = cut ? tr("%1 chosen: %2").arg(QString::number(ticked_.size()), summary_) : summary_;
    box_->setItemText(0, metrics.elidedText(text, Qt::ElideRight, room));
  }

  void fill_list() {
    constexpr int most_in_sight = 12;
    const int row_height = list_->fontMetrics().height() + 8;
    search_->clear();
    list_->clear();
    const std::set<std::string> ticked = key_set(ticked_);
    for (const Choice& choice : choices_) {
      auto* item = new QListWidgetItem(qt(choice.label), list_);
      item->setCheckState(ticked.contains(choice.key) ? Qt::Checked : Qt::Unchecked);
      item->setSizeHint({0, row_height});
    }
    offered_ = choices_;
    search_->setVisible(list_->count() > most_in_sight);
    list_->setAccessibleName(box_->accessibleName());
    list_->setFixedSize(std::max(box_->width(), 250), std::clamp(list_->count(), 1, most_in_sight) * row_height + 4);
    QResizeEvent resized(menu_->size(), {});  // makes the menu measure its contents again
    QCoreApplication::sendEvent(menu_, &resized);
    (search_->isHidden() ? static_cast<QWidget*>(list_) : search_)->setFocus();
  }

  void tick_found(Qt::CheckState state) {
    for (int i = 0; i < list_->count(); ++i) {
      if (!list_->isRowHidden(i)) list_->item(i)->setCheckState(state);
    }
  }

  void commit() {
    Names keys;
    for (int i = 0; i < list_->count(); ++i) {
      if (list_->item(i)->checkState() == Qt::Checked) keys.push_back(offered_[static_cast<std::size_t>(i)].key);
    }
    if (key_set(keys) != key_set(ticked_)) Q_EMIT edited(keys);
  }

  MenuBox* box_;
  QMenu* menu_;
  QLineEdit* search_;
  QListWidget* list_;
  std::vector<Choice> choices_;
  std::vector<Choice> offered_;  ///< those on the open list
  Names ticked_;
  QString summary_;
};

}  // namespace

FieldEditor* make_checklist_editor(QWidget* parent) { return new ChecklistEditor(parent); }

}  // namespace assay::ui
