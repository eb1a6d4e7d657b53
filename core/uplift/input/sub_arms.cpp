#include "core/uplift/input/sub_arms.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/analysis/yes_no.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/study/groups.h"

namespace assay::uplift {
namespace {

/// A yes goes by its column's name, and a no or a blank goes unsaid.
std::string version_name(std::span<const Column> columns, Row row) {
  Names parts;
  Names all;
  for (const Column& column : columns) {
    all.push_back(column.name());
    const std::string value = column.text(row);
    const auto is_answer = [](const std::string& level) { return yes_or_no(level).has_value(); };
    if (!std::ranges::all_of(column.levels(), is_answer)) {
      if (!value.empty()) parts.push_back(fmt::format("{} = {}", column.name(), value));
    } else if (means_yes(value)) {
      parts.push_back(column.name());
    }
  }
  return parts.empty() ? "treated, without " + joined(all, " or ") : joined(parts, ", ");
}

}  // namespace

bool varies_only_among_treated(const Column& column, std::span<const Row> rows, std::span<const ArmIndex> arms) {
  std::set<std::uint64_t> in_control;
  std::set<std::uint64_t> among_treated;
  for (const Row row : rows) {
    (arms[row] == control_arm ? in_control : among_treated).insert(study::cell_key(column, row));
    if (in_control.size() > 1 || among_treated.size() > most_treatments) return false;
  }
  return among_treated.size() > 1;
}

Arms split_into_versions(Arms arms, const Table& table, const Settings& settings, Names& notes) {
  std::vector<Column> columns;
  for (const std::string& name : settings.sub_arms) columns.push_back(table.column(name, "sub-arms").as_category());
  const study::Groups versions = study::groups_alike_in(columns);
  std::map<std::pair<ArmIndex, Code>, Rows> members;
  for (Row row = 0; row < table.rows(); ++row) {
    if (arms.of_row[row] != control_arm && arms.of_row[row] != no_arm)
      members[{arms.of_row[row], versions[row]}].push_back(row);
  }
  std::map<std::string, Rows> named;
  for (const auto& [key, rows] : members) {
    const std::string version = version_name(columns, rows.front());
    append(named[arms.names.size() > 2 ? fmt::format("{}: {}", arms.names[key.first], version) : version], rows);
  }

  arms.names.resize(1);
  Names small;
  for (const auto& [name, rows] : named) {
    const bool is_small = rows.size() < smallest_arm;
    for (const Row row : rows) arms.of_row[row] = is_small ? no_arm : static_cast<ArmIndex>(arms.names.size());
    (is_small ? small : arms.names).push_back(name);
    if (arms.names.size() > most_treatments + 1) break;
  }
  if (arms.names.size() < 2 || arms.names.size() > most_treatments + 1) {
    refuse_setting("sub-arms", "{} must split the treated into at most {} versions, with at least {} rows in each.",
                   quoted_list(settings.sub_arms), most_treatments, smallest_arm);
  }
  if (!small.empty())
    notes.push_back(
        fmt::format("Versions of fewer than {} rows were set aside: {}.", smallest_arm, quoted_list(small)));
  arms.treatments_in_table = std::max(arms.treatments_in_table, arms.names.size() - 1);
  return arms;
}

}  // namespace assay::uplift
