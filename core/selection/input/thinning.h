#pragma once

#include "core/evaluate/target.h"

namespace assay::selection {

/// Where one class swamps the others, its rows cost nearly all the time and teach little. A selection then trains on
/// a share of them, and its predictions are put back to the classes' true shares before they are tested on every row.
class Thinning {
 public:
  /// Keeps every row.
  Thinning() = default;

  /// `target` must outlive this.
  Thinning(const evaluate::Target& target, std::span<const Row> rows, int seed);

  Rows thinned(Rows rows) const;

  /// Corrects predictions that were learned from thinned rows, laid out as in evaluate::Predictions.
  void restore(std::span<double> predicted) const;

  /// A sentence for the notes, or nothing if every row is kept.
  std::string note() const;

 private:
  const evaluate::Target* target_ = nullptr;  ///< null if every row is kept
  std::size_t commonest_ = 0;
  double kept_share_ = 1;
  int seed_ = 0;
};

}  // namespace assay::selection
