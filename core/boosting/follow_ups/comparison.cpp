#include "core/boosting/follow_ups/comparison.h"

#include <algorithm>
#include <unordered_map>

#include "core/analysis/exporting.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/boosting/findings/leaderboard.h"
#include "core/boosting/findings/sections.h"
#include "core/boosting/follow_ups/stored_schema.h"
#include "core/boosting/judging/judgement.h"
#include "core/boosting/judging/tested_part.h"
#include "core/boosting/result.h"
#include "core/boosting/summary.h"
#include "core/evaluate/reporting.h"

namespace assay::boosting {
namespace {

constexpr int most_models = 4;

std::string role_of_model(int number) { return fmt::format("model-{}", number); }

/// A tested model under the number of its role.
struct Entrant {
  int number = 0;
  const Outcome& outcome;
  const Table& table;
};

/// For each row that `first` tested, its place among those that `other` did, or no_row.
Rows matching_places(const Entrant& first, const Entrant& other) {
  const Rows& wanted = first.outcome.evaluation->rows;
  const Rows& tested = other.outcome.evaluation->rows;
  const std::string& id = first.outcome.id;
  const bool by_id = !id.empty() && other.table.find(id);
  if (!by_id && first.table.column(first.outcome.target).fingerprint() !=
                    other.table.column(other.outcome.target).fingerprint()) {
    refuse("Models {} and {} ran on different rows, and no column of ids matches them up.", first.number, other.number);
  }
  const auto key_of = [&](const Table& table, Row row) {
    return by_id ? table.column(id).text(row) : std::to_string(row);
  };
  std::unordered_map<std::string, Row> place_of;
  for (Row place = 0; place < tested.size(); ++place) place_of.emplace(key_of(other.table, tested[place]), place);
  Rows places;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const auto found = place_of.find(key_of(first.table, wanted[i]));
    places.push_back(found == place_of.end() ? no_row : found->second);
    if (places.back() != no_row && first.outcome.evaluation->predictions.actual[i] !=
                                       other.outcome.evaluation->predictions.actual[places.back()]) {
      refuse("Models {} and {} have different values of {} for the same rows.", first.number, other.number,
             in_quotes(first.outcome.target));
    }
  }
  return places;
}

std::vector<Entrant> entrants_in(const Outputs& others) {
  std::vector<Entrant> entrants;
  for (int number = 1; number <= most_models; ++number) {
    if (!others.contains(role_of_model(number))) continue;
    const ScoringResult& result = scoring_result_of(others.at(role_of_model(number)));
    const Outcome& outcome = entrants.emplace_back(number, result.outcome(), result.training()).outcome;
    const Outcome& first = entrants.front().outcome;
    if (!outcome.evaluation) refuse("Model {} was not tested, so it cannot be compared.", number);
    if (outcome.target != first.target || outcome.task != first.task || outcome.classes != first.classes ||
        outcome.group != first.group) {
      refuse("Model {} does not predict the same as model 1, which is about {}.", number, in_quotes(first.target));
    }
  }
  return entrants;
}

std::vector<TestedPart> shared_rows(const std::vector<Entrant>& entrants) {
  constexpr std::size_t fewest_rows = 20;
  std::vector<Rows> places;
  for (const Entrant& entrant : entrants) places.push_back(matching_places(entrants.front(), entrant));
  std::vector<Rows> shared(entrants.size());
  for (std::size_t i = 0; i < places.front().size(); ++i) {
    if (std::ranges::any_of(places, [&](const Rows& own) { return own[i] == no_row; })) continue;
    for (std::size_t model = 0; model < shared.size(); ++model) shared[model].push_back(places[model][i]);
  }
  if (shared.front().size() < std::min(fewest_rows, places.front().size())) {
    refuse("Only {} tested by all of these models. Give them the same way of testing, and the same seed.",
           counted(shared.front().size(), "row was", "rows were"));
  }
  std::vector<TestedPart> parts;
  for (const Entrant& entrant : entrants)
    parts.push_back(tested_part(*entrant.outcome.evaluation, shared[parts.size()]));
  return parts;
}

Comparison compare_models(const Outputs& others) {
  const std::vector<Entrant> entrants = entrants_in(others);
  std::vector<TestedPart> parts = shared_rows(entrants);
  const Outcome& first = entrants.front().outcome;
  const evaluate::Metric own = first.evaluation->judging_metric;
  const bool aim_alike = std::ranges::all_of(entrants, [&](const Entrant& each) {
    return each.outcome.evaluation->judging_metric == own && each.outcome.quantile == first.quantile;
  });
  Comparison comparison{first.target, static_cast<std::uint32_t>(parts.front().rows.size()),
                        aim_alike ? own : evaluate::loss_metric(first.task)};
  // All are judged with the first's weights, and with the groups of the first that has any.
  evaluate::Predictions judged = parts.front().predictions;
  for (const TestedPart& part : parts) {
    if (judged.groups.empty()) judged.groups = part.predictions.groups;
  }
  evaluate::Sampling sampling = evaluate::loss_sampling(judged);
  sampling.inflation = std::ranges::max_element(parts, {}, &TestedPart::inflation)->inflation;
  std::vector<Contender> contenders;
  for (const Entrant& entrant : entrants) {
    const Outcome& outcome = entrant.outcome;
    judged.predicted = std::move(parts[contenders.size()].predictions.predicted);
    const std::string name = fmt::format("Model {}: {}", entrant.number, counted(outcome.features(), "column"));
    comparison.features[name] = outcome.model.encoding.names();
    contenders.push_back({{name, settings_schema().read(outcome.settings).learners},
                          judge(comparison.metric, first.quantile, judged, sampling)});
  }
  comparison.standings = rank_contenders(std::move(contenders), comparison.metric, sampling);
  return comparison;
}

/// The smallest model that is not clearly behind, if it is not the best.
std::string simpler_choice(const Comparison& comparison) {
  const auto size = [&](const Standing& standing) { return comparison.features.at(standing.name).size(); };
  const Standing* simplest = &comparison.standings.front();
  for (const Standing& standing : comparison.standings) {
    if (standing.shortfall.low <= 0 && size(standing) < size(*simplest)) simplest = &standing;
  }
  if (simplest == &comparison.standings.front()) return {};
  return fmt::format(" {} needs fewer columns, and is not clearly behind.", in_quotes(simplest->name));
}

/// "Told apart: 87% for “Model 1: 9 columns” and 86% for “Model 2: 4 columns”."
std::string scores_in_words(const Leaderboard& board) {
  const evaluate::Metric metric = board.familiar_metric();
  const KeyFigure plain = plain_figure({metric, Estimate()});
  Names scores;
  for (const Standing& standing : board.standings) {
    scores.push_back(fmt::format("{} for {}",
                                 value_in_words(evaluate::estimate_of(standing.metrics, metric), plain.style),
                                 in_quotes(standing.name)));
  }
  return fmt::format("{}: {}.", plain.label, list_in_words(scores));
}

class ComparisonResult final : public Result {
 public:
  explicit ComparisonResult(Comparison comparison) : comparison_(std::move(comparison)) {}

  Json stored() const override { return stored::encode(comparison_); }

  Json summary() const override {
    return {{"target", comparison_.target},
            {"rows", comparison_.rows},
            {"leaderboard", leaderboard_json(comparison_.standings)},
            {"notes", Names()}};
  }

  Findings findings(const Table& /*table*/, const Values& /*view*/) const override {
    const Leaderboard board{comparison_.standings, comparison_.metric};
    Listing models{.title = "What each model uses", .headings = {{"Model"}, {"Learners"}, {"Columns"}}};
    for (const Standing& standing : board.standings) {
      models.rows.push_back({standing.name, learners_in_words(standing.learners),
                             list_in_words(comparison_.features.at(standing.name), 12)});
    }
    return {.headline = board.verdict(),
            .summary = {fmt::format("They predicted {} for the same {}, which none had seen. {}{}",
                                    in_quotes(comparison_.target), counted(comparison_.rows, "row"),
                                    scores_in_words(board), simpler_choice(comparison_))},
            .sections = {{.title = "Compare", .figures = board.figures(), .listings = {board.listing(), models}}},
            .lead_figures = {"variants", "variant-gaps"},
            .caveats = {"The winner of a comparison is partly lucky, so its lead may be smaller on new rows."},
            .method = {"A gap is real if the 95% interval of the row-by-row difference, widened for the number of "
                       "models, leaves zero out."}};
  }

  Table exported(const std::string& what, const Table& /*table*/, const Values& /*view*/,
                 const Progress& /*progress*/) const override {
    refuse_unknown_export(what);
  }

 private:
  Comparison comparison_;
};

ResultPointer load_comparison(const Json& json, const Table& /*table*/) {
  auto comparison = stored::decode<Comparison>(json);
  const auto is_whole = [&](const Standing& standing) {
    return !standing.metrics.empty() && comparison.features.contains(standing.name);
  };
  stored::require(comparison.standings.size() >= 2 && std::ranges::all_of(comparison.standings, is_whole),
                  "leaderboard");
  return std::make_shared<ComparisonResult>(std::move(comparison));
}

std::vector<InputRole> model_roles() {
  std::vector<InputRole> roles;
  for (int number = 1; number <= most_models; ++number) {
    roles.push_back({.key = role_of_model(number),
                     .label = fmt::format("Model {}", number),
                     .help = "Choose another prediction of the same target. To make one, right-click the first in the "
                             "list, duplicate it, change its columns or settings, and run it.",
                     .analysis = "boost",
                     .required = number <= 2});
  }
  return roles;
}

}  // namespace

const AnalysisKind& comparison_kind() {
  static const AnalysisKind kind{
      .key = "compare",
      .title = "Comparison",
      .question = "Which of my models is best?",
      .manual_page = "boosting.md",
      .inputs = model_roles(),
      .is_live = true,
      .guess = [](const Table& /*table*/, const Values& given) { return given; },
      .run = [](const Table& /*table*/, const Outputs& others, const Values& /*settings*/,
                const Progress& /*progress*/) { return std::make_shared<ComparisonResult>(compare_models(others)); },
      .load = load_comparison};
  return kind;
}

}  // namespace assay::boosting
