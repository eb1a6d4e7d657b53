#include "core/planning/assignment.h"

#include <algorithm>

#include "core/analysis/exporting.h"
#include "core/base/refusal.h"

namespace assay::planning {
namespace {

/// A number with many values goes by its fifths, so that later columns are balanced too.
std::vector<Code> strata_of(const Column& column) {
  constexpr std::size_t most_values = 20;
  constexpr std::size_t parts = 5;
  if (column.is_category()) return {column.codes().begin(), column.codes().end()};
  std::vector<double> sorted;
  std::ranges::remove_copy_if(column.numbers(), std::back_inserter(sorted), is_blank);
  std::ranges::sort(sorted);
  std::vector<double> cuts;
  std::ranges::unique_copy(sorted, std::back_inserter(cuts));
  if (cuts.size() > most_values) {
    cuts.clear();
    for (std::size_t part = 1; part < parts; ++part) cuts.push_back(sorted[sorted.size() * part / parts]);
  }
  std::vector<Code> codes;
  for (const double number : column.numbers())
    codes.push_back(is_blank(number) ? blank_code
                                     : static_cast<Code>(std::ranges::lower_bound(cuts, number) - cuts.begin()));
  return codes;
}

/// Systematic sampling from a random start: each call says yes with chance `share`, and any run of calls does so in
/// that proportion, to within one.
class Ticker {
 public:
  Ticker(double share, Random& random) : share_(share), owed_(random.uniform()) {}

  bool next() {
    owed_ += share_;
    if (owed_ < 1) return false;
    owed_ -= 1;
    return true;
  }

 private:
  double share_;
  double owed_;
};

}  // namespace

std::vector<Rows> units_of(const Column& cluster) {
  const Column category = cluster.as_category();
  std::vector<Rows> units(category.levels().size());
  for (Row row = 0; row < category.size(); ++row) {
    const Code code = category.codes()[row];
    (code == blank_code ? units.emplace_back() : units[static_cast<std::size_t>(code)]).push_back(row);
  }
  return units;
}

Table draw_assignment(const Table& table, const Outcome& outcome, double people) {
  if (table.rows() == 0) refuse("The arms are drawn from a table of people, and none is chosen.");
  const std::vector<Rows> clusters =
      outcome.cluster.empty() ? std::vector<Rows>() : units_of(table.column(outcome.cluster));
  const auto first_row = [&](Row unit) { return clusters.empty() ? unit : clusters[unit].front(); };
  Random random(static_cast<std::uint64_t>(outcome.seed));
  Rows units = all_rows(clusters.empty() ? table.rows() : clusters.size());
  random.shuffle(units);
  for (auto name = outcome.stratify.rbegin(); name != outcome.stratify.rend(); ++name) {
    const std::vector<Code> strata = strata_of(table.column(*name));
    std::ranges::stable_sort(units, {}, [&](Row unit) { return strata[first_row(unit)]; });
  }

  const auto treatments = static_cast<std::size_t>(outcome.design.treatments);
  Ticker takes_part(std::min(people / static_cast<double>(table.rows()), 1.0), random);
  Ticker is_control(outcome.design.control_share, random);
  std::size_t turn = random.below(treatments);
  std::vector<Code> arms(table.rows(), blank_code);
  for (const Row& unit : units) {
    if (!takes_part.next()) continue;
    const auto arm = static_cast<Code>(is_control.next() ? 0 : 1 + turn++ % treatments);
    for (const Row row : clusters.empty() ? std::span(&unit, 1) : std::span(clusters[unit])) arms[row] = arm;
  }

  Names names = {"control"};
  for (std::size_t arm = 1; arm <= treatments; ++arm)
    names.push_back(treatments == 1 ? "treatment" : fmt::format("treatment {}", arm));
  Rows drawn = all_rows(table.rows());
  std::erase_if(drawn, [&](Row row) { return arms[row] == blank_code; });
  return with_added(table, {coded_column("arm", std::move(arms), std::move(names))}).take(drawn);
}

}  // namespace assay::planning
