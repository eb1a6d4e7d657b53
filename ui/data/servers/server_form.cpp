#include "ui/data/servers/server_form.h"

#include <QtWidgets>

#include "core/base/refusal.h"
#include "core/server/odbc.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/icons.h"
#include "ui/common/text.h"
#include "ui/data/servers/password_field.h"

namespace assay::ui {

using server::Encryption;
using server::System;

ServerForm::ServerForm(QWidget* parent)
    : QWidget(parent),
      rows_(new QFormLayout(this)),
      system_(new QComboBox),
      source_(new QComboBox),
      encryption_(new QComboBox),
      password_(new PasswordField) {
  rows_->setContentsMargins(0, 0, 0, 0);
  system_->setObjectName("system");
  system_->addItem("PostgreSQL", QVariant::fromValue(System::PostgreSql));
  system_->addItem("Trino", QVariant::fromValue(System::Trino));
  system_->addItem(tr("Another, through ODBC"), QVariant::fromValue(System::Odbc));
  source_->setObjectName("source");
  source_->setPlaceholderText(tr("None is set up in odbc.ini"));
  source_->addItems(qt_list(server::odbc_sources()));
  source_->setCurrentIndex(0);
  encryption_->addItem(tr("Automatic"), QVariant::fromValue(Encryption::Automatic));
  encryption_->addItem(tr("On, certificate checked"), QVariant::fromValue(Encryption::Checked));
  encryption_->addItem(tr("On, not checked (unsafe)"), QVariant::fromValue(Encryption::Unchecked));
  encryption_->addItem(tr("Off (unsafe)"), QVariant::fromValue(Encryption::Off));
  encryption_->setToolTip(
      tooltip_text(tr("Automatic encrypts, and checks the certificate, unless the server is on this computer.")));

  rows_->addRow(tr("Kind"), system_);
  rows_->addRow(tr("Data source"), source_);
  host_ = add_line(tr("Host"), "host", tr("or paste a whole address"));
  port_ = add_line(tr("Port"), "port", tr("the usual one"));
  port_->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,5}"), port_));
  database_ = add_line(tr("Database"), "database", {});
  schema_ = add_line(tr("Schema"), "schema", tr("all"));
  user_ = add_line(tr("User"), "user", {});
  rows_->addRow(tr("Password"), password_);
  rows_->addRow(tr("Encryption"), encryption_);
  authority_ = add_line(tr("Certificate"), "authority", tr("the system's"));
  authority_->setToolTip(tooltip_text(tr("The file of your organisation's own certificate authority, if it has one.")));
  QAction* browse = authority_->addAction(icon("open"), QLineEdit::TrailingPosition);
  browse->setToolTip(tr("Choose the file"));
  connect(browse, &QAction::triggered, this, [this] {
    ask_open_path(this, tr("Choose the certificate"), {tr("Certificates (*.pem *.crt)"), tr("All files (*)")},
                  [this](const std::filesystem::path& path) { authority_->setText(from_path(path)); });
  });

  // A password goes only to the server that it was entered for.
  for (const QLineEdit* line : {host_, port_}) {
    connect(line, &QLineEdit::textEdited, this, [this] { password_->recall({}); });
  }
  for (QComboBox* box : {system_, source_})
    connect(box, &QComboBox::activated, this, [this] { password_->recall({}); });
  connect(host_, &QLineEdit::editingFinished, this, &ServerForm::take_pasted_address);
  for (QComboBox* box : {system_, source_, encryption_})
    connect(box, &QComboBox::currentIndexChanged, this, &ServerForm::edited);
  connect(system_, &QComboBox::currentIndexChanged, this, &ServerForm::show_system);
  show_system();
}

QLineEdit* ServerForm::add_line(const QString& label, const char* name, const QString& hint) {
  auto* line = new QLineEdit;
  line->setObjectName(name);
  line->setPlaceholderText(hint);
  rows_->addRow(label, line);
  connect(line, &QLineEdit::textChanged, this, &ServerForm::edited);
  return line;
}

void ServerForm::take_pasted_address() {
  const std::string typed = host_->text().trimmed().toStdString();
  if (!server::names_a_server(typed)) return;
  try {
    const server::Locator pasted = server::parse_locator(typed);
    show_address(pasted.address);
    if (!pasted.password.empty()) password_->set_password(pasted.password);
  } catch (const Refusal&) {
    host_->selectAll();  // connecting says what is wrong
  }
}

void ServerForm::show_system() {
  const auto system = system_->currentData().value<System>();
  rows_->setRowVisible(source_, system == System::Odbc);
  for (QWidget* row : std::initializer_list<QWidget*>{host_, port_, database_, encryption_, authority_}) {
    rows_->setRowVisible(row, system != System::Odbc);
  }
  rows_->setRowVisible(schema_, system == System::Trino);
  static_cast<QLabel*>(rows_->labelForField(database_))
      ->setText(system == System::Trino ? tr("Catalog") : tr("Database"));
  database_->setPlaceholderText(system == System::Trino ? tr("all") : tr("named like the user"));
}

void ServerForm::show_address(const server::Address& address) {
  const bool is_odbc = address.system == System::Odbc;
  system_->setCurrentIndex(system_->findData(QVariant::fromValue(address.system)));
  encryption_->setCurrentIndex(encryption_->findData(QVariant::fromValue(address.encryption)));
  if (is_odbc && source_->findText(qt(address.host)) < 0) source_->addItem(qt(address.host));
  if (is_odbc) source_->setCurrentText(qt(address.host));
  host_->setText(is_odbc ? QString() : qt(address.host));
  port_->setText(address.port == 0 ? QString() : QString::number(address.port));
  database_->setText(qt(address.database));
  schema_->setText(qt(address.schema));
  user_->setText(qt(address.user));
  authority_->setText(qt(address.authority_file));
  password_->recall(address);
}

server::Locator ServerForm::locator() {
  take_pasted_address();
  const auto typed = [](const QLineEdit* line) { return line->text().trimmed().toStdString(); };
  const auto system = system_->currentData().value<System>();
  if (server::names_a_server(typed(host_))) return server::parse_locator(typed(host_));
  const server::Address address{.system = system,
                                .user = typed(user_),
                                .host = system == System::Odbc ? source_->currentText().toStdString() : typed(host_),
                                .port = port_->text().toInt(),
                                .database = typed(database_),
                                .schema = system == System::Trino ? typed(schema_) : "",
                                .encryption = encryption_->currentData().value<Encryption>(),
                                .authority_file = typed(authority_)};
  return {server::parse_locator(address.text()).address, password_->password()};
}

}  // namespace assay::ui
