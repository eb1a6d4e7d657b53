#include "core/prepare/units.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/convert.h"

namespace assay {
namespace {

/// Cents and percentages; grams and thousands; tenths; millions; months; minutes.
constexpr std::array usual_factors = {100.0, 1000.0, 10.0, 1e6, 12.0, 60.0};

/// In order, for a few thousand numbers from all through the column.
std::vector<double> log_sizes(const Column& column) {
  constexpr std::size_t sample_size = 4000;
  const auto has_size = [](double number) { return !is_blank(number) && number != 0; };
  const auto stride = static_cast<std::size_t>(std::ranges::count_if(column.numbers(), has_size)) / sample_size + 1;
  std::vector<double> sizes;
  std::size_t seen = 0;
  for (const double number : column.numbers()) {
    if (has_size(number) && seen++ % stride == 0) sizes.push_back(std::log(std::abs(number)));
  }
  std::ranges::sort(sizes);
  return sizes;
}

}  // namespace

Rescaling Rescaling::parse(const std::string& text) {
  const std::size_t sign = text.find_last_of("/*");
  const double factor = sign == std::string::npos ? 0 : parse_number(text.substr(sign + 1)).value_or(0);
  if (!(factor > 0)) {
    refuse_setting("rescale", "{} is not a column and a factor, such as “fee/100” or “fee*100”.", in_quotes(text));
  }
  return {std::string(trimmed(std::string_view(text).substr(0, sign))), factor, text[sign] == '/'};
}

std::string Rescaling::text() const { return fmt::format("{}{}{}", column, divides ? '/' : '*', factor); }

Table rescaled(const Table& table, const Rescaling& rescaling) {
  const Column& column = table.column(rescaling.column, "rescale");
  if (column.type() != ColumnType::Number) {
    refuse_setting("rescale", "The column {} holds no numbers to rescale.", in_quotes(column.name()));
  }
  std::vector<double> numbers(column.numbers().begin(), column.numbers().end());
  for (double& number : numbers) number = rescaling.divides ? number / rescaling.factor : number * rescaling.factor;
  return table.with(Column::of_numbers(column.name(), std::move(numbers)));
}

std::vector<Rescaling> likely_rescalings(const Column& column, const Column& trained) {
  constexpr std::size_t fewest_numbers = 20;
  if (column.type() != ColumnType::Number || trained.type() != ColumnType::Number) return {};
  const std::vector<double> now = log_sizes(column);
  const std::vector<double> before = log_sizes(trained);
  if (now.size() < fewest_numbers || before.empty()) return {};
  const double low = quantile_of_sorted(before, 0.01);
  const double high = quantile_of_sorted(before, 0.99);
  const auto is_beyond = [&](double size) { return size < low || size > high; };
  if (2 * std::ranges::count_if(now, is_beyond) <= std::ssize(now)) return {};

  const auto shift_at = [&](double share) {
    return quantile_of_sorted(now, share) - quantile_of_sorted(before, share);
  };
  const std::array shifts = {shift_at(0.25), shift_at(0.5), shift_at(0.75)};
  // A quartile's standard error is about 1.4 standard deviations over the root of the count.
  const double noise = 1.4 * std::sqrt(variance(before) / static_cast<double>(std::min(now.size(), before.size())));
  const double tolerance = std::log(1.25) + 3 * noise;
  const bool divides = shifts[1] > 0;
  const auto miss_of = [&](const Rescaling& rescaling) {
    const double expected = std::log(rescaling.factor) * (divides ? 1 : -1);
    double worst = 0;
    for (const double shift : shifts) worst = std::max(worst, std::abs(shift - expected));
    return worst;
  };
  std::vector<Rescaling> likely;
  for (const double factor : usual_factors) {
    if (const Rescaling each{column.name(), factor, divides}; miss_of(each) <= tolerance) likely.push_back(each);
  }
  std::ranges::stable_sort(likely, {}, miss_of);
  return likely;
}

}  // namespace assay
