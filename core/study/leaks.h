#pragma once

#include <vector>

#include "core/evaluate/target.h"

namespace assay::study {

/// Tells a column that restates the target from one that merely predicts it well (Kaufman and others 2012).
/// Safe on any thread.
class LeakTest {
 public:
  /// `target` must outlive this.
  explicit LeakTest(const evaluate::Target& target);

  bool is_leak(const Column& column) const;

 private:
  bool marks_a_class(const Column& column, std::size_t marked) const;
  bool is_function_of_class(const Column& column) const;
  bool levels_name_the_class(const Column& column) const;
  bool is_filled_in_one_class(const Column& column) const;
  bool follows_the_number(const Column& column) const;
  bool cuts_the_number_into_bands(const Column& column) const;

  const evaluate::Target& target_;

  // A number with many zeros has two classes here: zero, and any other.
  Rows rows_;                         ///< a sample in which every class has its share, in random order
  std::vector<std::size_t> classes_;  ///< of those rows
  std::vector<std::size_t> counts_;   ///< of those classes
  std::size_t exceptions_ = 0;        ///< rows that may break a rule, for typing errors

  Rows by_value_;  ///< for a number: a sample of the rows, in order of it
};

}  // namespace assay::study
