#include "core/explore/chart/plan.h"

#include "core/explore/column_use.h"
#include "core/explore/tabulate/fields.h"
#include "core/explore/tabulate/wording.h"

namespace assay::explore {
namespace {

/// What has been dropped on one zone.
struct Zone {
  const Column* column = nullptr;
  ColumnUse use = ColumnUse::Category;

  explicit operator bool() const { return column != nullptr; }
  std::string name() const { return column ? column->name() : std::string(); }
  bool is(ColumnUse wanted) const { return column && use == wanted; }
  bool is_text() const { return column && column->is_category(); }
  bool is_number() const { return is(ColumnUse::Quantity) || is(ColumnUse::FewNumbers); }
  bool has_axis() const { return is_number() || is(ColumnUse::Time); }
  std::size_t levels() const { return column ? column->levels().size() : 0; }
};

struct Zones {
  Zone x;
  Zone y;
  Zone colour;
  Zone panels;

  /// A category on y, with no colour, can itself be the colours.
  bool can_colour_by_y() const { return y.is_text() && y.is(ColumnUse::Category) && !colour; }
};

Zones zones_of(const Table& table, const ChartSettings& settings) {
  const auto zone = [&](const std::string& name) {
    const Column* column = name.empty() ? nullptr : table.find(name);
    return column ? Zone{column, use_of(*column)} : Zone();
  };
  Zones zones{zone(settings.x), zone(settings.y), zone(settings.colour), zone(settings.panels)};
  for (Zone* other : {&zones.y, &zones.colour, &zones.panels}) {
    if (!zones.x) std::swap(zones.x, *other);
  }
  // Time reads best from left to right, and a quantity is summarised by a category of many values.
  const bool wants_spread = settings.type == ChartType::Box || settings.type == ChartType::Scatter;
  if ((zones.y.is(ColumnUse::Time) && !zones.x.is(ColumnUse::Time)) ||
      (zones.x.is(ColumnUse::Quantity) && zones.y.is_text() && zones.y.is(ColumnUse::Category) &&
       (zones.y.levels() > 2 || wants_spread))) {
    std::swap(zones.x, zones.y);
  }
  if (zones.colour.column == zones.x.column || (zones.y.is_text() && zones.colour.column == zones.y.column)) {
    zones.colour = {};
  }
  return zones;
}

std::vector<ChartType> fitting_types(const Zones& zones) {
  const auto& [x, y, colour, panels] = zones;
  const bool can_add_up = !y || y.is_number() || zones.can_colour_by_y();
  std::vector types{ChartType::Bar};
  if (can_add_up && (colour || zones.can_colour_by_y())) types.push_back(ChartType::Stacked);
  types.push_back(ChartType::Line);
  if (can_add_up) types.push_back(ChartType::Area);
  if (x.has_axis() && !y) types.push_back(ChartType::Histogram);
  const bool could_swap = x.is(ColumnUse::Quantity) && y.is_text() && y.is(ColumnUse::Category);
  if (y.is_number() || (!y && x.is_number()) || could_swap) types.push_back(ChartType::Box);
  if (y.has_axis() || could_swap) types.push_back(ChartType::Scatter);
  if (y || colour) types.push_back(ChartType::HeatMap);
  return types;
}

ChartType usual_type(const Zones& zones, const ChartSettings& settings) {
  const auto& [x, y, colour, panels] = zones;
  const Statistic statistic = aggregate_of(y.column, statistics_for(y.column), settings.statistic, {}).statistic;
  const bool shows_parts =
      (colour && adds_up(statistic) && !y.is_text()) || (zones.can_colour_by_y() && y.levels() > 2);
  if (x.is(ColumnUse::Time) && !y.is(ColumnUse::Time)) return shows_parts ? ChartType::Stacked : ChartType::Line;
  if (is_continuous(x.use)) {
    if (!y) return ChartType::Histogram;
    return y.has_axis() && statistic != Statistic::Rate ? ChartType::Scatter : ChartType::Line;
  }
  if (y.is(ColumnUse::Quantity) && y.name() == settings.x && settings.statistic == Statistic::Automatic) {
    return ChartType::Box;
  }
  if (zones.can_colour_by_y() && y.levels() > 8) return ChartType::HeatMap;
  return shows_parts ? ChartType::Stacked : ChartType::Bar;
}

/// Sets the plan's columns, and returns the one that is summarised.
Zone assign_columns(ChartPlan& plan, const Zones& zones) {
  const auto& [x, y, colour, panels] = zones;
  plan.across = x.name();
  plan.within = colour.name();
  plan.panels = panels.name();
  if (plan.type == ChartType::Box && !y) {
    plan.across = std::exchange(plan.within, {});
    return x;
  }
  if (plan.type == ChartType::Scatter && colour && is_continuous(colour.use))
    plan.shade = std::exchange(plan.within, {});
  const bool stacks = plan.type == ChartType::Stacked || plan.type == ChartType::Area;
  const bool shades_by_y = y.is_number() && colour && !colour.is_number();
  if ((stacks && zones.can_colour_by_y()) || (plan.type == ChartType::HeatMap && y && !shades_by_y)) {
    plan.within = y.name();
    return colour;
  }
  return y;
}

std::vector<Statistic> fitting_statistics(ChartType type, const Zone& summarised, const Zones& zones) {
  if (type == ChartType::Box) return {Statistic::Median};
  if (type == ChartType::Scatter) return {Statistic::Mean};
  if (type != ChartType::Stacked && type != ChartType::Area) return statistics_for(summarised.column);
  if (summarised) return {Statistic::Sum, Statistic::Share, Statistic::Count};
  if (zones.y && !zones.x.is(ColumnUse::Time)) return {Statistic::Share, Statistic::Count};
  return {Statistic::Count, Statistic::Share};
}

ShareBase share_base_of(const ChartPlan& plan) {
  if (plan.within.empty() || plan.type == ChartType::HeatMap) return ShareBase::Total;
  return plan.type == ChartType::Histogram ? ShareBase::EachWithin : ShareBase::EachAcross;
}

/// Takes each setting that has an effect into the plan, and offers it.
void add_options(ChartOffer& offer, const Zones& zones, const ChartSettings& settings) {
  using enum ChartType;
  ChartPlan& plan = offer.plan;
  const auto is_any = [&](std::initializer_list<ChartType> types) { return contains(types, plan.type); };
  const auto offer_if = [&](bool applies, std::string_view key) {
    if (applies) offer.options.push_back(field_named(chart_schema().fields(), key));
    return applies;
  };
  const Statistic statistic = plan.aggregate.statistic;
  const bool is_dots = plan.type == Scatter && zones.x.has_axis();
  if (offer_if(plan.is_along_time && !is_dots, "grain")) plan.grain = settings.grain;
  if (offer_if(!plan.across.empty() &&
                   (is_any({Bar, Stacked, Box, HeatMap}) || (is_any({Line, Area}) && !zones.x.has_axis())),
               "sort"))
    plan.sorting = settings.sorting;
  if (offer_if(!plan.across.empty() && !plan.is_along_time && !is_dots, "most")) plan.most = settings.most;
  if (offer_if(is_any({Bar, Line}) && (adds_up(statistic) || is_estimate(statistic)), "intervals")) {
    plan.has_intervals = settings.intervals == Intervals::Shown ||
                         (settings.intervals == Intervals::Automatic && is_estimate(statistic));
  }
  plan.has_smoother = offer_if(is_dots, "no-smoother") && !settings.hides_smoother;
  plan.log_x =
      offer_if(zones.x.is(ColumnUse::Quantity) && is_any({Line, Histogram, Scatter}), "log-x") && settings.log_x;
  plan.log_y = offer_if(!is_any({Stacked, Area, HeatMap}) && !plan.aggregate.is_time, "log-y") && settings.log_y;
}

}  // namespace

ChartOffer plan_chart(const Table& table, const ChartSettings& settings) {
  const Zones zones = zones_of(table, settings);
  if (!zones.x) return {};
  ChartOffer offer{.types = fitting_types(zones)};
  ChartPlan& plan = offer.plan;
  plan.type = contains(offer.types, settings.type) ? settings.type : usual_type(zones, settings);
  const Zone summarised = assign_columns(plan, zones);
  const std::vector<Statistic> statistics = fitting_statistics(plan.type, summarised, zones);
  plan.aggregate = aggregate_of(summarised.column, statistics, settings.statistic, settings.level);
  plan.aggregate.has_boxes = plan.type == ChartType::Box;
  plan.aggregate.base = share_base_of(plan);
  plan.is_along_time = zones.x.is(ColumnUse::Time);
  offer.options = aggregate_options(table, plan.aggregate, statistics);
  add_options(offer, zones, settings);
  return offer;
}

}  // namespace assay::explore
