#include "app/qt_session.h"

#include <QApplication>
#include <QLoggingCategory>

#include "app/sudden_end.h"
#include "core/base/system.h"
#include "core/base/version.h"
#include "ui/common/job.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/report/report_writer.h"
#include "ui/window/main_window.h"

namespace assay::app {
namespace {

/// Qt aborts if it cannot reach the display, after warnings of which the first says why.
void end_without_display(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
  static const std::string cause = message.toStdString();
  if (type != QtFatalMsg) return;
  end_at_once(
      "The window cannot open, for its display cannot be used. Check DISPLAY or WAYLAND_DISPLAY. For the commands that "
      "need none, see --help.",
      cause.c_str());
}

/// Qt gets none of the user's arguments, for it would take some for its own.
class Application {
 public:
  Application() {
    QApplication::setOrganizationName("Assay");
    QApplication::setApplicationName("Assay");
    QApplication::setApplicationVersion(ui::qt(version()));
    QApplication::setDesktopFileName("org.assay.Assay");
  }

  ~Application() { ui::Job::wait_for_all(); }

 private:
  int argc_ = 1;
  std::string name_ = "assay";
  std::array<char*, 2> argv_ = {name_.data(), nullptr};
  QApplication application_{argc_, argv_.data()};
};

}  // namespace

void run_window(const std::string& file) {
  if (!os::has_display())
    refuse("There is no display to open the window on. For the commands that need none, see --help.");
  const QtMessageHandler usual = qInstallMessageHandler(end_without_display);
  const Application application;
  qInstallMessageHandler(usual);
  ui::MainWindow window;
  window.show();
  if (!file.empty()) window.open_file(file);
  window.offer_recovery();
  QApplication::exec();
}

void write_report_without_display(const Report& report, const std::filesystem::path& path) {
  qputenv("QT_QPA_PLATFORM", "offscreen");
  QLoggingCategory::setFilterRules("default.warning=false");  // about the desktop session, which a script lacks
  const Application application;
  ui::apply_theme(ui::light_theme());
  ui::write_report(report, path);
}

}  // namespace assay::app
