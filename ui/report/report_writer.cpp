#include "ui/report/report_writer.h"

#include "core/base/output_file.h"
#include "core/base/refusal.h"
#include "ui/common/text.h"
#include "ui/report/composition.h"

namespace assay::ui {

std::unique_ptr<Composition> Composition::of(const Report& report, const std::filesystem::path& path) {
  const QString extension = from_path(path.extension()).toLower();
  if (extension == ".html" || extension == ".htm") return html_composition(outline_of(report));
  if (extension == ".pdf") return pdf_composition(outline_of(report));
  refuse("Cannot write {}: the name of a report must end in .html or .pdf.", path.string());
}

void write_report(const Report& report, const std::filesystem::path& path) {
  const std::unique_ptr<Composition> composition = Composition::of(report, path);
  for (std::size_t step = 0; step < composition->steps(); ++step) composition->take_step(step);
  replace_file_with(path, composition->finish().toStdString());
}

}  // namespace assay::ui
