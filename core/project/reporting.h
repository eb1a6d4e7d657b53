#pragma once

#include "core/analysis/report.h"
#include "core/project/project.h"

/// From a report's design to what it says.
namespace assay {

/// A report of every analysis, under the project's title and comment.
ReportDesign default_design(const Project& project);

/// That of the report with this name. Without a name, that of the first report, or else the default.
ReportDesign chosen_design(const Project& project, const std::string& name = {});

/// Adds a figure, by its id, or a listing, by its title, after the other parts from that analysis. False if the report
/// has it already.
bool pin(ReportDesign& design, const Analysis& analysis, const std::string& pinned);

/// Shows no single row that the author did not pin.
Report compose_report(const Project& project, ReportDesign design, const Progress& progress = {});

}  // namespace assay
