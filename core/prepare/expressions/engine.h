#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <list>
#include <span>
#include <variant>

#include "core/sqlite/database.h"

struct sqlite3_context;
struct sqlite3_value;

namespace assay::expressions {

/// What a function gives. A number that is not finite is a blank too.
using Cell = std::variant<std::monostate, std::int64_t, double, std::string>;

/// Whole where it can be, so that 7 || 'a' is 7a and not 7.0a.
Cell number_cell(double number);

/// What a function is given.
class Arguments {
 public:
  explicit Arguments(std::span<sqlite3_value*> values) : values_(values) {}

  std::size_t size() const { return values_.size(); }
  bool is_blank_at(std::size_t index) const;
  bool is_text_at(std::size_t index) const;
  std::string_view text(std::size_t index) const;

  /// A blank for text that is not a plain number.
  double number(std::size_t index) const;
  double number_or(std::size_t index, double absent) const { return index < size() ? number(index) : absent; }

  /// Text that is a plain number becomes that number.
  Cell number_or_text(std::size_t index) const;

 private:
  std::span<sqlite3_value*> values_;
};

/// Whether a blank among the arguments makes the result blank, without a call.
enum class Blanks { Spread, AreGiven };

/// SQLite with further functions, some of which replace its own. For one thread at a time.
class Engine {
 public:
  using Body = std::function<Cell(const Arguments&)>;

  explicit Engine(const Progress& progress);

  /// A call with fewer than `fewest` arguments is refused.
  void define(const char* name, std::size_t fewest, Body body, Blanks blanks = Blanks::Spread);

  sqlite::Statement prepare(std::string_view sql) const { return database_.prepare(sql); }

  /// Throws what a function threw.
  void step(sqlite::Statement& statement);

 private:
  struct Definition {
    Engine* engine;
    std::size_t fewest;
    Body body;
    Blanks blanks;
  };

  static void call(sqlite3_context* context, int count, sqlite3_value** values);

  std::list<Definition> definitions_;
  std::exception_ptr failure_;
  sqlite::Database database_;
};

void define_number_functions(Engine& engine);
void define_text_functions(Engine& engine);

}  // namespace assay::expressions
