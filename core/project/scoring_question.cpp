#include "core/project/scoring_question.h"

#include <algorithm>

#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/prepare/units.h"

namespace assay {
namespace {

/// An input matters if the model relies on it at least this much, against the one that it relies on most.
constexpr double least_importance = 0.1;

std::string trouble_with(const Unfamiliar& found) {
  const std::size_t rows = found.rows;
  const std::string name = in_quotes(found.column);
  const auto of_all = [&](std::size_t some) {
    return fmt::format("{} of {}", in_words(static_cast<double>(some), NumberStyle::Count), counted(rows, "row"));
  };
  if (found.has_gone_blank) {
    return fmt::format("{} is blank or unreadable in {}, but was filled in training.", name,
                       of_all(rows - found.filled));
  }
  if (found.type == ColumnType::Category) {
    return fmt::format("{} has values that training never saw in {}: {}.", name, of_all(found.unmatched),
                       quoted_list(found.unseen, 4));
  }
  return fmt::format(
      "{} is outside the range of training ({}) in {}, and is typically {}.", name, range_in_words(found),
      of_all(found.outside),
      in_words(found.typical, found.type == ColumnType::DateTime ? NumberStyle::Date : NumberStyle::Plain));
}

std::string factor_in_words(const Rescaling& rescaling) { return in_words(rescaling.factor, NumberStyle::Count); }

std::string size_of(const Rescaling& rescaling) {
  return fmt::format("{} is about {} times {} than in training, as if in another unit.", in_quotes(rescaling.column),
                     factor_in_words(rescaling), rescaling.divides ? "larger" : "smaller");
}

Remedy rescaling_remedy(const std::vector<Rescaling>& rescalings, Names asked) {
  Names steps;
  for (const Rescaling& each : rescalings) {
    asked.push_back(each.text());
    const bool is_first = steps.empty();
    const std::string_view divide = is_first ? "Divide" : "divide";
    const std::string_view multiply = is_first ? "Multiply" : "multiply";
    steps.push_back(
        fmt::format("{} {} by {}", each.divides ? divide : multiply, in_quotes(each.column), factor_in_words(each)));
  }
  return {list_in_words(steps, 3), {{"rescale", asked}}};
}

/// They apply to the file's own columns, so that whatever the steps make of those is mended too.
std::vector<Remedy> rescaling_remedies(const ScoringRows& rows, std::span<const Unfamiliar> found, const Names& asked) {
  std::vector<Rescaling> closest;
  std::vector<Rescaling> of_last;
  for (const Column& column : rows.unprepared.columns()) {
    const Column* trained = rows.unprepared_in_training.find(column.name());
    std::vector<Rescaling> likely = trained ? likely_rescalings(column, *trained) : std::vector<Rescaling>();
    const auto is_later = [&](const Unfamiliar& input) { return input.is_expected && input.column == column.name(); };
    if (likely.empty() || std::ranges::any_of(found, is_later)) continue;
    closest.push_back(likely.front());
    of_last = std::move(likely);
  }
  if (closest.empty()) return {};
  std::vector<Remedy> remedies = {rescaling_remedy(closest, asked)};
  if (closest.size() == 1 && of_last.size() > 1) remedies.push_back(rescaling_remedy({of_last[1]}, asked));
  return remedies;
}

}  // namespace

void ask_if_unfamiliar(const ScoringRows& rows, const Table& training, std::span<const Unfamiliar> found,
                       std::span<const double> importances, const ScoringAnswers& answers) {
  constexpr std::size_t most_told = 3;
  if (answers.score_anyway) return;
  const double threshold = importances.empty() ? 0 : least_importance * std::ranges::max(importances);
  Names troubles;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (!importances.empty() && !(importances[i] > 0 && importances[i] >= threshold)) continue;
    const std::string& name = found[i].column;
    const auto likely = found[i].is_expected ? std::vector<Rescaling>()
                                             : likely_rescalings(rows.prepared.column(name), training.column(name));
    if (is_mostly_unfamiliar(found[i])) {
      troubles.push_back(trouble_with(found[i]) + (likely.empty() ? "" : " It seems to be in another unit."));
    } else if (!likely.empty()) {
      troubles.push_back(size_of(likely.front()));
    }
  }
  if (troubles.empty()) return;

  const std::size_t count = troubles.size();
  if (count > most_told) {
    troubles.resize(most_told);
    troubles.push_back(fmt::format("The like holds for {}.", counted(count - most_told, "more column")));
  }
  std::vector<Remedy> remedies = rescaling_remedies(rows, found, answers.rescalings);
  remedies.push_back({"Score the rows as they are", {{"score-anyway", true}}});
  throw Refusal(fmt::format("{} The model relies on {}, so its scores would not be sound.", joined(troubles, " "),
                            count == 1 ? "this column" : "these columns"),
                "score-anyway", std::move(remedies));
}

}  // namespace assay
