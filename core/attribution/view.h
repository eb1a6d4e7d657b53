#pragma once

#include "core/attribution/journeys/totals.h"
#include "core/attribution/settings.h"

namespace assay::attribution {

enum class Scale { Shares, Amounts };

/// A commission is due on the conversions that a channel closes, whichever model divides the credit.
enum class Commission { PercentOfValue, FractionOfValue, PerConversion };

/// The columns of View::spend, which projects store by these numbers.
enum class SpendKind { Total = 0, PerTouch = 1, OnConversions = 2 };

struct View {
  Measure measure = Measure::Conversions;
  Scale scale = Scale::Shares;
  std::optional<Model> model;   ///< the one in focus; by default the most trustworthy
  std::vector<Model> compared;  ///< by default a telling few
  std::string channel;          ///< highlighted everywhere
  Grid spend;                   ///< by channel: a total, a cost per touch and a commission
  std::optional<Commission> commission;
  Names switched_off;
};

const Schema<View>& view_schema();

/// Never refuses.
View read_view(const Values& values);

}  // namespace assay::attribution
