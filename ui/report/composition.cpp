#include "ui/report/composition.h"

#include "core/base/refusal.h"
#include "ui/common/text.h"

namespace assay::ui {

ReportFormat report_format(const std::filesystem::path& path) {
  const QString extension = from_path(path.extension()).toLower();
  if (extension == ".html" || extension == ".htm") return ReportFormat::Html;
  if (extension == ".pdf") return ReportFormat::Pdf;
  refuse("Cannot write {}: the name of a report must end in .html or .pdf.", path.string());
}

std::unique_ptr<Composition> Composition::of(const Report& report, const std::filesystem::path& path) {
  if (report_format(path) == ReportFormat::Html) return html_composition(outline_of(report));
  return pdf_composition(outline_of(report));
}

}  // namespace assay::ui
