#include "ui/data/servers/password_field.h"

#include <qt6keychain/keychain.h>

#include <QtWidgets>

#include "ui/common/messages.h"
#include "ui/common/text.h"

namespace assay::ui {
namespace {

constexpr auto keychain_service = "Assay";

/// So that the keychain, which may ask to be unlocked, is opened only for these.
constexpr auto kept_setting = "servers-in-keychain";

}  // namespace

PasswordField::PasswordField(QWidget* parent)
    : QWidget(parent), text_(new QLineEdit), keeps_(new QCheckBox(tr("Keep it in the keychain"))) {
  text_->setObjectName("password");
  text_->setAccessibleName(tr("Password"));
  text_->setEchoMode(QLineEdit::Password);
  text_->setPlaceholderText(qEnvironmentVariableIsEmpty("ASSAY_PASSWORD") ? tr("if it needs one")
                                                                          : tr("from ASSAY_PASSWORD"));
  keeps_->setToolTip(tooltip_text(tr("The system's keychain is the only place where Assay keeps a password.")));
  setFocusProxy(text_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(4);
  layout->addWidget(text_);
  layout->addWidget(keeps_);
}

std::string PasswordField::password() const { return text_->text().toStdString(); }

void PasswordField::set_password(const std::string& password) { text_->setText(qt(password)); }

void PasswordField::recall(const server::Address& address) {
  const QString key = recalled_for_ = qt(address.text());
  text_->clear();
  keeps_->setChecked(QSettings().value(kept_setting).toStringList().contains(key));
  if (!keeps_->isChecked()) return;
  auto* job = new QKeychain::ReadPasswordJob(keychain_service);
  job->setKey(key);
  connect(job, &QKeychain::Job::finished, this, [this, job] {
    if (job->key() == recalled_for_ && text_->text().isEmpty()) text_->setText(job->textData());
  });
  job->start();
}

void PasswordField::settle(const server::Address& address, QWidget* window) const {
  const QString key = qt(address.text());
  QStringList kept = QSettings().value(kept_setting).toStringList();
  const bool was_kept = kept.removeOne(key);
  QKeychain::Job* job = nullptr;
  if (keeps_->isChecked() && !text_->text().isEmpty()) {
    auto* writing = new QKeychain::WritePasswordJob(keychain_service);
    writing->setTextData(text_->text());
    kept.append(key);
    job = writing;
  } else if (was_kept && !keeps_->isChecked()) {
    job = new QKeychain::DeletePasswordJob(keychain_service);
  } else {
    return;
  }
  job->setKey(key);
  connect(job, &QKeychain::Job::finished, window, [window, job, kept] {
    if (job->error() == QKeychain::NoError || job->error() == QKeychain::EntryNotFound) {
      return QSettings().setValue(kept_setting, kept);
    }
    inform(
        window,
        tr("The keychain could not be changed, and Assay keeps a password nowhere else: %1").arg(job->errorString()));
  });
  job->start();
}

}  // namespace assay::ui
