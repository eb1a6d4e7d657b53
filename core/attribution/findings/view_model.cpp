#include "core/attribution/findings/view_model.h"

#include <algorithm>

#include "core/analysis/view.h"
#include "core/attribution/decisions/next_test.h"
#include "core/attribution/decisions/spend.h"
#include "core/attribution/input/channel_finder.h"
#include "core/base/text.h"

namespace assay::attribution {
namespace {

View resolved(View view, const Outcome& outcome, bool is_calibrated) {
  constexpr std::size_t usually_compared = 3;
  const auto is_unknown = [&](const std::string& name) { return !contains(outcome.channels, name); };
  std::vector<Model> preferred = outcome.preferred_models();
  if (is_calibrated) preferred.insert(preferred.begin(), Model::Calibrated);
  if (!outcome.has_value()) view.measure = Measure::Conversions;
  if (!view.model || !contains(preferred, *view.model)) view.model = preferred.front();
  std::erase_if(view.compared, [&](Model model) { return !contains(preferred, model); });
  if (view.compared.empty()) {
    view.compared = std::move(preferred);
    view.compared.resize(std::min(view.compared.size(), usually_compared));
    if (!contains(view.compared, *view.model)) view.compared.push_back(*view.model);
  }
  std::ranges::sort(view.compared);
  if (is_unknown(view.channel)) view.channel.clear();
  std::erase_if(view.switched_off, is_unknown);
  std::erase_if(view.grouped, is_unknown);
  view.commission = commission_in_force(outcome, view);

  const std::vector<double> spend = spend_by_channel(outcome, view);
  if (!view.entries) view.entries = outcome.costs.spend.empty() ? Entries::Spend : Entries::None;
  if (sum_of(spend) == 0) view.entries = Entries::Spend;
  const auto tried =
      static_cast<std::size_t>(std::ranges::find(outcome.channels, view.tried) - outcome.channels.begin());
  if (tried == spend.size() || spend[tried] == 0) view.tried = outcome.channels[in_descending_order(spend).front()];
  return view;
}

Names notes_on(const View& asked, const View& in_force, const Outcome& outcome) {
  Names channels = asked.switched_off;
  channels.push_back(asked.tried);
  for (const Grid* grid : {&asked.spend, &asked.limits, &asked.lifts}) {
    if (grid->empty()) continue;
    const ChannelFinder finder(outcome.channels, outcome.members);
    for (const auto& [name, cells] : *grid) {
      if (!finder.find(name)) channels.push_back(name);
    }
  }
  Names parts = outcome.breakdown.segments;
  for (const Period& period : outcome.breakdown.periods) parts.push_back(period.name);
  Names notes;
  note_unknown(notes, channels, outcome.channels, "the channels");
  note_unknown(notes, {asked.part, asked.other_part}, parts, "the periods or segments");
  if (asked.model && asked.model != in_force.model) {
    notes.push_back(fmt::format("There is no credit under {}, so the main model is {}.", model_name(*asked.model),
                                model_name(*in_force.model)));
  }
  return notes;
}

}  // namespace

ViewModel::ViewModel(const Outcome& shown, const View& asked)
    : outcome(shown),
      settings(settings_schema().read(shown.settings)),
      calibration(calibrate(shown, asked.lifts)),
      view(resolved(asked, shown, calibration.has_value())),
      budget(plan_budget(shown, view, main_model())),
      view_notes(notes_on(asked, view, shown)) {
  for (const ModelCredit* model : models()) channel_totals_[model->model] = sum_of(model->credit.channels[measure()]);
  ranked_ = in_descending_order(main_model().credit.channels[measure()]);
}

std::vector<const ModelCredit*> ViewModel::models() const {
  std::vector<const ModelCredit*> all;
  for (const ModelCredit& model : outcome.models) all.push_back(&model);
  if (calibration) all.push_back(&calibration->model);
  return all;
}

std::vector<Part> ViewModel::parts(SplitBy split, const ModelCredit& model) const {
  return parts_by(split, outcome, model, model.model == Model::Calibrated ? calibration->base : model.model);
}

std::optional<std::size_t> ViewModel::next_test() const {
  return most_worth_testing(outcome, main_model(), calibration, budget);
}

Estimate ViewModel::amount(const ModelCredit& model, std::size_t channel) const {
  return without_empty_interval(model.amount(measure(), channel));
}

std::string ViewModel::measure_name() const { return measure() == Measure::Conversions ? "conversions" : "value"; }

NumberStyle ViewModel::amount_style() const {
  return measure() == Measure::Conversions ? NumberStyle::Count : NumberStyle::Money;
}

std::vector<const ModelCredit*> ViewModel::compared_models() const {
  std::vector<const ModelCredit*> compared;
  for (const Model model : view.compared) compared.push_back(&credit_under(model));
  return compared;
}

std::vector<const ModelCredit*> ViewModel::listed_models() const {
  std::vector<const ModelCredit*> listed = {&main_model()};
  for (const ModelCredit* model : models()) {
    if (model != listed.front()) listed.insert(is_rule(model->model) ? listed.end() : listed.begin() + 1, model);
  }
  return listed;
}

std::vector<const ModelCredit*> ViewModel::credible_models() const {
  std::vector<const ModelCredit*> credible = models();
  if (!outcome.trusts_shapley() && credible.size() > 1) std::erase(credible, outcome.find(Model::Shapley));
  return credible;
}

Estimate ViewModel::share(const ModelCredit& model, std::size_t channel) const {
  const double whole = channel_totals_.at(model.model);
  if (!(whole > 0)) return {};
  return without_empty_interval(
      model.bounds[measure()].share.around(model.credit.channels[measure()][channel] / whole, channel));
}

Estimate ViewModel::gain(const ModelCredit& model, std::size_t channel) const {
  const double by_last_touch = outcome.last_touch.channels[measure()][channel] / total();
  return model.bounds[measure()].gain.around(share(model, channel).value - by_last_touch, channel);
}

Estimate ViewModel::on_scale(const ModelCredit& model, std::size_t channel) const {
  return view.scale == Scale::Shares ? share(model, channel) : amount(model, channel);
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
  const bool is_for_paid = key == "limits" || key == "try";
  std::vector<Choice> choices;
  if (key == "model" || key == "compared") {
    for (const ModelCredit* each : models()) choices.push_back({model_key(each->model), model_name(each->model)});
  } else if (is_one_of(key, {"spend", "off", "lifts", "to-group"}) || (is_for_paid && !budget)) {
    choices = choices_of(outcome.channels);
  } else if (is_for_paid) {
    for (const BudgetLine& line : budget->lines) choices.push_back({name(line.channel), name(line.channel)});
  }
  return view_control(view_schema().fields(), key, view_schema().write(view).at(key), std::move(choices));
}

std::vector<Field> ViewModel::controls(const Names& keys) const {
  std::vector<Field> fields;
  for (const std::string& key : keys) {
    if ((key == "measure" || key == "commission") && !outcome.has_value()) continue;
    if ((key == "model" || key == "compared") && models().size() == 1) continue;
    fields.push_back(control(key));
  }
  return fields;
}

Ink ink_of(Model model) {
  using enum Model;
  constexpr std::array by_ink = {Shapley, Markov, Calibrated, First, Linear, Position, Decay, Equal, LastNonDirect};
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

std::string shown_of(std::size_t shown, std::size_t all, std::string_view what) {
  return shown < all ? fmt::format(" ({} of {})", shown, counted(all, what)) : "";
}

}  // namespace assay::attribution
