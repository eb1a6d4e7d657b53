#include "ui/data/builder/builder.h"

#include <QtWidgets>

#include "core/analysis/view.h"
#include "ui/common/icons.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/data/builder/column_list.h"
#include "ui/data/builder/drop_zone.h"
#include "ui/data/builder/order_dialog.h"
#include "ui/forms/settings_form.h"

namespace assay::ui {

Builder::Builder(QWidget* parent)
    : QWidget(parent),
      search_(new QLineEdit),
      columns_(new ColumnList),
      zone_lines_(new QFormLayout),
      type_line_(new QHBoxLayout),
      types_(new QButtonGroup(this)),
      options_(new SettingsForm) {
  search_->setObjectName("find-column");
  search_->setPlaceholderText(tr("Find a column"));
  search_->setAccessibleName(search_->placeholderText());
  search_->setClearButtonEnabled(true);
  options_->setObjectName("options");
  zone_lines_->setSpacing(4);
  zone_lines_->setHorizontalSpacing(8);
  type_line_->setSpacing(0);
  types_->setExclusive(false);  // none is chosen while the chart is empty
  setFocusProxy(columns_);

  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(6);
  add_widgets(layout, {search_, columns_});
  layout->addLayout(zone_lines_);
  layout->addLayout(type_line_);
  layout->addWidget(options_);

  connect(search_, &QLineEdit::textChanged, columns_, &ColumnList::show_only);
  connect(columns_, &ColumnList::chosen, this, [this](const std::string& column) {
    search_->clear();
    Q_EMIT changed(explore::after_click(kind_, table_, settings_, table_.column(column)));
  });
  connect(columns_, &ColumnList::menu_requested, this,
          [this](const std::string& column, const QPoint& on_screen) { show_menu(column, {}, on_screen); });
  connect(types_, &QButtonGroup::idClicked, this, [this](int place) {
    types_->button(place)->setChecked(true);
    const std::string type = offer_.types[static_cast<std::size_t>(place)].key;
    if (type != offer_.type) Q_EMIT changed({{explore::type_key, type}});
  });
  connect(options_, &SettingsForm::changed, this,
          [this](const std::string& key, const Value& value) { Q_EMIT changed({{key, value}}); });
}

void Builder::show_settings(const std::string& kind, const Values& settings, const Table& table) {
  if (kind == kind_ && settings == settings_ && table == table_) return;
  if (table.names() != table_.names()) search_->clear();
  settings_ = settings;
  table_ = table;
  offer_ = explore::builder_offer(kind, table, settings);
  if (std::exchange(kind_, kind) != kind) rebuild();

  Names in_use;
  for (const auto& [key, zone] : zones_) {
    zone->show_columns(explore::columns_on(settings, key));
    append(in_use, explore::columns_on(settings, key));
  }
  columns_->show_columns(table, in_use);
  for (int place = 0; const Choice& type : offer_.types) {
    QAbstractButton* button = types_->button(place++);
    button->setEnabled(contains(offer_.fitting_types, type.key));
    button->setChecked(type.key == offer_.type);
  }
  // What is left automatic, or no longer fits, shows as the choice in force.
  Values shown = usable_view(offer_.options, settings);
  std::erase_if(shown, [](const auto& setting) { return is_empty(setting.second); });
  options_->show_settings(offer_.options, shown);
  options_->setVisible(!offer_.options.empty());
}

void Builder::rebuild() {
  zones_.clear();
  while (zone_lines_->rowCount() > 0) zone_lines_->removeRow(0);
  for (const Field& field : offer_.zones) {
    DropZone* zone = zones_[field.key] = new DropZone(field);
    zone_lines_->addRow(with_role(new QLabel(qt(field.label)), "muted"), zone);
    connect(zone, &DropZone::move_requested, this, &Builder::move_column);
    connect(zone, &DropZone::menu_requested, this,
            [this, key = field.key](const std::string& column, const QPoint& on_screen) {
              show_menu(column, key, on_screen);
            });
  }
  qDeleteAll(types_->buttons());
  for (int place = 0; const Choice& type : offer_.types) {
    QToolButton* button = icon_button("chart-" + qt(type.key), qt(type.label));
    button->setObjectName(qt(type.key));
    button->setCheckable(true);
    button->setIconSize({18, 18});
    types_->addButton(button, place++);
    type_line_->addWidget(button);
  }
}

void Builder::move_column(const explore::Move& move) {
  Q_EMIT changed(explore::after_move(kind_, table_, settings_, move));
}

void Builder::show_menu(const std::string& column, const std::string& zone, const QPoint& on_screen) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  const auto add_move = [&](const QString& label, const std::string& to) {
    menu->addAction(label, this, [this, wanted = explore::Move{column, zone, to}] { move_column(wanted); });
  };
  for (const Field& other : offer_.zones) {
    if (other.key != zone)
      add_move((zone.empty() ? tr("Put on %1") : tr("Move to %1")).arg(qt(other.label)), other.key);
  }
  if (!zone.empty()) add_move(tr("Remove"), {});
  if (const Column* own = table_.find(column);
      own && own->levels().size() > 1 && own->levels().size() <= OrderDialog::most_values) {
    menu->addSeparator();
    menu->addAction(tr("Order the values…"), this, [this, ordered = *own] { order_values(ordered); });
  }
  menu->popup(on_screen);
}

void Builder::order_values(const Column& column) {
  auto* dialog = new OrderDialog(column, this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  connect(dialog, &QDialog::accepted, this, [this, dialog, name = column.name()] {
    if (!value_of<std::string>(settings_, "sort").empty()) Q_EMIT changed({{"sort", Value()}});
    Q_EMIT step_requested({.label = tr("Order the values").toStdString(),
                           .kind = ActionKind::AddStep,
                           .target = "order",
                           .changes = {{"column", name}, {"by", "list"}, {"values", dialog->order()}}});
  });
  dialog->open();
}

}  // namespace assay::ui
