#include "core/attribution/findings/dispute.h"
#include "core/attribution/findings/sections.h"

namespace assay::attribution {
namespace {

/// What one channel gains in a resample the other tends to lose, so only intervals that do not meet show a lead.
bool are_close(const Estimate& first, const Estimate& second) {
  return first.low <= second.high || first.value == second.value;
}

std::string one_model_headline(const ViewModel& view_model, const ModelCredit& model) {
  const Measure measure = view_model.measure();
  const std::vector<double>& credit = model.credit.channels[measure];
  const auto order = in_descending_order(credit);
  if (!(credit[order[0]] > 0)) {
    return fmt::format("Under {}, no channel adds to the baseline.", model_name(model.model));
  }
  const Estimate top = model.amount(measure, order[0]);
  const bool is_close = order.size() > 1 && are_close(top, model.amount(measure, order[1]));
  return fmt::format("{} earns the most under {}: {} of {} {}{}.", in_quotes(view_model.name(order[0])),
                     model_name(model.model), in_words(top, view_model.amount_style()),
                     in_words(view_model.total(), view_model.amount_style()),
                     measure == Measure::Conversions ? "conversions" : "in value",
                     is_close ? fmt::format(", not clearly ahead of {}", in_quotes(view_model.name(order[1]))) : "");
}

std::string range_headline(const ViewModel& view_model, const std::vector<const ModelCredit*>& models) {
  const auto summed_share = [&](std::size_t channel) {
    double sum = 0;
    for (const ModelCredit* model : models) sum += view_model.share(*model, channel).value;
    return sum;
  };
  const std::size_t top = in_descending_order(view_model.ranked().size(), summed_share).front();
  const auto leads_under = [&](const ModelCredit* model) {
    const std::vector<double>& credit = model->credit.channels[view_model.measure()];
    return std::ranges::count_if(credit, [&](double other) { return other >= credit[top]; }) == 1;
  };
  const Dispute range = dispute_over(view_model, top);
  const std::string least = in_words(range.least, NumberStyle::Percent);
  const std::string most = in_words(range.most, NumberStyle::Percent);
  const std::string opening = fmt::format("{} earns the most credit{}", in_quotes(view_model.name(top)),
                                          std::ranges::all_of(models, leads_under) ? "" : " on average");
  if (least == most)
    return fmt::format("{}: {} of the {} under every model.", opening, most, view_model.measure_name());
  return fmt::format("{}: {} to {} of the {}, depending on the model.", opening, least, most,
                     view_model.measure_name());
}

std::string headline_of(const ViewModel& view_model) {
  if (view_model.outcome.trusts_shapley())
    return one_model_headline(view_model, *view_model.outcome.find(Model::Shapley));
  const std::vector<const ModelCredit*> models = view_model.credible_models();
  return models.size() == 1 ? one_model_headline(view_model, *models.front()) : range_headline(view_model, models);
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

std::string_view degree_of(double auc) {
  if (auc >= 0.75) return "well";
  return auc >= 0.62 ? "moderately" : "weakly";
}

/// How well paths predict conversion at all.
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
  const std::string_view degree = degree_of(skill->auc.value);
  if (outcome.shapley && !view_model.outcome.trusts_shapley()) {
    return fmt::format(
        "A path's length and ending predict conversion {}, but Shapley's model, which sees only which channels took "
        "part, hardly does.",
        degree);
  }
  return fmt::format("Paths predict conversion {}.", degree);
}

Names summary_sentences(const ViewModel& view_model) {
  Names sentences;
  if (view_model.outcome.trusts_shapley()) {
    const Credit& credit = view_model.outcome.find(Model::Shapley)->credit;
    const std::vector<double>& earned = credit.channels[view_model.measure()];
    if (const double baseline = credit.baseline[view_model.measure()]; baseline > 0.005 * view_model.total()) {
      sentences.push_back(fmt::format(
          "That is {} of the {} credited to channels: shares leave out the baseline of {}, which the "
          "model ties to no channel.",
          in_words(share_of(std::ranges::max(earned), sum_of(earned)), NumberStyle::Percent),
          in_words(sum_of(earned), view_model.amount_style()), in_words(baseline, view_model.amount_style())));
    }
  }
  sentences.push_back(predictiveness(view_model));
  sentences.emplace_back("Observed paths are not an experiment: credit is not proof of cause.");
  return sentences;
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
  if (view_model.outcome.trusts_shapley()) {
    const Estimate baseline = outcome.find(Model::Shapley)->baseline(view_model.measure());
    const auto share = [&](double amount) {
      return std::min(std::round(1e4 * amount / view_model.total()) / 1e4, 1.0);  // the fit's floor is not a finding
    };
    Estimate shown{share(baseline.value), share(baseline.low), share(baseline.high)};
    if (shown.low == shown.high) shown = {shown.value};  // held at a bound, which is not the same as certain
    figures.push_back(
        {"Baseline", shown, NumberStyle::Percent,
         fmt::format("The share of the {} that Shapley ties to no channel. It is extrapolated from the paths "
                     "seen, so it does not say what would remain if all marketing stopped.",
                     view_model.measure_name())});
  } else {
    figures.push_back(
        {"Channels", {static_cast<double>(outcome.channels.size())}, NumberStyle::Count, "After any grouping."});
  }
  if (const Skill* skill = best_skill(outcome)) {
    figures.push_back({"Paths predict (AUC)", skill->auc, NumberStyle::Plain,
                       "How often a held-out journey that converted is ranked above one that did not, from its path "
                       "alone. 0.5 is a coin toss, and 1 is perfect. It is that of the best of the few models fitted, "
                       "so it may be a little high."});
  }
  return figures;
}

}  // namespace

void add_answer(const ViewModel& view_model, Findings& findings) {
  findings.headline = headline_of(view_model);
  findings.summary = summary_sentences(view_model);
  findings.key_figures = key_figures_of(view_model);
}

}  // namespace assay::attribution
