#include "core/learn/features/features.h"

#include <algorithm>
#include <array>
#include <limits>
#include <unordered_map>

#include "core/base/parallel.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay::learn {
namespace {

/// Finds a number's bin by a binary search of fixed length, which has no branch to mispredict.
class CutSearch {
 public:
  explicit CutSearch(const std::vector<double>& cuts) {
    cuts_.fill(std::numeric_limits<double>::infinity());
    std::ranges::copy(cuts, cuts_.begin());
  }

  Bin bin_of(double number) const {
    std::size_t below = 0;
    for (std::size_t step = most_bins / 2; step > 0; step /= 2) {
      below += step * static_cast<std::size_t>(cuts_[below + step - 1] < number);
    }
    return is_blank(number) ? blank_bin : static_cast<Bin>(below + 1);
  }

 private:
  std::array<double, most_bins> cuts_{};
};

bool is_all_blank(const Column& column) {
  return column.is_category() ? column.levels().empty() : std::ranges::all_of(column.numbers(), is_blank);
}

std::string_view contents_in_words(ColumnType type) {
  if (type == ColumnType::Category) return "text";
  return type == ColumnType::Number ? "numbers" : "dates";
}

Column as_in_training(const Column& column, const SourceColumn& source) {
  if (column.type() == source.type) return column;
  if (source.type == ColumnType::Category) return column.as_category();
  if (!is_all_blank(column)) {
    refuse("The column {} held {} when the model was fitted, but here it holds {}.", in_quotes(source.name),
           contents_in_words(source.type), contents_in_words(column.type()));
  }
  return Column::of_numbers(source.name, std::vector<double>(column.size(), blank));
}

std::vector<Code> match_levels(const Column& column, const SourceColumn& source) {
  if (!column.is_category()) return {};
  std::unordered_map<std::string_view, Code> known;
  for (Code level = 0; level < std::ssize(source.levels); ++level) known.emplace(source.levels[level], level);
  std::vector<Code> matched;
  for (const std::string& name : column.levels()) {
    const auto found = known.find(name);
    matched.push_back(found == known.end() ? blank_code : found->second);
  }
  return matched;
}

Surprises count_surprises(const Column& column, const SourceColumn& source, const std::vector<Code>& known) {
  Surprises found;
  if (!source.had_blanks) {
    found.first_blanks =
        std::ranges::count(column.codes(), blank_code) + std::ranges::count_if(column.numbers(), is_blank);
  }
  found.unseen_levels =
      std::ranges::count_if(column.codes(), [&](Code code) { return code != blank_code && known[code] == blank_code; });
  return found;
}

double level_count_number(const SourceColumn& source, Code level) {
  return read_number(Reading::LevelCount, level == blank_code ? 0 : source.counts[level]);
}

void bin_levels(const Input& input, const SourceColumn& source, const Column& column, const std::vector<Code>& known,
                Bin* bins) {
  const CutSearch search(input.cuts);
  std::vector<Bin> by_code = {blank_bin};
  for (const Code level : known) {
    const std::int64_t place = std::int64_t{level} - input.first_level;
    const auto own = static_cast<Bin>(place >= 0 && place < input.level_count ? place + 2 : 1);
    by_code.push_back(input.is_category() ? own : search.bin_of(level_count_number(source, level)));
  }
  for (const Code code : column.codes()) *bins++ = by_code[code - blank_code];
}

void bin_numbers(const Input& input, const SourceColumn& source, const Column& column, Bin* bins) {
  const CutSearch search(input.cuts);
  const Reading reading = input.reading;
  if (reading == Reading::Number) {
    for (const double cell : column.numbers()) *bins++ = search.bin_of(cell);
    return;
  }
  for (std::size_t row = 0; row < column.size(); ++row)
    bins[row] = search.bin_of(read_number(reading, source, column, row));
}

}  // namespace

Features::Features(const Table& table, const Names& columns, std::span<const Row> rows, const Progress& progress,
                   std::size_t number_bins)
    : Features(learn_encoding(table, columns, rows, progress, number_bins), table, progress) {}

Features::Features(Encoding encoding, const Table& table, const Progress& progress)
    : encoding_(std::move(encoding)), known_levels_(encoding_.columns.size()), surprises_(encoding_.columns.size()) {
  Names missing = encoding_.names();
  std::erase_if(missing, [&](const std::string& name) { return table.find(name) != nullptr; });
  if (!missing.empty()) refuse("The model needs {}, which this table lacks.", quoted_list(missing));
  for (const SourceColumn& source : encoding_.columns) {
    columns_.push_back(as_in_training(table.column(source.name), source));
  }
  parallel_for(columns_.size(), [&](std::size_t index) {
    progress.check();
    known_levels_[index] = match_levels(columns_[index], encoding_.columns[index]);
    surprises_[index] = count_surprises(columns_[index], encoding_.columns[index], known_levels_[index]);
  });

  std::vector<InputShape> shapes(encoding_.inputs.size());
  Buffer<Bin> bins(shapes.size() * table.rows());
  parallel_for(shapes.size(), [&](std::size_t index) {
    progress.check();
    const Input& input = encoding_.inputs[index];
    const Column& column = columns_[input.column];
    shapes[index] = {.bins = static_cast<std::uint32_t>(input.bins()), .category = input.is_category()};
    Bin* out = bins.data() + index * table.rows();
    if (column.is_category()) {
      bin_levels(input, encoding_.columns[input.column], column, known_levels_[input.column], out);
    } else {
      bin_numbers(input, encoding_.columns[input.column], column, out);
    }
  });
  bins_ = BinMatrix(std::move(shapes), table.rows(), std::move(bins));
}

Cell Features::cell(Row row, std::size_t input) const {
  constexpr double furthest = 1e12;  // whose square a float still holds
  const Input& read = encoding_.inputs[input];
  const Bin bin = bins_.input(input)[row];
  if (bin == blank_bin || read.is_category()) return {bin, 0};
  const Column& column = columns_[read.column];
  const double number = column.is_category() ? level_count_number(encoding_.columns[read.column],
                                                                  known_levels_[read.column][column.codes()[row]])
                                             : read_number(read.reading, encoding_.columns[read.column], column, row);
  return {bin, static_cast<float>(std::clamp((number - read.centre) / read.scale, -furthest, furthest))};
}

Names Features::surprise_notes() const {
  Names notes;
  for (std::size_t index = 0; index < surprises_.size(); ++index) {
    const std::string name = in_quotes(encoding_.columns[index].name);
    if (const std::size_t count = surprises_[index].unseen_levels; count > 0) {
      notes.push_back(
          fmt::format("{} has an unseen category in {}. Such a row is scored like the rarest categories in training, "
                      "or else like the majority.",
                      name, counted(count, "row")));
    }
    if (const std::size_t count = surprises_[index].first_blanks; count > 0) {
      notes.push_back(
          fmt::format("{} is blank in {}, but was never blank in training. Such a row is scored as if it had a typical "
                      "value.",
                      name, counted(count, "row")));
    }
  }
  return notes;
}

}  // namespace assay::learn
