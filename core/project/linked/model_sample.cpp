#include "core/project/linked/model_sample.h"

#include "core/base/wording.h"
#include "core/evaluate/names.h"
#include "core/import/server/linked_table.h"
#include "core/prepare/linked_data.h"
#include "core/prepare/pushdown/scope.h"
#include "core/prepare/steps/steps.h"
#include "core/study/identifiers.h"

namespace assay::linked {
namespace {

constexpr double usual_sample_rows = 1'000'000;
constexpr double most_sample_cells = 30'000'000;

/// Those that the server has, and no step has changed here.
const Column* server_column(const RunRequest& request, const std::string& name) {
  const Column* column = request.data.table.find(name);
  return column && contains(request.link.columns, LinkedColumn{name, column->type()}) ? column : nullptr;
}

/// The column that the user names, or else the coarsest id that repeats and still leaves many units in the sample.
/// Drawing by an id that turns out not to matter costs only a little precision.
std::string unit_column(const RunRequest& request, const LinkedTable& there, double share) {
  constexpr double fewest_units = 200;
  for (const char* key : {"fold-by", "group"}) {
    if (const Column* named = server_column(request, value_of<std::string>(request.settings, key))) {
      const double units = there.numbers({there.sql().rough_distinct(there.column(named->name()).sql)}).front();
      if (units * share >= fewest_units / 10) return named->name();
    }
  }
  if (value_of<bool>(request.settings, "separate-rows")) return {};
  Names ids;
  Names counts;
  for (const LinkedColumn& each : request.link.columns) {
    const Column* column = server_column(request, each.name);
    const bool is_named = evaluate::is_named_like_id(each.name) || evaluate::is_named_like_person(each.name) ||
                          evaluate::is_named_like_person_id(each.name) || each.name.ends_with("key");
    if (!column || !is_named || each.type == ColumnType::DateTime) continue;
    if (!column->is_category() && !study::holds_whole_numbers(*column)) continue;
    ids.push_back(each.name);
    const std::string cell = there.column(each.name).sql;
    append(counts, {there.sql().rough_distinct(cell), fmt::format("count({})", cell)});
  }
  const std::vector<double> found = there.numbers(counts);
  std::string coarsest;
  double fewest = request.link.rows;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const double units = found[2 * i];
    if (units >= fewest || units > 0.95 * found[2 * i + 1] || units * share < fewest_units) continue;
    coarsest = ids[i];
    fewest = units;
  }
  return coarsest;
}

/// The target's classes that hold under a twentieth of the rows.
std::optional<Column> rare_outcomes(const RunRequest& request, const LinkedTable& there) {
  constexpr std::size_t most_classes = 20;
  const Column* target = server_column(request, value_of<std::string>(request.settings, "target"));
  if (!target || !contains(request.kind.settings, "weight", &Field::key) || target->levels().size() > most_classes)
    return std::nullopt;
  const server::SqlValue cell = there.column(target->name());
  const Table classes = there.select({{"class", cell}, {"rows", {"count(*)"}}},
                                     fmt::format("{0} WHERE {1} IS NOT NULL GROUP BY {1} ORDER BY {2} LIMIT {3}",
                                                 there.from(), cell.sql, there.sql().sortable(cell), most_classes + 1));
  if (classes.rows() > (target->is_category() ? most_classes : 2)) return std::nullopt;
  Rows rare = all_rows(classes.rows());
  std::erase_if(rare, [&](Row row) { return classes.column("rows").numbers()[row] >= 0.05 * request.link.rows; });
  return rare.empty() ? std::nullopt : std::optional(classes.column("class").take(rare).renamed(target->name()));
}

/// Gives the rare outcomes up to half of the sample, as in a case-control study (King and Zeng 2001).
void favour(const Column& rare, const LinkedTable& there, double wanted, Draw& how) {
  Names items;
  for (std::size_t row = 0; row < rare.size(); ++row) items.push_back(there.sql().cell(rare, row));
  std::string condition = pushdown::is_among(there.column(rare.name()).sql, items);
  if (how.unit)
    condition += fmt::format(" OR {0} IN (SELECT {0} {1} WHERE {2})", how.unit->sql, there.from(), condition);
  const double rows = there.numbers({"count(*)"}, there.from() + " WHERE " + condition).front();
  if (2 * rows >= there.link().rows) return;
  const double taken = std::min(rows, wanted / 2);
  how.favoured = {condition, taken / rows};
  how.share = (wanted - taken) / (there.link().rows - rows);
}

/// The inverse of each row's chance, scaled to average one.
Column sampling_weights(const Column& shares, const std::string& name) {
  std::vector<double> weights;
  for (const double share : shares.numbers()) weights.push_back(1 / share);
  const double average = mean(weights);
  for (double& weight : weights) weight /= average;
  return Column::of_numbers(name, std::move(weights));
}

void take_in_own_weights(Table& table, const std::string& name, const std::string& own) {
  const auto given = steps::column_of_type(table, own, ColumnType::Number, "weight").numbers();
  std::vector<double> products(given.size());
  std::ranges::transform(given, table.column(name).numbers(), products.begin(), std::multiplies());
  std::vector<Column> columns = table.columns();
  std::erase_if(columns, [&](const Column& column) { return column.name() == name; });
  table = Table(std::move(columns)).with(Column::of_numbers(own, std::move(products)));
}

}  // namespace

double model_sample_rows(const ServerLink& link) {
  if (link.sample > 0) return link.sample;
  return std::min(usual_sample_rows, most_sample_cells / static_cast<double>(link.columns.size()));
}

ModelSample draw_model_sample(const RunRequest& request) {
  const ServerLink& link = request.link;
  const LinkedTable there(link, request.progress.part(0, 0.1));
  const double wanted = model_sample_rows(link);
  Draw how{.share = wanted / link.rows};
  ModelSample sample;
  if (const std::string unit = unit_column(request, there, how.share); !unit.empty()) {
    how.unit = there.column(unit);
    sample.notes.push_back(
        fmt::format("The sample was drawn on the server by {}, so that the rows of each come whole.", in_quotes(unit)));
  }
  const std::optional<Column> rare = rare_outcomes(request, there);
  if (rare) favour(*rare, there, wanted, how);
  const Drawn drawn = there.draw(how);
  if (!how.favoured || !rare) {
    sample.table = after_steps_here(request.data, drawn.table, request.progress.silent());
    return sample;
  }
  Names taken = request.data.table.names();
  append(taken, drawn.table.names());
  std::string weight = steps::unused_name("sampling weight", taken);
  sample.table = after_steps_here(request.data, drawn.table.with(sampling_weights(drawn.shares, weight)),
                                  request.progress.silent());
  if (const auto own = value_of<std::string>(request.settings, "weight"); !own.empty()) {
    take_in_own_weights(sample.table, weight, own);
    weight = own;
  }
  sample.settings["weight"] = weight;
  sample.notes.push_back(
      fmt::format("Rows where {} is {} are rare, so {} of them were drawn, and {} of the others. Weights in {} restore "
                  "the true rates.",
                  in_quotes(rare->name()), quoted_list(rare->as_category().levels()),
                  in_words(how.favoured->share, NumberStyle::Percent), in_words(how.share, NumberStyle::Percent),
                  in_quotes(weight)));
  return sample;
}

}  // namespace assay::linked
