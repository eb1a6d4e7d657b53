#include "core/prepare/expression.h"

#include <sqlite3.h>

#include <algorithm>

#include "core/base/parallel.h"
#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/prepare/expressions/engine.h"
#include "core/prepare/expressions/translation.h"
#include "core/prepare/moment.h"
#include "core/prepare/recode.h"

namespace assay {
namespace {

constexpr std::size_t rows_an_evaluation = 1 << 16;

class Evaluator {
 public:
  Evaluator(const expressions::Translation& expression, const Progress& progress)
      : inputs_(expression.inputs),
        dates_(inputs_.size()),
        engine_(progress),
        statement_(engine_.prepare("SELECT " + expression.sql)) {}

  Column evaluate(std::size_t begin, std::size_t end) {
    std::vector<double> numbers(end - begin, blank);
    Names texts;
    for (std::size_t row = begin; row < end; ++row) {
      for (std::size_t input = 0; input < inputs_.size(); ++input) bind(input, row);
      engine_.step(statement_);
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
      dates_[input] = moment_text(moment_at(column, row));
      statement_.bind(parameter, std::string_view(dates_[input]));
    } else if (const auto cell = expressions::number_cell(column.numbers()[row]);
               std::holds_alternative<double>(cell)) {
      statement_.bind(parameter, std::get<double>(cell));
    } else {
      statement_.bind(parameter, std::get<std::int64_t>(cell));
    }
  }

  const std::vector<Column>& inputs_;
  Names dates_;
  expressions::Engine engine_;
  sqlite::Statement statement_;
};

/// A date leaves SQLite as text such as 2024-03-01.
Column dates_recognised(const Column& column) {
  std::vector<double> instants;
  std::vector<UtcOffset> offsets;
  for (const std::string& level : column.levels()) {
    const auto moment = level.size() >= 10 && level[4] == '-' && level[7] == '-' ? typed_moment(level) : std::nullopt;
    if (!moment) return column;
    instants.push_back(moment->instant());
    offsets.push_back(moment->offset.value_or(0));
  }
  if (instants.empty()) return column;
  Rows levels(column.size());
  std::ranges::transform(column.codes(), levels.begin(),
                         [](Code code) { return code == blank_code ? no_row : static_cast<Row>(code); });
  return Column::of_times(column.name(), std::move(instants), std::move(offsets)).take(levels);
}

Evaluated evaluated_as(expressions::Wanted wanted, const Table& table, std::string_view expression,
                       const Progress& progress) {
  const expressions::Translation translated = expressions::translate(table, expression, wanted);
  try {
    const Column no_rows = Evaluator(translated, progress).evaluate(0, 0);
    std::vector<Column> parts(table.rows() / rows_an_evaluation + 1, no_rows);
    parallel_blocks(table.rows(), rows_an_evaluation, [&](std::size_t begin, std::size_t end) {
      progress.check();
      parts[begin / rows_an_evaluation] = Evaluator(translated, progress).evaluate(begin, end);
    });
    return {dates_recognised(stacked(parts, progress)), Table(translated.inputs).names()};
  } catch (const Refusal& refusal) {
    throw Refusal(refusal.what(), "expression");
  }
}

}  // namespace

Evaluated evaluate_expression(const Table& table, std::string_view expression, const Progress& progress) {
  return evaluated_as(expressions::Wanted::Value, table, expression, progress);
}

Evaluated evaluate_condition(const Table& table, std::string_view expression, const Progress& progress) {
  return evaluated_as(expressions::Wanted::Condition, table, expression, progress);
}

std::string name_in_expression(const std::string& name) {
  const auto is_plain = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
  const bool is_word = !name.empty() && std::ranges::all_of(name, is_plain) && !is_digit(name[0]);
  const bool is_keyword = sqlite3_keyword_check(name.data(), static_cast<int>(name.size())) != 0;
  return is_word && !is_keyword ? name : sqlite::quoted_name(name);
}

}  // namespace assay
