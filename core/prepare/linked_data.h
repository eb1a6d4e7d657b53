#pragma once

#include "core/analysis/findings.h"
#include "core/prepare/dataset.h"

/// A linked dataset may hold only a sample of its rows. Whatever counts, adds up or writes out rows asks here first.
namespace assay {

bool holds_sample(const Dataset& data);

/// A sentence that says so, or nothing.
std::string sample_caveat(const Dataset& data);

/// For a table that is exported from a run on such a sample.
std::string sample_export_note(const Dataset& data);

/// With sample_caveat() as the first caveat, and in short in the headline.
Findings with_sample_stated(Findings findings, const Dataset& data);

/// The same for the page of such a table, with what does see all the rows.
std::string sample_notice(const Dataset& data);

/// "7,043 rows", or "15,000,000 rows on the server".
std::string rows_in_words(const Dataset& data);

/// Whether the rows are few enough to fetch without being asked for.
bool is_worth_fetching(const ServerLink& link);

/// The table itself, unless it is a sample. Refuses more rows than fit in memory.
Table all_rows_of(const Dataset& data, const Progress& progress = {});

/// The step, with all the rows of each table that it brings in.
Step with_whole_tables(Step step, const Progress& progress);

/// Takes rows from the link's query through the steps that run here.
Table after_steps_here(const Dataset& data, Table rows, const Progress& progress);

/// `rows`, with each category in the order that it has in `model`, where that order means something.
Table with_level_orders_of(const Table& model, Table rows);

/// Whether the two stand for the same rows, though each may hold others of them.
bool stand_for_same_rows(const Dataset& one, const Dataset& other);

}  // namespace assay
