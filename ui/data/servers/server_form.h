#pragma once

#include <QWidget>

#include "core/server/address.h"

class QComboBox;
class QFormLayout;
class QLineEdit;

namespace assay::ui {

class PasswordField;

/// A server's address in parts. A whole one can be pasted in place of the host.
class ServerForm : public QWidget {
  Q_OBJECT

 public:
  explicit ServerForm(QWidget* parent = nullptr);

  void show_address(const server::Address& address);

  /// Refuses an address that is incomplete.
  server::Locator locator();

  const PasswordField& password() const { return *password_; }

 Q_SIGNALS:
  void edited();

 private:
  QLineEdit* add_line(const QString& label, const char* name, const QString& hint);
  void take_pasted_address();
  void show_system();

  QFormLayout* rows_;
  QComboBox* system_;
  QComboBox* source_;
  QComboBox* encryption_;
  QLineEdit* host_;
  QLineEdit* port_;
  QLineEdit* database_;
  QLineEdit* schema_;
  QLineEdit* user_;
  QLineEdit* authority_;
  PasswordField* password_;
};

}  // namespace assay::ui
