#pragma once

#include <chrono>

#include "core/explore/chart/chart.h"
#include "core/explore/pivot/pivot.h"

namespace assay::test {

template <class NumberAt>
Column numbers_by_row(const std::string& name, int rows, NumberAt number_at) {
  std::vector<double> numbers;
  for (int row = 0; row < rows; ++row) numbers.push_back(number_at(row));
  return Column::of_numbers(name, numbers);
}

template <class TextAt>
Column texts_by_row(const std::string& name, int rows, TextAt text_at) {
  Names texts;
  for (int row = 0; row < rows; ++row) texts.emplace_back(text_at(row));
  return Column::of_texts(name, texts);
}

inline double midnight_of(int year, unsigned month, unsigned date) {
  namespace time = std::chrono;
  return 86'400.0 *
         static_cast<double>(
             time::sys_days(time::year(year) / time::month(month) / time::day(date)).time_since_epoch().count());
}

template <class Kind>
Kind plot_in(const Findings& findings, std::size_t figure = 0) {
  return std::get<Kind>(findings.sections.at(0).figures.at(figure).plot);
}

/// As a saved project would show them.
inline Findings findings_after_saving(const AnalysisKind& kind, const Table& table, const Values& settings) {
  return kind.load(run_analysis(kind, table, settings)->stored(), table)->findings(table, {});
}

inline Findings chart_of(const Table& table, const Values& settings) {
  return findings_after_saving(explore::chart_kind(), table, settings);
}

inline Findings pivot_of(const Table& table, const Values& settings) {
  return findings_after_saving(explore::pivot_kind(), table, settings);
}

/// Eight sales, small enough to add up by hand.
inline Table shop_sales() {
  return Table({Column::of_times("sold", {midnight_of(2023, 11, 1), midnight_of(2023, 11, 30), midnight_of(2023, 12, 1),
                                          midnight_of(2023, 12, 31), midnight_of(2024, 2, 1), midnight_of(2024, 2, 10),
                                          midnight_of(2024, 2, 28), midnight_of(2024, 2, 29)}),
                Column::of_texts("shop", {"York", "Bath", "York", "York", "Bath", "Hull", "York", "Bath"}),
                Column::of_texts("paid", {"card", "cash", "card", "cash", "card", "card", "card", "cash"}),
                Column::of_numbers("amount", {10, 20, 30, 40, 50, 5, blank, 2.5})});
}

}  // namespace assay::test
