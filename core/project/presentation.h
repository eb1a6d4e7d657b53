#pragma once

#include "core/analysis/report.h"
#include "core/project/project.h"

/// A project as people and scripts read it. What was done to the data always stands beside the results.
namespace assay {

/// What the import and the steps decided.
Names data_notes(const Dataset& data);

Findings findings_of(const Run& run, const Values& view);
Json summary_of(const Run& run, const Values& view = {});

/// Why an item is out of date, as a clause.
std::string_view staleness_cause(Staleness staleness);

/// A sentence for each result that is out of date.
Names staleness_notes(const Project& project);

/// A chapter for each analysis that has a result.
Report compose_report(const Project& project);

}  // namespace assay
