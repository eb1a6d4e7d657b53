#include "app/outputs.h"

#include <QTemporaryDir>
#include <fstream>
#include <functional>
#include <iostream>
#include <iterator>

#include "app/qt_session.h"
#include "core/base/output_file.h"
#include "core/import/csv_writer.h"
#include "core/import/xlsx_writer.h"
#include "core/prepare/linked_data.h"
#include "core/project/privacy/without_rows.h"
#include "core/project/project_file.h"
#include "core/project/reporting.h"
#include "core/samples/samples.h"
#include "ui/common/text.h"
#include "ui/report/report_writer.h"

namespace assay::app {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_to_replace(const fs::path& path) {
  throw Refusal(path.string() + " exists already.", {}, {{"Replace it", {{"force", true}}}});
}

bool is_same_place(const fs::path& one, const fs::path& other) {
  return fs::weakly_canonical(fs::absolute(one)) == fs::weakly_canonical(fs::absolute(other));
}

bool have_same_bytes(const fs::path& one, const fs::path& other) {
  std::ifstream first(one, std::ios::binary);
  std::ifstream second(other, std::ios::binary);
  using Reader = std::istreambuf_iterator<char>;
  return std::equal(Reader(first), Reader(), Reader(second), Reader());
}

void write_sample_table(const Sample& sample, const fs::path& path, bool force) {
  if (force || !fs::exists(path)) return write_csv(sample.simulate(), path);
  const QTemporaryDir folder;
  if (!folder.isValid()) refuse_to_replace(path);
  const fs::path fresh = ui::to_path(folder.filePath("sample.csv"));
  write_csv(sample.simulate(), fresh);
  if (!have_same_bytes(path, fresh)) refuse_to_replace(path);
}

void attempt_to_write(const fs::path& path, Failures& failures, const std::function<void()>& write) {
  try {
    write();
  } catch (const Refusal& refusal) {
    if (!refusal.remedies().empty()) throw;  // a question stops the command
    failures.push_back(refusal);
  } catch (const std::bad_alloc&) {
    failures.emplace_back(fmt::format("Cannot write {}: there is not enough memory.", path.string()));
  }
}

void write_project(const Request& request, const Project& project) {
  if (!request.without_rows) return save_project(project, request.project_out);
  for (const std::string& note : save_without_rows(project, request.project_out)) std::cerr << note << '\n';
}

Report requested_report(const Request& request, const Project& project) {
  ReportDesign design = chosen_design(project, request.report_name);
  design.detail = request.detail.value_or(design.detail);
  design.author = request.author.value_or(design.author);
  design.smallest_group = request.smallest_group.value_or(design.smallest_group);
  Report report = compose_report(project, std::move(design));
  if (report.chapters.empty()) refuse("There is nothing to report yet: no analysis in the report has been run.");
  return report;
}

}  // namespace

void check_outputs(const Request& request, std::vector<fs::path> inputs) {
  append(inputs, {request.file, request.project_in});
  for (const auto& [role, file] : request.other_files) inputs.emplace_back(file);
  Names outputs = {request.report, request.project_out, request.scores};
  for (const auto& [what, file] : request.exports) outputs.push_back(file);
  std::erase(outputs, "");
  for (const std::string& output : outputs) {
    check_not_an_input(output, inputs);
    check_writable(output);
    const auto shares_its_place = [&](const std::string& other) { return is_same_place(output, other); };
    if (std::ranges::count_if(outputs, shares_its_place) > 1)
      refuse("Two outputs cannot both be written to {}.", output);
  }
  if (!request.report.empty()) ui::check_report_path(request.report);
  if (!request.project_out.empty() && !request.force && fs::exists(request.project_out))
    refuse_to_replace(request.project_out);
}

void write_outputs(const Request& request, const Project& project, Failures& failures) {
  if (!request.project_out.empty()) {
    attempt_to_write(request.project_out, failures, [&] { write_project(request, project); });
  }
  if (!request.report.empty()) {
    attempt_to_write(request.report, failures,
                     [&] { write_report_without_display(requested_report(request, project), request.report); });
  }
}

void write_exports(const Request& request, const Analysis& analysis, Failures& failures) {
  const Run& run = *analysis.run;
  for (const auto& wanted : request.exports) {
    attempt_to_write(wanted.second, failures, [&] {
      write_table(run.result->exported(wanted.first, run.data.table, analysis.view, {}), wanted.second);
      if (holds_sample(run.data)) std::cerr << wanted.second << ": " << sample_export_note(run.data) << '\n';
    });
  }
}

void write_sample_tables(const Request& request, Failures& failures) {
  fs::create_directories(request.csv_folder);
  for (const Sample& sample : samples()) {
    const fs::path path = fs::path(request.csv_folder) / sample.file_name;
    attempt_to_write(path, failures, [&] { write_sample_table(sample, path, request.force); });
  }
}

}  // namespace assay::app
