#include "core/attribution/findings/scene.h"

#include <algorithm>

#include "core/attribution/decisions/spend.h"

namespace assay::attribution {
namespace {

/// Up to `count` of the models that the outcome has, the most telling first.
std::vector<Model> preferred_models(const Outcome& outcome, bool trusts_shapley, std::size_t count) {
  using enum Model;
  std::vector<Model> models = {Markov, Last, First, Linear, Position, Decay, Equal, LastNonDirect};
  models.insert(trusts_shapley ? models.begin() : models.end(), Shapley);
  std::erase_if(models, [&](Model model) { return outcome.find(model) == nullptr; });
  models.resize(std::min(models.size(), count));
  return models;
}

}  // namespace

Scene::Scene(const Outcome& outcome, View view) : outcome_(outcome), view_(std::move(view)) {
  const auto is_unknown = [&](const std::string& name) { return std::ranges::count(outcome.channels, name) == 0; };
  if (!outcome.has_value()) view_.measure = Measure::Conversions;
  if (!view_.model || !outcome.find(*view_.model)) view_.model = preferred_models(outcome, trusts_shapley(), 1).front();
  std::erase_if(view_.compared, [&](Model model) { return outcome.find(model) == nullptr; });
  if (view_.compared.empty()) {
    view_.compared = preferred_models(outcome, trusts_shapley(), 3);
    if (std::ranges::count(view_.compared, *view_.model) == 0) view_.compared.push_back(*view_.model);
  }
  std::ranges::sort(view_.compared);
  if (is_unknown(view_.channel)) view_.channel.clear();
  std::erase_if(view_.switched_off, is_unknown);
  view_.commission = commission_in_force(outcome, view_);

  for (const ModelCredit& model : outcome.models) channel_totals_.push_back(sum_of(model.credit.channels[measure()]));
  const std::vector<double>& credit = main_model().credit.channels[measure()];
  ranked_ = in_descending_order(credit.size(), [&](std::size_t channel) { return credit[channel]; });
}

std::string Scene::measure_name() const { return measure() == Measure::Conversions ? "conversions" : "value"; }

NumberStyle Scene::amount_style() const {
  return measure() == Measure::Conversions ? NumberStyle::Count : NumberStyle::Money;
}

std::vector<const ModelCredit*> Scene::compared_models() const {
  std::vector<const ModelCredit*> models;
  for (const Model model : view_.compared) models.push_back(outcome_.find(model));
  return models;
}

std::vector<const ModelCredit*> Scene::listed_models() const {
  std::vector<const ModelCredit*> models = {&main_model()};
  for (const ModelCredit& model : outcome_.models) {
    if (&model != models.front()) models.insert(is_rule(model.model) ? models.end() : models.begin() + 1, &model);
  }
  return models;
}

std::vector<const ModelCredit*> Scene::credible_models() const {
  std::vector<const ModelCredit*> models;
  for (const ModelCredit& model : outcome_.models) {
    if (model.model != Model::Shapley || trusts_shapley() || outcome_.models.size() == 1) models.push_back(&model);
  }
  return models;
}

Estimate Scene::share(const ModelCredit& model, std::size_t channel) const {
  const double whole = channel_totals_.begin()[&model - outcome_.models.data()];
  if (!(whole > 0)) return {};
  return model.bounds[measure()].share.around(model.credit.channels[measure()][channel] / whole, channel);
}

Estimate Scene::gain(const ModelCredit& model, std::size_t channel) const {
  const double by_last_touch = outcome_.last_touch.channels[measure()][channel] / total();
  return model.bounds[measure()].gain.around(share(model, channel).value - by_last_touch, channel);
}

Estimate Scene::scaled(const ModelCredit& model, std::size_t channel) const {
  return view_.scale == Scale::Shares ? share(model, channel) : model.amount(measure(), channel);
}

Axis Scene::scaled_axis() const {
  if (view_.scale == Scale::Shares) return {fmt::format("Share of credited {}", measure_name()), NumberStyle::Percent};
  return {fmt::format("Credited {}", measure_name()), amount_style()};
}

std::vector<std::size_t> Scene::leading(std::vector<std::size_t> channels, std::size_t count) const {
  if (channels.size() <= count) return channels;
  for (const std::size_t channel : std::span(channels).subspan(count)) {
    if (name(channel) == view_.channel) channels[count - 1] = channel;
  }
  channels.resize(count);
  return channels;
}

Names Scene::names(std::span<const std::size_t> channels) const {
  Names texts;
  for (const std::size_t channel : channels) texts.push_back(name(channel));
  return texts;
}

Field Scene::control(const std::string& key) const {
  Field field = *std::ranges::find(view_schema().fields(), key, &Field::key);
  field.initial = view_schema().write(view_).at(key);
  if (key == "model" || key == "compared") {
    field.choices.clear();
    for (const ModelCredit& each : outcome_.models)
      field.choices.push_back({model_key(each.model), model_name(each.model)});
  } else if (key == "spend" || key == "off") {
    for (const std::string& channel : outcome_.channels) field.choices.push_back({channel, channel});
  }
  return field;
}

std::vector<Field> Scene::controls(const Names& keys) const {
  std::vector<Field> fields;
  for (const std::string& key : keys) {
    if ((key == "measure" || key == "commission") && !outcome_.has_value()) continue;
    if ((key == "model" || key == "compared") && outcome_.models.size() == 1) continue;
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

std::string shown_of(std::size_t shown, std::size_t all, std::string_view which) {
  return shown < all ? fmt::format(" The {} {} of {} are shown.", shown, which, counted(all, "channel")) : "";
}

}  // namespace assay::attribution
