#include "core/study/assignment_description.h"

#include <fmt/format.h>

#include "core/base/lists.h"

namespace assay::study {
namespace {

Action unrelated_rows(std::string label) {
  return rerun(std::move(label), "Takes every row for a separate person. If that is wrong, intervals flatter.",
               {{"separate-rows", true}, {"fold-by", std::string()}});
}

std::string counted_units(std::size_t count, const Description& description) {
  if (description.unit_columns.size() != 1) return counted(count, "person", "people");
  return fmt::format("{} of {}", counted(count, "value"), in_quotes(description.unit_columns[0]));
}

std::string numbers_in_words(const std::vector<double>& numbers, NumberStyle style) {
  Names words;
  for (const double number : numbers) words.push_back(in_words(number, style));
  return list_in_words(words);
}

Premise both_arms_premise(const AssignmentDescription& assignment, const Description& description) {
  const std::string found =
      fmt::format("{} {} in more than one arm.", counted_units(assignment.in_both_arms, description),
                  assignment.in_both_arms == 1 ? "is" : "are");
  if (assignment.sets_them_aside) {
    return {found + " Their rows were set aside, for what they got is unclear.",
            {rerun("Keep them", "Right if each row was randomised anew, and has an outcome of its own.",
                   {{"both-arms", std::string("keep")}})}};
  }
  Premise kept{found + " Each row counts in its own arm."};
  if (2 * assignment.in_both_arms < description.units || description.units == 0) {
    kept.corrections = {rerun("Set them aside", "Right if each person was meant to stay in one arm.",
                              {{"both-arms", std::string("set-aside")}})};
  }
  return kept;
}

std::optional<Premise> strata_premise(const AssignmentDescription& assignment) {
  if (assignment.strata == 0) {
    if (!assignment.same_chance) return std::nullopt;
    return Premise{"Everyone is taken to have had the same chance of being treated, as you asked.",
                   {rerun("Check that", "Looks for a treated share that changes.", {{"same-chance", false}})}};
  }
  std::string found = "Randomised within " + quoted_list(assignment.within);
  if (const auto& ramp = assignment.ramp) {
    found = fmt::format("The treated share goes from {} to {} {}", in_words(ramp->first_share, NumberStyle::Percent),
                        in_words(ramp->last_share, NumberStyle::Percent),
                        ramp->column.empty() ? "between earlier and later rows" : "along " + in_quotes(ramp->column));
  }
  return Premise{fmt::format("{}, so the arms are compared only within {} ({} in all).", found,
                             strata_in_words(assignment), in_words(assignment.strata, NumberStyle::Count)),
                 {rerun("All had the same chance",
                        "Compares the arms as wholes. Right only if the treatment itself decided where a row falls.",
                        {{"same-chance", true}, {"within", Names()}})}};
}

}  // namespace

std::string strata_in_words(const AssignmentDescription& assignment) {
  Names parts;
  if (!assignment.within.empty()) {
    parts.push_back((assignment.within.size() == 1 ? "each group of " : "each combination of ") +
                    quoted_list(assignment.within));
  }
  if (const auto& ramp = assignment.ramp)
    parts.push_back("each stretch of " + (ramp->column.empty() ? "the file" : in_quotes(ramp->column)));
  return list_in_words(parts);
}

Names doubts_about_the_arms(const AssignmentDescription& assignment, const Description& description) {
  Names doubts;
  if (!assignment.parting_date.empty()) {
    doubts.push_back(
        fmt::format("By {}, the arms ran at different times, so any change over time passes for an effect.",
                    in_quotes(assignment.parting_date)));
  }
  if (!assignment.odd_sizes.empty()) {
    doubts.push_back(
        fmt::format("The arms' sizes ({}) match no usual split. If rows were lost from one, the effect may be false.",
                    numbers_in_words(assignment.odd_sizes, NumberStyle::Count)));
  }
  if (!assignment.rows_each.empty()) {
    doubts.push_back(
        fmt::format("The arms differ in their rows for each {} ({}), so this effect on a row is not that on a person.",
                    description.unit_columns.size() == 1 ? in_quotes(description.unit_columns[0]) : "person",
                    numbers_in_words(assignment.rows_each, NumberStyle::Plain)));
  }
  return doubts;
}

std::vector<Premise> assignment_premises(const AssignmentDescription& assignment, const Description& description) {
  std::vector<Premise> premises;
  if (assignment.repeats > 0) {
    premises.push_back({fmt::format("{} the person, arm and outcome of an earlier one, and {} set aside.",
                                    counted(assignment.repeats, "row repeats", "rows repeat"),
                                    assignment.repeats == 1 ? "was" : "were"),
                        {unrelated_rows("They are different people")}});
  }
  if (!assignment.cluster_column.empty()) {
    premises.push_back({fmt::format("Randomised by {}: each of its values is in one arm, and counts once as evidence.",
                                    in_quotes(assignment.cluster_column)),
                        {unrelated_rows("It was row by row")}});
  } else if (description.rows > 0 && (assignment.clusters > 0 || (premises.empty() && !assignment.sets_them_aside))) {
    premises.push_back(rows_premise(description));
  }
  const bool units_are_strata = !assignment.within.empty() && assignment.within == description.unit_columns;
  if (assignment.in_both_arms > 0 && (assignment.sets_them_aside || !units_are_strata))
    premises.push_back(both_arms_premise(assignment, description));
  if (std::optional<Premise> strata = strata_premise(assignment)) premises.push_back(std::move(*strata));
  return premises;
}

}  // namespace assay::study
