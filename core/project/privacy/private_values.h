#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/table/table.h"

namespace assay {

/// Whether its name says that it holds ids or people: "order no", "customer", "surname".
bool is_named_as_id(const Column& column);

/// Whether the SQL compares such a column with a value. A row that it leaves out is in no table, so that PrivateValues
/// cannot know its id.
bool picks_by_id(std::string_view query);

/// Whether it is named after people, and has too many values to be a sort of them.
bool holds_people(const Column& column);

/// The values of some tables that point to a few rows, such as ids and rare categories, and how to find them in text.
/// A text that calls a row by its number or its id, as "row 124" does, always counts as naming one.
class PrivateValues {
 public:
  /// Those that fewer than `least_rows` rows have in every one of `columns`, and those of people, unless they are among
  /// `public_names`.
  PrivateValues(std::span<const Column> columns, std::size_t least_rows, const Names& public_names);

  /// As whole words. A short word counts only where it is quoted or is the whole text, and a short number never.
  bool are_in(std::string_view text) const;

  /// In any text of the tree.
  bool are_anywhere_in(const Json& tree) const;

  /// Without the sentences that name one.
  std::string removed_from(std::string_view text) const;

 private:
  bool has(std::string_view value) const;
  bool calls_a_row(std::string_view text) const;

  std::vector<std::uint64_t> hashes_;  ///< ascending
  Names row_words_ = {"row", "rows"};  ///< in lower case; what a row's number or id may follow
};

}  // namespace assay
