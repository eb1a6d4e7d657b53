#pragma once

#include "core/attribution/settings.h"
#include "core/import/server/linked_table.h"

namespace assay::linked {

/// A touch log on a server, and the queries that attribution has for it. Throws NeedsRows for a log that they would
/// misread.
class LogQuery {
 public:
  /// `held` has some of its rows.
  LogQuery(const LinkedTable& there, const Table& held, const attribution::Settings& settings);

  /// By their codes in a path.
  const Names& channels() const { return channels_; }

  /// With the conversion's values and the order id spelt out, so that a part of the log is read as the whole is.
  const attribution::Settings& settings() const { return settings_; }

  /// Whether some users have so many rows that they may be robots.
  bool may_have_robots() const;

  /// Every row of each user who has two purchases close together or under one order id, or a refund.
  Table rows_to_clean() const;

  /// A row for each path, with its channels' codes between commas, and its conversions, nulls and value.
  Table paths(bool without_rows_to_clean) const;

 private:
  Column values_in(const std::string& name, const std::string& role) const;
  void read_time(const Table& held);
  void read_conversions();
  void read_channels();
  void find_order_id(const Table& held);
  std::string users_to_clean() const;

  const LinkedTable& there_;
  server::Sql sql_;
  attribution::Settings settings_;
  Names channels_;
  double twins_within_ = 0;  ///< seconds

  // Each is SQL for a row of the log.
  std::string user_;
  std::string time_;
  std::string channel_;
  std::string converts_;
  std::string refunds_ = "FALSE";
  std::string value_ = "0";
};

}  // namespace assay::linked
