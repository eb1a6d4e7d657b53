#pragma once

#include <map>

#include "core/attribution/attribution.h"
#include "core/attribution/outcome.h"
#include "tests/support/catch.h"

namespace assay::test {

using namespace attribution;
using namespace std::string_literals;

struct PathRow {
  std::string path;
  double won = 0;
  double lost = 0;
  double worth = 0;
};

Table path_table(const std::vector<PathRow>& rows);

Values path_roles(const Values& more = {});

Outcome outcome_of(const Table& table, const Values& settings);

Outcome of_paths(const std::vector<PathRow>& rows, const Values& more = {});

struct LogRow {
  std::string user;
  double day = 0;  ///< from 1 January 1970
  std::string channel;
  double converted = 0;
  double worth = 0;
};

Table log_table(const std::vector<LogRow>& rows);

Values log_roles(const Values& more = {});

std::size_t channel_named(const Outcome& outcome, const std::string& name);

double credit_of(const Outcome& outcome, Model model, const std::string& name, Measure measure = Measure::Conversions);

/// Channels that are not listed must get nothing.
void check_credit(const Outcome& outcome, Model model, std::map<std::string, double> expected);

/// Simulated single journeys over channels “c0”, “c1”, ..., each of which adds its effect to the log odds.
std::vector<PathRow> simulated_paths(std::size_t count, const std::vector<double>& effects, std::uint64_t seed);

/// A simulated log of 700 users, in which channel “A” converts best.
Table busy_log();

using Paths = std::map<std::string, std::pair<double, double>>;

/// Conversions and losses by path.
Paths paths_in(const Table& table, const Values& settings);

/// What --json prints, under a view and with further tables by their roles.
Json answer_for(const Table& table, const Values& settings, const Values& view = {},
                const std::map<std::string, Table>& tables = {});

const Section& section_called(const Findings& findings, const std::string& title);

}  // namespace assay::test
