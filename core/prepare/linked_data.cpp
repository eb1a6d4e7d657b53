#include "core/prepare/linked_data.h"

#include <map>

#include "core/base/wording.h"
#include "core/import/limits.h"
#include "core/import/server/linked_table.h"
#include "core/prepare/step_kind.h"

namespace assay {
namespace {

double linked_cells(const ServerLink& link) { return link.rows * static_cast<double>(link.columns.size()); }

std::span<const Step> steps_run_here(const Dataset& data) {
  const auto count = static_cast<std::size_t>(data.link ? data.link->steps_here : 0);
  if (count > data.steps.size()) {
    refuse("{} is a sample, for one of its steps cannot run on the server. Filter it to fewer rows before that step.",
           in_quotes(source_name(data.source)));
  }
  return std::span(data.steps).last(count);
}

Column in_level_order(const Column& column, const Names& order) {
  Names levels = column.levels();
  std::ranges::stable_sort(levels, {}, [&](const std::string& level) { return std::ranges::find(order, level); });
  std::map<std::string_view, Code> code_of;
  for (const std::string& level : levels) code_of.emplace(level, static_cast<Code>(code_of.size()));
  std::vector<Code> moved;
  for (const std::string& level : column.levels()) moved.push_back(code_of[level]);
  std::vector<Code> codes;
  for (const Code code : column.codes())
    codes.push_back(code == blank_code ? code : moved[static_cast<std::size_t>(code)]);
  return Column::of_codes(column.name(), std::move(codes), levels, LevelOrder::Meaningful);
}

}  // namespace

bool holds_sample(const Dataset& data) { return data.link && data.link->is_sample; }

std::string sample_caveat(const Dataset& data) {
  if (!data.link || !data.link->is_sample) return {};
  return fmt::format("This is a random sample of {} from the {} on the server, so counts and totals are the sample's.",
                     counted(data.table.rows(), "row"), in_words(data.link->rows, NumberStyle::Count));
}

std::string sample_export_note(const Dataset& data) {
  if (!data.link || !data.link->is_sample) return {};
  return fmt::format("This table comes from a random sample of {} of the {} rows on the server.",
                     in_words(static_cast<double>(data.table.rows()), NumberStyle::Count),
                     in_words(data.link->rows, NumberStyle::Count));
}

Findings with_sample_stated(Findings findings, const Dataset& data) {
  if (!data.link || !data.link->is_sample) return findings;
  findings.headline += fmt::format(" Based on a sample of {} of the {} rows.",
                                   in_words(static_cast<double>(data.table.rows()), NumberStyle::Count),
                                   in_words(data.link->rows, NumberStyle::Count));
  findings.caveats.insert(findings.caveats.begin(), sample_caveat(data));
  return findings;
}

std::string sample_notice(const Dataset& data) {
  const bool is_all_there = data.link && data.link->steps_here == 0;
  return sample_caveat(data) +
         (is_all_there ? " Steps, charts and pivots use all the rows, and so does Data ▸ Profile all rows." : "");
}

std::string rows_in_words(const Dataset& data) {
  const std::string held = counted(data.table.rows(), "row");
  if (!data.link || !data.link->is_sample) return held;
  return data.link->steps_here > 0 ? "a sample of " + held
                                   : in_words(data.link->rows, NumberStyle::Count) + " rows on the server";
}

bool is_worth_fetching(const ServerLink& link) {
  constexpr double most_cells = 20'000'000;
  return linked_cells(link) <= most_cells;
}

Table all_rows_of(const Dataset& data, const Progress& progress) {
  if (!data.link || !data.link->is_sample) return data.table;
  const ServerLink& link = *data.link;
  steps_run_here(data);
  constexpr double endless = 1e18;
  reading::check_limits(
      fmt::format("All the rows are needed here, but {}", in_quotes(source_name(data.source))),
      {.rows = static_cast<std::size_t>(std::clamp(link.rows, 0.0, endless)),
       .bytes = static_cast<std::size_t>(std::clamp(linked_cells(link) * sizeof(double), 0.0, endless))});
  return after_steps_here(data, LinkedTable(link, progress).draw({}).table, progress);
}

Step with_whole_tables(Step step, const Progress& progress) {
  for (OtherTable& other : step.others) {
    Source& source = other.source;
    source.table = all_rows_of({.source = source, .table = source.table, .link = source.link}, progress);
    source.link.reset();
  }
  return step;
}

Table after_steps_here(const Dataset& data, Table rows, const Progress& progress) {
  const std::span<const Step> steps = steps_run_here(data);
  for (std::size_t number = data.steps.size() - steps.size(); const Step& step : steps) {
    rows = apply_numbered_step({.table = rows, .step = step, .scoring = true, .progress = progress}, ++number).table;
  }
  return with_level_orders_of(data.table, std::move(rows));
}

Table with_level_orders_of(const Table& model, Table rows) {
  for (const Column& known : model.columns()) {
    const Column* column = rows.find(known.name());
    if (column && column->is_category() && known.level_order() == LevelOrder::Meaningful) {
      rows = rows.with(in_level_order(*column, known.levels()));
    }
  }
  return rows;
}

bool stand_for_same_rows(const Dataset& one, const Dataset& other) {
  if (!one.link || !other.link) return one.table == other.table;
  ServerLink link = *one.link;
  link.is_sample = other.link->is_sample;
  const auto last_steps = [&](const Dataset& data) {
    return std::span(data.steps).last(std::min(data.steps.size(), static_cast<std::size_t>(link.steps_here)));
  };
  return link == *other.link && std::ranges::equal(last_steps(one), last_steps(other));
}

}  // namespace assay
