#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

/// Single-precision functions that, unlike the library's, the compiler can vectorise.
namespace assay::learn {

/// Holds `x` within ±40, so that products of results neither overflow nor vanish.
[[gnu::always_inline]] inline float fast_exp(float x) {
  constexpr float rounder = 0x1.8p23F;  // adding it leaves the nearest whole number in the low bits
  x = x < -40 ? -40 : x;
  x = x > 40 ? 40 : x;
  const float shifted = x * 1.44269504F + rounder;
  const float twos = shifted - rounder;
  const float r = x - twos * 0.693359375F + twos * 2.12194440e-4F;  // ln 2, in two parts
  const float series = 1 + r * (1 + r * (0.5F + r * (1.F / 6 + r * (1.F / 24 + r * (1.F / 120 + r * (1.F / 720))))));
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(series) + (std::bit_cast<std::uint32_t>(shifted) << 23));
}

/// For positive `x`.
[[gnu::always_inline]] inline float fast_log(float x) {
  constexpr std::int32_t root_half = 0x3f3504f3;
  const std::int32_t twos = (std::bit_cast<std::int32_t>(x) - root_half) >> 23;
  const auto near_one = std::bit_cast<float>(std::bit_cast<std::int32_t>(x) - twos * (1 << 23));
  const float s = (near_one - 1) / (near_one + 1);
  const float s2 = s * s;
  return static_cast<float>(twos) * 0.693147181F + s * (2 + s2 * (2.F / 3 + s2 * (2.F / 5 + s2 * (2.F / 7))));
}

}  // namespace assay::learn
