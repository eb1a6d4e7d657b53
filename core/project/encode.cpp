#include <xxhash.h>

#include "core/catalogue/catalogue.h"
#include "core/project/encoding.h"
#include "core/project/privacy/frozen_result.h"
#include "core/project/records.h"
#include "core/project/stored_schema.h"
#include "core/project/update.h"

namespace assay {
namespace {

/// Parts are named after their content, so whatever is shared is written once.
class ProjectEncoder {
 public:
  ProjectEncoder(const Project& project, Parts& parts, const ResultParts& known)
      : project_(project), parts_(parts), known_(known) {}

  records::Table encode(const ProjectTable& table) {
    const Recipe& recipe = table.recipe;
    return {table.id,
            table.name,
            encode(table.data),
            recipe.kind,
            recipe.inputs,
            stored::only_known(recipe_fields(recipe.kind), recipe.settings),
            encode(recipe.used, recipe.inputs)};
  }

  records::Analysis encode(const Analysis& analysis) {
    std::optional<records::Run> run;
    if (analysis.run) {
      run = {analysis.run->settings,
             encode(analysis.run->data),
             encode(analysis.run->result),
             analysis.run->version,
             encode(analysis.run->used, analysis.inputs),
             FrozenResult::in(analysis.run->result) != nullptr};
    }
    const AnalysisKind& kind = analysis_kind(analysis.kind);
    Names decisions;
    for (const auto& [key, value] : stored::only_known(kind.view, analysis.view)) {
      if (contains(kind.decisions, key) && !is_empty(value)) decisions.push_back(key);
    }
    return {analysis.id,
            analysis.name,
            analysis.kind,
            analysis.inputs,
            stored::only_known(kind.settings, analysis.settings),
            std::move(run),
            analysis.view,
            analysis.looks,
            analysis.comment,
            std::move(decisions)};
  }

  const std::set<std::string>& used() const { return used_; }
  const ResultParts& results() const { return results_; }

 private:
  /// Marks the part as used, and says whether it has yet to be written.
  bool claim(const std::string& name) { return used_.insert(name).second && !parts_.contains(name); }

  records::Used encode(const Outputs& used, const Inputs& inputs) const {
    records::Used unchanged;
    for (const auto& [role, output] : used) {
      unchanged[role] = inputs.contains(role) && project_.output_of(inputs.at(role)) == output;
    }
    return unchanged;
  }

  std::vector<records::Column> encode(const Table& table) {
    std::vector<records::Column> encoded;
    for (const Column& column : table.columns()) {
      records::Column record{column.name(), column.type(), fmt::format("cells {:016x}", column.fingerprint())};
      if (claim(record.cells)) {
        parts_.write(record.cells,
                     column.is_category() ? std::as_bytes(column.codes()) : std::as_bytes(column.numbers()));
      }
      if (column.is_category()) {
        record.is_ordered = column.level_order() == LevelOrder::Meaningful;
        record.levels = fmt::format("levels {:016x}", column.fingerprint());
        if (claim(record.levels)) parts_.write_tree(record.levels, stored::encode(column.levels()));
      }
      if (!column.offsets().empty()) {
        record.offsets = fmt::format("offsets {:016x}", column.fingerprint());
        if (claim(record.offsets)) parts_.write(record.offsets, std::as_bytes(column.offsets()));
      }
      encoded.push_back(std::move(record));
    }
    return encoded;
  }

  records::Source encode(const Source& source) {
    return {source.path,    stored::only_known(import_fields(), source.options),
            source.decided, encode(source.table),
            source.notes,   source.link};
  }

  records::Dataset encode(const Dataset& data) {
    records::Dataset record{
        .source = encode(data.source), .columns = encode(data.table), .notes = data.notes, .link = data.link};
    for (const Step& step : data.steps) {
      record.steps.push_back({step.kind, step.settings, {}, step.learned, step.notes});
      for (const OtherTable& other : step.others) {
        record.steps.back().others.push_back({other.id, other.name, encode(other.source)});
      }
    }
    return record;
  }

  std::string encode(const ResultPointer& result) {
    if (const auto known = known_.find(result); known != known_.end() && parts_.contains(known->second)) {
      used_.insert(known->second);
      return results_[result] = known->second;
    }
    const std::vector<std::uint8_t> bytes = Json::to_msgpack(result->stored());
    const std::string name = fmt::format("result {:016x}", XXH3_64bits(bytes.data(), bytes.size()));
    if (claim(name)) parts_.write(name, std::as_bytes(std::span(bytes)));
    return results_[result] = name;
  }

  const Project& project_;
  Parts& parts_;
  const ResultParts& known_;
  ResultParts results_;
  std::set<std::string> used_ = {records::contents_part};
};

}  // namespace

std::set<std::string> encode_project(const Project& project, Parts& parts, ResultParts& results,
                                     const Progress& progress) {
  ProjectEncoder encoder(project, parts, results);
  records::Project record{project.report_title, project.report_comment};
  record.reports = project.reports;
  record.currency = project.currency;
  const auto report = [&] {
    progress.report(static_cast<double>(record.tables.size() + record.analyses.size()) /
                    static_cast<double>(project.tables.size() + project.analyses.size()));
  };
  for (const ProjectTable& table : project.tables) {
    record.tables.push_back(encoder.encode(table));
    report();
  }
  for (const Analysis& analysis : project.analyses) {
    record.analyses.push_back(encoder.encode(analysis));
    report();
  }
  parts.write_tree(records::contents_part, stored::encode(record));
  results = encoder.results();
  return encoder.used();
}

}  // namespace assay
