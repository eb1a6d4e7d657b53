#include "core/explore/plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "core/explore/correlation.h"
#include "core/explore/distribution.h"
#include "core/explore/own_clocks.h"
#include "core/explore/pair_figures.h"

namespace assay::explore {
namespace {

/// Not a row number or an identifier, to judge by its first rows.
bool is_worth_plotting(const Column& column) {
  if (column.is_category()) return column.levels().size() >= 2 && column.levels().size() <= 30;
  const auto first = column.numbers().first(std::min<std::size_t>(column.size(), 100));
  return column.type() == ColumnType::DateTime ||
         std::ranges::adjacent_find(first, std::greater_equal()) != first.end();
}

constexpr int measurement_merit = 2;

int merit_of(const Column& column) {
  if (!is_worth_plotting(column)) return 0;
  return is_discrete(column) ? 1 : measurement_merit;
}

/// The first measurement, if there is one.
const Column* suggested_column(const Table& table, const Column* taken) {
  const Column* best = nullptr;
  int best_merit = -1;
  for (const Column& column : table.columns()) {
    if (&column == taken) continue;
    const int merit = merit_of(column);
    if (merit <= best_merit) continue;
    best = &column;
    best_merit = merit;
    if (merit == measurement_merit) break;
  }
  return best;
}

struct Roles {
  const Column* x;
  const Column* y;
  const Column* colour;
};

Roles roles_in(const Table& table, const Values& view) {
  const auto named = [&](const std::string& key) { return table.find(value_of<std::string>(view, key)); };
  Roles roles{named("x"), named("y"), named("colour")};
  if (!roles.x) roles.x = suggested_column(table, nullptr);
  const bool wants_no_y = view.contains("y") && is_empty(view.at("y"));
  if (!roles.y && !wants_no_y) roles.y = suggested_column(table, roles.x);
  return roles;
}

std::vector<Field> plot_controls(const Table& table, const Roles& roles) {
  const auto control = [&](std::string key, std::string label, std::string help, const Column* chosen) {
    Field field{.key = std::move(key),
                .label = std::move(label),
                .help = std::move(help),
                .kind = FieldKind::Choice,
                .choices = choices_of(table.names()),
                .initial = chosen ? chosen->name() : std::string()};
    if (field.key != "x") field.choices.insert(field.choices.begin(), {"", "none"});
    return field;
  };
  return {control("x", "Along", "The column that the rows are laid out or grouped by.", roles.x),
          control("y", "Show", "The column to compare along it. With none, rows are counted.", roles.y),
          control("colour", "Colour by", "A third column, which splits the rows.", roles.colour)};
}

struct ClassLimits {
  std::size_t values = 1;
  std::size_t ranges = 1;
};

Dimension dimension_of(const Column& column, ClassLimits most) {
  const bool discrete = is_discrete(column);
  const Column shown = on_own_clocks(column);
  return {shown, discrete, classes_of(shown, discrete ? most.values : most.ranges)};
}

/// Each needs rows enough for a mean, and the curves share a number of points that can be told apart.
std::size_t points_a_curve(const Column& x, const Dimension* colour) {
  constexpr std::size_t rows_a_point = 50;
  constexpr std::size_t most_points = 24;
  const std::size_t points = std::min(x.size() / rows_a_point, most_points);
  return std::max<std::size_t>(points / (colour ? colour->classes.count() : 1), 3);
}

void add_pair(Section& section, Roles roles, const Dimension* colour, const Progress& progress) {
  // Bars cannot show mean dates, and time reads best from left to right.
  if (roles.y->type() == ColumnType::DateTime && is_discrete(*roles.x)) std::swap(roles.x, roles.y);
  const Dimension x = dimension_of(*roles.x, {.values = 12, .ranges = points_a_curve(*roles.x, colour)});
  progress.check();
  const Dimension y = dimension_of(*roles.y, {.values = 8});
  progress.check();
  section.figures.push_back(x.discrete && y.discrete && !colour ? crossing_figure(x, y) : cloud_figure(x, y, colour));
  section.figures.push_back(trend_figure(x, y, colour));
  if (x.column.is_category() || y.column.is_category()) return;
  progress.check();
  if (const Correlation found = correlation_of(x.column.numbers(), y.column.numbers()); !is_blank(found.value)) {
    section.paragraphs.push_back(fmt::format("The correlation of {} with {} is {}, over {}.",
                                             in_quotes(x.column.name()), in_quotes(y.column.name()),
                                             in_words(found.with_interval()), counted(found.rows, "row")));
  }
}

}  // namespace

Findings plot_findings(const Table& table, const Values& view, const Progress& progress) {
  Section section{.title = "Plot"};
  if (table.rows() == 0) {
    section.paragraphs = {"There are no rows to plot."};
    return {.sections = {std::move(section)}};
  }
  const Roles roles = roles_in(table, view);
  section.controls = plot_controls(table, roles);
  std::optional<Dimension> colour;
  if (roles.colour) colour = dimension_of(*roles.colour, {.values = 6, .ranges = 3});
  if (roles.y) {
    add_pair(section, roles, colour ? &*colour : nullptr, progress);
  } else {
    section.figures = {
        distribution_figure(on_own_clocks(*roles.x), colour ? colour->classes : one_class("Rows", table.rows()))};
  }
  return {.sections = {std::move(section)}};
}

}  // namespace assay::explore
