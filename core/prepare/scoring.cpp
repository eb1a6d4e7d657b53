#include "core/prepare/scoring.h"

#include <set>

#include "core/base/wording.h"
#include "core/import/convert.h"
#include "core/import/options.h"
#include "core/prepare/reading_again.h"
#include "core/prepare/recode.h"
#include "core/prepare/respelling.h"
#include "core/prepare/step_kind.h"
#include "core/prepare/units.h"
#include "core/table/namesakes.h"

namespace assay {
namespace {

/// The point before a step, or after the last.
struct Stage {
  Table shape;  ///< the columns there are, without rows
  std::set<std::string> needed;
  bool replays_step = false;
  bool changes_in_place = false;
};

/// Runs the steps on no rows to see what each column is made from, and then works back from the needed ones.
std::vector<Stage> plan_stages(const Dataset& dataset, const Names& needed) {
  std::vector<Stage> stages{{.shape = dataset.source.table.take({})}};
  std::vector<StepOutcome> outcomes;
  for (const Step& step : dataset.steps) {
    outcomes.push_back(
        apply_numbered_step({.table = stages.back().shape, .step = step, .scoring = true}, stages.size()));
    stages.push_back({.shape = outcomes.back().table});
  }
  stages.back().needed = {needed.begin(), needed.end()};

  // A total means the same only if it is over the same kind of rows, so filters before a summary do apply.
  bool is_summarised = false;
  for (std::size_t i = outcomes.size(); i-- > 0;) {
    const StepOutcome& outcome = outcomes[i];
    Stage& stage = stages[i];
    is_summarised = is_summarised || outcome.row_effect == RowEffect::Combines;
    stage.replays_step = is_summarised && outcome.row_effect != RowEffect::None;
    for (const std::string& name : stages[i + 1].needed) {
      const auto made = outcome.made_from.find(name);
      if (made == outcome.made_from.end()) {
        stage.needed.insert(name);
      } else {
        stage.needed.insert(made->second.begin(), made->second.end());
        stage.replays_step = true;
        stage.changes_in_place = stage.changes_in_place || contains(made->second, name);
      }
    }
    if (stage.replays_step) stage.needed.insert(outcome.row_keys.begin(), outcome.row_keys.end());
    is_summarised = is_summarised || (stage.replays_step && outcome.reads_other_rows);
  }
  return stages;
}

template <class List>
Names lacking(const Table& table, const List& names) {
  Names absent;
  std::ranges::copy_if(names, std::back_inserter(absent), [&](const std::string& name) { return !table.find(name); });
  return absent;
}

/// The stage after the steps that the input has been through already.
std::size_t stage_reached(const std::vector<Stage>& stages, const Dataset& dataset, const ScoringInput& input) {
  std::size_t reached = 0;
  for (std::size_t i = 0; i < dataset.steps.size(); ++i) {
    if (find_like(input.steps, dataset.steps[i])) {
      reached = i + 1;
    } else if (stages[i].replays_step) {
      break;
    }
  }
  return reached;
}

/// A raw file starts at the first stage, and an export of the prepared table at the last.
std::size_t starting_stage(const std::vector<Stage>& stages, std::size_t reached, const Table& file,
                           const std::string& name) {
  const Names prepared = stages.back().shape.names();
  if (lacking(file, prepared).empty() && !lacking(stages.front().shape, prepared).empty()) return stages.size() - 1;
  for (std::size_t i = reached; i < stages.size(); ++i) {
    if (lacking(file, stages[i].needed).empty()) return i;
  }
  const Names absent = lacking(file, stages[reached].needed);
  const Names made = lacking(stages[reached].shape, lacking(file, stages.back().needed));
  refuse("{} lacks {} {}, which the model needs.{}", name, absent.size() == 1 ? "the column" : "the columns",
         quoted_list(absent, 30),
         made.empty() ? "" : fmt::format(" Its steps use the raw columns to make {}.", quoted_list(made)));
}

/// The columns needed at the start, with the types and the values that they had in training.
Table model_columns(const Dataset& dataset, const std::vector<Stage>& stages, std::size_t start) {
  const Table& known = start == 0 ? dataset.source.table : dataset.table;
  std::vector<Column> columns;
  for (const std::string& name : stages[start].needed) {
    const Column* shape = nullptr;  // an appended table may bring it in at a later stage
    for (std::size_t i = start; i < stages.size() && !shape; ++i) shape = stages[i].shape.find(name);
    if (!shape) continue;
    const Column* whole = known.find(name);
    columns.push_back(whole && whole->type() == shape->type() ? *whole
                                                              : blank_column(name, shape->type(), known.rows()));
  }
  return Table(std::move(columns));
}

/// The input with the types and spellings of `model`, whose columns are named as in the input.
Source typed_as_in_training(const ScoringInput& input, const Table& model, const Progress& progress) {
  // The other columns are read as text, so that they can raise no question.
  Names as_text = lacking(model, input.as_typed.names());
  Names spelt_out;
  for (const Column& known : model.columns()) {
    const Column* typed = input.as_typed.find(known.name());
    if (typed && typed->is_category() && spells_out_flags(*typed, known)) spelt_out.push_back(known.name());
  }
  append(as_text, spelt_out);
  Source source = input.typed_like(model, as_text, progress);
  const bool keeps_spellings = import_schema().read(source.options).keep_spellings;

  std::vector<Column> columns = source.table.columns();
  for (Column& column : columns) {
    const Column* known = model.find(column.name());
    if (contains(spelt_out, column.name())) {
      column = flags_from_words(column, source.notes);
    } else if (known && column.is_category() && !keeps_spellings) {
      column = in_spelling_of(column, *known, source.notes);
    }
  }
  source.table = Table(std::move(columns));
  return source;
}

void apply_rescalings(ScoringRows& rows, const Names& rescalings) {
  for (const std::string& text : rescalings) {
    const Rescaling rescaling = Rescaling::parse(text);
    rows.prepared = rescaled(rows.prepared, rescaling);
    rows.notes.push_back(fmt::format("{} was {} by {} for the model, and is written as it was typed.",
                                     in_quotes(rescaling.column), rescaling.divides ? "divided" : "multiplied",
                                     rescaling.factor));
  }
}

void replay_step(ScoringRows& rows, const Step& step, std::size_t number, const Values& answers,
                 const Progress& progress) {
  StepOutcome outcome = apply_numbered_step(
      {.table = rows.prepared, .step = step, .scoring = true, .progress = progress, .answers = answers}, number);
  if (outcome.row_effect == RowEffect::Combines) {
    rows.as_typed = outcome.table;
  } else if (outcome.row_effect != RowEffect::None) {
    rows.as_typed = rows.as_typed.take(outcome.origins);
  }
  rows.prepared = std::move(outcome.table);
  std::string note = fmt::format("Replayed step {}: {}.", number, describe_step(step));
  for (const std::string& each : outcome.notes) note += " " + each;
  rows.notes.push_back(std::move(note));
}

}  // namespace

const Schema<ScoringAnswers>& scoring_schema() {
  static const Schema<ScoringAnswers> schema =
      Schema<ScoringAnswers>()
          .add(&ScoringAnswers::rescalings,
               {.key = "rescale",
                .label = "Rescale",
                .help = "Brings a column back to the unit of training, as in “fee/100” or “rate*100”.",
                .kind = FieldKind::Levels})
          .add(&ScoringAnswers::clocks,
               {.key = "clock",
                .label = "Clock",
                .help = "The clock on which a column's hours and days are read, as in “sold_at=Europe/Paris”, or "
                        "“sold_at=own” for the times as they stand.",
                .kind = FieldKind::Levels})
          .add(&ScoringAnswers::ranked,
               {.key = "ranked",
                .label = "Ranked",
                .help = "Sorts the rows from the highest score down, with their ids and scores first.",
                .kind = FieldKind::Flag})
          .add(&ScoringAnswers::as_prepared,
               {.key = "as-prepared",
                .label = "As prepared",
                .help = "Gives the model's inputs and target as it reads them, after its steps.",
                .kind = FieldKind::Flag})
          .add(&ScoringAnswers::score_anyway,
               {.key = "score-anyway",
                .label = "Score anyway",
                .help = "Scores the rows even where most of them are unlike those of training.",
                .kind = FieldKind::Flag});
  return schema;
}

ScoringRows prepare_for_scoring(const Dataset& trained_on, const Names& needed, const ScoringInput& input,
                                const Values& options, const Progress& progress) {
  const std::vector<Stage> stages = plan_stages(trained_on, needed);
  const Values like = parsing_like(trained_on.source, options);
  ScoringRows rows{.as_typed = input.as_typed};
  Names known = trained_on.source.table.names();
  append(known, needed);
  const Renaming respelt = namesakes_of(known, rows.as_typed);
  const std::size_t start =
      starting_stage(stages, stage_reached(stages, trained_on, input), renamed(rows.as_typed, respelt), input.name);

  rows.unprepared_in_training = model_columns(trained_on, stages, start);
  const Table model = renamed(rows.unprepared_in_training, reversed(respelt));
  Source source = typed_as_in_training(input, model, progress.part(0, 0.6));
  source.table = renamed(source.table, respelt);
  std::vector<Column> columns;
  for (const Column& column : source.table.columns()) {
    if (stages[start].needed.contains(column.name()) || stages[start].needed.empty()) columns.push_back(column);
  }
  rows.prepared = Table(std::move(columns));
  rows.notes = std::move(source.notes);
  if (!respelt.empty()) {
    rows.notes.push_back(fmt::format("{} matched despite another spelling of the name, such as {} for {}.",
                                     counted(respelt.size(), "column was", "columns were"),
                                     in_quotes(respelt.begin()->first), in_quotes(respelt.begin()->second)));
  }

  const ScoringAnswers answers = scoring_schema().read(options);
  apply_rescalings(rows, answers.rescalings);
  ClockedRows clocked = on_clocks_of_training(rows.prepared, renamed(rows.as_typed, respelt),
                                              rows.unprepared_in_training, answers.clocks);
  rows.prepared = std::move(clocked.table);
  rows.clock_doubts = std::move(clocked.doubts);
  append(rows.notes, clocked.notes);
  rows.unprepared = rows.prepared;

  for (std::size_t i = start; i < trained_on.steps.size(); ++i) {
    const Step& step = trained_on.steps[i];
    const bool is_done = stages[i].changes_in_place && find_like(input.steps, step);
    if (stages[i].replays_step && !is_done) replay_step(rows, step, i + 1, options, progress.part(0.6, 1));
  }
  for (const std::string& name : needed) {
    const Column& column = rows.prepared.column(name);
    const Column* trained = trained_on.table.find(name);
    if (trained && trained->type() != column.type()) {
      rows.prepared = rows.prepared.with(convert_column(column, trained->type(), like, progress).column);
    }
  }
  return rows;
}

}  // namespace assay
