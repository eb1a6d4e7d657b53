#include "core/prepare/expressions/engine.h"

#include <sqlite3.h>

#include <cmath>
#include <memory>
#include <utility>

#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/import/cells/reading.h"
#include "core/prepare/expressions/date_functions.h"
#include "core/prepare/expressions/tokens.h"

namespace assay::expressions {
namespace {

constexpr int longest_result = 1 << 20;

void give_result(sqlite3_context* context, const Cell& cell) {
  if (const auto* whole = std::get_if<std::int64_t>(&cell)) {
    sqlite3_result_int64(context, *whole);
  } else if (const auto* number = std::get_if<double>(&cell); number && std::isfinite(*number)) {
    sqlite3_result_double(context, *number);
  } else if (const auto* text = std::get_if<std::string>(&cell)) {
    sqlite3_result_text64(context, text->data(), text->size(), SQLITE_TRANSIENT, SQLITE_UTF8);
  }
}

int compare_in_any_case(void* /*unused*/, int left_size, const void* left, int right_size, const void* right) {
  const auto folded = [](const void* text, int size) {
    return case_folded({static_cast<const char*>(text), static_cast<std::size_t>(size)});
  };
  return folded(left, left_size).compare(folded(right, right_size));
}

}  // namespace

Cell number_cell(double number) {
  const bool is_whole = std::abs(number) < reading::first_inexact_integer && number == std::trunc(number);
  return is_whole ? Cell(static_cast<std::int64_t>(number)) : Cell(number);
}

bool Arguments::is_blank_at(std::size_t index) const { return sqlite3_value_type(values_[index]) == SQLITE_NULL; }
bool Arguments::is_text_at(std::size_t index) const { return sqlite3_value_type(values_[index]) == SQLITE_TEXT; }

std::string_view Arguments::text(std::size_t index) const {
  const auto* start = reinterpret_cast<const char*>(sqlite3_value_text(values_[index]));
  return start ? std::string_view(start, static_cast<std::size_t>(sqlite3_value_bytes(values_[index]))) : "";
}

double Arguments::number(std::size_t index) const {
  const Cell cell = number_or_text(index);
  if (const auto* whole = std::get_if<std::int64_t>(&cell)) return static_cast<double>(*whole);
  return std::holds_alternative<double>(cell) ? std::get<double>(cell) : blank;
}

Cell Arguments::number_or_text(std::size_t index) const {
  // SQLite converts in place, and the same value may be used as text elsewhere in the expression.
  const std::unique_ptr<sqlite3_value, void (*)(sqlite3_value*)> copy(
      is_text_at(index) ? sqlite3_value_dup(values_[index]) : nullptr, sqlite3_value_free);
  sqlite3_value* value = copy ? copy.get() : values_[index];
  switch (sqlite3_value_numeric_type(value)) {
    case SQLITE_INTEGER:
      return static_cast<std::int64_t>(sqlite3_value_int64(value));
    case SQLITE_FLOAT:
      return sqlite3_value_double(value);
    case SQLITE_NULL:
      return {};
    default:
      return std::string(text(index));
  }
}

Engine::Engine(const Progress& progress) : database_(":memory:", sqlite::Access::ReadOnly, progress, "The expression") {
  sqlite3_limit(database_.handle(), SQLITE_LIMIT_LENGTH, longest_result);
  database_.check(sqlite3_create_collation(database_.handle(), "NOCASE", SQLITE_UTF8, nullptr, compare_in_any_case));
  define_number_functions(*this);
  define_text_functions(*this);
  define_date_functions(*this);
}

void Engine::define(const char* name, std::size_t fewest, Body body, Blanks blanks) {
  constexpr int any_count = -1;
  Definition& definition = definitions_.emplace_back(Definition{this, fewest, std::move(body), blanks});
  database_.check(sqlite3_create_function(database_.handle(), name, any_count, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
                                          &definition, call, nullptr, nullptr));
}

void Engine::step(sqlite::Statement& statement) {
  try {
    statement.step();
  } catch (const Refusal&) {
    if (failure_) std::rethrow_exception(std::exchange(failure_, {}));
    throw;
  }
}

void Engine::call(sqlite3_context* context, int count, sqlite3_value** values) {
  const Definition& definition = *static_cast<const Definition*>(sqlite3_user_data(context));
  const Arguments arguments({values, static_cast<std::size_t>(count)});
  for (std::size_t i = 0; definition.blanks == Blanks::Spread && i < arguments.size(); ++i) {
    if (arguments.is_blank_at(i)) return;
  }
  try {
    if (arguments.size() < definition.fewest) refuse_expression("A function is given too few values.");
    give_result(context, definition.body(arguments));
  } catch (const std::exception& error) {  // which must not pass through SQLite's C
    definition.engine->failure_ = std::current_exception();
    sqlite3_result_error(context, error.what(), -1);
  }
}

}  // namespace assay::expressions
