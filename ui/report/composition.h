#pragma once

#include <QByteArray>
#include <filesystem>
#include <memory>

#include "ui/report/outline.h"

namespace assay::ui {

enum class ReportFormat { Html, Pdf };

/// As the extension says. Any other is refused.
ReportFormat report_format(const std::filesystem::path& path);

/// A report's file in the making. Plots are drawn on the window's thread, so it goes in steps of at most one figure.
class Composition {
 public:
  /// In the format of `path`. The report must outlive the composition.
  static std::unique_ptr<Composition> of(const Report& report, const std::filesystem::path& path);

  virtual ~Composition() = default;

  virtual std::size_t steps() const = 0;

  /// To be called for each step in turn.
  virtual void take_step(std::size_t step) = 0;

  /// The file's content, once every step is taken.
  virtual QByteArray finish() = 0;
};

std::unique_ptr<Composition> html_composition(Outline outline);
std::unique_ptr<Composition> pdf_composition(const Outline& outline);

}  // namespace assay::ui
