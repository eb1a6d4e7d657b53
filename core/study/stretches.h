#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/study/arm_shares.h"

/// Experiments whose treated share changed as they went on.
namespace assay::study {

/// For each row of the table, the stretch of `order` that it lies in, counted from the lowest. Within each, the arms'
/// shares of `rows` are steady (binary segmentation, Scott and Knott 1974). Blanks form a last one.
Groups stretches_along(const Column& order, std::span<const Row> rows, const ArmCodes& arms);

struct Ramp {
  std::string column;  ///< empty for the order of the file
  Groups stretches;
};

/// Looks along the dates and `ids` among `columns`, and down the file. An order that comes of sorting by the arm, the
/// outcome or another column says nothing of how rows were assigned. `outcomes` are by row of the table.
std::optional<Ramp> find_ramp(std::span<const Column> columns, const Names& ids, std::span<const Row> rows,
                              const ArmCodes& arms, std::span<const double> outcomes);

}  // namespace assay::study
