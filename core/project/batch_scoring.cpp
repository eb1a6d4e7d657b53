#include "core/project/batch_scoring.h"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/csv_writer.h"
#include "core/prepare/linked_data.h"
#include "core/prepare/pushdown/row_steps.h"
#include "core/prepare/reading_again.h"
#include "core/prepare/recode.h"
#include "core/prepare/scoring.h"
#include "core/prepare/scoring_input.h"
#include "core/server/address.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

/// Rows as CSV, waiting on disk for the columns that depend on all the scores.
class Spool {
 public:
  /// The file loses its name at once, so nothing is left of it however the program ends.
  explicit Spool(const fs::path& path)
      : file_(path, std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary) {
    fs::remove(path);
  }

  bool is_all_ascii() const { return is_ascii_; }

  void add(const Table& rows) {
    for (std::size_t row = 0; row < rows.rows(); ++row) {
      std::string line = rows_as_csv(rows, row, row + 1);
      line.pop_back();
      is_ascii_ = is_ascii_ && is_ascii(line);
      file_ << line.size() << ' ' << line;
    }
    if (!file_) throw std::system_error(errno, std::generic_category());
  }

  void rewind() { file_.seekg(0); }

  std::string next() {
    std::size_t size = 0;
    (file_ >> size).ignore();
    std::string line(size, ' ');
    if (!file_.read(line.data(), std::ssize(line))) throw std::system_error(errno, std::generic_category());
    return line;
  }

 private:
  std::fstream file_;
  bool is_ascii_ = true;
};

void add_unfamiliar(Unfamiliar& total, const Unfamiliar& more) {
  constexpr std::size_t most_named = 100;
  total.rows += more.rows;
  total.filled += more.filled;
  total.outside += more.outside;
  total.unmatched += more.unmatched;
  total.is_expected = total.is_expected && more.is_expected;
  for (const std::string& value : more.unseen) {
    if (total.unseen.size() < most_named && !contains(total.unseen, value)) total.unseen.push_back(value);
  }
}

class BatchScorer {
 public:
  BatchScorer(const Run& run, const ScoringJob& job, const fs::path& spool) : run_(run), job_(job), spool_(spool) {
    const Table plain = run.result->score(run.data.table.take(Rows{0}), {.view = job.request.view}, {}).columns;
    decided_ = run.result->decide(plain, job.request.view).columns.names();
    for (const std::string& name : decided_.empty() ? Names() : plain.names()) scores_[name];
  }

  void add(const Scored& batch) {
    const std::size_t first = summary_.rows;
    summary_.rows += batch.summary.rows;
    add_notes(batch.summary, first);
    if (first == 0) {
      summary_.inputs = batch.summary.inputs;
      summary_.shifted = batch.summary.shifted;
    }
    for (std::size_t i = 0; first > 0 && i < summary_.inputs.size(); ++i)
      add_unfamiliar(summary_.inputs[i], batch.summary.inputs[i]);
    for (auto& [name, parts] : scores_) parts.push_back(batch.table.column(name));
    std::vector<Column> columns = batch.table.columns();
    std::erase_if(columns, [&](const Column& column) { return contains(decided_, column.name()); });
    const Table rows(std::move(columns));
    header_ = rows.names();
    spool_.add(rows);
  }

  ScoringSummary finish(const fs::path& output, const Progress& progress) {
    std::vector<Column> scores;
    for (auto& [name, parts] : scores_) scores.push_back(stacked(std::exchange(parts, {})));
    const Scores decided = scores.empty() ? Scores() : run_.result->decide(Table(std::move(scores)), job_.request.view);
    write(decided.columns, output, progress);
    for (const auto& [note, rows] : notes_)
      summary_.notes.push_back(rows.empty() ? note : fmt::format("In rows {}: {}", rows, note));
    if (has_more_notes_) summary_.notes.emplace_back("Later rows have more such notes.");
    append(summary_.notes, unfamiliar_notes(summary_.inputs));
    append(summary_.notes, decided.notes);
    if (!summary_.shifted.empty())
      summary_.notes.push_back(
          fmt::format("In the first batch, {} had shifted since training.", quoted_list(summary_.shifted)));
    summary_.notes.emplace_back(
        "The rows were scored in batches, so the model was not measured against any outcomes among them.");
    return summary_;
  }

 private:
  /// Those on how rows were read and prepared. One that a second batch repeats is about the whole source.
  void add_notes(const ScoringSummary& batch, std::size_t first) {
    constexpr std::size_t most_notes = 20;
    for (const std::string& note : batch.input_notes) {
      const auto known = std::ranges::find(notes_, note, &BatchNote::first);
      if (known != notes_.end()) {
        known->second.clear();
      } else if (notes_.size() < most_notes) {
        notes_.emplace_back(note, fmt::format("{} to {}", in_words(static_cast<double>(first + 1), NumberStyle::Count),
                                              in_words(static_cast<double>(summary_.rows), NumberStyle::Count)));
      } else {
        has_more_notes_ = true;
      }
    }
  }

  void write(const Table& decided, const fs::path& output, const Progress& progress) {
    constexpr std::size_t rows_between_reports = 1 << 14;
    append(header_, decided.names());
    Names cells;
    for (const std::string& name : header_) cells.push_back(spreadsheet_cell(name, ','));
    const std::string top = joined(cells, ",");
    const auto has_ascii_levels = [](const Column& column) { return std::ranges::all_of(column.levels(), is_ascii); };
    std::ofstream file(output, std::ios::binary);
    if (!spool_.is_all_ascii() || !is_ascii(top) || !std::ranges::all_of(decided.columns(), has_ascii_levels))
      file << "\uFEFF";
    file << top << '\n';
    spool_.rewind();
    for (std::size_t row = 0; row < summary_.rows && file; ++row) {
      if (row % rows_between_reports == 0)
        progress.report(static_cast<double>(row) / static_cast<double>(summary_.rows), "Writing the scores");
      file << spool_.next() << (decided.rows() == 0 ? "\n" : "," + rows_as_csv(decided, row, row + 1));
    }
    file.close();
    if (!file) throw std::system_error(errno, std::generic_category());
  }

  using BatchNote = std::pair<std::string, std::string>;  ///< with the rows that it is about

  const Run& run_;
  const ScoringJob& job_;
  Spool spool_;
  Names decided_;
  Names header_;
  std::map<std::string, std::vector<Column>> scores_;
  std::vector<BatchNote> notes_;
  bool has_more_notes_ = false;
  ScoringSummary summary_;
};

}  // namespace

ScoringSummary score_source(const Run& run, const ScoringJob& job, const Progress& progress) {
  constexpr std::uintmax_t most_bytes_at_once = 100'000'000;
  std::error_code failure;
  const std::uintmax_t bytes = fs::file_size(job.input, failure);
  const bool is_large = server::names_a_server(job.input.native()) || (!failure && bytes > most_bytes_at_once);
  const auto suits_batches = [](const Step& step) { return pushdown::works_row_by_row(step) || step.kind == "append"; };
  const bool can_batch = std::ranges::all_of(run.data.steps, suits_batches) && run.data.table.rows() > 0 &&
                         !scoring_schema().read(job.import_options).ranked;
  const bool is_workbook = ascii_lower(job.output.extension().string()) == ".xlsx";  // which is written all at once
  return is_large && can_batch && !is_workbook ? score_in_batches(run, job, progress) : score_file(run, job, progress);
}

ScoringSummary score_in_batches(const Run& run, const ScoringJob& job, const Progress& progress) {
  check_not_an_input(job.output, {&job.input, 1});
  Run ready = run;
  for (Step& step : ready.data.steps) step = with_whole_tables(std::move(step), progress);
  const Values like = options_to_score(run.data, job.input, job.import_options);
  ScoringSummary summary;
  replace_file(job.output, [&](const fs::path& sibling) {
    std::optional<BatchScorer> scorer;
    std::optional<Scored> only;
    const auto take = [&](const SourceCells& cells, const BatchPlace& place) {
      if (cells.as_typed().rows() == 0 && place.first_row > 0) return;
      Scored batch = score_input(ready, cells_to_score(cells, job.input, like), job, progress.silent());
      if (place.first_row == 0 && place.is_last) return void(only = std::move(batch));
      if (place.first_row == 0) scorer.emplace(ready, job, sibling.string() + ".rows");
      scorer.value().add(batch);
    };
    read_in_batches(job.input, like, take, progress.part(0, 0.9));
    if (only) write_csv(only->table, sibling, progress.part(0.9, 1));
    summary = only ? only->summary : scorer.value().finish(sibling, progress.part(0.9, 1));
  });
  return summary;
}

}  // namespace assay
