#include "core/analysis/findings.h"

namespace assay {

std::string in_words(const Cell& cell, NumberStyle style) {
  if (const auto* number = std::get_if<double>(&cell)) return in_words(*number, style);
  if (const auto* estimate = std::get_if<Estimate>(&cell)) return in_words(*estimate, style);
  return std::get<std::string>(cell);
}

}  // namespace assay
