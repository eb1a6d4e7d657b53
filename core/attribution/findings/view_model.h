#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/analysis/findings.h"
#include "core/analysis/series.h"
#include "core/attribution/decisions/budget.h"
#include "core/attribution/decisions/calibration.h"
#include "core/attribution/outcome.h"
#include "core/attribution/view.h"

namespace assay::attribution {

inline constexpr std::size_t most_plotted = 8;

/// An outcome as one view shows it: what every section needs.
class ViewModel {
 public:
  ViewModel(const Outcome& shown, const View& asked);
  ViewModel(const ViewModel&) = delete;

  const Outcome& outcome;
  const Settings settings;  ///< as run
  const std::optional<Calibration> calibration;
  const View view;  ///< with what is unset or no longer fits replaced by what suits the outcome
  const std::optional<Budget> budget;
  const Names view_notes;  ///< on what was asked for and does not fit the outcome

  Measure measure() const { return view.measure; }
  const std::string& name(std::size_t channel) const { return outcome.channels[channel]; }

  /// "conversions" or "value".
  std::string measure_name() const;
  NumberStyle amount_style() const;

  /// Of the journeys with a touch.
  double total() const { return measured(outcome.profile.total, measure()); }

  /// The outcome's, and then the calibrated one if there are lift tests.
  std::vector<const ModelCredit*> models() const;
  const ModelCredit& credit_under(Model model) const {
    return model == Model::Calibrated ? calibration->model : *outcome.find(model);
  }
  const ModelCredit& main_model() const { return credit_under(*view.model); }
  std::vector<const ModelCredit*> compared_models() const;

  /// All of them, in the order of a table's columns: the main one, the fitted ones, then the rules.
  std::vector<const ModelCredit*> listed_models() const;

  /// All but a Shapley that could not be fitted or predicts nothing, unless that leaves none.
  std::vector<const ModelCredit*> credible_models() const;

  std::vector<Part> parts(SplitBy split, const ModelCredit& model) const;
  std::optional<std::size_t> next_test() const;

  Estimate amount(const ModelCredit& model, std::size_t channel) const;

  /// Among the channels alone.
  Estimate share(const ModelCredit& model, std::size_t channel) const;

  /// The channel's share less its share by last touch.
  Estimate gain(const ModelCredit& model, std::size_t channel) const;

  /// The share or the amount, as the view asks.
  Estimate on_scale(const ModelCredit& model, std::size_t channel) const;
  Axis scaled_axis() const;

  /// By the main model's credit, largest first.
  const std::vector<std::size_t>& ranked() const { return ranked_; }

  /// The few that plots of credit show, the same in each.
  std::vector<std::size_t> plotted() const { return leading(ranked_, most_plotted); }

  /// The first `count` of `channels`, the last giving way to the highlighted one if that is further down.
  std::vector<std::size_t> leading(std::vector<std::size_t> channels, std::size_t count) const;
  Names names(std::span<const std::size_t> channels) const;

  /// The view setting `key`, with its value in force and the choices that this outcome allows.
  Field control(const std::string& key) const;

  /// The controls for these `keys`, without those that have nothing to choose from.
  std::vector<Field> controls(const Names& keys) const;

  /// So that a click highlights a channel, and the highlighted channel shows.
  template <class Item>
  Item linked(Item item) const {
    item.pick_key = "channel";
    item.highlight = view.channel;
    return item;
  }

 private:
  std::map<Model, double> channel_totals_;
  std::vector<std::size_t> ranked_;
};

/// An interval of no width means that a fit is held at a bound, and not that it is certain.
inline Estimate without_empty_interval(const Estimate& estimate) {
  return estimate.low == estimate.high ? Estimate{estimate.value} : estimate;
}

/// Far down the palette, so that no model or large channel shares it.
inline constexpr Ink spare_ink = 8;

/// The models that are most often drawn together have the most distinct colours.
Ink ink_of(Model model);
inline Ink ink_of(std::size_t channel) { return static_cast<Ink>(channel); }

/// 0 to count - 1, by descending `size`, with blanks last.
std::vector<std::size_t> in_descending_order(std::size_t count, const std::function<double(std::size_t)>& size);
std::vector<std::size_t> in_descending_order(const std::vector<double>& sizes);

/// For a title: " (8 of 30 channels)", or nothing if all are shown.
std::string shown_of(std::size_t shown, std::size_t all, std::string_view what = "channel");

}  // namespace assay::attribution
