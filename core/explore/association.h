#pragma once

#include "core/explore/correlation.h"
#include "core/explore/tabulate/classes.h"
#include "core/explore/tabulate/comparison.h"

/// How strongly two columns of any types go together, from 0 to 1: the correlation ratio where one is a number, and
/// otherwise Cramér's V. The two agree with each other, and with a correlation, wherever more than one applies.
namespace assay::explore {

/// A column that is explained: by its numbers, or else by its classes.
struct Associate {
  Classes classes;
  std::vector<double> numbers;
};

Associate associate_of(const Column& column, Measure measure);

struct Association {
  Comparison test;
  std::size_t rows = 0;
};

/// A blank is a class like any other, and a blank number leaves its row out.
Association association_of(const Classes& groups, const Associate& explained);

struct RankedColumn {
  std::string name;
  Comparison test;
};

/// Every other column but the identifiers, the strongest first. Numbers are cut into ranges, so a curve counts too.
/// A large table is sampled.
std::vector<RankedColumn> rank_by_association(const Table& table, const Column& chosen, const Progress& progress = {});

}  // namespace assay::explore
