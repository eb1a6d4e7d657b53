#include "core/attribution/findings/sections.h"

namespace assay::attribution {
namespace {

std::string one_model_headline(const Reading& reading, const ModelCredit& model) {
  const Measure measure = reading.measure();
  const std::vector<double>& credit = model.credit.channels[measure];
  const auto order = in_descending_order(credit.size(), [&](std::size_t channel) { return credit[channel]; });
  if (!(credit[order[0]] > 0))
    return fmt::format("Under {}, no channel adds to the baseline.", model_name(model.model));
  const Estimate top = model.amount(measure, order[0]);
  const bool is_close = order.size() > 1 && (top.low <= credit[order[1]] || top.value == credit[order[1]]);
  return fmt::format("{} earns the most under {}: {} of {} {}{}.", in_quotes(reading.name(order[0])),
                     model_name(model.model), in_words(top, reading.amount_style()),
                     in_words(reading.total(), reading.amount_style()),
                     measure == Measure::Conversions ? "conversions" : "in value",
                     is_close ? fmt::format(", not clearly ahead of {}", in_quotes(reading.name(order[1]))) : "");
}

std::string range_headline(const Reading& reading, const std::vector<const ModelCredit*>& models) {
  const std::size_t top = in_descending_order(reading.ranked().size(), [&](std::size_t channel) {
                            double sum = 0;
                            for (const ModelCredit* model : models) sum += reading.share(*model, channel).value;
                            return sum;
                          }).front();
  const auto leads_under = [&](const ModelCredit* model) {
    const std::vector<double>& credit = model->credit.channels[reading.measure()];
    return std::ranges::count_if(credit, [&](double other) { return other >= credit[top]; }) == 1;
  };
  const Dispute range = dispute_over(reading, top);
  const std::string least = in_words(range.least, NumberStyle::Percent);
  const std::string most = in_words(range.most, NumberStyle::Percent);
  const std::string opening = fmt::format("{} earns the most credit{}", in_quotes(reading.name(top)),
                                          std::ranges::all_of(models, leads_under) ? "" : " on average");
  if (least == most) return fmt::format("{}: {} of the {} under every model.", opening, most, reading.measure_name());
  return fmt::format("{}: {} to {} of the {}, depending on the model.", opening, least, most, reading.measure_name());
}

std::string headline_of(const Reading& reading) {
  if (reading.trusts_shapley()) return one_model_headline(reading, *reading.outcome().find(Model::Shapley));
  const std::vector<const ModelCredit*> models = reading.credible_models();
  return models.size() == 1 ? one_model_headline(reading, *models.front()) : range_headline(reading, models);
}

Names summary_sentences(const Reading& reading) {
  Names sentences;
  if (reading.trusts_shapley()) {
    const Credit& credit = reading.outcome().find(Model::Shapley)->credit;
    const std::vector<double>& earned = credit.channels[reading.measure()];
    if (const double baseline = credit.baseline[reading.measure()]; baseline > 0.005 * reading.total()) {
      sentences.push_back(
          fmt::format("That is {} of the {} credited to channels: shares leave out the baseline of {}, which would "
                      "have come anyway.",
                      in_words(share_of(std::ranges::max(earned), sum_of(earned)), NumberStyle::Percent),
                      in_words(sum_of(earned), reading.amount_style()), in_words(baseline, reading.amount_style())));
    }
  }
  sentences.push_back(predictiveness(reading));
  sentences.emplace_back("Observed paths are not an experiment: credit is not proof of cause.");
  return sentences;
}

std::vector<KeyFigure> key_figures_of(const Reading& reading) {
  const Outcome& outcome = reading.outcome();
  const Tally& total = outcome.profile.total;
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
  if (reading.trusts_shapley()) {
    const Estimate baseline = outcome.find(Model::Shapley)->baseline(reading.measure());
    const auto share = [&](double amount) {
      return std::min(std::round(1e4 * amount / reading.total()) / 1e4, 1.0);  // the fit's floor is not a finding
    };
    Estimate shown{share(baseline.value), share(baseline.low), share(baseline.high)};
    if (shown.low == shown.high) shown = {shown.value};  // held at a bound, which is not the same as certain
    figures.push_back({"Baseline", shown, NumberStyle::Percent,
                       fmt::format("The share of the {} that Shapley expects without any of these channels. It is an "
                                   "extrapolation, and can be further off than its interval.",
                                   reading.measure_name())});
  } else {
    figures.push_back(
        {"Channels", {static_cast<double>(outcome.channels.size())}, NumberStyle::Count, "After any grouping."});
  }
  if (const Skill* skill = best_skill(outcome)) {
    figures.push_back({"Paths predict (AUC)", skill->auc, NumberStyle::Plain,
                       "How often a held-out journey that converted is ranked above one that did not, from its path "
                       "alone. 0.5 is a coin toss, and 1 is perfect."});
  }
  return figures;
}

}  // namespace

Findings findings_of(const Reading& reading) {
  Findings findings{.headline = headline_of(reading),
                    .summary = summary_sentences(reading),
                    .key_figures = key_figures_of(reading),
                    .caveats = caveats_of(reading),
                    .notes = reading.outcome().notes,
                    .method = method_of(reading)};
  for (const auto section : {credit_section, models_section, flows_section, paths_section, money_section,
                             what_if_section, journeys_section}) {
    findings.sections.push_back(section(reading));
  }
  return findings;
}

}  // namespace assay::attribution
