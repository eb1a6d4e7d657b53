#pragma once

#include <QDialog>

#include "core/server/connection.h"

class QLabel;
class QLineEdit;
class QPushButton;
class QTreeWidget;

namespace assay::ui {

class Job;
class RefusalNotice;
class ServerForm;
class TableView;

/// Connects to a server when asked to, lists its tables by schema, and shows the first rows of one.
class ConnectDialog : public QDialog {
  Q_OBJECT

 public:
  explicit ConnectDialog(const server::Address& address = {}, QWidget* parent = nullptr);

  void offer_only_tables(const QString& confirm_label);
  void done(int result) override;

 Q_SIGNALS:
  /// `locator` has no password, and `options` name the table or start a query.
  void chosen(const std::string& locator, const assay::Values& options);

 private:
  QWidget* make_browser();
  void open_connection();
  void show_tables(std::vector<server::ServerTable> tables);
  void narrow_tables();
  const server::ServerTable* current_table() const;
  void preview();
  void choose(const Values& options);

  server::Address address_;
  std::vector<server::ServerTable> tables_;
  ServerForm* form_;
  QPushButton* connect_;
  QPushButton* query_;
  QPushButton* next_;
  QLineEdit* search_;
  QTreeWidget* tree_;
  QLabel* status_;
  TableView* grid_;
  RefusalNotice* notice_;
  Job* job_;
};

}  // namespace assay::ui
