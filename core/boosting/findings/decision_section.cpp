#include <algorithm>
#include <cmath>

#include "core/base/currency.h"
#include "core/boosting/findings/plots.h"
#include "core/boosting/findings/sections.h"
#include "core/boosting/judging/kappa.h"

namespace assay::boosting {
namespace {

Axis chosen_axis() { return {.title = "Top % of rows, likeliest first", .min = 0, .max = 100}; }

double percent_chosen(const Decision& decision) {
  return decision.share() > 0 ? std::round(10'000 * round_top_share(decision.share())) / 100 : 0;
}

Marker cut_off_marker(const Decision& decision) {
  return {fmt::format("Top {:g}%", percent_chosen(decision)), 100 * decision.share(), "top"};
}

std::string true_cases(const ViewModel& view_model) {
  return fmt::format("those where {} is {}", in_quotes(view_model.outcome.target), in_quotes(view_model.class_name()));
}

Estimate profit_from(const ViewModel& view_model, const Decision& decision, const Confusion& counts) {
  return profit_of(view_model.outcome, *decision.policy.stakes, counts);
}

/// Nothing unless the capacity holds the gain down.
std::string gain_without_capacity(const ViewModel& view_model, const Decision& decision) {
  if (!view_model.view.capacity) return {};
  View unlimited = view_model.view;
  unlimited.capacity.reset();
  const Decision wider = decision_of(view_model.outcome, unlimited);
  const Estimate profit = profit_from(view_model, wider, wider.counts);
  if (!(profit.value > 1.01 * profit_from(view_model, decision, decision.counts).value)) return {};
  return fmt::format("A capacity of {} would gain {}.",
                     in_words(std::round(wider.share() * wider.rows), NumberStyle::Count),
                     value_in_words(profit, NumberStyle::Money));
}

std::string profit_in_words(const ViewModel& view_model, const Decision& decision) {
  const Estimate profit = profit_from(view_model, decision, decision.counts);
  const Estimate of_all = profit_from(view_model, decision, decision.counts.with_all_flagged());
  const std::string all = fmt::format("Acting on all would {} {}.", of_all.value < 0 ? "lose" : "gain",
                                      value_in_words(of_all.value < 0 ? negated(of_all) : of_all, NumberStyle::Money));
  const std::string rows = counted(view_model.outcome.fitted_rows, "row");
  if (decision.counts.flagged() == 0) {
    return fmt::format("Act on none of {}: {}. {}", rows,
                       decision.policy.capacity == 0 ? "there is no capacity"
                       : view_model.view.threshold   ? "none reaches your cut-off"
                                                     : "none is likely enough to repay the cost",
                       all);
  }
  const std::string whom =
      decision.share() > 1 - 1e-9
          ? "all " + rows
          : fmt::format("the likeliest {} of {}",
                        in_words(std::round(decision.share() * decision.rows), NumberStyle::Count), rows);
  const std::string amount = in_words(profit, NumberStyle::Money);
  if (profit.high < 0) return fmt::format("Acting on {} would lose money: expect {}. {}", whom, amount, all);
  if (profit.low <= 0) return fmt::format("Acting on {} may not pay: expect {}. {}", whom, amount, all);
  std::string other = gain_without_capacity(view_model, decision);
  if (other.empty()) other = decision.share() > 1 - 1e-9 ? "Acting on none gains nothing." : all;
  return fmt::format("Act on {}: expect to gain {}. {}", whom, amount, other);
}

Figure profit_figure(const ViewModel& view_model, const Decision& decision) {
  Series model{.name = "Model"};
  add_point(model, 0, Estimate{0, 0, 0});
  for (int step = 1; step <= 200; ++step) {
    const Confusion top = at_top_share(view_model.class_quality().curve, step / 200.0);
    add_point(model, step / 2.0, profit_of(view_model.outcome, *decision.policy.stakes, top));
  }
  const std::string symbol = currency();
  XyPlot plot{.x = chosen_axis(),
              .y = {symbol.empty() ? "Expected gain" : "Expected gain (" + symbol + ")", NumberStyle::Money},
              .series = {model, reference_line("Rows at random", {0, 100}, {0, model.y.back()})},
              .markers = {cut_off_marker(decision)}};
  if (model.y.back() < 0) plot.series.push_back(reference_line("Acting on none", {0, 100}, {0, 0}));
  const double capacity = 100 * decision.policy.capacity.value_or(0) / decision.rows;
  if (capacity > 100 * decision.share() + 1 && capacity < 100) plot.markers.push_back({"Capacity", capacity});
  return {.id = "profit",
          .title = "What acting is worth",
          .how_to_read =
              "The gain less the cost, from acting on none at the left to all at the right, with its 95% "
              "band. Drag the line to move the cut-off.",
          .plot = std::move(plot)};
}

Figure gains_figure(const ViewModel& view_model, const Decision& decision) {
  Series model{.name = "Model", .x = {0}, .y = {0}};
  trace_curve(view_model.class_quality().curve, [&](double /*threshold*/, const Confusion& here) {
    add_point(model, 100 * here.flagged() / here.total(), here.true_positives / here.positives());
  });
  return {.id = "gains",
          .title = "How many the top of the list finds",
          .how_to_read = "Of " + true_cases(view_model) + ". Drag the line to move the cut-off.",
          .plot = XyPlot{.x = chosen_axis(),
                         .y = share_axis("Found"),
                         .series = {model, reference_line("Rows at random", {0, 100}, {0, 1})},
                         .markers = {cut_off_marker(decision)}}};
}

Figure flags_figure(const ViewModel& view_model, const Confusion& counts) {
  const std::array cells{counts.true_positives, counts.false_negatives, counts.false_positives, counts.true_negatives};
  const bool binary = view_model.outcome.task == evaluate::Task::Binary;
  return {.id = "flags",
          .title = "Right and wrong at this cut-off",
          .how_to_read = "Top left and bottom right are right. Bottom left are false alarms, and top right are misses.",
          .plot = HeatMap{.row_names = {view_model.class_name(), binary ? view_model.outcome.classes[0] : "any other"},
                          .column_names = {"Chosen", "Not chosen"},
                          .values = {cells.begin(), cells.end()},
                          .value = {"Tested " + view_model.rows_word(), NumberStyle::Count},
                          .row_title = "Actual " + view_model.outcome.target},
          .leads_to_rows = true};
}

Figure tenths_figure(const ViewModel& view_model, const Decision& decision) {
  BarPlot plot{
      .value = {.title = "Actually " + in_quotes(view_model.class_name()), .style = NumberStyle::Percent, .min = 0},
      .series = {{.name = "Rate"}},
      .category_title = "Tenth of the list, likeliest first",
      .horizontal = false,
      .markers = {{"All rows", decision.counts.positives() / decision.counts.total()}}};
  Confusion before;
  for (int tenth = 1; tenth <= 10; ++tenth) {
    const Confusion top = at_top_share(view_model.class_quality().curve, tenth / 10.0);
    plot.categories.push_back(std::to_string(tenth));
    add_bar(plot.series[0],
            view_model.rate(top.true_positives - before.true_positives, top.flagged() - before.flagged()));
    before = top;
  }
  if (const auto& stakes = decision.policy.stakes; stakes && stakes->break_even() < 1) {
    plot.markers = {{"Break-even", stakes->break_even()}};
  }
  return {.id = "tenths",
          .title = "The list in tenths",
          .how_to_read = "How common the class is in each tenth of the tested rows. Whiskers are 95% intervals.",
          .plot = std::move(plot),
          .leads_to_rows = true};
}

std::vector<KeyFigure> measures_at(const ViewModel& view_model, const Confusion& counts) {
  const std::array cells{counts.true_positives, counts.false_negatives, counts.false_positives, counts.true_negatives};
  const std::string name = in_quotes(view_model.class_name());
  return {{"Found", view_model.rate(counts.true_positives, counts.positives()), NumberStyle::Percent,
           fmt::format("Recall: the share of the {} rows that are chosen.", name)},
          {"Hit rate", view_model.rate(counts.true_positives, counts.flagged()), NumberStyle::Percent,
           fmt::format("Precision: the share of the chosen rows that are {}.", name)},
          {"Accuracy", view_model.rate(counts.true_positives + counts.true_negatives, counts.total()),
           NumberStyle::Percent, "The share of all rows that are on the right side of the cut-off."},
          {"False alarms", view_model.rate(counts.false_positives, counts.negatives()), NumberStyle::Percent,
           fmt::format("The share of the rows that are not {}, but are chosen.", name)},
          {"Cohen's kappa", cohens_kappa(cells, counts.total() * view_model.evaluation().rows_per_weight),
           NumberStyle::Plain, "Agreement between the choice and the truth. Guessing gives 0, and perfection 1."}};
}

Listing measures_listing(const ViewModel& view_model, const Confusion& counts) {
  Listing listing{.title = "At this cut-off",
                  .how_to_read = "Measured on rows that the model had not seen. Brackets hold 95% intervals.",
                  .headings = {{"Measure"}, {"Value"}, {"Meaning"}}};
  for (const KeyFigure& each : measures_at(view_model, counts)) {
    listing.rows.push_back({each.label, in_words(each.estimate, each.style), each.help});
  }
  return listing;
}

Listing cut_offs_listing(const ViewModel& view_model, const Decision& decision) {
  const DecisionCurve& curve = view_model.class_quality().curve;
  Listing listing{.title = "Other cut-offs",
                  .how_to_read = "Lift is how many times commoner the class is among those rows than among all.",
                  .headings = {{"Top", NumberStyle::Percent},
                               {"Rows", NumberStyle::Count},
                               {"Chance from", NumberStyle::Percent},
                               {"Hit rate", NumberStyle::Percent},
                               {"Found", NumberStyle::Percent},
                               {"Lift"}},
                  .size_column = 1};
  if (decision.policy.stakes) listing.headings.push_back({"Expected gain", NumberStyle::Money});
  for (const double share : {0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0}) {
    const Confusion top = at_top_share(curve, share);
    listing.rows.push_back({share, std::round(share * decision.rows), lowest_of_top_share(curve, share),
                            view_model.rate(top.true_positives, top.flagged()),
                            view_model.rate(top.true_positives, top.positives()),
                            top.true_positives / top.positives() / share});
    if (decision.policy.stakes) listing.rows.back().emplace_back(profit_from(view_model, decision, top));
  }
  return listing;
}

void add_decision_controls(Section& section, const ViewModel& view_model, const Decision& decision) {
  const View& view = view_model.view;
  const auto offer = [&](std::string_view key, std::optional<double> value) {
    section.controls.push_back(ViewModel::control(key, value ? Value(*value) : Value()));
  };
  view_model.offer_classes(section);
  offer("cost", view.cost);
  offer("gain", view.gain);
  offer("success-rate", view.success_rate);
  offer("capacity", view.capacity);
  offer("threshold", decision.lowest <= 1 ? std::optional(round_threshold(decision.lowest)) : std::nullopt);
  if (view.cost.has_value() != view.gain.has_value()) {
    section.paragraphs.push_back(view.cost ? "Enter the gain too, to see what acting is worth."
                                           : "Enter the cost too, even if it is 0, to see what acting is worth.");
  }
}

}  // namespace

std::string decision_in_words(const ViewModel& view_model) {
  const Decision decision = decision_of(view_model.outcome, view_model.view);
  if (decision.policy.stakes) return profit_in_words(view_model, decision);
  const Confusion& counts = decision.counts;
  if (counts.positives() == 0) return fmt::format("No tested row is {}.", in_quotes(view_model.class_name()));
  if (counts.flagged() == 0) return "No row is chosen at this cut-off.";
  return fmt::format("The likeliest {} of rows hold {} of {}.", in_words(decision.share(), NumberStyle::Percent),
                     in_words(view_model.rate(counts.true_positives, counts.positives()), NumberStyle::Percent),
                     true_cases(view_model));
}

std::vector<KeyFigure> decision_figures(const ViewModel& view_model) {
  const Decision decision = decision_of(view_model.outcome, view_model.view);
  std::vector<KeyFigure> figures = measures_at(view_model, decision.counts);
  figures.resize(3);
  if (decision.policy.stakes) {
    figures.pop_back();
    figures.insert(figures.begin(),
                   {"Expected gain", profit_from(view_model, decision, decision.counts), NumberStyle::Money,
                    "From acting on the chosen rows of a table of this size, against acting on none."});
  }
  return figures;
}

Section decision_section(const ViewModel& view_model) {
  const Decision decision = decision_of(view_model.outcome, view_model.view);
  const bool leads = view_model.outcome.task == evaluate::Task::Binary;
  Section section{.title = "Decision",
                  .actions = leads ? export_actions() : std::vector{export_actions().front()},
                  .figures = {gains_figure(view_model, decision), flags_figure(view_model, decision.counts),
                              tenths_figure(view_model, decision)},
                  .listings = {cut_offs_listing(view_model, decision), measures_listing(view_model, decision.counts)}};
  if (!leads) section.paragraphs = {decision_in_words(view_model)};
  add_decision_controls(section, view_model, decision);
  if (leads) section.figures.insert(section.figures.begin() + 1, importance_figure(view_model));
  if (decision.policy.stakes) {
    section.figures.push_back(std::exchange(section.figures.front(), profit_figure(view_model, decision)));
  }
  if (view_model.view.threshold || view_model.view.top_percent) {
    section.figures.front().actions.push_back(
        {.label = decision.policy.stakes ? "Use the best cut-off" : "Reset the cut-off",
         .help = "With a cost and a gain, rows are chosen wherever acting is expected to pay.",
         .changes = {{"threshold", Value()}, {"top", Value()}}});
  }
  return section;
}

}  // namespace assay::boosting
