#pragma once

#include <QByteArray>
#include <QStringList>
#include <filesystem>
#include <functional>
#include <memory>

#include "core/base/progress.h"
#include "ui/report/outline.h"

namespace assay::ui {

/// Writes a finished file atomically. It owns its content, and may run on any thread.
using Saving = std::function<void(const std::filesystem::path&, const Progress&)>;

Saving saving_of(QByteArray content);

/// A report's file in the making. Plots are drawn on the window's thread, so it goes in steps of at most one figure.
class Composition {
 public:
  /// In the format of `path`. The report must outlive the composition.
  static std::unique_ptr<Composition> of(const Report& report, const std::filesystem::path& path);

  virtual ~Composition() = default;

  virtual std::size_t steps() const = 0;

  /// To be called for each step in turn.
  virtual void take_step(std::size_t step) = 0;

  /// Once every step is taken.
  virtual Saving finish() = 0;
};

struct ReportFormat {
  QString name;  ///< "PowerPoint slides"
  QStringList extensions;
  std::unique_ptr<Composition> (*compose)(Outline);
  bool is_always_full = false;
};

const std::vector<ReportFormat>& report_formats();

/// As the extension says. Any other is refused.
const ReportFormat& report_format(const std::filesystem::path& path);

std::unique_ptr<Composition> html_composition(Outline outline);
std::unique_ptr<Composition> pdf_composition(Outline outline);
std::unique_ptr<Composition> slides_composition(Outline outline);
std::unique_ptr<Composition> document_composition(Outline outline);
std::unique_ptr<Composition> workbook_composition(Outline outline);

}  // namespace assay::ui
