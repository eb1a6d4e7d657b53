#include "core/learn/learners/ridge_equations.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace assay::learn {

RidgeEquations::RidgeEquations(const Training& training, std::unique_ptr<Basis> functions, double strength)
    : basis(std::move(functions)), design(training, *basis), signs(basis->signs()) {
  const std::size_t constant = basis->size();
  std::vector<SymmetricMatrix> products = design.products();
  means.resize(design.unknowns());
  for (const SymmetricMatrix& system : products) {
    std::transform(means.begin(), means.end(), system.row(constant), means.begin(), std::plus());
  }
  for (double& mean : means) mean /= std::max(means.back(), 1e-30);

  SymmetricMatrix penalty(design.unknowns());
  basis->add_penalty(strength, penalty);
  penalty.row(constant)[constant] = 0.01;  // next to none, but the equations stay solvable
  systems.resize(products.size());
  parallel_for(systems.size(), [&](std::size_t booster) {
    training.progress.check();
    std::ranges::transform(products[booster].cells, penalty.cells, products[booster].cells.begin(), std::plus());
    systems[booster] = SignedSystem(std::move(products[booster]), signs);
  });
}

}  // namespace assay::learn
