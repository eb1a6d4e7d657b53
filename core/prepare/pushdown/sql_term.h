#pragma once

#include "core/prepare/pushdown/scope.h"

/// The parts of an expression, with the meanings that expressions/term.h gives them here.
namespace assay::pushdown {

enum class Sort { Null, Number, Truth, Text, Time };

struct SqlTerm {
  std::string sql;  ///< which can stand beside any operator
  Sort sort = Sort::Null;
  std::optional<std::string> literal;
  const NamedValue* column = nullptr;
  std::string truth;  ///< for a column of words such as yes and no
};

/// Each throws Untranslatable for what it cannot be sure of.
class TermWriter {
 public:
  explicit TermWriter(const Scope& scope) : scope_(scope), sql_(scope.sql) {}

  SqlTerm column(const NamedValue& named) const;
  std::string number(const SqlTerm& term) const;
  std::string truth(const SqlTerm& term) const;
  server::SqlValue value(const SqlTerm& term) const;

  SqlTerm compared(const SqlTerm& left, std::string_view sign, const SqlTerm& right) const;
  SqlTerm calculated(const SqlTerm& left, std::string_view sign, const SqlTerm& right) const;
  SqlTerm like(const SqlTerm& text, const SqlTerm& pattern) const;

  /// There is one more result than there are tests.
  SqlTerm chosen(const Names& tests, std::vector<SqlTerm> results) const;
  SqlTerm called(std::string_view name, std::vector<SqlTerm> arguments) const;

 private:
  std::string time(const SqlTerm& term) const;
  Sort unify(std::vector<SqlTerm>& terms) const;
  std::string rounded(const std::vector<SqlTerm>& arguments) const;
  std::optional<SqlTerm> number_function(std::string_view name, const std::vector<SqlTerm>& arguments) const;
  std::optional<SqlTerm> date_function(std::string_view name, const std::vector<SqlTerm>& arguments) const;
  std::optional<SqlTerm> text_function(std::string_view name, const std::vector<SqlTerm>& arguments) const;

  const Scope& scope_;
  server::Sql sql_;
};

}  // namespace assay::pushdown
