#include "core/attribution/input/robots.h"

#include <algorithm>
#include <functional>
#include <unordered_map>

#include "core/table/cell_counts.h"

namespace assay::attribution {
namespace {

constexpr std::size_t rows_of_any_person = 200;

/// Fifty times what nine users in ten stay within.
std::size_t most_rows_of_a_person(std::vector<Row> counts) {
  const auto busy = counts.begin() + 9 * (std::ssize(counts) - 1) / 10;
  std::ranges::nth_element(counts, busy);
  return std::max(rows_of_any_person, std::size_t{50} * *busy);
}

}  // namespace

std::vector<UserActivity> find_robots(std::span<const Code> users, std::size_t user_count, const Amounts& conversions) {
  if (user_count == 0) return {};
  const std::vector<Row> counts = count_codes(users, user_count);
  if (std::ranges::max(counts) <= rows_of_any_person) return {};
  const std::size_t limit = most_rows_of_a_person(counts);
  if (std::ranges::max(counts) <= limit) return {};

  std::unordered_map<Code, double> converted;
  for (std::size_t row = 0; row < users.size(); ++row) {
    if (users[row] != blank_code && conversions[row] > 0) converted[users[row]] += conversions[row];
  }
  const std::size_t enough_to_matter = users.size() / 50;
  std::vector<UserActivity> robots;
  std::size_t their_rows = 0;
  for (std::size_t user = 0; user < user_count; ++user) {
    if (counts[user] <= limit) continue;
    const UserActivity busy{static_cast<Code>(user), counts[user], converted[static_cast<Code>(user)]};
    // A loyal customer has many rows too, but in journeys of an ordinary length.
    const bool has_long_journeys = static_cast<double>(busy.rows) > static_cast<double>(limit) * (busy.conversions + 1);
    if (!has_long_journeys && busy.rows < enough_to_matter) continue;
    robots.push_back(busy);
    their_rows += busy.rows;
  }
  if (their_rows < enough_to_matter) return {};
  std::ranges::stable_sort(robots, std::greater(), &UserActivity::rows);
  return robots;
}

}  // namespace assay::attribution
