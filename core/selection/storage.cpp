#include "core/selection/storage.h"

#include <algorithm>
#include <array>

#include "core/selection/settings.h"
#include "core/selection/stored_schema.h"

namespace assay::selection {
namespace {

using stored::require;

void check_features(const Features& features, std::size_t count) {
  require(std::ranges::all_of(features, [&](Feature feature) { return feature < count; }), "feature");
}

void check_metrics(const evaluate::Metrics& metrics) { require(!metrics.empty(), "metric"); }

/// Each of `order` comes once, and after its parent.
void check_tree(const Features& order, const Features& parents) {
  check_features(order, parents.size());
  std::vector<bool> seen(parents.size());
  for (const Feature feature : order) {
    const Feature parent = parents[feature];
    require(!seen[feature] && (parent == no_feature || (parent < seen.size() && seen[parent])), "hierarchy");
    seen[feature] = true;
  }
}

void check_structure(const Outcome& outcome, std::size_t count) {
  require(count > 0 && outcome.hierarchy.order.size() == count && outcome.hierarchy.parents.size() == count,
          "hierarchy");
  check_tree(outcome.hierarchy.order, outcome.hierarchy.parents);
  check_tree(outcome.map.features, outcome.hierarchy.parents);
  require(2 * outcome.map.percents.size() == outcome.map.features.size() * (outcome.map.features.size() - 1),
          "correlations");
  for (const Group& group : outcome.likeness.groups) {
    require(group.members.size() > 1, "group");
    check_features(group.members, count);
  }
  require(outcome.likeness.stand_ins.size() == count, "stand-ins");
  for (const StandIns& stand_ins : outcome.likeness.stand_ins) {
    require(stand_ins.correlations.size() == stand_ins.features.size(), "stand-ins");
    check_features(stand_ins.features, count);
  }
  for (const Ruling& ruling : outcome.rulings) {
    const bool has_cause = contains(
        std::array{Verdict::Outdone, Verdict::NearCopy, Verdict::PassedOver, Verdict::Replaced}, ruling.verdict);
    require(ruling.feature < count && (!has_cause || ruling.cause < count), "verdict");
  }
  check_features(outcome.representatives, count);
}

void check_selection(const Selection& selection, std::size_t count) {
  const Search& search = selection.search;
  const std::size_t length = search.path.size();
  require(selection.contributions.size() == length && selection.curve.size() == length + 1 &&
              selection.recommended <= length,
          "selection");
  require(!selection.fold_choices.empty(), "folds");
  check_features(search.path, count);
  for (const Features& choice : selection.fold_choices) check_features(choice, count);
  check_metrics(selection.metrics);
  require(search.lasso.coefficients.size() <= length, "lasso path");
  for (const std::vector<float>& line : search.lasso.coefficients)
    require(line.size() == search.lasso.penalties.size(), "lasso path");
  for (const BorutaHits& record : search.boruta_hits) require(record.feature < count, "tally");
}

void check_verification(const Verification& verification, std::size_t count) {
  require(verification.task != evaluate::Task::Ranking, "task");
  require(!verification.selections.empty(), "selection");
  check_metrics(verification.baseline);
  check_metrics(verification.everything);
  for (const Selection& selection : verification.selections) check_selection(selection, count);
  if (verification.unconstrained) check_selection(*verification.unconstrained, count);
}

}  // namespace

Json encode_outcome(const Outcome& outcome) { return stored::encode(outcome); }

Outcome decode_outcome(const Json& json) {
  auto outcome = stored::decode<Outcome>(json);
  stored::require_known(settings_schema().fields(), outcome.settings);
  settings_schema().read(outcome.settings);  // refuses now what the findings could not read later
  study::check_stored(outcome.study);
  check_structure(outcome, outcome.screening.features.size());
  if (outcome.verification) check_verification(*outcome.verification, outcome.screening.features.size());
  return outcome;
}

}  // namespace assay::selection
