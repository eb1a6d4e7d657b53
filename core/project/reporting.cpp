#include "core/project/reporting.h"

#include <xxhash.h>

#include <algorithm>

#include "core/analysis/row_ids.h"
#include "core/catalogue/catalogue.h"
#include "core/project/presentation.h"
#include "core/project/privacy/disclosure.h"
#include "core/project/privacy/frozen_result.h"
#include "core/project/privacy/stored_schema.h"

namespace assay {
namespace {

/// The ids of rows. Unless its name says otherwise, a column that the analysis is about holds something else: a model's
/// paths, or the regions or products in a chart of a short table.
std::vector<Column> id_columns_of(const Analysis& analysis) {
  constexpr std::size_t most_named_things = 300;
  const Run& run = *analysis.run;
  const bool is_chart = analysis_kind(analysis.kind).is_live;
  std::vector<Column> columns;
  for (const Table* table : {&run.data.source.table, &run.data.table}) {
    const Column* ids = id_column(*table);
    if (!ids) continue;
    const bool has_role = std::ranges::any_of(run.settings, [&](const auto& setting) {
      return setting.second == Value(ids->name()) || contains(value_of<Names>(setting.second), ids->name());
    });
    if (contains(columns, *ids)) continue;
    if (!has_role || (is_chart && table->rows() > most_named_things)) columns.push_back(*ids);
  }
  std::ranges::copy_if(all_columns_of(run.data), std::back_inserter(columns),
                       [&](const Column& column) { return is_named_as_id(column) && !contains(columns, column); });
  return columns;
}

PrivateValues private_values_of(const Analysis& analysis, std::size_t smallest_group) {
  const Dataset& data = analysis.run->data;
  Names names = data.source.table.names();
  append(names, data.table.names());
  if (FrozenResult::in(analysis.run->result)) return {{}, 0, names};
  if (smallest_group > 1) return {all_columns_of(data), smallest_group, names};
  return {id_columns_of(analysis), 2, names};
}

/// An analysis's findings, worked out once for all the parts that draw on it.
struct ReportSource {
  PrivateValues private_values;
  Findings whole;
  Disclosed disclosed;
};

ReportSource source_for(const Analysis& analysis, const Values& view, std::size_t smallest_group) {
  const Run& run = *analysis.run;
  Findings findings = smallest_group > 1 ? with_data_stated(pooled_findings_of(run, view, smallest_group), run.data)
                                         : findings_of(run, view);
  std::erase_if(findings.sections, std::mem_fn(&Section::is_waiting));
  PrivateValues values = private_values_of(analysis, smallest_group);
  Disclosed disclosed = without_individuals(findings, values);
  return {std::move(values), std::move(findings), std::move(disclosed)};
}

/// A section with only what the part pins, which is empty if the findings lack it.
Section pinned_in(const Findings& findings, const ReportPart& part) {
  for (const Section& section : findings.sections) {
    const auto figure = std::ranges::find(section.figures, part.pinned, &Figure::id);
    if (figure != section.figures.end()) return {.figures = {*figure}};
    const auto listing = std::ranges::find(section.listings, part.pinned, &Listing::title);
    if (listing != section.listings.end()) return {.listings = {*listing}};
  }
  return {};
}

std::string fingerprint_of(const Json& tree) {
  const std::vector<std::uint8_t> bytes = Json::to_msgpack(tree);
  return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

void fill_analysis(Chapter& chapter, const ReportSource& source, const ReportPart& part) {
  chapter.findings = source.disclosed.findings;
  chapter.own_headline = chapter.findings.headline;
  chapter.basis = fingerprint_of({source.whole.headline, stored::encode(source.whole.key_figures)});
  for (const Section& section : chapter.findings.sections) chapter.sections.push_back(section.title);
  std::erase_if(chapter.findings.sections,
                [&](const Section& section) { return contains(part.left_out, section.title); });
  if (source.disclosed.left_out > 0) chapter.withheld = left_out_in_words(source.disclosed.left_out);
}

/// The author's pin lets single rows through, but not small groups that the report pools. False if it is gone.
bool fill_pinned(Chapter& chapter, const ReportSource& source, const ReportPart& part, bool pools) {
  Section section = pinned_in(source.whole, part);
  const bool is_of_rows = std::ranges::any_of(section.figures, shows_single_rows) ||
                          std::ranges::any_of(section.listings, &Listing::shows_individuals);
  if (pools && !is_of_rows) section = pinned_in(source.disclosed.findings, part);
  if (!section.figures.empty()) {
    const auto look = chapter.looks.find(part.pinned);
    const bool is_retitled = look != chapter.looks.end() && !look->second.title.empty();
    chapter.own_title = is_retitled ? look->second.title : section.figures.front().title;
    chapter.basis = fingerprint_of(stored::encode(section.figures.front().plot));
  } else if (!section.listings.empty()) {
    chapter.own_title = part.pinned;
    chapter.basis = fingerprint_of(stored::encode(section.listings.front().rows));
  } else {
    return false;
  }
  chapter.findings.sections = {std::move(section)};
  return true;
}

std::optional<Chapter> chapter_of(const Project& project, const ReportPart& part, const ReportSource& source,
                                  bool pools) {
  const Analysis& analysis = *project.find_analysis(part.analysis);
  Chapter chapter{
      .kind = part.kind, .looks = analysis.looks, .data = data_in_words(*analysis.run), .own_title = analysis.name};
  if (part.kind == PartKind::Analysis) {
    fill_analysis(chapter, source, part);
    chapter.comment = analysis.comment;
    chapter.facts = facts_of(project, analysis);
    for (Fact& fact : chapter.facts) {
      if (source.private_values.are_in(fact.text)) fact.text = "left out, for it names single rows";
    }
  } else if (!fill_pinned(chapter, source, part, pools)) {
    return std::nullopt;
  }
  chapter.title = part.title.empty() ? chapter.own_title : part.title;
  if (!part.text.empty()) chapter.comment += (chapter.comment.empty() ? "" : "\n") + part.text;
  if (std::string warning = staleness_warning(project.staleness(analysis.id)); !warning.empty()) {
    chapter.warnings.push_back(std::move(warning));
  }
  if (part.headline.empty()) return chapter;
  chapter.findings.headline = part.headline;
  if (part.basis != chapter.basis) {
    chapter.warnings.push_back("The figures have changed since this headline was written." +
                               (chapter.own_headline.empty() ? "" : " They now say: " + chapter.own_headline));
  }
  return chapter;
}

}  // namespace

ReportDesign default_design(const Project& project) {
  ReportDesign design{.title = project.report_title, .recommendation = project.report_comment};
  for (const Analysis& analysis : project.analyses) design.parts.push_back({.analysis = analysis.id});
  return design;
}

ReportDesign chosen_design(const Project& project, const std::string& name) {
  Names names;
  for (const ReportItem& report : project.reports) {
    if (name.empty() || report.name == name) return report.design;
    names.push_back(report.name);
  }
  if (name.empty()) return default_design(project);
  refuse("The project has no report named {}.{}", in_quotes(name),
         names.empty() ? "" : " It has " + quoted_list(names, 30) + ".");
}

bool pin(ReportDesign& design, const Analysis& analysis, const std::string& pinned) {
  Values picked = analysis.view;
  for (const std::string& key : analysis_kind(analysis.kind).decisions) picked.erase(key);
  auto place = design.parts.end();
  for (auto part = design.parts.begin(); part != design.parts.end(); ++part) {
    if (part->analysis != analysis.id) continue;
    if (part->pinned == pinned && part->view == picked) return false;
    place = part + 1;
  }
  design.parts.insert(place, {.kind = PartKind::Pinned, .analysis = analysis.id, .pinned = pinned, .view = picked});
  return true;
}

Report compose_report(const Project& project, ReportDesign design, const Progress& progress) {
  std::vector<Chapter> chapters;
  std::map<std::pair<ItemId, Values>, ReportSource> sources;
  for (std::size_t index = 0; index < design.parts.size(); ++index) {
    progress.check();
    const ReportPart& part = design.parts[index];
    const Analysis* analysis = project.find_analysis(part.analysis);
    std::optional<Chapter> chapter;
    if (part.kind == PartKind::Text) {
      chapter = {.kind = part.kind, .title = part.title, .comment = part.text};
    } else if (analysis && analysis->run) {
      const bool is_pinned = part.kind == PartKind::Pinned;
      const std::pair key(analysis->id,
                          is_pinned ? changed(part.view, project.output_of(analysis->id).decisions) : analysis->view);
      if (!sources.contains(key)) sources.emplace(key, source_for(*analysis, key.second, design.smallest_group));
      chapter = chapter_of(project, part, sources.at(key), design.smallest_group > 1);
    }
    if (!chapter) continue;
    chapter->part = index;
    chapters.push_back(std::move(*chapter));
  }
  if (design.title.empty()) design.title = chapters.size() == 1 ? chapters.front().title : "Findings";
  return {std::move(design), std::move(chapters)};
}

}  // namespace assay
