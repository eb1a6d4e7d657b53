#include <QtTest>
#include <QtWidgets>

#include "tests/bench/scaling_tables.h"
#include "tests/support/private_desktop.h"
#include "ui/charts/canvas/plot_canvas.h"
#include "ui/data/paging_scroll_bar.h"
#include "ui/data/table_view.h"
#include "ui/window/main_window.h"
#include "ui/window/navigator.h"

namespace assay::ui {
namespace {

constexpr std::size_t many_rows = 10'000'000;

/// Does `act` inside the event loop, lets the loop run on, and prints the longest gap between its turns.
void report_stall(std::string_view what, int milliseconds, const std::function<void()>& act) {
  QElapsedTimer since_turn;
  qint64 longest = 0;
  QTimer ticker;
  QObject::connect(&ticker, &QTimer::timeout, [&] { longest = std::max(longest, since_turn.restart()); });
  QEventLoop loop;
  QTimer::singleShot(0, act);
  QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
  since_turn.start();
  ticker.start(1);
  loop.exec();
  fmt::print("{:<24} longest stall {:4} ms\n", what, longest);
}

void measure_grid(MainWindow& window) {
  auto* grid = window.findChild<TableView*>("grid");
  if (grid->rows_found() != many_rows) qFatal("The grid is not on show.");
  QTimer wheel;
  QObject::connect(&wheel, &QTimer::timeout,
                   [bar = grid->findChild<PagingScrollBar*>()] { bar->setValue(bar->value() + 99'991); });
  report_stall("scrolling", 1000, [&] { wheel.start(20); });
  wheel.stop();
  report_stall("sorting", 2500, [&] { grid->horizontalHeader()->setSortIndicator(3, Qt::AscendingOrder); });
}

void measure_zoom(std::size_t categories, std::size_t series) {
  constexpr int steps = 20;
  BarPlot plot{.layout = BarLayout::Stacked, .horizontal = false};
  for (std::size_t i = 0; i < categories; ++i) plot.categories.push_back(std::to_string(i));
  Random random(default_seed);
  for (std::size_t i = 0; i < series; ++i) {
    plot.series.push_back({.name = std::to_string(i), .ink = static_cast<Ink>(i)});
    while (plot.series.back().values.size() < categories) plot.series.back().values.push_back(random.uniform());
  }
  PlotCanvas canvas;
  canvas.resize(800, 500);
  canvas.show_figure({.plot = plot}, {});
  canvas.grab();
  QElapsedTimer zooming;
  zooming.start();
  for (int step = 0; step < steps; ++step) {
    canvas.zoom_by(1.01);
    canvas.grab();
  }
  fmt::print("{:<24} {:.1f} ms for each step\n", fmt::format("zooming {} bars", categories * series),
             static_cast<double>(zooming.elapsed()) / steps);
}

void measure_run(MainWindow& window, const std::string& kind, ItemId table, const Values& roles) {
  ItemId id = 0;
  report_stall(kind + ", running", 8000, [&] {
    window.document().edit({}, [&](Project& project) {
      id = project.add_analysis({.name = kind, .kind = kind, .inputs = {{table_role, table}}, .settings = roles});
    });
    window.findChild<Navigator*>()->select(id);
    QTest::keyClick(&window, Qt::Key_F5);
  });
  if (!window.is_busy()) return;
  QElapsedTimer stopping;
  stopping.start();
  QTest::keyClick(&window, Qt::Key_Period, Qt::ControlModifier);
  Job::wait_for_all();
  fmt::print("{:<24} work ended in {:4} ms\n", kind + ", cancelled", stopping.elapsed());
}

void measure_window(const QElapsedTimer& since_start) {
  MainWindow window;
  window.setWindowState(Qt::WindowNoState);
  window.resize(1366, 768);
  window.show();
  if (!QTest::qWaitForWindowActive(&window)) qFatal("The window did not appear.");
  fmt::print("{:<24} {} ms after main() began\n", "window on show", since_start.elapsed());

  measure_zoom(12, 3);
  measure_zoom(200, 8);

  Project project;
  const ItemId people = project.add_table("people", prepare_dataset({.table = scaling_experiment(many_rows, 12)}));
  const ItemId log = project.add_table("log", prepare_dataset({.table = scaling_log(many_rows, 12)}));
  report_stall("showing the table", 2000, [&] { window.document().replace(project); });
  measure_grid(window);
  // Written first, so that waiting for a cancelled run does not wait for this too.
  report_stall("keeping a recovery file", 3000, [&] { window.document().mark_unsaved(); });
  Job::wait_for_all();
  measure_run(window, "select", people, to_predict);
  measure_run(window, "boost", people, to_predict);
  measure_run(window, "uplift", people, to_target);
  measure_run(window, "attribute", log, to_credit);
  window.document().replace({});
  Job::wait_for_all();
}

}  // namespace
}  // namespace assay::ui

int main(int argc, char** argv) {
  QElapsedTimer since_start;
  since_start.start();
  const assay::test::PrivateDesktop desktop(argc, argv);
  assay::ui::measure_window(since_start);
}
