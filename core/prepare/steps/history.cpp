#include <array>

#include "core/import/cells/calendar.h"
#include "core/prepare/recode.h"
#include "core/prepare/steps/steps.h"
#include "core/prepare/steps/totals.h"

namespace assay::steps {
namespace {

/// Transactions with both a key and a date.
struct Ledger {
  Table table;
  Groups groups;
  std::vector<double> days;  ///< since 1970, on each one's own clock
  double first = blank;
  double end = blank;  ///< the day after the last

  /// For each key, the total of `amounts` from one day until before another. Without amounts, the rows count.
  Column total(const Column* amounts, double from, double until) const {
    std::vector<double> totals(groups.count());
    for (std::size_t row = 0; row < days.size(); ++row) {
      if (days[row] >= from && days[row] < until && !(amounts && amounts->is_blank_at(row)))
        totals[groups.of_row[row]] += amounts ? amounts->numbers()[row] : 1;
    }
    std::ranges::transform(totals, totals.begin(), without_rounding_noise);
    return Column::of_numbers({}, std::move(totals));
  }

  /// For each key: its first and last day before `until`, or blanks.
  std::array<std::vector<double>, 2> spans(double until) const {
    std::array ends = {std::vector(groups.count(), blank), std::vector(groups.count(), blank)};
    for (std::size_t row = 0; row < days.size(); ++row) {
      if (days[row] >= until) continue;
      ends[0][groups.of_row[row]] = std::fmin(ends[0][groups.of_row[row]], days[row]);
      ends[1][groups.of_row[row]] = std::fmax(ends[1][groups.of_row[row]], days[row]);
    }
    return ends;
  }

  /// Blank from `until` on, and before `from`.
  Column within(const Column& column, double from, double until) const {
    Rows cells = all_rows(days.size());
    std::ranges::replace_if(cells, [&](Row row) { return days[row] < from || days[row] >= until; }, no_row);
    return column.take(cells);
  }
};

Ledger ledger_of(const Table& table, const Column& keys, const Column& dates, const Progress& progress) {
  const Rows rows =
      all_rows_where(table.rows(), [&](Row row) { return !keys.is_blank_at(row) && !dates.is_blank_at(row); });
  Ledger ledger{.table = rows.size() == table.rows() ? table : table.take(rows)};
  ledger.groups = group_rows({&ledger.table.column(keys.name()), 1}, progress);
  for (const Row row : rows) {
    const double day = ledger.days.emplace_back(std::floor(dates.local_time(row) / reading::seconds_in_day));
    ledger.first = std::fmin(ledger.first, day);
    ledger.end = std::fmax(ledger.end, day + 1);
  }
  return ledger;
}

/// The round period nearest to the usual wait for a key's next transaction, of at most a third of the table's days.
double usual_wait(const Ledger& ledger) {
  const auto [firsts, lasts] = ledger.spans(ledger.end);
  const Column day_numbers = Column::of_numbers({}, ledger.days);
  std::vector<double> visits(ledger.groups.count());
  const std::array by = {Column::of_numbers({}, {ledger.groups.of_row.begin(), ledger.groups.of_row.end()}),
                         day_numbers};
  for (const Row row : group_rows(by).first_row) ++visits[ledger.groups.of_row[row]];
  std::vector<double> waits;
  for (std::size_t group = 0; group < visits.size(); ++group) {
    if (visits[group] > 1) waits.push_back((lasts[group] - firsts[group]) / (visits[group] - 1));
  }
  if (waits.empty())
    refuse_setting("key", "No value of this column comes back on a later day, so there is nothing to predict.");
  const auto middle = waits.begin() + std::ssize(waits) / 2;
  std::ranges::nth_element(waits, middle);
  double best = 1;
  for (const double period : {7, 14, 30, 60, 90, 180, 365}) {
    if (3 * period <= ledger.end - ledger.first && best * period < *middle * *middle) best = period;
  }
  return best;
}

std::string day_in_words(double day) { return in_words(day * reading::seconds_in_day, NumberStyle::Date); }

/// In days since 1970, and in days.
struct Periods {
  double as_of = 0;
  double after = 0;
  double before = 0;
};

struct History {
  std::string key;
  std::string date;
  Names amounts;
  Names latest;
  std::optional<int> after;
  std::string as_of;
  std::optional<int> before;

  std::string describe() const { return fmt::format("History and outcome of each {}", in_quotes(key)); }

  /// Scoring asks what comes next: it stands at the end of the file, and looks back as far as training did.
  Periods periods_for(const Ledger& ledger, const StepInput& input) const {
    if (input.scoring)
      return {ledger.end, value_of<double>(input.step.learned, "after"),
              value_of<double>(input.step.learned, "before")};
    if (ledger.days.empty()) refuse_setting("date", "No row has both {} and {}.", in_quotes(key), in_quotes(date));
    Periods periods{.after = after ? *after : usual_wait(ledger)};
    periods.as_of = ledger.end - periods.after;
    if (!as_of.empty()) {
      periods.as_of = std::floor(typed_date(as_of, input.table.column(date), "as-of").clock / reading::seconds_in_day);
      if (!after) periods.after = std::max(1.0, std::min(periods.after, ledger.end - periods.as_of));
    }
    if (periods.as_of + periods.after > ledger.end) {
      refuse_setting("as-of", "The table ends on {}, so it does not show what happened in the {} from {}.",
                     day_in_words(ledger.end - 1), counted(static_cast<std::size_t>(periods.after), "day"),
                     day_in_words(periods.as_of));
    }
    if (periods.as_of <= ledger.first) {
      refuse_setting(as_of.empty() ? "days" : "as-of", "The table starts on {}, so there is no history before {}.",
                     day_in_words(ledger.first), day_in_words(periods.as_of));
    }
    periods.before = periods.as_of - ledger.first;
    if (before) periods.before = std::min<double>(periods.before, *before);
    return periods;
  }

  Names notes_on(const Ledger& ledger, const Periods& periods, const Table& made, const StepInput& input) const {
    if (ledger.days.empty()) return {};
    const std::string keys = fmt::format("{} of {}", counted(made.rows(), "value"), in_quotes(key));
    const std::string days = counted(static_cast<std::size_t>(periods.after), "day");
    Names notes;
    if (input.scoring) {
      notes.push_back(fmt::format("{} as of {}, the day after the last row, for the {} from then.", keys,
                                  day_in_words(periods.as_of), days));
      if (ledger.end - ledger.first < periods.before / 2) {
        notes.push_back(
            fmt::format("The model learned from {} of history and these rows cover far fewer, so counts and totals "
                        "will be too low.",
                        counted(static_cast<std::size_t>(periods.before), "day")));
      }
    } else {
      const Column returns = ledger.total(nullptr, periods.as_of, periods.as_of + periods.after);
      const std::vector<double> firsts = ledger.spans(periods.as_of)[0];
      std::size_t back = 0;
      for (std::size_t group = 0; group < firsts.size(); ++group)
        back += !is_blank(firsts[group]) && returns.numbers()[group] > 0;
      notes.push_back(fmt::format("{} as of {}, of which {} came back within {}.", keys, day_in_words(periods.as_of),
                                  in_words(static_cast<double>(back)), days));
    }
    if (const std::size_t later = ledger.groups.count() - made.rows(); later > 0)
      notes.push_back(fmt::format("Left out for having no history by then: {}.", in_words(static_cast<double>(later))));
    if (const std::size_t blanks = input.table.rows() - ledger.days.size(); blanks > 0)
      notes.push_back(fmt::format("Left out for a blank key or date: {}.", counted(blanks, "row")));
    return notes;
  }

  StepOutcome apply(const StepInput& input) const {
    const Ledger ledger = ledger_of(input.table, input.table.column(key, "key"),
                                    column_of_type(input.table, date, ColumnType::DateTime, "date"), input.progress);
    const Periods periods = periods_for(ledger, input);
    const double now = periods.as_of;
    const double start = now - periods.before;
    StepOutcome outcome{.table = Table({ledger.table.column(key).take(ledger.groups.first_row)}),
                        .learned = {{"after", periods.after}, {"before", periods.before}},
                        .row_effect = RowEffect::Combines,
                        .row_keys = {key, date}};
    const auto add = [&](const Column& column, const std::string& wanted, Names inputs) {
      input.progress.check();
      std::string name = unused_name(wanted, outcome.table.names());
      outcome.table = outcome.table.with(column.renamed(name));
      outcome.made_from[name] = std::move(inputs);
      return name;
    };
    // Each of these gives the others away, and none is known yet when scoring.
    const auto add_outcome = [&](const Column& column, const std::string& wanted, Names inputs) {
      const Column known = input.scoring ? blank_column({}, column.type(), column.size()) : column;
      outcome.restates[add(known, wanted, std::move(inputs))] = {"came back"};
    };

    auto [firsts, lasts] = ledger.spans(now);
    const Rows with_history = all_rows_where(firsts.size(), [&](Row group) { return !is_blank(firsts[group]); });
    for (double& day : firsts) day = now - day;
    for (double& day : lasts) day = now - day;
    add(Column::of_numbers({}, std::move(lasts)), "days since last", {});
    add(Column::of_numbers({}, std::move(firsts)), "days since first", {});
    add(ledger.total(nullptr, start, now), "count", {});
    add(ledger.total(nullptr, now - periods.after, now), "recent count", {});
    std::vector<const Column*> summed;
    for (const std::string& name : amounts) {
      if (!is_wanted(input, name)) continue;
      const Column* column = summed.emplace_back(&column_of_type(ledger.table, name, ColumnType::Number, "amounts"));
      add(ledger.total(column, start, now), "sum " + name, {name});
      add(group_means(ledger.within(*column, start, now), ledger.groups), "mean " + name, {name});
      add(ledger.total(column, now - periods.after, now), "recent sum " + name, {name});
    }
    for (const std::string& name : latest) {
      if (!is_wanted(input, name)) continue;
      const Column known = ledger.within(ledger.table.column(name, "latest"), ledger.first, now);
      add(group_ends(known, ledger.groups, ledger.table.column(date).numbers(), End::Last), "latest " + name, {name});
    }
    for (const Column* column : summed)
      add_outcome(ledger.total(column, now, now + periods.after), fmt::format("sum {} after", column->name()),
                  {column->name()});
    std::vector<Code> answers;
    for (const Column returns = ledger.total(nullptr, now, now + periods.after); const double count : returns.numbers())
      answers.push_back(count > 0);
    add_outcome(recoded({}, answers, {"no", "yes"}), "came back", {});

    outcome.table = outcome.table.take(with_history);
    outcome.notes = notes_on(ledger, periods, outcome.table, input);
    return outcome;
  }
};

}  // namespace

StepKind history_kind() {
  Schema<History> schema;
  schema.add(&History::key, column_field("key", "One row for each", "The customer, or whoever makes the transactions."))
      .add(&History::date, column_field("date", "Date", "When each transaction happened.", ColumnsOffered::Dates))
      .add(&History::amounts,
           {.key = "amounts",
            .label = "Amounts",
            .help = "Each gives a total, a mean and a recent total before the date, and a total after it.",
            .kind = FieldKind::Columns,
            .unset = "none",
            .offers = ColumnsOffered::Numbers})
      .add(&History::latest, {.key = "latest",
                              .label = "Carry along",
                              .help = "Columns, such as a country, whose latest value before the date is kept.",
                              .kind = FieldKind::Columns,
                              .unset = "none"})
      .add(&History::after, {.key = "days",
                             .label = "Outcome within (days)",
                             .help = "How soon they must come back. “Recent” covers as many days before the date.",
                             .kind = FieldKind::Integer,
                             .min = 1,
                             .max = 36'500,
                             .unset = "the usual wait"})
      .add(&History::as_of, {.key = "as-of",
                             .label = "As of",
                             .help = "A date such as 2024-03-01. History is before it, and the outcome from it on.",
                             .unset = "as late as the table allows"})
      .add(&History::before, {.key = "history-days",
                              .label = "Days of history",
                              .help = "How far back counts, totals and means go.",
                              .kind = FieldKind::Integer,
                              .min = 1,
                              .max = 36'500,
                              .unset = "all",
                              .advanced = true});
  return bind_kind({.key = "history",
                    .title = "History and outcome",
                    .help = "Makes a new table for predicting who comes back: a row for each customer, with what they "
                            "did before a date and whether they came back after it.",
                    .learned_keys = {"after", "before"},
                    .name_result = [](const std::string& table, const Values&) { return table + " history"; }},
                   schema);
}

}  // namespace assay::steps
