#include <algorithm>
#include <cmath>

#include "core/base/round_step.h"
#include "core/boosting/deciding/reasons.h"
#include "core/boosting/findings/sections.h"
#include "core/evaluate/bands.h"
#include "core/evaluate/names.h"

namespace assay::boosting {
namespace {

/// One row as the user has changed it, and what the model makes of that.
class WhatIf {
 public:
  WhatIf(const ViewModel& view_model, const Profiler& profiler)
      : view_model_(view_model),
        profiler_(profiler),
        asked_(view_model.row_called(view_model.view.start)),
        start_(asked_.value_or(profiler.typical_row())),
        changes_(profiler.changes_of(view_model.view.handles)) {
    constexpr std::size_t most_unasked = 6;
    for (Dial dial : profiler.dials()) {
      const bool is_asked = changes_.contains(dial.feature) || contains(view_model.view.adjustable, name_of(dial));
      if (dial.stops.empty() || (dials_.size() >= most_unasked && !is_asked)) continue;
      const Value value = value_now(dial);
      if (!is_empty(value) && !contains(dial.stops, value)) dial.stops.push_back(value);
      if (!profiler.column(dial).is_category()) std::ranges::sort(dial.stops);
      dials_.push_back(std::move(dial));
    }
  }

  Section section() const {
    std::vector<Changes> variations{{}, changes_};
    for (const Dial& dial : dials_) {
      for (const Value& stop : dial.stops) variations.emplace_back(changes_)[dial.feature] = stop;
    }
    const std::vector<Estimate> predicted = profiler_.predict(start_, variations, view_model_.output);
    Section section{.title = "What if", .paragraphs = {prediction_in_words(predicted[0], predicted[1])}};
    const Axis axis = shared_axis(predicted);
    for (std::size_t first = 2; const Dial& dial : dials_) {
      section.figures.push_back(dial_figure(dial, std::span(predicted).subspan(first, dial.stops.size()), axis));
      first += dial.stops.size();
    }
    if (const Names odd = profiler_.unlikely_together(start_, changes_); !odd.empty()) {
      section.paragraphs[0].insert(
          0, fmt::format("Do not trust this: no real row has such values of {} together. ", quoted_list(odd)));
    }
    add_controls(section);
    add_search(section);
    Action reset{.label = "Reset", .help = "Puts every handle back at the row's own value."};
    for (const auto& [feature, value] : view_model_.view.handles) reset.changes[handle_key(feature)] = Value();
    if (!reset.changes.empty()) section.actions.push_back(std::move(reset));
    section.is_waiting = changes_.empty() && !asked_ && view_model_.view.adjustable.empty();
    return section;
  }

 private:
  const std::string& name_of(const Dial& dial) const { return view_model_.outcome.feature(dial.feature); }
  Value value_now(const Dial& dial) const { return profiler_.value_of(dial, start_, changes_); }
  bool has_classes() const { return evaluate::has_classes(view_model_.outcome.task); }

  std::string value_in_words(const Dial& dial, const Value& value) const {
    const auto* number = std::get_if<double>(&value);
    if (!number) return is_empty(value) ? "blank" : std::get<std::string>(value);
    const ColumnType type = profiler_.column(dial).type();
    if (dial.is_whole || type == ColumnType::DateTime) return evaluate::number_in_words(type, *number);
    // Three digits would give a longitude the same name across the whole plot.
    const double size = std::abs(*number);
    return size >= 10 && size < 1'000 ? fmt::format("{}{:.5g}", *number < 0 ? "−" : "", size) : in_words(*number);
  }

  /// What became of the tested rows that were given about this probability.
  std::string record_in_words(double chance) const {
    constexpr double reach = 0.04;  // in shares of the rows, to either side
    if (!view_model_.outcome.evaluation) return {};
    const DecisionCurve& curve = view_model_.class_quality().curve;
    const double place = at_threshold(curve, chance).flagged() / curve.total();
    const double own_reach = std::clamp(std::min(place, 1 - place), reach / 8, reach);
    const Confusion above = at_top_share(curve, std::max(place - own_reach, 0.0));
    const Confusion below = at_top_share(curve, std::min(place + own_reach, 1.0));
    const Estimate rate =
        view_model_.rate(below.true_positives - above.true_positives, below.flagged() - above.flagged());
    if (is_blank(rate.low)) return {};
    return fmt::format(" ({} among tested rows like it)", interval_in_words(rate, NumberStyle::Percent));
  }

  std::string prediction_in_words(const Estimate& before, const Estimate& now) const {
    std::string text = asked_ ? view_model_.row_name(start_) : "A typical row";
    if (!changes_.empty()) text += ", as changed,";
    if (has_classes()) {
      text += fmt::format(" has a {} chance of {}{}.", in_words(now.value, NumberStyle::Percent),
                          in_quotes(view_model_.class_name()), record_in_words(now.value));
    } else {
      text += " is predicted at " + assay::value_in_words(now);
      text += is_blank(now.low) ? "." : fmt::format(", and nine in ten like it lie within {}.", interval_in_words(now));
    }
    if (changes_.empty()) return text + " Drag a line or click a bar to change it.";
    const double change = now.value - before.value;
    const Estimate rounded{change, now.low - before.value, now.high - before.value};
    return fmt::format(
        "{} That is {} from {}.", text,
        has_classes() ? effect_in_words(change, true) : assay::value_in_words(rounded, NumberStyle::Signed),
        assay::value_in_words(before, view_model_.prediction_style()));
  }

  Axis shared_axis(std::span<const Estimate> predicted) const {
    double least = has_classes() ? 0 : blank;
    double most = blank;
    for (const Estimate& each : predicted) {
      least = std::fmin(least, std::fmin(each.value, each.low));
      most = std::fmax(most, std::fmax(each.value, each.high));
    }
    if (!(most > least)) return {.style = view_model_.prediction_style()};
    // Round ends keep the scale steady during a drag.
    const double step = round_step((most - least) / 5);
    return {.style = view_model_.prediction_style(),
            .min = std::floor(least / step) * step,
            .max = std::ceil(most / step) * step};
  }

  Figure dial_figure(const Dial& dial, std::span<const Estimate> predicted, const Axis& axis) const {
    const Column& column = profiler_.column(dial);
    const Value value = value_now(dial);
    const auto shown = [&](Series& series, double x, const Estimate& y) {
      is_blank(y.low) ? add_point(series, x, y.value) : add_point(series, x, y);
    };
    XyPlot plot{.x = {.style = column.type() == ColumnType::DateTime ? NumberStyle::Date : NumberStyle::Plain},
                .y = axis,
                .series = {{.name = "Prediction", .mark = column.is_category() ? Mark::Points : Mark::Line}}};
    Figure figure{.id = fmt::format("what-if-{}", dial.feature),
                  .title = name_of(dial),
                  .width = FigureWidth::Quarter,
                  .shows_individuals = true};  // the typical row is a real one too
    if (!column.is_category()) {
      for (std::size_t i = 0; i < predicted.size(); ++i)
        shown(plot.series[0], std::get<double>(dial.stops[i]), predicted[i]);
      const double x = std::get<double>(is_empty(value) ? dial.stops.front() : value);
      plot.markers = {{value_in_words(dial, value), x, handle_key(name_of(dial))}};
      figure.plot = std::move(plot);
      return figure;
    }
    BarPlot bars{.value = axis, .series = {{.name = "Prediction"}}};
    for (std::size_t i = 0; i < predicted.size(); ++i) {
      bars.categories.push_back(std::get<std::string>(dial.stops[i]));
      add_bar(bars.series[0], predicted[i]);
      bars.series[0].inks.push_back(dial.stops[i] == value ? 0 : neutral_ink);
    }
    if (axis.min > 0) bars.value.min = 0;
    figure.plot = std::move(bars);
    figure.pick_key = handle_key(name_of(dial));
    return figure;
  }

  /// A chance is taken to be a risk, unless the target is named as something to wish for.
  bool seeks_highest() const {
    if (view_model_.view.aim) return view_model_.view.aim == Aim::Higher;
    const std::string& target = view_model_.outcome.target;
    if (!has_classes()) return !evaluate::has_word(target, "cost costs loss delay time error errors defects claims");
    return evaluate::has_word(target,
                              "bought buy purchase converted conversion survived won response subscribed success");
  }

  void add_controls(Section& section) const {
    view_model_.offer_classes(section);
    Names names;
    for (const Dial& dial : profiler_.dials()) names.push_back(name_of(dial));
    section.controls.push_back(ViewModel::control("start", view_model_.view.start));
    section.controls.push_back(ViewModel::control("adjust", view_model_.view.adjustable, names));
    if (!view_model_.view.adjustable.empty()) {
      section.controls.push_back(ViewModel::control("aim", std::string(seeks_highest() ? "higher" : "lower")));
    }
    if (!asked_ && !view_model_.view.start.empty()) {
      section.paragraphs[0].insert(0, fmt::format("No row is called {}. ", in_quotes(view_model_.view.start)));
    }
  }

  void add_search(Section& section) const {
    const Names& adjustable = view_model_.view.adjustable;
    if (adjustable.empty()) return;
    const Changes best = profiler_.search(start_, changes_, adjustable, seeks_highest(), view_model_.output);
    Action move{.label = "Move to the best", .help = "Puts the handles of what you can change at those values."};
    Names values;
    for (const Dial& dial : dials_) {
      if (!contains(adjustable, name_of(dial))) continue;
      values.push_back(
          fmt::format("{} at {}", name_of(dial), value_in_words(dial, profiler_.value_of(dial, start_, best))));
      move.changes[handle_key(name_of(dial))] = best.contains(dial.feature) ? best.at(dial.feature) : Value();
    }
    if (values.empty()) return;
    section.paragraphs[0] += fmt::format(
        " The best found is {}, with {}. Only an experiment can show that the change would cause it.",
        in_words(profiler_.predict(start_, {&best, 1}, view_model_.output)[0].value, view_model_.prediction_style()),
        list_in_words(values));
    section.actions.push_back(std::move(move));
  }

  const ViewModel& view_model_;
  const Profiler& profiler_;
  std::optional<Row> asked_;
  Row start_;
  Changes changes_;
  std::vector<Dial> dials_;  ///< those in view, each with a stop at its present value
};

}  // namespace

Section what_if_section(const ViewModel& view_model, const Profiler& profiler) {
  return WhatIf(view_model, profiler).section();
}

}  // namespace assay::boosting
