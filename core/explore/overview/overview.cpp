#include "core/explore/overview/overview.h"

#include <fmt/format.h>

#include <array>

#include "core/base/text.h"
#include "core/explore/association.h"
#include "core/explore/chart/figures.h"
#include "core/explore/column_axis.h"
#include "core/explore/column_use.h"
#include "core/explore/overview/problems.h"
#include "core/explore/own_clocks.h"
#include "core/explore/quantiles.h"
#include "core/explore/small_chart.h"
#include "core/explore/tabulate/wording.h"

namespace assay::explore {
namespace {

constexpr std::size_t columns_a_page = 40;
constexpr int bars_a_card = 4;
constexpr std::string_view card_prefix = "column ";

bool can_rank_by(const Column& column) {
  const ColumnUse use = use_of(column);
  return use != ColumnUse::Identifier && use != ColumnUse::Time;
}

const Column* ranking_column(const Table& table, const Values& view) {
  const auto name = value_of<std::string>(view, "rank-by");
  const Column* column = name.empty() ? nullptr : table.find(name);
  return column && can_rank_by(*column) ? column : nullptr;
}

std::string outcome_beside(const std::string& column, const Column* ranking) {
  return ranking && ranking->name() != column ? ranking->name() : std::string();
}

/// The chosen column, those linked with it from the strongest, and then the rest.
Rows column_ranking(const Table& table, const Column* chosen, const std::vector<RankedColumn>& ranked) {
  std::map<std::string_view, std::size_t> place;
  if (chosen) place[chosen->name()] = 0;
  for (const RankedColumn& column : ranked) place.emplace(column.name, place.size());
  Rows order = all_rows(table.columns().size());
  std::ranges::stable_sort(order, {}, [&](Row own) {
    const auto found = place.find(table.columns()[own].name());
    return found == place.end() ? place.size() : found->second;
  });
  return order;
}

Field rank_control(const Table& table, const Column* chosen) {
  Field field{.key = "rank-by",
              .label = "Rank by the link with",
              .help = "Puts first the columns that go most with this one, and plots it along each of them.",
              .kind = FieldKind::Choice,
              .choices = {{"", "nothing"}},
              .initial = chosen ? chosen->name() : std::string()};
  for (const Column& column : table.columns()) {
    if (can_rank_by(column)) field.choices.push_back({column.name(), column.name()});
  }
  return field;
}

Field page_control(std::size_t columns, const Values& view) {
  Field field{.key = "page",
              .label = "Columns",
              .help = "Which of the columns are shown.",
              .kind = FieldKind::Choice,
              .initial = "0"};
  for (std::size_t first = 0; first < columns; first += columns_a_page) {
    field.choices.push_back(
        {std::to_string(first), fmt::format("{} to {}", first + 1, std::min(first + columns_a_page, columns))});
  }
  if (const auto wanted = value_of<std::string>(view, "page"); contains(field.choices, wanted, &Choice::key))
    field.initial = wanted;
  return field;
}

struct ColumnCard {
  std::optional<Figure> figure;
  std::vector<Cell> line;
};

/// Under the plot, in place of the title of its axis.
void set_caption(Figure& figure, const std::string& caption) {
  if (auto* bars = std::get_if<BarPlot>(&figure.plot)) bars->value.title = caption;
  if (auto* curves = std::get_if<XyPlot>(&figure.plot)) {
    curves->x.title = caption;
    curves->y.title.clear();
  }
}

std::string short_title(const Aggregate& aggregate) {
  return aggregate.statistic == Statistic::Rate ? aggregate.column + " is " + aggregate.level
                                                : aggregate_title(aggregate);
}

ColumnCard card_of(const Table& table, const Column& column, const ColumnProfile& profile, const Column* ranking,
                   const Progress& progress) {
  const bool is_label = column.is_category() || use_of(column) == ColumnUse::Identifier;
  const NumberStyle style = style_of(column);
  std::vector<double> ends(3, blank);
  if (!is_label) ends = quantiles_of(on_own_clocks(column).numbers(), std::array{0.0, 0.5, 1.0});
  const auto cell = [&](double number) {
    return style == NumberStyle::Date ? Cell(in_words(number, style)) : Cell(number);
  };
  const double mean = is_label ? blank : profile.sum / static_cast<double>(column.size() - profile.missing);
  ColumnCard card{.line = {column.name(), static_cast<double>(profile.missing), static_cast<double>(profile.distinct),
                           cell(ends[0]), cell(ends[1]), mean, cell(ends[2])}};
  if (profile.distinct + std::min<std::size_t>(profile.missing, 1) < 2 || names_rows(column, profile)) return card;

  const std::string outcome = outcome_beside(column.name(), ranking);
  const ChartOutcome chart = small_chart(table, column.name(), outcome, bars_a_card, progress);
  Figure& figure = card.figure.emplace(small_figure(chart, std::string(card_prefix) + column.name()));
  figure.title = column.name();
  figure.how_to_read = chart_title(chart) + ". " + figure.how_to_read;
  figure.width = FigureWidth::Quarter;
  const std::string middle =
      use_of(column) == ColumnUse::Quantity ? "median " + in_words(ends[1]) : counted(profile.distinct, "value");
  set_caption(figure, outcome.empty()
                          ? middle + ", " + (profile.missing > 0 ? counted(profile.missing, "blank") : "no blanks")
                          : short_title(chart.plan.aggregate));
  figure.actions = {{"Chart",
                     "Makes a chart of this, which you can change and keep.",
                     ActionKind::Start,
                     "chart",
                     {{"x", column.name()}, {"y", outcome}}}};
  return card;
}

void add_cards(Section& section, const Table& table, std::span<const Row> columns,
               const std::vector<ColumnProfile>& profiles, const Column* ranking, const Progress& progress) {
  std::vector<ColumnCard> cards(columns.size());
  parallel_for(cards.size(), [&](std::size_t i) {
    progress.check();
    cards[i] = card_of(table, table.columns()[columns[i]], profiles[columns[i]], ranking, progress);
  });
  Listing listing{.title = "Key figures",
                  .how_to_read = "Half of a column's values lie below its median. Different values leave out blanks.",
                  .headings = {{"Column"},
                               {"Blanks", NumberStyle::Count},
                               {"Different values", NumberStyle::Count},
                               {"Smallest"},
                               {"Median"},
                               {"Mean"},
                               {"Largest"}}};
  for (ColumnCard& card : cards) {
    if (card.figure) section.figures.push_back(std::move(*card.figure));
    listing.rows.push_back(std::move(card.line));
  }
  section.listings = {std::move(listing)};
}

void add_mends(std::vector<Figure>& figures, const std::vector<Problem>& problems) {
  for (const Problem& problem : problems) {
    const auto figure = std::ranges::find(figures, problem.column, &Figure::title);
    if (figure == figures.end()) continue;
    Action mend = problem.mends.front();
    mend.help = problem.text + " " + mend.help;
    figure->actions.push_back(std::move(mend));
  }
}

void add_ranking(Findings& findings, const Column& chosen, const std::vector<RankedColumn>& ranked) {
  Names leaders;
  for (const RankedColumn& column : ranked) {
    const bool is_clear = column.test.p_value * static_cast<double>(ranked.size()) < 0.05;
    if (is_clear && leaders.size() < 3) leaders.push_back(column.name);
    for (Figure& figure : findings.sections.front().figures) {
      if (figure.id != std::string(card_prefix) + column.name) continue;
      figure.title += is_clear ? fmt::format(" · {:.2f}", column.test.strength) : " · no clear link";
    }
  }
  findings.headline = leaders.empty() ? fmt::format("No column has a clear link with {}.", chosen.name())
                                      : fmt::format("{} goes most with {}.", chosen.name(), list_in_words(leaders));
  findings.summary = {
      "The number beside each name is the strength of its link, from 0 to 1, one column at a time. A link does not "
      "show a cause."};
}

}  // namespace

Findings overview_findings(const Table& table, const Values& view, const Progress& progress) {
  const std::string size = counted(table.rows(), "row") + " and " + counted(table.columns().size(), "column");
  if (table.rows() == 0) return {.headline = size + "."};
  const std::vector<ColumnProfile> profiles = profile_table(table);
  const Column* chosen = ranking_column(table, view);
  const auto ranked = chosen ? rank_by_association(table, *chosen, progress) : std::vector<RankedColumn>();
  const Rows order = column_ranking(table, chosen, ranked);

  Section section{.title = "Columns", .controls = {rank_control(table, chosen)}};
  const Field page = page_control(order.size(), view);
  if (page.choices.size() > 1) section.controls.push_back(page);
  const std::size_t first = std::stoul(std::get<std::string>(page.initial));
  add_cards(section, table, std::span(order).subspan(first, std::min(columns_a_page, order.size() - first)), profiles,
            chosen, progress);

  Findings findings{.sections = {std::move(section)}};
  if (chosen) {
    add_ranking(findings, *chosen, ranked);
    return findings;
  }
  const std::vector<Problem> problems = problems_of(table, profiles, progress);
  add_mends(findings.sections.front().figures, problems);
  findings.study = problem_lines(problems);
  findings.headline = size + (problems.empty() ? ", and nothing that needs mending."
                                               : fmt::format(", with {} to check.", counted(problems.size(), "thing")));
  return findings;
}

RowPlaces overview_places(const std::string& figure_id, const Table& table, const Values& view) {
  std::string_view name = figure_id;
  if (!take_prefix(name, card_prefix) || !table.find(name)) return {};
  const std::string column(name);
  return chart_places(small_chart(table, column, outcome_beside(column, ranking_column(table, view)), bars_a_card),
                      table);
}

}  // namespace assay::explore
