#include "core/boosting/judging/tested_part.h"

#include <unordered_map>

#include "core/base/lists.h"
#include "core/learn/sampling.h"

namespace assay::boosting {

evaluate::Average TestedPart::average_where(std::vector<double> values, const std::vector<bool>& holds,
                                            bool wanted) const {
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (holds[i] != wanted) values[i] = blank;
  }
  return evaluate::average(values, sampling());
}

TestedPart tested_part(const Evaluation& evaluation, std::span<const Row> places) {
  const evaluate::Predictions& all = evaluation.predictions;
  TestedPart part{.predictions = {.task = all.task, .ranking_depth = all.ranking_depth},
                  .inflation = evaluation.inflation};
  std::unordered_map<Code, Code> groups;
  for (const Row place : places) {
    part.rows.push_back(evaluation.rows[place]);
    part.predictions.actual.push_back(all.actual[place]);
    append(part.predictions.predicted, all.of(place));
    if (!all.weights.empty()) part.predictions.weights.push_back(all.weights[place]);
    if (all.groups.empty()) continue;
    part.predictions.groups.push_back(
        groups.try_emplace(all.groups[place], static_cast<Code>(groups.size())).first->second);
  }
  return part;
}

std::array<TestedPart, 2> tested_halves(const Evaluation& evaluation, int seed) {
  const std::vector<Code>& groups = evaluation.predictions.groups;
  std::array<Rows, 2> places;
  for (const Row place : learn::spread_sample(all_rows(evaluation.rows.size()), 100'000)) {
    const auto unit = groups.empty() ? place : static_cast<Row>(groups[place]);
    // Neighbours go different ways, so that the halves are even however few the units are.
    places[(unit + Random(static_cast<std::uint64_t>(seed), unit / 2).below(2)) % 2].push_back(place);
  }
  return {tested_part(evaluation, places[0]), tested_part(evaluation, places[1])};
}

}  // namespace assay::boosting
