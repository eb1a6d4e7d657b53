#include "ui/data/servers/permission_prompt.h"

#include <QtWidgets>
#include <future>

#include "core/server/access.h"
#include "core/server/connection.h"
#include "ui/common/job.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/data/servers/password_field.h"
#include "ui/forms/refusal_notice.h"

namespace assay::ui {
namespace {

class PermissionDialog : public QDialog {
  Q_DECLARE_TR_FUNCTIONS(PermissionDialog)

 public:
  PermissionDialog(const server::Address& address, QWidget* window) : QDialog(window) {
    setObjectName(qt(address.text()));
    setWindowTitle(tr("Connect to a server?"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(460);
    auto* password = new PasswordField;
    password->recall(address);
    auto* notice = new RefusalNotice;
    auto* buttons = new QDialogButtonBox;
    QPushButton* decline = buttons->addButton(tr("Do not connect"), QDialogButtonBox::RejectRole);
    decline->setDefault(true);
    buttons->addButton(with_role(new QPushButton(tr("Connect")), "primary"), QDialogButtonBox::AcceptRole);
    add_widgets(
        new QVBoxLayout(this),
        {plain_label(tr("This needs rows from a server. Connect only if you know it, and trust whoever made this "
                        "project: its queries will run there in your name.")),
         with_role(plain_label(qt(address.text())), "title"), plain_label(tr("Password")), password, notice, buttons});

    // The password is tried first, so that a mistyped one can be typed again.
    auto* job = new Job(this);
    connect(job, &Job::failed, notice, &RefusalNotice::show_refusal);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [=, this] {
      const server::Locator locator{address, password->password()};
      job->start(
          [locator](const Progress& progress) {
            server::check_access(locator, progress);
            return locator;
          },
          [=, this](const server::Locator& accepted) {
            server::permit(accepted);
            password->settle(address, window);
            accept();
          });
    });
  }
};

/// The promise is kept, or broken, once the dialog has gone.
void show_permission_dialog(const server::Address& address, QWidget* window,
                            const std::shared_ptr<std::promise<void>>& answered) {
  if (!window || server::is_permitted(address.text())) return;
  auto* dialog = window->findChild<QDialog*>(qt(address.text()));
  if (!dialog) {
    dialog = new PermissionDialog(address, window);
    dialog->setWindowModality(Qt::ApplicationModal);
    dialog->show();
  }
  QObject::connect(dialog, &QDialog::finished, dialog, [answered] { answered->set_value(); }, Qt::SingleShotConnection);
}

}  // namespace

void ask_before_connecting(QWidget* window) {
  QObject::connect(window, &QObject::destroyed, [] { server::set_permission_prompt({}); });
  server::set_permission_prompt([guarded = QPointer(window)](const server::Address& address, const Progress& progress) {
    auto answered = std::make_shared<std::promise<void>>();
    const std::future<void> answer = answered->get_future();
    QMetaObject::invokeMethod(
        qApp, [guarded, address, promise = std::move(answered)] { show_permission_dialog(address, guarded, promise); },
        Qt::QueuedConnection);
    while (answer.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout) progress.check();
  });
}

}  // namespace assay::ui
