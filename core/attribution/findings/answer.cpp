#include "core/attribution/findings/dispute.h"
#include "core/attribution/findings/sections.h"

namespace assay::attribution {
namespace {

/// What one channel gains in a resample the other tends to lose, so only intervals that do not meet show a lead.
bool are_close(const Estimate& first, const Estimate& second) {
  return first.low <= second.high || first.value == second.value;
}

/// The main model's leader, and those that the data cannot tell from it.
std::vector<std::size_t> leaders_of(const ViewModel& view_model) {
  const auto amount = [&](std::size_t channel) {
    return view_model.main_model().amount(view_model.measure(), channel);
  };
  const std::vector<std::size_t>& ranked = view_model.ranked();
  std::vector<std::size_t> leaders = {ranked.front()};
  for (const std::size_t channel : std::span(ranked).subspan(1)) {
    if (are_close(amount(ranked.front()), amount(channel))) leaders.push_back(channel);
  }
  return leaders;
}

/// Where no model stands out, a channel that leads under any of them shares the lead.
std::string range_headline(const ViewModel& view_model) {
  std::vector<std::size_t> leaders = leaders_of(view_model);
  for (const ModelCredit* model : view_model.credible_models()) {
    const std::size_t first = in_descending_order(model->credit.channels[view_model.measure()]).front();
    if (!contains(leaders, first)) leaders.push_back(first);
  }
  double least = 1;
  double most = 0;
  for (const std::size_t channel : leaders) {
    const Dispute range = dispute_over(view_model, channel);
    least = std::min(least, range.least);
    most = std::max(most, range.most);
  }
  const std::string low = in_words(least, NumberStyle::Percent);
  const std::string high = in_words(most, NumberStyle::Percent);
  const bool is_tie = leaders.size() > 1;
  return fmt::format("{} {} the most credit: {} of the {}{}{}.", quoted_list(view_model.names(leaders), 3),
                     is_tie ? "tie for" : "earns", low == high ? high : fmt::format("{} to {}", low, high),
                     view_model.measure_name(), is_tie ? " each" : "",
                     low == high ? " under every model" : ", depending on the model");
}

std::string credit_headline(const ViewModel& view_model) {
  const ModelCredit& model = view_model.main_model();
  const bool is_default = model.model == view_model.outcome.preferred_models().front();
  if (is_default && !view_model.outcome.trusts_shapley() && view_model.credible_models().size() > 1) {
    return range_headline(view_model);
  }
  const std::vector<std::size_t> leaders = leaders_of(view_model);
  const Estimate top = view_model.amount(model, leaders.front());
  const std::string under = is_default || model.model == Model::Calibrated ? "" : " under " + model_name(model.model);
  if (!(top.value > 0)) return fmt::format("No channel adds to what would convert anyway{}.", under);
  const NumberStyle style = view_model.amount_style();
  const std::string whole = fmt::format("{} {}", in_words(view_model.total(), style),
                                        view_model.measure() == Measure::Conversions ? "conversions" : "in value");
  if (leaders.size() == 1) {
    return fmt::format("{} earns the most{}: {} of {}.", in_quotes(view_model.name(leaders.front())), under,
                       in_words(top, style), whole);
  }
  return fmt::format("{} tie for the most credit{}: of {}, the first has {} and the second {}.",
                     quoted_list(view_model.names(leaders), 3), under, whole, in_words(top, style),
                     in_words(view_model.amount(model, leaders[1]), style));
}

/// "From 2024-03-01 to 2024-03-15: ", where the settings keep only some dates.
std::string dates_in_words(const Settings& settings) {
  if (shape_of(settings) != Shape::Log || (settings.from.empty() && settings.until.empty())) return {};
  if (settings.from.empty()) return fmt::format("Until {}: ", settings.until);
  return fmt::format("From {}{}: ", settings.from, settings.until.empty() ? "" : " to " + settings.until);
}

/// The lowest held-out loss, among the useful models if there are any. Nothing where every journey converted.
const Skill* best_skill(const Outcome& outcome) {
  const Skill* best = nullptr;
  const auto consider = [&](const Skill& skill) {
    if (is_blank(skill.auc.value)) return;
    if (!best || std::pair(!skill.is_useful(), skill.loss) < std::pair(!best->is_useful(), best->loss)) best = &skill;
  };
  for (const Skill& skill : outcome.order_skills) consider(skill);
  if (outcome.shapley) consider(outcome.shapley->skill);
  return best;
}

/// Nothing where paths predict conversion, and the main model sees how.
std::string predictiveness(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  if (!outcome.has_nulls()) {
    return "Every journey here converted, so nothing shows whether any channel raises the chance of converting.";
  }
  const Skill* skill = best_skill(outcome);
  if (!skill || (!skill->is_useful() && skill->auc.high - skill->auc.low > 0.1)) {
    return "There are too few journeys to tell whether paths predict conversion.";
  }
  if (!skill->is_useful()) {
    return "Paths hardly predict conversion here, so credit mostly reflects how often a channel appears.";
  }
  if (!outcome.shapley || outcome.trusts_shapley()) return {};
  return "A path's length and ending predict conversion, but which channels took part hardly does.";
}

std::string baseline_in_words(const ViewModel& view_model) {
  const double baseline = view_model.main_model().credit.baseline[view_model.measure()];
  if (baseline <= 0.005 * view_model.total()) return {};
  return fmt::format("No channel can claim {} of them: that is the baseline, which shares leave out.",
                     in_words(baseline, view_model.amount_style()));
}

std::string proof_in_words(const ViewModel& view_model) {
  if (view_model.view.model == Model::Calibrated) return calibration_in_words(view_model);
  const std::optional<std::size_t> next = view_model.next_test();
  return fmt::format("Paths are no experiment, so credit is not proof of cause{}.",
                     next ? fmt::format(": test {} first", in_quotes(view_model.name(*next))) : "");
}

std::vector<KeyFigure> key_figures_of(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  const JourneyTotals& total = outcome.profile.total;
  std::vector<KeyFigure> figures = {{"Conversions",
                                     {total.conversions + outcome.unattributed.conversions},
                                     NumberStyle::Count,
                                     "All conversions, with any that had no touch."}};
  if (outcome.has_nulls()) {
    figures.push_back({"Conversion rate", rate_interval(total.conversions, total.journeys()), NumberStyle::Percent,
                       "The share of journeys with a touch that converted."});
  } else {
    figures.push_back({"Touches per journey", {outcome.profile.mean_length}, NumberStyle::Plain, "On average."});
  }
  if (outcome.has_baseline(view_model.main_model().model)) {
    const Estimate baseline = view_model.main_model().baseline(view_model.measure());
    const auto share = [&](double amount) {
      return std::min(std::round(1e4 * amount / view_model.total()) / 1e4, 1.0);  // the fit's floor is not a finding
    };
    const Estimate shown = without_empty_interval({share(baseline.value), share(baseline.low), share(baseline.high)});
    figures.push_back(
        {"Baseline", shown, NumberStyle::Percent,
         fmt::format("The share of the {} that the model ties to no channel. It is extrapolated from the paths "
                     "seen, so it does not say what would remain if all marketing stopped.",
                     view_model.measure_name())});
  } else {
    figures.push_back(
        {"Channels", {static_cast<double>(outcome.channels.size())}, NumberStyle::Count, "After any grouping."});
  }
  return figures;
}

}  // namespace

void add_answer(const ViewModel& view_model, Findings& findings) {
  if (view_model.budget) {
    add_money_answer(view_model, *view_model.budget, findings);
  } else {
    findings.headline = credit_headline(view_model);
    findings.summary = {baseline_in_words(view_model)};
    findings.key_figures = key_figures_of(view_model);
  }
  findings.headline.insert(0, dates_in_words(view_model.settings));
  if (const std::string youth = youth_in_words(view_model); !youth.empty()) {
    if (view_model.budget) {
      findings.summary.push_back(youth + " The plan counts on that.");
    } else {
      findings.headline += " " + youth;
    }
  }
  append(findings.summary, {predictiveness(view_model), proof_in_words(view_model)});
  std::erase(findings.summary, "");
  if (const std::string question = commission_question(view_model); !question.empty()) {
    findings.summary = {std::exchange(findings.headline, question)};
    findings.actions = commission_answers(view_model);
  }
}

}  // namespace assay::attribution
