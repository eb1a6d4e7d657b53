#include "core/uplift/explaining/bands.h"

#include <algorithm>
#include <ranges>

#include "core/learn/sampling.h"
#include "core/uplift/explaining/rules.h"

namespace assay::uplift {
namespace {

/// Round values that part the numbers into about fifths.
std::vector<double> cuts_at_fifths(const Column& column, const Sample& sample) {
  constexpr std::size_t parts = 5;
  std::vector<double> values;
  for (const Row row : learn::spread_sample(sample.rows, 10'000)) {
    if (!column.is_blank_at(row)) values.push_back(column.numbers()[row]);
  }
  std::ranges::sort(values);
  std::vector<double> cuts;
  for (std::size_t part = 1; part < parts && !values.empty(); ++part) {
    auto above = std::ranges::upper_bound(values, values[values.size() * part / parts]);
    if (above == values.end()) above = std::ranges::lower_bound(values, values.back());
    const auto start = cuts.empty() ? values.begin() : std::ranges::upper_bound(values, cuts.back());
    if (above <= start) continue;
    // Any cut in the next fiftieth of the values will do, and a round one reads better.
    const double limit = above[std::min(std::ssize(values) / 50, values.end() - above - 1)];
    // A band of one value is named by it, so the next must start there.
    const bool is_rounded = column.type() == ColumnType::Number && *start < *(above - 1);
    const double cut = is_rounded ? roundest_between(*(above - 1), limit) : *(above - 1);
    if (cuts.empty() || cut > cuts.back()) cuts.push_back(cut);
  }
  return cuts;
}

/// In the column's own order if it has one, and else by name.
Names commonest_levels(const Column& column, const Sample& sample) {
  constexpr std::size_t most_levels = 12;
  std::vector<std::size_t> counts(column.levels().size());
  for (const Row row : sample.rows) {
    if (!column.is_blank_at(row)) ++counts[static_cast<std::size_t>(column.codes()[row])];
  }
  Rows shown = all_rows(counts.size());
  std::ranges::stable_sort(shown, std::greater(), [&](Row level) { return counts[level]; });
  shown.resize(std::min(shown.size(), most_levels));
  std::ranges::sort(shown);
  Names levels;
  for (const Row level : shown) levels.push_back(column.levels()[level]);
  if (column.level_order() != LevelOrder::Meaningful) std::ranges::sort(levels);
  return levels;
}

/// `rows` are those of the slot, and there are some.
std::string slot_label(const Column& column, const Banding& banding, std::size_t slot, std::span<const Row> rows) {
  if (slot + 1 == banding.slots()) return "(blank)";
  if (column.is_category()) return slot < banding.levels.size() ? banding.levels[slot] : "(others)";
  const std::vector<double>& cuts = banding.cuts;
  const auto [low, high] =
      std::ranges::minmax(rows | std::views::transform([&](Row row) { return column.numbers()[row]; }));
  if (low == high) return bound_in_words(column, low);
  if (cuts.empty()) return "not blank";
  if (slot == 0) return "up to " + bound_in_words(column, cuts[slot]);
  const std::string start = "over " + bound_in_words(column, cuts[slot - 1]);
  return slot < cuts.size() ? start + " to " + bound_in_words(column, cuts[slot]) : start;
}

}  // namespace

Banding banding_of(const Column& column, const Sample& sample) {
  if (column.is_category()) return {.levels = commonest_levels(column, sample)};
  return {.cuts = cuts_at_fifths(column, sample)};
}

std::vector<std::uint32_t> slots_of(const Column& column, const Banding& banding, std::span<const Row> rows) {
  std::vector<std::ptrdiff_t> of_level;
  for (const std::string& level : column.levels())
    of_level.push_back(std::ranges::find(banding.levels, level) - banding.levels.begin());
  const auto slot_of = [&](Row row) {
    if (column.is_blank_at(row)) return static_cast<std::ptrdiff_t>(banding.slots() - 1);
    if (column.is_category()) return of_level[static_cast<std::size_t>(column.codes()[row])];
    return std::ranges::lower_bound(banding.cuts, column.numbers()[row]) - banding.cuts.begin();
  };
  std::vector<std::uint32_t> slots;
  slots.reserve(rows.size());
  for (const Row row : rows) slots.push_back(static_cast<std::uint32_t>(slot_of(row)));
  return slots;
}

std::vector<Band> bands_across(const Column& column, const Banding& banding, const Sample& sample,
                               std::span<const float> scores) {
  std::vector<Places> members(banding.slots());
  for (std::uint32_t place = 0; const std::uint32_t slot : slots_of(column, banding, sample.rows))
    members[slot].push_back(place++);
  std::vector<Band> bands;
  for (std::uint32_t slot = 0; slot < members.size(); ++slot) {
    if (members[slot].empty()) continue;
    Rows rows;
    double sum = 0;
    for (const std::uint32_t place : members[slot]) {
      rows.push_back(sample.rows[place]);
      sum += scores.empty() ? blank : scores[rows.back()];
    }
    bands.push_back({slot_label(column, banding, slot, rows), effect_among(sample, members[slot]),
                     sum / static_cast<double>(rows.size()), slot});
  }
  return bands;
}

std::vector<const Band*> comparable_bands(std::span<const Band> bands) {
  constexpr double widest = 8;  // times the narrowest interval
  constexpr std::uint32_t fewest_rows = 10;
  std::vector<const Band*> kept;
  double narrowest = std::numeric_limits<double>::infinity();
  for (const Band& band : bands) {
    const double margin = margin_of(band.measured.effect);
    if (!(margin > 0) || std::min(band.measured.treated, band.measured.control) < fewest_rows) continue;
    kept.push_back(&band);
    narrowest = std::min(narrowest, margin);
  }
  // Where one group is far the most precise, the others are still all that there is to compare it with.
  const auto is_vague = [&](const Band* band) { return margin_of(band->measured.effect) > widest * narrowest; };
  if (std::ssize(kept) - std::ranges::count_if(kept, is_vague) > 1) std::erase_if(kept, is_vague);
  return kept;
}

double chance_of_equal_effects(std::span<const Band> bands) {
  const std::vector<const Band*> compared = comparable_bands(bands);
  if (compared.size() < 2) return blank;
  const auto precision = [](const Band* band) { return std::pow(z_95 / margin_of(band->measured.effect), 2); };
  double weight = 0;
  double sum = 0;
  for (const Band* band : compared) {
    weight += precision(band);
    sum += precision(band) * band->measured.effect.value;
  }
  double q = 0;
  for (const Band* band : compared) q += precision(band) * std::pow(band->measured.effect.value - sum / weight, 2);
  return chi_squared_tail(q, static_cast<double>(compared.size() - 1));
}

}  // namespace assay::uplift
