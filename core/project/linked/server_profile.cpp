#include "core/project/linked/server_profile.h"

#include "core/import/server/linked_table.h"
#include "core/prepare/linked_data.h"

namespace assay::linked {

DataProfile profile_data(const Dataset& data, const Progress& progress) {
  if (!data.link || !data.link->is_sample) return {{data.table.rows(), profile_table(data.table)}};
  if (data.link->sample > 0 || data.link->steps_here > 0)
    return {{data.table.rows(), profile_table(data.table)}, {sample_caveat(data)}};
  const LinkedTable there(*data.link, progress);
  Names aggregates{"count(*)"};
  for (const auto& [name, value] : values_of(there.link())) {
    append(aggregates, {fmt::format("count({})", value.sql), there.sql().rough_distinct(value.sql)});
    if (value.type == ColumnType::Category) continue;
    for (const char* function : {"sum", "min", "max"})
      aggregates.push_back(fmt::format("{}({})", function, there.sql().plain(value)));
  }
  const std::vector<double> found = there.numbers(aggregates);
  auto next = found.begin();
  DataProfile profile{{static_cast<std::size_t>(*next++)}, {"The server worked out these figures from all the rows."}};
  for (const LinkedColumn& column : there.link().columns) {
    ColumnProfile& own = profile.columns.emplace_back();
    const auto filled = static_cast<std::size_t>(*next++);
    own.missing = profile.rows - filled;
    own.distinct = std::min(filled, static_cast<std::size_t>(*next++));
    if (column.type == ColumnType::Category) continue;
    if (column.type == ColumnType::Number) own.sum = filled == 0 ? 0 : next[0];
    own.min = next[1];
    own.max = next[2];
    next += 3;
  }
  if (there.sql().dialect() == server::Dialect::Trino)
    profile.notes.front() += " Large counts of distinct values are within about 1%.";
  return profile;
}

}  // namespace assay::linked
