#pragma once

#include "core/project/project.h"

/// Checking a model on new rows, and refreshing it from them.
namespace assay {

/// A boosting model that has run, or a refresh of one.
bool can_monitor(const Analysis& analysis);

/// The table of scores that a check stands on: the new rows as the model reads them.
Recipe monitored_rows(ItemId model, ItemId table);
bool is_monitored(const Recipe& recipe);

/// A check of `model`, which has yet to be added and run. `rows` is a table from monitored_rows().
Analysis draft_monitor(const Project& project, ItemId model, ItemId rows);

/// Adds the rows of a file, and a refresh of `model` from them. `options` are import choices and answers to questions.
ItemId add_refresh(Project& project, ItemId model, const std::filesystem::path& file, const Values& options,
                   const Progress& progress = {});

/// Those that can score, without any that a refresh has gone on from.
std::vector<Analysis> latest_models(const Project& project);

}  // namespace assay
