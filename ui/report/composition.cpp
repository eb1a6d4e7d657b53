#include "ui/report/composition.h"

#include <QObject>

#include "core/base/output_file.h"
#include "core/base/refusal.h"
#include "ui/common/text.h"

namespace assay::ui {

Saving saving_of(QByteArray content) {
  return [content = std::move(content)](const std::filesystem::path& path, const Progress& /*progress*/) {
    replace_file_with(path, {content.constData(), static_cast<std::size_t>(content.size())});
  };
}

const std::vector<ReportFormat>& report_formats() {
  static const std::vector<ReportFormat> formats = {
      {QObject::tr("PDF document"), {"pdf"}, pdf_composition},
      {QObject::tr("PowerPoint slides"), {"pptx"}, slides_composition},
      {QObject::tr("Word document"), {"docx"}, document_composition},
      {QObject::tr("Excel workbook"), {"xlsx"}, workbook_composition, true},
      {QObject::tr("Web page"), {"html", "htm"}, html_composition}};
  return formats;
}

const ReportFormat& report_format(const std::filesystem::path& path) {
  for (const ReportFormat& format : report_formats()) {
    if (format.extensions.contains(from_path(path.extension()).mid(1), Qt::CaseInsensitive)) return format;
  }
  refuse("Cannot write {}: the name of a report must end in .pptx, .docx, .xlsx, .html or .pdf.", path.string());
}

std::unique_ptr<Composition> Composition::of(const Report& report, const std::filesystem::path& path) {
  const ReportFormat& format = report_format(path);
  return format.compose(outline_of(report, format.is_always_full ? Detail::Full : report.design.detail));
}

}  // namespace assay::ui
