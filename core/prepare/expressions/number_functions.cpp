#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/analysis/yes_no.h"
#include "core/base/statistics.h"
#include "core/base/wording.h"
#include "core/import/convert.h"
#include "core/prepare/expressions/engine.h"
#include "core/prepare/expressions/tokens.h"

namespace assay::expressions {
namespace {

enum class Rounding { Nearest, Up, Down };

/// Rounds the decimal that was typed: 2.675 is stored as a shade less, and still goes to 2.68.
double rounded_to(double number, double digits, Rounding rounding) {
  constexpr double most_digits = 300;
  constexpr double all_digits_used = 1e15;
  const double power = std::pow(10.0, std::min(std::abs(std::trunc(digits)), most_digits));
  double scaled = digits < 0 ? std::abs(number) / power : std::abs(number) * power;
  if (scaled >= all_digits_used) return number;
  const double nearest_half = std::round(2 * scaled) / 2;
  if (std::abs(scaled - nearest_half) <= std::numeric_limits<double>::epsilon() * scaled) scaled = nearest_half;
  const double whole = rounding == Rounding::Nearest ? std::round(scaled)
                       : rounding == Rounding::Up    ? std::ceil(scaled)
                                                     : std::floor(scaled);
  return std::copysign(digits < 0 ? whole * power : whole / power, number) + 0.0;
}

/// Exact at the powers of the base.
double logarithm(double base, double number) {
  if (!(base > 0 && number > 0)) return blank;
  const double exponent = base == 10 ? std::log10(number) : std::log2(number) / std::log2(base);
  return std::pow(base, std::round(exponent)) == number ? std::round(exponent) : exponent;
}

Cell truth_in(const Arguments& given) {
  if (given.is_text_at(0)) {
    if (given.text(0).empty()) return {};
    if (const auto answer = yes_or_no(given.text(0))) return std::int64_t{*answer ? 1 : 0};
  }
  const double number = given.number(0);
  if (is_blank(number)) {
    refuse_expression("{} is neither true nor false. Write a test, as in age >= 18 or status = 'Paid'.",
                      in_quotes(given.text(0)));
  }
  return number_cell(number);
}

std::vector<double> numbers_present(const Arguments& given) {
  std::vector<double> numbers;
  for (std::size_t i = 0; i < given.size(); ++i) numbers.push_back(given.number(i));
  std::erase_if(numbers, is_blank);
  return numbers;
}

}  // namespace

void define_number_functions(Engine& engine) {
  const auto rounder = [](Rounding rounding) {
    return [rounding](const Arguments& given) { return rounded_to(given.number(0), given.number_or(1, 0), rounding); };
  };
  engine.define("round", 1, rounder(Rounding::Nearest));
  engine.define("roundup", 1, rounder(Rounding::Up));
  engine.define("rounddown", 1, rounder(Rounding::Down));
  engine.define("log", 1, [](const Arguments& given) {
    return given.size() == 1 ? logarithm(10, given.number(0)) : logarithm(given.number(0), given.number(1));
  });
  engine.define("log2", 1, [](const Arguments& given) { return logarithm(2, given.number(0)); });

  const auto sum = [](const Arguments& given) {
    const std::vector<double> numbers = numbers_present(given);
    return numbers.empty() ? Cell() : number_cell(std::accumulate(numbers.begin(), numbers.end(), 0.0));
  };
  const auto average = [](const Arguments& given) {
    const std::vector<double> numbers = numbers_present(given);
    return numbers.empty() ? Cell() : number_cell(mean(numbers));
  };
  const auto is_empty_cell = [](const Arguments& given) {
    return std::int64_t{given.is_blank_at(0) || (given.is_text_at(0) && given.text(0).empty()) ? 1 : 0};
  };
  engine.define("sum", 2, sum, Blanks::AreGiven);
  engine.define("average", 2, average, Blanks::AreGiven);
  engine.define("isblank", 1, is_empty_cell, Blanks::AreGiven);
  engine.define("value", 1, [](const Arguments& given) {
    return number_cell(given.is_text_at(0) ? parse_number(given.text(0)).value_or(blank) : given.number(0));
  });

  engine.define("truth_of", 1, truth_in);
  engine.define("number_or_text", 1, [](const Arguments& given) { return given.number_or_text(0); });
  engine.define("number_or_blank", 1, [](const Arguments& given) {
    Cell cell = given.number_or_text(0);
    return std::holds_alternative<std::string>(cell) ? Cell() : std::move(cell);
  });
}

}  // namespace assay::expressions
