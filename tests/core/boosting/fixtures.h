#pragma once

#include "core/base/random.h"
#include "core/boosting/boosting.h"
#include "core/selection/selection.h"

namespace assay::test {

/// Simulated rows in which `amount`, `count`, `bought`, `tier` and `grade` each follow `a` and `colour`, but not
/// `noise`.
inline Table simulated_customers(std::size_t rows) {
  Random random(11);
  std::map<std::string, std::vector<double>> numbers;
  std::map<std::string, Names> texts;
  for (std::size_t row = 0; row < rows; ++row) {
    const double a = random.uniform(-1, 1);
    const std::size_t colour = random.below(3);
    const double signal = 2 * a + (colour == 0 ? 1 : 0);
    const double amount = signal + random.normal(0, 0.5);
    numbers["a"].push_back(a);
    numbers["noise"].push_back(random.normal());
    numbers["amount"].push_back(amount);
    numbers["count"].push_back(std::floor(std::exp(amount)));
    numbers["grade"].push_back(std::clamp(std::round(amount), 0.0, 3.0));
    numbers["list"].push_back(std::floor(static_cast<double>(row) / 8));
    texts["colour"].push_back(Names{"red", "green", "blue"}[colour]);
    texts["bought"].emplace_back(amount > 0.5 ? "Yes" : "No");
    texts["tier"].emplace_back(amount > 1 ? "gold" : amount > -0.5 ? "silver" : "bronze");
  }
  std::vector<Column> columns;
  for (const auto& [name, cells] : numbers) columns.push_back(Column::of_numbers(name, cells));
  for (const auto& [name, cells] : texts) columns.push_back(Column::of_texts(name, cells));
  return Table(columns);
}

inline Table with_cell(const Table& table, const std::string& name, Row row, double number) {
  const std::span<const double> cells = table.column(name).numbers();
  std::vector<double> numbers(cells.begin(), cells.end());
  numbers[row] = number;
  return table.with(Column::of_numbers(name, numbers));
}

/// A quick run, in which the simulated outcomes other than the target are ignored.
inline ResultPointer boost(const Table& table, const std::string& target, const Values& more = {}) {
  Names ignored;
  for (const char* name : {"amount", "count", "grade", "list", "bought", "tier"}) {
    if (table.find(name)) ignored.emplace_back(name);
  }
  const Values quick{
      {"target", target}, {"ignore", ignored}, {"rounds", 25.0}, {"learning-rate", 0.2}, {"landmarks", 30.0}};
  return run_analysis(boosting::kind(selection::selector_factory()), table, changed(quick, more));
}

/// A target and its settings for each task, and for each loss that changes what is shown.
inline std::vector<std::pair<std::string, Values>> every_task() {
  using namespace std::string_literals;
  return {{"amount", {}},
          {"amount", {{"loss", "quantile"s}, {"quantile", 0.9}}},
          {"count", {{"loss", "poisson"s}}},
          {"bought", {}},
          {"tier", {}},
          {"grade", {{"group", "list"s}}}};
}

inline const Section& section_titled(const Findings& findings, const std::string& title) {
  return item_with(findings.sections, title, &Section::title);
}

inline std::vector<Figure> figures_of(const Findings& findings) {
  std::vector<Figure> figures;
  for (const Section& section : findings.sections) append(figures, section.figures);
  return figures;
}

inline const Figure& figure_in(const Findings& findings, const std::string& id) {
  const auto has_it = [&](const Section& section) { return contains(section.figures, id, &Figure::id); };
  return item_with(item_with(findings.sections, true, has_it).figures, id, &Figure::id);
}

}  // namespace assay::test
