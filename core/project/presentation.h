#pragma once

#include "core/analysis/report.h"
#include "core/project/project.h"

/// A project as people and scripts read it. What was done to the data always stands beside the results.
namespace assay {

/// What the import and the steps decided.
Names data_notes(const Dataset& data);

/// With those notes first, and saying so if the rows are a sample.
Findings with_data_stated(Findings findings, const Dataset& data);

Findings findings_of(const Run& run, const Values& view);
Json summary_of(const Run& run, const Values& view = {});

/// Why an item is out of date, as a clause.
std::string_view staleness_cause(Staleness staleness);

/// A sentence for each result that is out of date.
Names staleness_notes(const Project& project);

/// Nothing for one that is fresh.
std::string staleness_warning(Staleness staleness);

/// "telco.csv, 7,043 rows", or nothing for a run that needs no table.
std::string data_in_words(const Run& run);

/// The data, steps, settings and version behind a result.
std::vector<Fact> facts_of(const Project& project, const Analysis& analysis);

}  // namespace assay
