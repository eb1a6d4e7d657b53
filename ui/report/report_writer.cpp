#include "ui/report/report_writer.h"

#include "ui/report/composition.h"

namespace assay::ui {

void check_report_path(const std::filesystem::path& path) { report_format(path); }

void write_report(const Report& report, const std::filesystem::path& path) {
  const std::unique_ptr<Composition> composition = Composition::of(report, path);
  for (std::size_t step = 0; step < composition->steps(); ++step) composition->take_step(step);
  composition->finish()(path, {});
}

}  // namespace assay::ui
