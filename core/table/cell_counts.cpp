#include "core/table/cell_counts.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace assay {

std::size_t count_filled(const Column& column) {
  const auto blanks =
      std::ranges::count(column.codes(), blank_code) + std::ranges::count_if(column.numbers(), is_blank);
  return column.size() - static_cast<std::size_t>(blanks);
}

std::vector<Row> count_codes(std::span<const Code> codes, std::size_t levels) {
  constexpr std::size_t rows_worth_a_thread = 1 << 20;
  constexpr std::size_t look_ahead = 32;  // for ids, whose counts outgrow the processor's cache
  std::vector<std::vector<Row>> parts(std::clamp<std::size_t>(codes.size() / rows_worth_a_thread, 1, 2));
  parallel_for(parts.size(), [&](std::size_t part) {
    std::vector<Row>& counts = parts[part] = std::vector<Row>(levels);
    const std::size_t end = codes.size() * (part + 1) / parts.size();
    for (std::size_t row = codes.size() * part / parts.size(); row < end; ++row) {
      if (row + look_ahead < end) __builtin_prefetch(counts.data() + std::max(codes[row + look_ahead], 0));
      if (codes[row] != blank_code) ++counts[static_cast<std::size_t>(codes[row])];
    }
  });
  if (parts.size() > 1) std::ranges::transform(parts[0], parts[1], parts[0].begin(), std::plus());
  return std::move(parts[0]);
}

}  // namespace assay
