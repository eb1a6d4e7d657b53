#pragma once

#include <string>

#include "core/import/typing/typing.h"

namespace assay::reading {

/// Words what the user must decide about one column.
class Questions {
 public:
  Questions(const std::string& name, const Survey& survey, const ImportOptions& options, const Origin& origin)
      : name_(name), survey_(survey), options_(options), origin_(origin) {}

  Refusal about_strays() const;
  Refusal about_units() const;

  /// Which decimal mark or date order: either several fit, or none fits every cell.
  Refusal about_way() const;

 private:
  bool holds_numbers() const { return survey_.plan.type == ColumnType::Number; }
  std::string subject() const;
  Values as_values() const;
  Remedy as_text() const;

  const std::string& name_;
  const Survey& survey_;
  const ImportOptions& options_;
  const Origin& origin_;
};

/// "“n/k” on line 4, “ill” on line 9 and others".
std::string strays_in_words(const Survey& survey, const Origin& origin);

}  // namespace assay::reading
