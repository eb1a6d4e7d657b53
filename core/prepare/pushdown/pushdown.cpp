#include "core/prepare/pushdown/pushdown.h"

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/prepare/linked_data.h"
#include "core/prepare/pushdown/learning.h"
#include "core/prepare/pushdown/row_steps.h"
#include "core/prepare/pushdown/table_steps.h"

namespace assay::pushdown {
namespace {

std::string row_count(double rows) { return counted(static_cast<std::size_t>(rows), "row"); }

/// One that asks the server about a column's values.
Scope scope_there(const LinkedTable& there, const Table& held) {
  Scope scope = scope_within(held, there.sql(), values_of(there.link()));
  scope.distinct = [&there, among_held = scope.distinct](const NamedValue& column) -> std::optional<Column> {
    if (!among_held(column)) return std::nullopt;
    const Table values = there.select({column}, fmt::format("{0} WHERE {1} IS NOT NULL GROUP BY {1} LIMIT {2}",
                                                            there.from(), column.value.sql, most_distinct_values + 1));
    return values.rows() > most_distinct_values ? std::nullopt : std::optional(values.columns().front());
  };
  scope.is_ascii = [&there, among_held = scope.is_ascii](const NamedValue& column) {
    const std::string test = there.sql().matches(column.value.sql, "[^\\x01-\\x7F]");
    return among_held(column) && there.numbers({"count(*)"}, there.from() + " WHERE " + test).front() == 0;
  };
  return scope;
}

/// With its rows still to be counted.
ServerLink translated(const ServerLink& link, const Scope& scope, const Step& step, const StepOutcome& outcome) {
  if (step.kind == "summarise") return summarised(link, scope, step, outcome);
  if (step.kind == "append") return appended(link, scope, step, outcome);
  if (step.kind == "join") return joined_there(link, scope, step, outcome);
  if (!works_row_by_row(step)) throw Untranslatable();
  const std::string from = fmt::format("FROM ({}) t", link.query);
  if (outcome.row_effect == RowEffect::Drops)
    return selecting(link, scope.columns, from + " WHERE " + kept_rows(scope, step, outcome));
  std::vector<NamedValue> values;
  for (const Column& column : outcome.table.columns())
    values.push_back({column.name(), column_after(scope, step, outcome, column)});
  return selecting(link, values, from);
}

class LinkedStep {
 public:
  LinkedStep(const Dataset& dataset, const ServerLink& link, const StepInput& input,
             const std::function<StepOutcome(const StepInput&)>& apply)
      : dataset_(dataset), link_(link), input_(input), apply_(apply), step_(input.step) {
    step_.settings = settings_in_force(step_kind(step_.kind).fields, step_.settings);
  }

  LinkedOutcome run() {
    const auto is_partial = [](const OtherTable& other) { return other.source.link && other.source.link->is_sample; };
    if (!link_.is_sample && std::ranges::none_of(step_.others, is_partial)) return on_held_rows();
    try {
      if (link_.steps_here == 0) return on_server();
    } catch (const Untranslatable&) {
      step_.learned = input_.step.learned;
    }
    const bool stays_sampled =
        link_.is_sample && works_row_by_row(step_) && (link_.sample > 0 || !is_worth_fetching(link_));
    return stays_sampled ? on_sample() : on_fetched_rows();
  }

 private:
  StepOutcome applied_to(const Table& table, const Step& step) const {
    return apply_({.table = table, .step = step, .progress = input_.progress, .answers = input_.answers});
  }

  /// They are all the rows, so the server is not asked. The query is kept up for a later join with a larger table.
  LinkedOutcome on_held_rows() {
    LinkedOutcome result{applied_to(input_.table, step_)};
    const StepOutcome& outcome = result.outcome;
    step_.learned = outcome.learned;
    if (!step_.others.empty()) return result;
    try {
      result.link = translated(link_, scope_within(input_.table, server::Sql(dialect_of(link_)), values_of(link_)),
                               step_, outcome);
      result.link->rows = static_cast<double>(outcome.table.rows());
    } catch (const Untranslatable&) {
      result.outcome.notes.emplace_back("It ran here, on all the rows, for the server cannot do exactly this.");
    }
    return result;
  }

  /// The step's outcome on the held rows, with what it learns from all of them.
  StepOutcome tried_on_held_rows(const LinkedTable& there) {
    Step trial = step_;
    for (OtherTable& other : trial.others) other.source.link.reset();
    if (trial.kind == "join") trial.settings["several"] = std::string("first");  // the server says whether any repeat
    StepOutcome outcome = applied_to(input_.table, trial);
    step_.learned = outcome.learned;
    if (const std::optional<Table> deciding = rows_to_learn_from(there, step_)) {
      step_.learned = applied_to(*deciding, step_).learned;
      outcome = apply_({.table = input_.table, .step = step_, .scoring = true, .progress = input_.progress});
      outcome.learned = step_.learned;
    }
    return outcome;
  }

  void settle_repeats(const LinkedTable& there, double joined_rows, StepOutcome& outcome) const {
    const auto kept = value_of<std::string>(step_.settings, "rows");
    if (kept == "matched") {  // the rows that it drops may hide those that it repeats
      Step keeping_all = step_;
      keeping_all.settings["rows"] = std::string("all");
      const ServerLink all = joined_there(link_, scope_there(there, input_.table), keeping_all, outcome);
      joined_rows = there.numbers({"count(*)"}, fmt::format("FROM ({}) t", all.query)).front();
    }
    if (joined_rows <= link_.rows) return;
    auto several = value_of<std::string>(step_.settings, "several");
    if (several == "ask" && input_.answers && input_.answers->contains("several")) {
      several = value_of<std::string>(*input_.answers, "several");
      outcome.answer["several"] = several;
    }
    if (several == "first") throw Untranslatable();  // a server's rows have no first
    if (several == "all") return;
    throw Refusal(
        fmt::format("A key repeats in the other table, so {} would become {}, and totals would count some twice.",
                    row_count(link_.rows), row_count(joined_rows)),
        "several",
        {{"Use the first match", {{"several", std::string("first")}}},
         {"Keep every match", {{"several", std::string("all")}}}});
  }

  Names notes_on(const ServerLink& after, const StepOutcome& outcome) const {
    Names notes{"It ran on the server."};
    if (outcome.row_effect == RowEffect::Drops) {
      notes.push_back(fmt::format("Kept {} of {}.", in_words(after.rows, NumberStyle::Count), row_count(link_.rows)));
    } else if (after.rows != link_.rows) {
      notes.push_back(fmt::format("Turned {} into {}.", row_count(link_.rows), row_count(after.rows)));
    }
    for (const OtherTable& other : step_.others) {
      if (is_sent_along(link_, other))
        notes.push_back(fmt::format("The rows of {} are sent there with each query.", in_quotes(other.name)));
    }
    return {joined(notes, " ")};
  }

  LinkedOutcome on_server() {
    const LinkedTable there(link_, input_.progress);
    StepOutcome outcome = tried_on_held_rows(there);
    ServerLink after = translated(link_, scope_there(there, input_.table), step_, outcome);
    for (const OtherTable& other : step_.others) {
      if (other.source.link) after.read_at = std::max(after.read_at, other.source.link->read_at);
    }
    if (outcome.row_effect != RowEffect::None || !step_.others.empty()) {
      after.rows = there.numbers({"count(*)"}, fmt::format("FROM ({}) t", after.query)).front();
      if (step_.kind == "join") settle_repeats(there, after.rows, outcome);
      outcome.table = with_level_orders_of(outcome.table, rows_to_hold(after, input_.progress));
    }
    outcome.notes = notes_on(after, outcome);
    return {std::move(outcome), std::move(after)};
  }

  LinkedOutcome on_sample() {
    LinkedOutcome result{applied_to(input_.table, step_), link_};
    ++result.link->steps_here;
    result.outcome.notes.insert(result.outcome.notes.begin(),
                                link_.steps_here > 0
                                    ? "It runs here, on a sample, as an earlier step does."
                                    : "The server cannot do exactly this, so it runs here, on a sample.");
    return result;
  }

  LinkedOutcome on_fetched_rows() {
    const Table all = all_rows_of(dataset_, input_.progress);
    LinkedOutcome result{applied_to(all, step_)};
    result.outcome.notes.push_back(fmt::format(
        "The server cannot do exactly this, so all {} were fetched and it ran here.", counted(all.rows(), "row")));
    return result;
  }

  const Dataset& dataset_;
  const ServerLink& link_;
  const StepInput& input_;
  const std::function<StepOutcome(const StepInput&)>& apply_;
  Step step_;
};

}  // namespace

LinkedOutcome apply_linked_step(const Dataset& dataset, const StepInput& input,
                                const std::function<StepOutcome(const StepInput&)>& apply) {
  if (!dataset.link) return {apply(input)};
  return LinkedStep(dataset, *dataset.link, input, apply).run();
}

}  // namespace assay::pushdown
