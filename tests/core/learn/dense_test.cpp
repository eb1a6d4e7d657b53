#include "core/learn/numeric/dense.h"

#include "core/base/random.h"
#include "core/learn/numeric/signed_system.h"
#include "tests/support/catch.h"

namespace assay::test {
using namespace learn;

TEST_CASE("both products of matrices match plain loops") {
  Random random(1);
  std::vector<float> cells(1 + 64 * 64);  // the matrix starts at the second, so that it is not aligned
  for (float& cell : cells) cell = static_cast<float>(random.below(9)) - 4;
  const float* square = &cells[1];
  std::vector<double> product(8 * 64);
  std::vector<float> by_transpose(8 * 64);
  add_product({square, 8, 64, 64}, {square, 64, 64, 64}, product.data(), 64);
  multiply_by_transpose({square, 8, 64, 64}, {square, 64, 64, 64}, by_transpose.data(), 64);
  std::vector<double> plain(8 * 64);
  std::vector<float> plain_by_transpose(8 * 64);
  for (std::size_t i = 0; i < plain.size(); ++i) {
    for (std::size_t k = 0; k < 64; ++k) {
      plain[i] += square[i / 64 * 64 + k] * square[k * 64 + i % 64];
      plain_by_transpose[i] += square[i / 64 * 64 + k] * square[i % 64 * 64 + k];
    }
  }
  CHECK(product == plain);
  CHECK(by_transpose == plain_by_transpose);
}

TEST_CASE("a factorised system gives back the unknowns that made its right-hand side") {
  constexpr std::size_t size = 37;
  const auto entry = [](std::size_t i, std::size_t j) { return static_cast<double>(std::min(i, j) + 1); };
  SymmetricMatrix matrix(size);
  std::vector<double> side(size);
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j <= i; ++j) matrix.row(i)[j] = entry(i, j);
    for (std::size_t j = 0; j < size; ++j) side[i] += entry(i, j) * std::cos(j);
  }
  factorise(matrix);
  solve_factorised(matrix, side);
  for (std::size_t i = 0; i < size; ++i) CHECK(side[i] == Approx(std::cos(i)));
}

TEST_CASE("a repeated equation and a bound each hold an unknown at zero") {
  SymmetricMatrix matrix(2);
  matrix.cells = {1, 1, 1};
  std::vector<double> side = {3, 3};
  factorise(matrix);
  solve_factorised(matrix, side);
  CHECK(side == std::vector<double>{3, 0});

  matrix.cells = {2, 1, 2};
  side = {4, -1};  // solved freely by 3 and -2
  SignedSystem(matrix, std::vector{0, 1}).solve(side, std::vector{0.0, 0.0}, {});
  CHECK_THAT(side, Catch::Matchers::Approx(std::vector<double>{2, 0}).margin(1e-12));
  side = {4, -1};
  SignedSystem(matrix, std::vector{-1, -1}).solve(side, std::vector{1.0, 0.0}, {});
  CHECK_THAT(side, Catch::Matchers::Approx(std::vector<double>{1, -1}));
}

}  // namespace assay::test
