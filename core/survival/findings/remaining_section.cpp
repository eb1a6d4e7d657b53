#include <algorithm>

#include "core/analysis/row_ids.h"
#include "core/analysis/series.h"
#include "core/survival/exports.h"
#include "core/survival/findings/sections.h"
#include "core/survival/scoring.h"

namespace assay::survival {
namespace {

std::string row_name(const Column* ids, Row row) { return ids ? ids->text(row) : std::to_string(row + 1); }

Figure row_figure(const ViewModel& view_model, std::size_t index, const Column* ids) {
  constexpr int points = 120;
  const Outcome& outcome = view_model.outcome;
  const double so_far = outcome.remaining.spells.durations[index];
  const double reach = std::max(outcome.stages.ends.back() - so_far, 1.25 * view_model.horizon);
  Series own{.name = "This row"};
  Series common{.name = "Any row that has stayed as long", .mark = Mark::DashedLine, .ink = neutral_ink};
  for (int point = 0; point <= points; ++point) {
    const double ahead = reach * point / points;
    add_point(own, ahead, outcome.stages.staying_on(outcome.remaining.curves[index], so_far, ahead));
    add_point(common, ahead, view_model.curve.estimate(so_far + ahead).value / view_model.curve.staying(so_far));
  }
  return {
      .id = "row-curve",
      .title = "Outlook: " + row_in_words(ids, outcome.remaining.spells.rows[index]),
      .how_to_read = fmt::format("Its chance of staying on, after {} so far. Click a line of the list to see another.",
                                 view_model.span(so_far)),
      .plot = XyPlot{.x = {.title = fmt::format("Time from now ({})", view_model.units()), .min = 0},
                     .y = staying_axis("Chance of staying"),
                     .series = {std::move(own), std::move(common)},
                     .markers = {{"Horizon", view_model.horizon, "horizon"}}},
      .shows_individuals = true};
}

Figure tenths_figure(const ViewModel& view_model, const Rows& order) {
  const std::size_t parts = std::min<std::size_t>(10, order.size());
  const Spells& spells = view_model.outcome.spells;
  const double scale = static_cast<double>(spells.size() - spells.events()) / static_cast<double>(order.size());
  BarPlot plot{
      .value = {.title = "Expected to go", .style = order.size() > 100 ? NumberStyle::Count : NumberStyle::Plain},
      .series = {{.name = "Expected to go", .values = std::vector<double>(parts)}},
      .category_title = "Part of the list (1 is the riskiest)",
      .horizontal = false};
  for (std::size_t part = 1; part <= parts; ++part) plot.categories.push_back(std::to_string(part));
  for (std::size_t place = 0; place < order.size(); ++place) {
    plot.series[0].values[place * parts / order.size()] += scale * view_model.going[order[place]];
  }
  return {.id = "remaining",
          .title = "Who goes in the next " + view_model.span(view_model.horizon),
          .how_to_read =
              "Those still there, in equal parts by their chance of going. Tall bars at the left mean that a "
              "short list reaches most of those who would go.",
          .plot = std::move(plot)};
}

Listing ranked_listing(const ViewModel& view_model, std::span<const Row> order, const Column* ids) {
  const Outcome& outcome = view_model.outcome;
  const auto& [spells, curves] = outcome.remaining;
  const bool is_valued = has_values(outcome, view_model.view);
  Listing listing{
      .title = "Likeliest to go",
      .how_to_read = fmt::format("Given how long each has stayed. What remains is counted over the next {}.",
                                 view_model.span(outcome.stages.ends.back())),
      .headings = {{ids ? ids->name() : "Row"},
                   {"Stayed so far"},
                   {"Chance of going by the horizon", NumberStyle::Percent},
                   {"Expected time remaining"}},
      .pick_key = "row",
      .shows_individuals = true};
  if (is_valued) listing.headings.push_back({"Value remaining", NumberStyle::Money});
  if (spells.size() < outcome.spells.size() - outcome.spells.events()) {
    listing.how_to_read +=
        fmt::format(" These are from a sample of {}; the export ranks all.", counted(spells.size(), "row"));
  }
  for (const Row i : order) {
    const double time = outcome.stages.time_remaining(curves[i], spells.durations[i]);
    listing.rows.push_back({row_name(ids, spells.rows[i]), spells.durations[i], view_model.going[i], time});
    if (is_valued)
      listing.rows.back().emplace_back(time * period_value(outcome, view_model.view, view_model.table, spells.rows[i]));
  }
  return listing;
}

}  // namespace

Section remaining_section(const ViewModel& view_model) {
  constexpr std::size_t most_listed = 100;
  const Outcome& outcome = view_model.outcome;
  const Rows& rows = outcome.remaining.spells.rows;
  const Column* ids = id_column(view_model.table);
  Rows order = all_rows(rows.size());
  std::ranges::stable_sort(order, std::greater(), [&](Row index) { return view_model.going[index]; });
  const std::string& wanted = view_model.view.row;
  const auto named = wanted.empty()
                         ? order.end()
                         : std::ranges::find(order, wanted, [&](Row index) { return row_name(ids, rows[index]); });
  const Row shown = named == order.end() ? order.front() : *named;
  const std::string name = row_name(ids, rows[shown]);

  Section section{.title = "Still there", .controls = {view_model.horizon_control()}};
  if (outcome.value.empty()) {
    const std::optional<double>& value = view_model.view.period_value;
    section.controls.push_back(view_model.control("period-value", value ? Value(*value) : Value()));
    section.controls.back().label = "Value per " + unit_word(outcome.reading.unit);
  }
  section.controls.push_back(view_model.control("row", wanted));
  section.controls.back().unset = "the likeliest to go";
  if (!wanted.empty() && named == order.end())
    section.paragraphs = {in_quotes(wanted) + " is not among those still there."};
  for (const Field& field : export_fields()) {
    section.actions.push_back({field.label + "…", field.help, ActionKind::Export, field.key});
  }
  section.figures = {tenths_figure(view_model, order), row_figure(view_model, shown, ids)};
  section.listings = {ranked_listing(view_model, std::span(order).first(std::min(most_listed, order.size())), ids)};
  section.listings[0].highlight = name;
  return section;
}

}  // namespace assay::survival
