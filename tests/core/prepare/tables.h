#pragma once

#include "core/prepare/scoring.h"
#include "tests/support/catch.h"

namespace assay::test {

inline constexpr double day = 86'400;

/// 2024-03-01.
inline constexpr double first_of_march = 19'783 * day;

inline Source source_of(std::vector<Column> columns, std::string path = "data.csv") {
  return {.path = std::move(path), .table = Table(std::move(columns))};
}

inline Source orders() {
  return source_of({Column::of_texts("customer", {"ann", "bob", "ann", "cy", "ann"}),
                    Column::of_numbers("amount", {10, 5, 30, blank, 20}), Column::of_numbers("items", {4, 0, 3, 1, 8}),
                    Column::of_texts("status", {"Paid", "Paid", "Refunded", "", "Open"}),
                    Column::of_times("placed", {first_of_march + 2 * day, first_of_march, first_of_march + 9.5 * day,
                                                blank, first_of_march + day})});
}

inline Names texts_of(const Table& table, const std::string& column) {
  Names texts;
  for (std::size_t row = 0; row < table.rows(); ++row) texts.push_back(table.column(column).text(row));
  return texts;
}

inline Dataset orders_after(const std::string& kind, const Values& settings, const std::vector<Source>& others = {}) {
  Step step{.kind = kind, .settings = settings};
  for (const Source& other : others) step.others.push_back(other_table(other));
  return with_step(prepare_dataset(orders()), step);
}

inline ScoringRows read_for_scoring(const Dataset& trained_on, const Names& needed, const std::filesystem::path& path,
                                    const Values& options = {}) {
  return prepare_for_scoring(trained_on, needed, file_to_score(trained_on, path, options), options);
}

}  // namespace assay::test
