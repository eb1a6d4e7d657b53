// Gradients as integers (Shi and others 2022).

#include "core/learn/trees/quantiser.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/parallel.h"

namespace assay::learn {
namespace {

struct Magnitudes {
  double gradient = 0;
  double squared_gradient = 0;
  double hessian = 0;

  Magnitudes operator+(const Magnitudes& other) const {
    return {gradient + other.gradient, squared_gradient + other.squared_gradient, hessian + other.hessian};
  }
};

}  // namespace

Quantisation quantise(std::span<const float> gradients, std::span<const float> hessians, const NodeRows& rows,
                      std::span<Packed> by_row) {
  std::vector<Magnitudes> parts(rows.chunks());
  parallel_for(rows.chunks(), [&](std::size_t chunk) {
    Magnitudes part;
    for (const Row row : rows.of(0, chunk)) {
      const double gradient = gradients[row];
      part = part + Magnitudes{std::abs(gradient), gradient * gradient, hessians[row]};
    }
    parts[chunk] = part;
  });
  const Magnitudes all = std::accumulate(parts.begin(), parts.end(), Magnitudes{});
  const double gradient_scale = all.gradient > 0 ? packed_total / all.gradient : 1;
  const double hessian_scale = all.hessian > 0 ? packed_total / all.hessian : 1;

  std::vector<Packed> totals(rows.chunks());
  parallel_for(rows.chunks(), [&](std::size_t chunk) {
    Packed total = 0;
    for (const Row row : rows.of(0, chunk)) {
      total += by_row[row] =
          pack(std::llrint(gradients[row] * gradient_scale), std::max(1LL, std::llrint(hessians[row] * hessian_scale)));
    }
    totals[chunk] = total;
  });
  return {.gradient_unit = 1 / gradient_scale,
          .hessian_unit = 1 / hessian_scale,
          .chance_gain = all.squared_gradient * gradient_scale * gradient_scale / packed_total,
          .total = std::reduce(totals.begin(), totals.end())};
}

}  // namespace assay::learn
