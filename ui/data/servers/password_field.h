#pragma once

#include <QWidget>

#include "core/server/address.h"

class QCheckBox;
class QLineEdit;

namespace assay::ui {

/// A password, which the system's keychain can keep. It is written nowhere else.
class PasswordField : public QWidget {
  Q_OBJECT

 public:
  explicit PasswordField(QWidget* parent = nullptr);

  std::string password() const;
  void set_password(const std::string& password);

  /// Fills in the one that was kept for this server, if any was.
  void recall(const server::Address& address);

  /// Keeps or forgets it, as the user has chosen. A failure is told to `window`.
  void settle(const server::Address& address, QWidget* window) const;

 private:
  QLineEdit* text_;
  QCheckBox* keeps_;
  QString recalled_for_;
};

}  // namespace assay::ui
