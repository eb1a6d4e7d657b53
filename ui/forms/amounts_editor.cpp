#include <QtWidgets>

#include "core/import/import.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/job.h"
#include "ui/common/messages.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/forms/amounts_dialog.h"
#include "ui/forms/field_editor.h"
#include "ui/forms/typed_number.h"

namespace assay::ui {
namespace {

/// A grid of amounts to type in or to load from a file.
class AmountsEditor : public FieldEditor {
 public:
  explicit AmountsEditor(QWidget* parent)
      : FieldEditor(parent), box_(new QWidget(parent)), table_(new QTableWidget), reading_(new Job(this)) {
    auto* load = new QPushButton(tr("Load from a file…"));
    load->setAutoDefault(false);
    with_role(table_, "amounts")->setTabKeyNavigation(false);
    table_->setEditTriggers(QAbstractItemView::AnyKeyPressed | QAbstractItemView::EditKeyPressed |
                            QAbstractItemView::DoubleClicked | QAbstractItemView::SelectedClicked);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table_->verticalHeader()->setMinimumSectionSize(row_height());
    table_->verticalHeader()->setDefaultSectionSize(row_height());
    auto* layout = new QHBoxLayout(box_);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(table_);
    layout->addWidget(load, 0, Qt::AlignTop);
    box_->setFocusProxy(table_);

    connect(table_, &QTableWidget::itemChanged, this, [this](const QTableWidgetItem* item) { take_in(*item); });
    connect(load, &QPushButton::clicked, this, [this] { load_file(); });
    connect(reading_, &Job::failed, box_, [this](const Refusal& refusal) { show_failure(box_, refusal); });
  }

  QWidget* widget() const override { return box_; }

  void show_value(const Field& field, const std::vector<Choice>& /*choices*/, const Value& value) override {
    field_ = field;
    amounts_ = value_of<Grid>(value);
    fill_table();
  }

 private:
  int row_height() const { return box_->fontMetrics().height() + 10; }

  int room_for(const QStringList& headings) const {
    constexpr int padding = 32;
    int widest = 0;
    for (const QString& heading : headings) widest = std::max(widest, box_->fontMetrics().horizontalAdvance(heading));
    return widest + padding;
  }

  void fill_table() {
    const QSignalBlocker quiet(table_);
    const auto rows = static_cast<int>(field_.choices.size());
    const auto columns = static_cast<int>(field_.headings.size());
    table_->setAccessibleName(qt(field_.label));
    table_->setRowCount(rows);
    table_->setColumnCount(columns);
    table_->setHorizontalHeaderLabels(qt_list(field_.headings));
    constexpr int most_rows_in_sight = 8;
    table_->setVerticalScrollBarPolicy(rows > most_rows_in_sight ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    table_->horizontalHeader()->setFixedHeight(row_height());
    QStringList labels;
    for (int row = 0; row < rows; ++row) {
      const Choice& choice = field_.choices[static_cast<std::size_t>(row)];
      labels.append(qt(choice.label));
      std::vector<double> amounts = amounts_.contains(choice.key) ? amounts_[choice.key] : std::vector<double>();
      amounts.resize(field_.headings.size());
      for (int column = 0; column < columns; ++column) {
        if (!table_->item(row, column)) table_->setItem(row, column, new QTableWidgetItem);
        const double amount = amounts[static_cast<std::size_t>(column)];
        table_->item(row, column)->setText(amount == 0 ? QString() : number_to_type(amount));
        table_->item(row, column)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
      }
    }
    table_->setVerticalHeaderLabels(labels);
    const int names = std::min(room_for(labels), 200);
    const int column_width = std::max(room_for(qt_list(field_.headings)), 112);
    const int bar = rows > most_rows_in_sight ? table_->verticalScrollBar()->sizeHint().width() : 0;
    table_->verticalHeader()->setFixedWidth(names);
    table_->setFixedSize(names + column_width * columns + bar + 4,
                         (std::min(rows, most_rows_in_sight) + 1) * row_height() + 4);
  }

  void take_in(const QTableWidgetItem& item) {
    const std::optional<double> amount = item.text().trimmed().isEmpty() ? 0.0 : typed_number(item.text());
    if (!amount || *amount < 0) {
      show_failure(box_,
                   Refusal(tr("“%1” is not an amount. Type a number of 0 or more.").arg(item.text()).toStdString()));
      return fill_table();
    }
    Grid amounts = amounts_;
    std::vector<double>& row = amounts[field_.choices[static_cast<std::size_t>(item.row())].key];
    row.resize(field_.headings.size());
    row[static_cast<std::size_t>(item.column())] = *amount;
    // Enter moves down, as in a spreadsheet. A click elsewhere has moved on by the time that this runs.
    if (item.row() + 1 < table_->rowCount()) {
      QTimer::singleShot(0, table_, [this, row = item.row(), column = item.column()] {
        if (table_->currentRow() == row && table_->currentColumn() == column) table_->setCurrentCell(row + 1, column);
      });
    }
    Q_EMIT edited(amounts);
  }

  void load_file() {
    ask_open_path(box_, tr("Load amounts"), {tr("Data files (%1)").arg(data_patterns)}, [this](const auto& path) {
      reading_->start([path](const Progress& progress) { return import_file(path, {}, progress).table; },
                      [this](const Table& file) {
                        auto* dialog = new AmountsDialog(field_, file, box_);
                        connect(dialog, &QDialog::accepted, this,
                                [this, dialog] { Q_EMIT edited(dialog->laid_over(amounts_)); });
                        dialog->open();
                      });
    });
  }

  QWidget* box_;
  QTableWidget* table_;
  Job* reading_;
  Field field_;
  Grid amounts_;
};

}  // namespace

FieldEditor* make_amounts_editor(QWidget* parent) { return new AmountsEditor(parent); }

}  // namespace assay::ui
