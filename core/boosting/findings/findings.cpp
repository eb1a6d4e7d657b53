#include "core/boosting/findings/findings.h"

#include <algorithm>
#include <ranges>

#include "core/base/currency.h"
#include "core/boosting/findings/sections.h"
#include "core/study/shapes.h"

namespace assay::boosting {

namespace {

/// Why another analysis suits the table better, if one does, and the button that starts it.
Section better_analysis_part(const ViewModel& view_model) {
  const std::optional<Premise> better = study::better_analysis(view_model.table, view_model.outcome.target);
  return better ? Section{.paragraphs = {better->text}, .actions = better->corrections} : Section();
}

}  // namespace

void FindingsCache::keep_only(const Table& table) {
  if (table == table_) return;
  table_ = table;
  sections_.clear();
  profiler_.reset();
}

Section FindingsCache::section(const std::string& name, const Table& table, const Values& reads,
                               const std::function<Section()>& make) {
  std::unique_lock lock(mutex_);
  keep_only(table);
  if (const auto kept = sections_.find(name); kept != sections_.end() && kept->second.first == reads) {
    return kept->second.second;
  }
  lock.unlock();  // a thread that waits for parallel work takes on other work
  Section made = make();
  lock.lock();
  if (table == table_) sections_[name] = {reads, made};
  return made;
}

std::shared_ptr<const Profiler> FindingsCache::profiler(const ViewModel& view_model) {
  const std::lock_guard lock(mutex_);
  keep_only(view_model.table);
  if (!profiler_) {
    profiler_ = std::make_shared<Profiler>(view_model.outcome, view_model.table, view_model.features_by_importance());
  }
  return profiler_;
}

Findings make_findings(const Outcome& outcome, const Table& table, const Values& view, FindingsCache& cache) {
  const View shown = read_view(view);
  const ViewModel view_model{outcome, table, shown};
  Findings findings;
  add_answer(view_model, findings);
  add_caveats(view_model, findings);

  const auto cached = [&](const std::string& name, const Names& keys,
                          const std::function<Section(const ViewModel&)>& make) {
    Values reads = view;
    std::erase_if(reads, [&](const auto& entry) { return entry.first != "class" && !contains(keys, entry.first); });
    reads["currency"] = currency();  // a section holds sums of money as text
    return cache.section(name, table, reads, [&] { return make(view_model); });
  };
  const auto add = [&](const std::string& name, const Names& keys, const auto& make) {
    findings.sections.push_back(cached(name, keys, make));
  };
  Names profiler_keys;
  std::ranges::copy_if(std::views::keys(view), std::back_inserter(profiler_keys), is_profiler_key);
  Names error_keys = decision_keys();
  append(error_keys, {"row", "id", "errors-by"});

  const bool decides = outcome.evaluation && evaluate::has_classes(outcome.task);
  if (!decides || outcome.task != evaluate::Task::Binary) add("overview", {"row", "id"}, overview_section);
  if (decides) add("decision", decision_keys(), decision_section);
  if (outcome.explanation) add("why", {"row", "id", "feature"}, why_section);
  add("what if", profiler_keys, [&](const ViewModel& own) { return what_if_section(own, *cache.profiler(own)); });
  if (outcome.evaluation && outcome.task != evaluate::Task::Ranking) {
    add("weak spots", error_keys, weak_spots_section);
    Section& section = findings.sections.back();
    const Section worst = cached("worst rows", {"row", "id"}, worst_rows_part);
    append(section.figures, worst.figures);
    section.listings.insert(section.listings.begin(), worst.listings.begin(), worst.listings.end());
  }
  add("models", {}, models_section);

  const Section better = cached("better analysis", {}, better_analysis_part);
  append(findings.summary, better.paragraphs);
  append(findings.actions, better.actions);

  const std::vector<Figure>& leading = findings.sections.front().figures;
  findings.lead_figures = {leading.front().id};
  if (leading.front().id != "importance") findings.lead_figures.emplace_back("importance");
  return findings;
}

}  // namespace assay::boosting
