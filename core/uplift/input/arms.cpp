#include "core/uplift/input/arms.h"

#include <algorithm>
#include <charconv>
#include <set>

#include "core/analysis/yes_no.h"
#include "core/base/refusal.h"
#include "core/evaluate/names.h"
#include "core/uplift/input/sub_arms.h"

namespace assay::uplift {
namespace {

constexpr std::size_t most_treatment_values = 1'000;

/// A treatment column's values, of which the first stands for a blank.
struct TreatmentValues {
  static constexpr std::size_t blanks = 0;

  std::string column;
  Names names = {std::string(blank_control)};
  std::vector<std::size_t> counts = {0};
  std::vector<std::size_t> of_code = {0};  ///< from blank_code up

  std::size_t of(Code code) const { return of_code[static_cast<std::size_t>(code - blank_code)]; }
};

Column treatment_category(const Column& column) {
  std::set<double> numbers;
  for (const double number : column.numbers()) {
    if (!is_blank(number)) numbers.insert(number);
    if (numbers.size() > most_treatment_values) break;
  }
  if (numbers.size() + column.levels().size() > most_treatment_values) {
    refuse_setting("treatment", "{} has more than {} different values, so it cannot name the arms of an experiment.",
                   in_quotes(column.name()), in_words(most_treatment_values));
  }
  return column.as_category();
}

TreatmentValues values_of(const Column& category, std::span<const Row> usable) {
  TreatmentValues values{.column = category.name()};
  Names keys = {""};
  for (const std::string& level : category.levels()) {
    const auto known = std::find(keys.begin() + 1, keys.end(), evaluate::folded(level));
    values.of_code.push_back(static_cast<std::size_t>(known - keys.begin()));
    if (known != keys.end()) continue;
    keys.push_back(evaluate::folded(level));
    values.names.push_back(level);
  }
  values.counts.resize(values.names.size());
  for (const Row row : usable) ++values.counts[values.of(category.codes()[row])];
  return values;
}

double number_in(const std::string& text) {
  double number = blank;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr == end ? number : blank;
}

std::size_t value_named(const TreatmentValues& values, const std::string& name, const std::string& key) {
  const Names& names = values.names;
  auto found = std::ranges::find(names, evaluate::folded(name), evaluate::folded);
  if (found == names.end()) found = std::ranges::find(names, number_in(name), number_in);
  if (found == names.end() && yes_or_no(name)) {
    found = std::ranges::find(names, yes_or_no(name), yes_or_no);
  }
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  if (names.size() == 1) refuse_setting("treatment", "{} is blank in every row.", in_quotes(values.column));
  refuse_setting(key, "{} never has the value {}. Its values are {}.", in_quotes(values.column), in_quotes(name),
                 quoted_list({names.begin() + 1, names.end()}));
}

void require_size(const TreatmentValues& values, std::size_t value, const std::string& key) {
  if (values.counts[value] >= smallest_arm) return;
  refuse_setting(key, "The arm {} has {} with an outcome, and at least {} are needed to measure an effect.",
                 in_quotes(values.names[value]), counted(values.counts[value], "row"), smallest_arm);
}

[[noreturn]] void refuse_single_arm(const TreatmentValues& values, std::size_t control) {
  std::vector<Remedy> remedies;
  if (control != TreatmentValues::blanks && values.counts[TreatmentValues::blanks] > 0) {
    remedies.push_back({"Blank means not treated", {{"control", std::string(blank_control)}}});
  }
  throw Refusal(fmt::format("{} has no value but the control, {}, so there is no treatment to compare with it.",
                            in_quotes(values.column), in_quotes(values.names[control])),
                "treatment", std::move(remedies));
}

std::vector<std::size_t> named_treatments(const TreatmentValues& values, std::size_t control, const Names& names) {
  std::vector<std::size_t> chosen;
  for (const std::string& name : names) {
    const std::size_t value = value_named(values, name, "treated");
    if (value == control) refuse_setting("treated", "{} is the control, so it is not a treatment.", in_quotes(name));
    require_size(values, value, "treated");
    if (!contains(chosen, value)) chosen.push_back(value);
  }
  return chosen;
}

std::vector<std::size_t> every_treatment(const TreatmentValues& values, std::size_t control, Names& notes) {
  std::vector<std::size_t> chosen;
  Names small;
  for (std::size_t value = 1; value < values.names.size(); ++value) {
    if (value == control) continue;
    if (values.counts[value] >= smallest_arm) {
      chosen.push_back(value);
    } else {
      small.push_back(values.names[value]);
    }
  }
  if (chosen.empty() && small.empty()) refuse_single_arm(values, control);
  if (chosen.empty()) require_size(values, value_named(values, small.front(), "treatment"), "treatment");
  if (!small.empty()) {
    notes.push_back(fmt::format("Arms of fewer than {} rows were set aside: {}.", smallest_arm, quoted_list(small)));
  }
  // By name, so that the order of the rows never changes the arms' colours.
  std::ranges::sort(chosen, {}, [&](std::size_t value) { return values.names[value]; });
  return chosen;
}

}  // namespace

Arms read_arms(const Table& table, const Settings& settings, std::span<const Row> usable, Names& notes) {
  const Column category = treatment_category(table.column(settings.treatment, "treatment"));
  const TreatmentValues values = values_of(category, usable);
  const std::size_t control = value_named(values, settings.control, "control");
  require_size(values, control, "control");
  std::vector<std::size_t> chosen = settings.treated.empty() ? every_treatment(values, control, notes)
                                                             : named_treatments(values, control, settings.treated);
  if (chosen.size() > most_treatments) {
    refuse_setting("treated", "{} has {} treatments, and at most {} can be compared at once. Choose some of them.",
                   in_quotes(values.column), chosen.size(), most_treatments);
  }
  chosen.insert(chosen.begin(), control);

  Arms arms{.of_row = std::vector<ArmIndex>(table.rows(), no_arm)};
  const auto is_an_arm = [](std::size_t rows) { return rows >= smallest_arm; };
  arms.treatments_in_table = static_cast<std::size_t>(std::ranges::count_if(values.counts, is_an_arm)) - 1;
  std::vector<ArmIndex> arm_of_value(values.names.size(), no_arm);
  for (const std::size_t value : chosen) {
    arm_of_value[value] = static_cast<ArmIndex>(arms.names.size());
    arms.names.push_back(values.names[value]);
  }
  for (const Row row : usable) arms.of_row[row] = arm_of_value[values.of(category.codes()[row])];

  if (!settings.sub_arms.empty()) arms = split_into_versions(std::move(arms), table, settings, notes);
  if (values.names.size() < values.of_code.size()) {
    notes.push_back(
        fmt::format("Values of {} that differ only in case or spaces were read as one.", in_quotes(values.column)));
  }
  const std::size_t blanks = values.counts[TreatmentValues::blanks];
  if (arm_of_value[TreatmentValues::blanks] == no_arm && blanks > 0) {
    notes.push_back(fmt::format("Set aside for having no treatment: {}.", counted(blanks, "row")));
  }
  return arms;
}

}  // namespace assay::uplift
