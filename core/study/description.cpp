#include "core/study/description.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/base/stored_checks.h"
#include "core/evaluate/names.h"

namespace assay::study {
namespace {

std::string units_in_words(const Description& description) {
  const double each = static_cast<double>(description.rows - description.copies) / std::max(description.units, 1U);
  const std::string rows = fmt::format("{}{:g} rows", each == std::round(each) ? "" : "about ",
                                       each < 10 ? std::round(10 * each) / 10 : std::round(each));
  const std::string count = in_words(description.units, NumberStyle::Count);
  if (description.unit_columns.size() == 1) {
    return fmt::format("Each of the {} values of {} has {}, which are kept together.", count,
                       in_quotes(description.unit_columns[0]), rows);
  }
  return fmt::format(
      "Rows with the same {} look like one person or thing. There are {} of those, with {} each, kept together.",
      quoted_list(description.unit_columns, 4), count, rows);
}

std::optional<Premise> time_premise(const Description& description) {
  const std::string name = in_quotes(description.time);
  const Action forwards =
      rerun("Test on later rows", "Fits on earlier rows and tests on later ones, as when predicting the future.",
            {{"validation", std::string("time")}, {"time", description.time}});
  const Action at_random =
      rerun("Test at random", "Right only if the model will be used on rows from the period that the table covers.",
            {{"validation", std::string("random")}, {"time", std::string()}});
  switch (description.time_test) {
    case TimeTest::Forwards:
      return Premise{fmt::format("Tested on later rows by {}, as you asked.", name), {at_random}};
    case TimeTest::Drifting:
      return Premise{fmt::format("The pattern changes with {}, so the test is on later rows.", name), {at_random}};
    case TimeTest::NoWorse:
      return Premise{
          fmt::format("A quick check found later rows by {} no harder to predict, so the test is at random.", name),
          {forwards}};
    case TimeTest::TooFew:
      return Premise{
          fmt::format("There are too few rows to tell whether later ones by {} are harder to predict.", name),
          {forwards}};
    case TimeTest::Declined:
      return Premise{
          fmt::format("Tested at random, as you asked, whatever the {}. The future may be harder to predict.", name),
          {forwards}};
    default:
      return std::nullopt;
  }
}

}  // namespace

Action rerun(std::string label, std::string help, Values changes) {
  return {.label = std::move(label), .help = std::move(help), .kind = ActionKind::Rerun, .changes = std::move(changes)};
}

void check_stored(const Description& description) {
  stored::require(description.extremes.size() == description.extreme_values.size(), "list of extreme values");
}

std::string tested_rows_in_words(const Description& description, std::size_t count) {
  const std::string rows = counted(count, description.tests_forwards() ? "later row" : "row");
  if (description.unit_columns.empty()) return rows + " that it had not seen";
  if (description.unit_columns.size() > 1) return rows + " of people or things that it had not seen";
  return fmt::format("{} whose {} it had not seen", rows, in_quotes(description.unit_columns[0]));
}

std::optional<Premise> extremes_premise(const Description& description, const std::string& target,
                                        ExtremesAre handled) {
  if (description.extremes.empty()) return std::nullopt;
  Names rows;
  Names values;
  for (std::size_t i = 0; i < description.extremes.size(); ++i) {
    rows.push_back(in_words(description.extremes[i] + 1.0, NumberStyle::Count));
    const std::string value = in_words(description.extreme_values[i]);
    if (!contains(values, value)) values.push_back(value);
  }
  const bool is_one = rows.size() == 1;
  const bool caps = handled == ExtremesAre::Capped;
  const std::string them = is_one ? "it" : "them";
  const std::string found = fmt::format("In {} {}, {} is {}, far beyond all others.", is_one ? "row" : "rows",
                                        list_in_words(rows, 5), in_quotes(target), list_in_words(values));
  if (description.keeps_extremes) {
    return Premise{
        fmt::format("{} As you asked, {} in full, and may decide the result.", found,
                    is_one ? "it counts" : "they count"),
        {rerun(caps ? "Cap " + them : fmt::format("Set {} aside", them),
               caps ? "Counts such a value as the furthest of the others." : "Fits and tests on the other rows.",
               {{"keep-extremes", false}})}};
  }
  return Premise{
      fmt::format("{} {} {}, so as not to decide the result.", found, is_one ? "It was" : "They were",
                  caps ? "capped at the next furthest value" : "set aside"),
      {rerun("Keep " + them, "Right if such values are real, and will come again.", {{"keep-extremes", true}})}};
}

Premise rows_premise(const Description& description) {
  if (description.separate_rows && description.unit_columns.empty()) {
    return {"Each row is taken for a separate case, as you asked.",
            {rerun("Look for related rows", "Finds copies, and rows of one person, from the data.",
                   {{"separate-rows", false}})}};
  }
  Names sentences;
  if (description.copies > 0) {
    sentences.push_back(fmt::format("{} of others, and {} kept with {} original.",
                                    counted(description.copies, "row is a copy", "rows are copies"),
                                    description.copies == 1 ? "is" : "are", description.copies == 1 ? "its" : "their"));
  }
  if (!description.unit_columns.empty()) sentences.push_back(units_in_words(description));
  if (sentences.empty()) return {"Each row is taken for a separate case: nothing suggests that some belong together."};
  return {joined(sentences, " "),
          {rerun("They are unrelated", "Takes every row for a separate case. If that is wrong, the result flatters.",
                 {{"separate-rows", true}, {"fold-by", std::string()}})}};
}

std::vector<Premise> leak_premises(const Screening& screening, const Names& included) {
  constexpr std::size_t most_buttons = 3;
  Names names;
  std::vector<Action> corrections;
  for (const LeftOut& column : screening.left_out) {
    if (!gives_the_answer_away(column.reason)) continue;
    names.push_back(column.name);
    if (corrections.size() < most_buttons) corrections.push_back(include_action(column, included));
  }
  if (names.empty()) return {};
  return {{fmt::format("{} {} the answer away, and {} left out.", quoted_list(names),
                       names.size() == 1 ? "gives" : "give", names.size() == 1 ? "was" : "were"),
           std::move(corrections)}};
}

void name_suspect(const std::string& feature, Names ignored, Findings& findings) {
  findings.headline +=
      fmt::format(" That is nearly perfect, and rests on {}: is it known beforehand?", in_quotes(feature));
  ignored.push_back(feature);
  findings.actions.push_back(rerun("Leave out " + in_quotes(feature),
                                   "Right if it is recorded after the outcome, or worked out from it.",
                                   {{"ignore", std::move(ignored)}}));
}

std::vector<Premise> prediction_premises(const Description& description, const Screening& screening,
                                         const std::string& target, const Names& included) {
  std::vector<Premise> premises;
  if (description.rows > 0) premises.push_back(rows_premise(description));
  if (std::optional<Premise> time = time_premise(description)) premises.push_back(std::move(*time));
  append(premises, leak_premises(screening, included));
  // A table may also be sorted by a measurement that happens never to repeat.
  const auto counter = std::ranges::find(screening.left_out, description.counter, &LeftOut::name);
  if (counter != screening.left_out.end() && !evaluate::is_named_like_id(counter->name)) {
    premises.push_back({fmt::format("{} seems only to number the rows, and was left out.", in_quotes(counter->name)),
                        {include_action(*counter, included)}});
  }
  if (std::optional<Premise> extremes = extremes_premise(description, target, ExtremesAre::SetAside))
    premises.push_back(std::move(*extremes));
  return premises;
}

}  // namespace assay::study
