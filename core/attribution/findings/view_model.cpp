#include "core/attribution/findings/view_model.h"

#include <algorithm>

#include "core/analysis/view.h"
#include "core/attribution/decisions/spend.h"

namespace assay::attribution {
namespace {

/// Up to `count` of the models that the outcome has, the most telling first.
std::vector<Model> preferred_models(const Outcome& outcome, std::size_t count) {
  using enum Model;
  std::vector<Model> models = {Markov, Last, First, Linear, Position, Decay, Equal, LastNonDirect};
  models.insert(outcome.trusts_shapley() ? models.begin() : models.end(), Shapley);
  std::erase_if(models, [&](Model model) { return outcome.find(model) == nullptr; });
  models.resize(std::min(models.size(), count));
  return models;
}

View resolved(View view, const Outcome& outcome) {
  const auto is_unknown = [&](const std::string& name) { return !contains(outcome.channels, name); };
  if (!outcome.has_value()) view.measure = Measure::Conversions;
  if (!view.model || !outcome.find(*view.model)) view.model = preferred_models(outcome, 1).front();
  std::erase_if(view.compared, [&](Model model) { return outcome.find(model) == nullptr; });
  if (view.compared.empty()) {
    view.compared = preferred_models(outcome, 3);
    if (!contains(view.compared, *view.model)) view.compared.push_back(*view.model);
  }
  std::ranges::sort(view.compared);
  if (is_unknown(view.channel)) view.channel.clear();
  std::erase_if(view.switched_off, is_unknown);
  view.commission = commission_in_force(outcome, view);
  return view;
}

}  // namespace

ViewModel::ViewModel(const Outcome& shown, View asked)
    : outcome(shown), settings(settings_schema().read(shown.settings)), view(resolved(std::move(asked), shown)) {
  for (const ModelCredit& model : outcome.models) channel_totals_.push_back(sum_of(model.credit.channels[measure()]));
  ranked_ = in_descending_order(main_model().credit.channels[measure()]);
}

std::string ViewModel::measure_name() const { return measure() == Measure::Conversions ? "conversions" : "value"; }

NumberStyle ViewModel::amount_style() const {
  return measure() == Measure::Conversions ? NumberStyle::Count : NumberStyle::Money;
}

std::vector<const ModelCredit*> ViewModel::compared_models() const {
  std::vector<const ModelCredit*> models;
  for (const Model model : view.compared) models.push_back(outcome.find(model));
  return models;
}

std::vector<const ModelCredit*> ViewModel::listed_models() const {
  std::vector<const ModelCredit*> models = {&main_model()};
  for (const ModelCredit& model : outcome.models) {
    if (&model != models.front()) models.insert(is_rule(model.model) ? models.end() : models.begin() + 1, &model);
  }
  return models;
}

std::vector<const ModelCredit*> ViewModel::credible_models() const {
  std::vector<const ModelCredit*> models;
  for (const ModelCredit& model : outcome.models) {
    if (model.model != Model::Shapley || outcome.trusts_shapley() || outcome.models.size() == 1) {
      models.push_back(&model);
    }
  }
  return models;
}

Estimate ViewModel::share(const ModelCredit& model, std::size_t channel) const {
  const double whole = channel_totals_[&model - outcome.models.data()];
  if (!(whole > 0)) return {};
  return model.bounds[measure()].share.around(model.credit.channels[measure()][channel] / whole, channel);
}

Estimate ViewModel::gain(const ModelCredit& model, std::size_t channel) const {
  const double by_last_touch = outcome.last_touch.channels[measure()][channel] / total();
  return model.bounds[measure()].gain.around(share(model, channel).value - by_last_touch, channel);
}

Estimate ViewModel::scaled(const ModelCredit& model, std::size_t channel) const {
  return view.scale == Scale::Shares ? share(model, channel) : model.amount(measure(), channel);
}

Axis ViewModel::scaled_axis() const {
  if (view.scale == Scale::Shares) return {fmt::format("Share of credited {}", measure_name()), NumberStyle::Percent};
  return {fmt::format("Credited {}", measure_name()), amount_style()};
}

std::vector<std::size_t> ViewModel::leading(std::vector<std::size_t> channels, std::size_t count) const {
  if (channels.size() <= count) return channels;
  for (const std::size_t channel : std::span(channels).subspan(count)) {
    if (name(channel) == view.channel) channels[count - 1] = channel;
  }
  channels.resize(count);
  return channels;
}

Names ViewModel::names(std::span<const std::size_t> channels) const {
  Names texts;
  for (const std::size_t channel : channels) texts.push_back(name(channel));
  return texts;
}

Field ViewModel::control(const std::string& key) const {
  std::vector<Choice> choices;
  if (key == "model" || key == "compared") {
    for (const ModelCredit& each : outcome.models) choices.push_back({model_key(each.model), model_name(each.model)});
  } else if (key == "spend" || key == "off") {
    choices = choices_of(outcome.channels);
  }
  return view_control(view_schema().fields(), key, view_schema().write(view).at(key), std::move(choices));
}

std::vector<Field> ViewModel::controls(const Names& keys) const {
  std::vector<Field> fields;
  for (const std::string& key : keys) {
    if ((key == "measure" || key == "commission") && !outcome.has_value()) continue;
    if ((key == "model" || key == "compared") && outcome.models.size() == 1) continue;
    fields.push_back(control(key));
  }
  return fields;
}

Ink ink_of(Model model) {
  using enum Model;
  constexpr std::array by_ink = {Shapley, Markov, First, Linear, Position, Decay, Equal, LastNonDirect};
  return model == Last ? neutral_ink : static_cast<Ink>(std::ranges::find(by_ink, model) - by_ink.begin());
}

std::vector<std::size_t> in_descending_order(std::size_t count, const std::function<double(std::size_t)>& size) {
  std::vector<std::pair<double, std::size_t>> sized;
  for (std::size_t i = 0; i < count; ++i) {
    const double own = size(i);
    sized.emplace_back(is_blank(own) ? std::numeric_limits<double>::infinity() : -own, i);
  }
  std::ranges::sort(sized);
  std::vector<std::size_t> order;
  for (const auto& [own, i] : sized) order.push_back(i);
  return order;
}

std::vector<std::size_t> in_descending_order(const std::vector<double>& sizes) {
  return in_descending_order(sizes.size(), [&](std::size_t i) { return sizes[i]; });
}

std::string shown_of(std::size_t shown, std::size_t all, std::string_view which) {
  return shown < all ? fmt::format(" The {} {} of {} are shown.", shown, which, counted(all, "channel")) : "";
}

}  // namespace assay::attribution
