#pragma once

#include <map>
#include <optional>

#include "core/boosting/outcome.h"

/// What a model would predict if a row were different.
namespace assay::boosting {

/// By feature: a number, a date by its own clock, or a level.
using Changes = std::map<std::size_t, Value>;

/// The values that a feature can be given.
struct Dial {
  std::size_t feature = 0;
  std::vector<Value> stops;  ///< numbers in ascending order, or the commonest levels; none if it is always blank
  bool is_whole = false;
};

class Profiler {
 public:
  static constexpr std::size_t most_dials = 24;

  /// `features` are by importance, and the leading ones get a dial. `outcome` must outlive it.
  Profiler(const Outcome& outcome, Table table, std::span<const std::size_t> features);

  const std::vector<Dial>& dials() const { return dials_; }
  const Column& column(const Dial& dial) const { return table_.column(outcome_.feature(dial.feature)); }

  /// The real row that is nearest the middle in the leading features.
  Row typical_row() const { return typical_; }

  /// Empty for a blank.
  Value value_of(const Dial& dial, Row start, const Changes& changes) const;

  /// The `handles`, by feature name, that fit a dial, with numbers brought within what real rows have.
  Changes changes_of(const Values& handles) const;

  /// One output of the model for each variation of a row, with its range if the outcome has ranges.
  std::vector<Estimate> predict(Row start, std::span<const Changes> variations, std::size_t output) const;

  /// Two or three features, one of them changed, whose values no real row combines though many would by chance.
  Names unlikely_together(Row start, const Changes& changes) const;

  /// The changes of the `adjustable` features that give the highest prediction, or the lowest, and that are not
  /// unlikely together with the rest.
  Changes search(Row start, Changes changes, const Names& adjustable, bool seeks_highest, std::size_t output) const;

 private:
  static constexpr std::size_t sample_size = 4096;

  /// A dial's feature in the sample of rows.
  struct Sampled {
    std::vector<double> sorted;  ///< its numbers
    std::vector<double> places;  ///< each row's share of the numbers below its own, or else its code; blank for a blank
  };

  void add_dial(std::size_t feature);
  double place_of(std::size_t dial, const Value& value) const;
  Row find_typical_row() const;
  Column varied_column(std::size_t feature, Row start, std::span<const Changes> variations) const;

  const Outcome& outcome_;
  Table table_;
  Rows sample_;
  std::vector<Dial> dials_;
  std::vector<Sampled> sampled_;  ///< by dial
  Row typical_ = 0;
};

}  // namespace assay::boosting
