#include "core/prepare/unfamiliar.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <unordered_set>

#include "core/base/parallel.h"
#include "core/base/wording.h"
#include "core/prepare/passing_time.h"
#include "core/table/cell_counts.h"

namespace assay {
namespace {

/// Fewer rows than this may all be unusual by choice.
constexpr std::size_t fewest_rows_to_judge = 20;

void compare_numbers(const Column& column, const Column& trained, const Table& training, Unfamiliar& found) {
  for (const double number : trained.numbers()) {
    found.least = std::fmin(found.least, number);
    found.most = std::fmax(found.most, number);
  }
  const auto is_outside = [&](double number) { return number < found.least || number > found.most; };
  found.outside = static_cast<std::size_t>(std::ranges::count_if(column.numbers(), is_outside));
  if (2 * found.outside <= found.filled) return;

  std::vector<double> numbers;
  std::ranges::remove_copy_if(column.numbers(), std::back_inserter(numbers), is_blank);
  const auto middle = numbers.begin() + std::ssize(numbers) / 2;
  std::ranges::nth_element(numbers, middle);
  found.typical = *middle;
  found.is_expected = found.typical > found.most && are_later_numbers(found.typical, trained, training);
}

void compare_levels(const Column& column, const Column& trained, Unfamiliar& found) {
  const std::unordered_set<std::string_view> known(trained.levels().begin(), trained.levels().end());
  const std::vector<Row> counts = rows_by_level(column);
  std::vector<std::size_t> unseen_levels;
  for (std::size_t level = 0; level < counts.size(); ++level) {
    if (!known.contains(column.levels()[level])) unseen_levels.push_back(level);
  }
  std::ranges::stable_sort(unseen_levels, std::greater(), [&](std::size_t level) { return counts[level]; });
  for (const std::size_t level : unseen_levels) {
    found.unmatched += counts[level];
    found.unseen.push_back(column.levels()[level]);
  }
  if (2 * found.unmatched <= found.filled) return;

  // The share of rows whose value occurs once estimates the share of new rows with a new one (Good 1953).
  const auto singletons = static_cast<std::size_t>(std::ranges::count(rows_by_level(trained), Row{1}));
  found.is_expected = 4 * singletons > count_filled(trained) || are_later_periods(found.unseen, trained);
}

Unfamiliar compare_column(const Column& column, const Column& trained, const Table& training) {
  Unfamiliar found{
      .column = column.name(), .type = column.type(), .rows = column.size(), .filled = count_filled(column)};
  const std::size_t were_filled = count_filled(trained);
  found.has_gone_blank =
      column.size() >= fewest_rows_to_judge && 2 * found.filled < column.size() &&
      (were_filled == trained.size() || (found.filled == 0 && 10 * were_filled > 9 * trained.size()));
  if (column.is_category()) {
    compare_levels(column, trained, found);
  } else {
    compare_numbers(column, trained, training, found);
  }
  return found;
}

}  // namespace

std::vector<Unfamiliar> compare_with_training(const Table& rows, const Table& training, const Names& inputs,
                                              const Progress& progress) {
  std::vector<Unfamiliar> found(inputs.size());
  parallel_for(inputs.size(), [&](std::size_t i) {
    progress.check();
    found[i] = compare_column(rows.column(inputs[i]), training.column(inputs[i]), training);
  });
  return found;
}

bool is_mostly_unfamiliar(const Unfamiliar& found) {
  const auto are_most_of = [&](std::size_t rows) {
    return rows >= fewest_rows_to_judge && 2 * (found.outside + found.unmatched) > rows;
  };
  return found.has_gone_blank || (!found.is_expected && (are_most_of(found.rows) || are_most_of(found.filled)));
}

std::string range_in_words(const Unfamiliar& found) {
  const auto shown = [&](double number) {
    if (found.type == ColumnType::DateTime) return in_words(number, NumberStyle::Date);
    return number == std::floor(number) && std::abs(number) < 1e4 ? fmt::format("{}", number) : in_words(number);
  };
  return fmt::format("{} to {}", shown(found.least), shown(found.most));
}

Names unfamiliar_notes(const std::vector<Unfamiliar>& columns) {
  constexpr std::size_t most_named = 8;
  std::vector<const Unfamiliar*> worst_first;
  for (const Unfamiliar& found : columns) worst_first.push_back(&found);
  std::ranges::stable_sort(worst_first, std::greater(),
                           [](const Unfamiliar* found) { return found->outside + found->unmatched; });
  Names later;
  Names outside;
  Names unmatched;
  for (const Unfamiliar* found : worst_first) {
    const std::string name = in_quotes(found->column);
    if (found->outside > 0) {
      (found->is_expected ? later : outside)
          .push_back(fmt::format("{} in {} ({})", counted(found->outside, "row"), name, range_in_words(*found)));
    }
    if (found->unmatched > 0) unmatched.push_back(fmt::format("{} ({})", name, quoted_list(found->unseen, 4)));
  }
  Names notes;
  const auto note = [&](std::string_view what, const Names& items) {
    if (!items.empty()) notes.push_back(fmt::format("{}: {}.", what, list_in_words(items, most_named)));
  };
  note("Later than the range of training, as is to be expected", later);
  note("Outside the range of training, where scores are less sure", outside);
  note("Some values match none in training", unmatched);
  return notes;
}

}  // namespace assay
