#include "core/attribution/findings/sections.h"

namespace assay::attribution {
namespace {

std::string pair_name(const ViewModel& view_model, const Synergy& synergy) {
  return fmt::format("{} + {}", view_model.name(synergy.pair.first), view_model.name(synergy.pair.second));
}

/// The excess in standard errors, judged by the side of its interval that faces zero.
double strength_of(const Synergy& synergy) {
  const Estimate excess = synergy.excess();
  return z_95 * share_of(excess.value, excess.value > 0 ? excess.value - excess.low : excess.high - excess.value);
}

Figure synergy_figure(const ViewModel& view_model, std::vector<Synergy> pairs) {
  const auto lacks_highlight = [&](const Synergy& each) {
    return view_model.name(each.pair.first) != view_model.view.channel &&
           view_model.name(each.pair.second) != view_model.view.channel;
  };
  if (!std::ranges::all_of(pairs, lacks_highlight)) std::erase_if(pairs, lacks_highlight);
  auto shown = in_descending_order(pairs.size(), [&](std::size_t i) { return strength_of(pairs[i]); });
  constexpr std::ptrdiff_t at_each_end = 5;
  if (std::ssize(shown) > 2 * at_each_end) shown.erase(shown.begin() + at_each_end, shown.end() - at_each_end);

  BarPlot plot{.value = {"Observed less expected conversion rate", NumberStyle::Points}, .category_title = "Pair"};
  BarSeries bars{.name = "Excess"};
  for (const std::size_t i :
       in_descending_order(shown.size(), [&](std::size_t j) { return pairs[shown[j]].excess().value; })) {
    const Estimate excess = pairs[shown[i]].excess();
    plot.categories.push_back(pair_name(view_model, pairs[shown[i]]));
    add_bar(bars, excess);
    bars.inks.push_back(excess.low > 0 ? gain_ink : excess.high < 0 ? loss_ink : neutral_ink);
  }
  plot.series = {std::move(bars)};
  return {.id = "pairs",
          .title = "Pairs that convert better or worse together",
          .how_to_read =
              "Journeys with both channels, against what their separate effects predict. Grey pairs may be "
              "chance, and so may one coloured pair in twenty. A channel that does harm on its own also "
              "drags its pairs to the left.",
          .plot = std::move(plot),
          .width = FigureWidth::Full};
}

std::string synergy_verdict(const ViewModel& view_model, const std::vector<Synergy>& pairs) {
  const double bar = z_95_among(pairs.size());
  Names better;
  Names worse;
  for (const std::size_t i :
       in_descending_order(pairs.size(), [&](std::size_t j) { return std::abs(strength_of(pairs[j])); })) {
    const double strength = strength_of(pairs[i]);
    if (std::abs(strength) > bar) (strength > 0 ? better : worse).push_back(pair_name(view_model, pairs[i]));
  }
  const std::string allowing = fmt::format("Allowing for the {} examined", counted(pairs.size(), "pair"));
  if (better.empty() && worse.empty()) {
    return allowing + ", none converts clearly better or worse than its channels predict.";
  }
  if (better.empty() && pairs.size() > 3 && 2 * worse.size() > pairs.size()) {
    return "Most pairs convert worse than their channels predict. That points to longer journeys converting less, "
           "rather than to any one pair.";
  }
  const auto clause = [](const Names& names, std::string_view how) {
    return fmt::format("{} convert{} clearly {} together", names.empty() ? "none" : quoted_list(names, 3),
                       names.size() > 1 ? "" : "s", how);
  };
  return fmt::format("{}, {}; {}.", allowing, clause(better, "better"), clause(worse, "worse"));
}

std::string_view comparison_of(const Estimate& gain) {
  if (gain.low > 0) return "better";
  return gain.high < 0 ? "worse" : "about as well";
}

}  // namespace

void add_synergy(const ViewModel& view_model, const ShapleyOutcome& shapley, Section& section) {
  section.paragraphs.push_back(synergy_verdict(view_model, shapley.synergies));
  section.figures.push_back(synergy_figure(view_model, shapley.synergies));
  if (shapley.paired_skill) {
    section.paragraphs.push_back(fmt::format(
        "With pair terms, Shapley predicts held-out journeys {}: it saves {} of the log loss, against {} without.",
        comparison_of(shapley.pair_gain), value_in_words(shapley.paired_skill->gain, NumberStyle::Percent),
        value_in_words(shapley.skill.gain, NumberStyle::Percent)));
  }
  section.actions.push_back({.label = shapley.paired_skill ? "Run without pair terms" : "Try pair terms in Shapley",
                             .help = "Pair terms let two channels help or hinder each other. Their fit on held-out "
                                     "journeys is shown beside the default's.",
                             .kind = ActionKind::Rerun,
                             .changes = {{"pair-terms", !shapley.paired_skill}}});
}

}  // namespace assay::attribution
