#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/analysis/report.h"
#include "core/base/schema.h"

namespace assay::app {

enum class Command { Window, Inspect, Analyse, Score, Sql, Refresh, Report, Sample };

/// A command line, parsed.
struct Request {
  Command command = Command::Window;
  std::string kind;  ///< of the analysis to run
  std::string file;
  std::string project_in;
  Values values;  ///< import options and settings, whose keys never clash
  Values view;
  std::map<std::string, std::string> other_files;  ///< by the roles that they fill
  std::map<std::string, std::string> exports;      ///< the file for each of the kind's exports that is wanted
  Names derive;
  Names where;
  Names renamed;
  std::string name;  ///< of the analysis to score with, or the table to replace
  std::string currency;
  std::string report;
  std::string report_name;       ///< which of the project's
  std::optional<Detail> detail;  ///< this and the next two are in place of that report's own
  std::optional<std::string> author;
  std::optional<std::uint32_t> smallest_group;
  std::string project_out;
  std::string scores;
  std::string csv_folder;
  std::size_t head = 0;
  std::size_t threads = 0;
  bool json = false;
  bool without_rows = false;
  bool force = false;
  bool contributions = false;
  bool reasons = false;
};

enum class ExitStatus { Success, Refused, WrongUsage };

/// An exit status where there is nothing more to do: help was printed, or the usage is wrong.
std::variant<Request, ExitStatus> parse_request(int argc, char** argv);

}  // namespace assay::app
