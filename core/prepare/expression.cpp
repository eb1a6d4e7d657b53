#include "core/prepare/expression.h"

#include <fmt/ranges.h>
#include <sqlite3.h>

#include <algorithm>

#include "core/base/parallel.h"
#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/cells/reading.h"
#include "core/import/convert.h"
#include "core/prepare/expression_text.h"
#include "core/prepare/recode.h"
#include "core/sqlite/database.h"

namespace assay {
namespace {

constexpr std::size_t rows_an_evaluation = 1 << 16;
constexpr int longest_result = 1 << 20;

/// One row whose cells are parameters. The casts make code = 7 and age = '7' compare as they would in a table.
std::string parameter_row(const std::vector<Column>& inputs) {
  Names cells{"NULL"};
  for (const Column& input : inputs) {
    cells.push_back(fmt::format("CAST(? AS {}) AS {}", input.type() == ColumnType::Number ? "NUMERIC" : "TEXT",
                                sqlite::quoted_name(input.name())));
  }
  return fmt::format("(SELECT {})", fmt::join(cells, ", "));
}

bool is_exact_integer(double number) {
  return std::abs(number) < reading::first_inexact_integer && number == std::trunc(number);
}

class Evaluator {
 public:
  Evaluator(const TranslatedExpression& expression, const Progress& progress)
      : inputs_(expression.inputs),
        dates_(inputs_.size()),
        database_(":memory:", sqlite::Access::ReadOnly, progress, "The expression"),
        // As a condition too, where SQLite refuses totals and window functions: each row must stand alone.
        statement_(database_.prepare(fmt::format("SELECT ({0}) FROM {1} WHERE CASE WHEN 1 THEN 1 ELSE ({0}) END",
                                                 expression.sql, parameter_row(inputs_)))) {
    sqlite3_limit(database_.handle(), SQLITE_LIMIT_LENGTH, longest_result);
  }

  Column evaluate(std::size_t begin, std::size_t end) {
    std::vector<double> numbers(end - begin, blank);
    Names texts;
    for (std::size_t row = begin; row < end; ++row) {
      for (std::size_t input = 0; input < inputs_.size(); ++input) bind(input, row);
      statement_.step();
      const sqlite::Storage storage = statement_.storage(0);
      if (storage == sqlite::Storage::Blob) refuse("The expression gives binary data, not numbers or text.");
      if (storage == sqlite::Storage::Text) {
        texts.resize(numbers.size());
        texts[row - begin] = statement_.text(0);
      } else if (storage != sqlite::Storage::Null) {
        numbers[row - begin] = statement_.real(0);
      }
      statement_.reset();
    }
    const bool has_text = std::ranges::any_of(texts, [](const std::string& text) { return !text.empty(); });
    Column as_numbers = Column::of_numbers({}, std::move(numbers));
    if (!has_text) return as_numbers;
    for (std::size_t i = 0; i < texts.size(); ++i) {
      if (!as_numbers.is_blank_at(i)) texts[i] = as_numbers.text(i);
    }
    return Column::of_texts({}, texts);
  }

 private:
  void bind(std::size_t input, std::size_t row) {
    const Column& column = inputs_[input];
    const auto parameter = static_cast<int>(input);
    if (column.is_blank_at(row)) {
      statement_.bind_null(parameter);
    } else if (column.is_category()) {
      statement_.bind(parameter, std::string_view(column.levels()[static_cast<std::size_t>(column.codes()[row])]));
    } else if (column.type() == ColumnType::DateTime) {
      dates_[input] = column.text(row);
      statement_.bind(parameter, std::string_view(dates_[input]));
    } else if (const double number = column.numbers()[row]; is_exact_integer(number)) {
      statement_.bind(parameter, static_cast<std::int64_t>(number));  // so that 7 || 'a' is 7a, not 7.0a
    } else {
      statement_.bind(parameter, number);
    }
  }

  const std::vector<Column>& inputs_;
  Names dates_;
  sqlite::Database database_;
  sqlite::Statement statement_;
};

/// SQLite writes a date as text such as 2024-03-01.
Column dates_recognised(const Column& column) {
  std::vector<double> times;
  for (const std::string& level : column.levels()) {
    const auto time = level.size() >= 10 && level[4] == '-' && level[7] == '-' ? parse_time(level) : std::nullopt;
    if (!time) return column;
    times.push_back(*time);
  }
  if (times.empty()) return column;
  std::vector<double> cells(column.size());
  std::ranges::transform(column.codes(), cells.begin(),
                         [&](Code code) { return code == blank_code ? blank : times[static_cast<std::size_t>(code)]; });
  return Column::of_times(column.name(), std::move(cells));
}

std::string plainer(const std::string& message, const Table& table) {
  constexpr std::string_view unknown = "no such column: ";
  if (const std::size_t at = message.find(unknown); at != std::string::npos) {
    const std::string name = message.substr(at + unknown.size(), message.size() - at - unknown.size() - 1);
    return fmt::format(
        "There is no column named {}. Text goes in single quotes, and a name with spaces in double quotes. The "
        "columns are {}.",
        in_quotes(name), quoted_list(table.names(), 30));
  }
  if (message.find("misuse of") == std::string::npos) return message;
  return "An expression sees one row at a time, so it cannot total or rank rows. Summarise the table instead.";
}

}  // namespace

Evaluated evaluate_expression(const Table& table, std::string_view expression, const Progress& progress) {
  const TranslatedExpression translated = translate_expression(table, expression);
  try {
    const Column no_rows = Evaluator(translated, progress).evaluate(0, 0);
    std::vector<Column> parts(table.rows() / rows_an_evaluation + 1, no_rows);
    parallel_blocks(table.rows(), rows_an_evaluation, [&](std::size_t begin, std::size_t end) {
      progress.check();
      parts[begin / rows_an_evaluation] = Evaluator(translated, progress).evaluate(begin, end);
    });
    return {dates_recognised(stacked(parts, progress)), Table(translated.inputs).names()};
  } catch (const Refusal& refusal) {
    throw Refusal(plainer(refusal.what(), table), "expression");
  }
}

std::string name_in_expression(const std::string& name) {
  const auto is_plain = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
  const bool is_word = !name.empty() && std::ranges::all_of(name, is_plain) && !is_digit(name[0]);
  const bool is_keyword = sqlite3_keyword_check(name.data(), static_cast<int>(name.size())) != 0;
  return is_word && !is_keyword ? name : sqlite::quoted_name(name);
}

}  // namespace assay
