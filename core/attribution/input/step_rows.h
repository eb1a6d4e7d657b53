#pragma once

#include "core/attribution/settings.h"
#include "core/base/progress.h"
#include "core/table/table.h"

namespace assay::attribution {

/// The steps of each row of a table of paths, before it is known which are channels.
struct StepRows {
  Names names;
  std::vector<std::uint32_t> steps;    ///< indices into `names`, list after list
  std::vector<std::size_t> ends{0};    ///< of each list; the first list is empty
  std::vector<std::uint32_t> list_of;  ///< by row

  std::span<const std::uint32_t> operator[](std::size_t row) const {
    const std::size_t list = list_of[row];
    return {steps.data() + (list == 0 ? 0 : ends[list - 1]), steps.data() + ends[list]};
  }
};

StepRows read_steps(const Table& table, const Settings& settings, Names& notes, const Progress& progress);

/// Whether only a row's own steps can tell that it converted.
inline bool steps_decide_conversion(const Settings& settings) {
  return settings.conversions.empty() && !settings.all_converted;
}

enum class StepRole { Touch, Start, Conversion, Loss };

/// For each name, whether it is a channel or marks how a journey began or ended. Asks if nothing tells which rows
/// converted.
std::vector<StepRole> step_roles(const StepRows& rows, const Settings& settings, Names& notes);

}  // namespace assay::attribution
