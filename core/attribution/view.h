#pragma once

#include "core/attribution/journeys/totals.h"
#include "core/attribution/parts/parts.h"
#include "core/attribution/settings.h"

namespace assay::attribution {

enum class Scale { Shares, Amounts };

/// A commission is due on the conversions that a channel closes, whichever model divides the credit.
enum class Commission { PercentOfValue, FractionOfValue, PerConversion };

/// The grid that the Money tab shows.
enum class Entries { None, Spend, Limits };

struct View {
  Measure measure = Measure::Conversions;
  Scale scale = Scale::Shares;
  std::optional<Model> model;   ///< the one in focus; by default the most trustworthy
  std::vector<Model> compared;  ///< by default a telling few
  std::string channel;          ///< highlighted everywhere

  Grid spend;  ///< by channel and SpendKind, in place of the table's
  std::optional<Commission> commission;
  std::optional<Entries> entries;  ///< by default the spend, unless a table gives it
  std::optional<double> budget;
  double margin = 100;  ///< percent, as are the next two
  double max_move = 30;
  std::optional<double> tried_spend;  ///< of today's
  std::string tried;                  ///< the channel that is held at it
  std::optional<double> worth;
  double elasticity = 0.5;
  Grid limits;  ///< by channel and LimitKind
  std::optional<PeriodLength> plan_for;
  std::optional<double> data_days;  ///< for journeys that have no times

  Grid lifts;  ///< by channel: incremental conversions, and half their interval
  bool shows_lifts = false;
  Names switched_off;

  std::optional<SplitBy> compare;
  std::string part;
  std::string other_part;

  int steps = 3;
  bool converters_only = false;
  bool backwards = false;
  std::string branch;
  Names grouped;
  std::string group_name;
};

const Schema<View>& view_schema();

/// Never refuses.
View read_view(const Values& values);

}  // namespace assay::attribution
