#pragma once

#include "core/attribution/input/column_sample.h"

/// How well a column suits each role, from 0 for not at all. Contents that merely fit the role add less than `by_name`,
/// so they choose among columns that are named alike, and stand in where no name helps.
namespace assay::attribution {

inline constexpr double by_name = 1;            ///< a telling name scores more than this
inline constexpr double by_plain_contents = 3;  ///< for arrows in a path or dates in a time, which outweigh any name

double as_path(const Column& column);
double as_conversions(const Column& column);
double as_nulls(const Column& column);
double as_journeys(const Column& column);
double as_value(const Column& column);

double as_time(const Column& column);

/// Among the first rows; none unless the column may say when each row happened.
std::size_t distinct_event_times(const Column& column);

/// Prefers a column that has nearly as many distinct times as the finest, which has `most_times`.
double as_finest_time(const Column& column, std::size_t most_times);

double as_user(const Column& column);
double as_event(const Column& column);
double named_as_channel(const Column& column);

/// Where the `users` are known, prefers a column that changes along their journeys.
double as_channel(const Column& column, const ColumnSample* users);

}  // namespace assay::attribution
