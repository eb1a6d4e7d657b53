#pragma once

#include "core/base/schema.h"
#include "core/table/table.h"

/// The rules of the builder, in which columns are put on the zones of a chart or a pivot. All are quick.
namespace assay::explore {

struct BuilderOffer {
  std::vector<Field> zones;   ///< a Column holds one, and Columns several
  std::vector<Choice> types;  ///< all that there are, under the setting `type_key`
  Names fitting_types;
  std::string type;  ///< in force
  std::vector<Field> options;
};

inline const std::string type_key = "chart";

/// By the key of the analysis's kind.
bool has_builder(std::string_view kind);

BuilderOffer builder_offer(std::string_view kind, const Table& table, const Values& settings);

Names columns_on(const Values& settings, const std::string& zone);

/// A column goes from a zone, to a zone, or both.
struct Move {
  std::string column;
  std::string from;
  std::string to;
};

/// The settings after the move, without choices that it has outdated. A column that is pushed off its zone takes the
/// other's old place.
Values after_move(std::string_view kind, const Table& table, Values settings, const Move& move);

/// The settings after a click on the column, which puts it where it is most likely wanted, or takes it off again.
Values after_click(std::string_view kind, const Table& table, Values settings, const Column& column);

}  // namespace assay::explore
