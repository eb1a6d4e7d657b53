#include "core/project/privacy/frozen_result.h"

#include <algorithm>

#include "core/analysis/listing_cells.h"
#include "core/project/privacy/stored_schema.h"

namespace assay {
namespace {

/// Whether a plot's lists are as long as each other, and its indices within them.
struct WholePlot {
  template <class... Lists>
  static bool are_absent_or(std::size_t size, const Lists&... lists) {
    return ((lists.empty() || lists.size() == size) && ...);
  }

  bool operator()(const XyPlot& plot) const {
    return std::ranges::all_of(plot.series, [](const Series& series) {
      return series.y.size() == series.x.size() && series.low.size() == series.high.size() &&
             are_absent_or(series.x.size(), series.low, series.x_labels);
    });
  }

  bool operator()(const BarPlot& plot) const {
    return std::ranges::all_of(plot.series, [size = plot.categories.size()](const BarSeries& series) {
      return series.values.size() == size && series.low.size() == series.high.size() &&
             are_absent_or(size, series.low, series.inks, series.boxes);
    });
  }

  bool operator()(const HeatMap& map) const {
    return map.values.size() == map.row_names.size() * map.column_names.size();
  }

  bool operator()(const TreePlot& plot) const {
    for (int index = 0; const TreeNode& node : plot.nodes) {
      if (node.parent < -1 || node.parent >= index++) return false;
    }
    return true;
  }

  bool operator()(const FlowPlot& plot) const {
    constexpr int most_stages = 1'000;
    const auto joins_nodes = [&](const FlowLink& link) { return std::max(link.from, link.to) < plot.nodes.size(); };
    const auto has_stage = [](const FlowNode& node) { return node.stage >= 0 && node.stage < most_stages; };
    return std::ranges::all_of(plot.links, joins_nodes) && std::ranges::all_of(plot.nodes, has_stage);
  }

  bool operator()(const CloudPlot& /*plot*/) const { return false; }
};

void check_frozen(const FrozenFindings& findings) {
  const Json summary = Json::parse(findings.json, [](int depth, Json::parse_event_t, const Json&) {
    constexpr int deepest = 64;
    stored::require(depth < deepest, "summary");
    return true;
  });
  stored::require(summary.is_object(), "summary");
  for (const FrozenSection& section : findings.sections) {
    for (const Figure& figure : section.figures) stored::require(std::visit(WholePlot(), figure.plot), "plot");
    for (const Listing& listing : section.listings) {
      stored::require(listing.total_rows <= listing.rows.size() && listing.total_columns <= listing.headings.size() &&
                          (!listing.size_column || *listing.size_column < listing.headings.size()) &&
                          WholePlot::are_absent_or(listing.rows.size(), listing.shades),
                      "table of findings");
    }
  }
}

}  // namespace

FrozenFindings frozen(const Findings& findings, const Json& summary, std::size_t rows) {
  FrozenFindings kept{.headline = findings.headline,
                      .summary = findings.summary,
                      .key_figures = findings.key_figures,
                      .lead_figures = findings.lead_figures,
                      .caveats = findings.caveats,
                      .notes = findings.notes,
                      .method = findings.method,
                      .json = summary.dump(-1, ' ', false, Json::error_handler_t::replace),
                      .rows = rows};
  for (const Premise& premise : findings.study) kept.study.push_back(premise.text);
  for (const Section& section : findings.sections) {
    if (section.is_waiting) continue;
    FrozenSection& own = kept.sections.emplace_back(
        FrozenSection{section.title, section.paragraphs, section.key_figures, section.figures, section.listings});
    if (std::string settings = settings_in_words(section); !settings.empty()) {
      own.paragraphs.insert(own.paragraphs.begin(), std::move(settings));
    }
    for (Listing& listing : own.listings) listing.pick_key.clear();
    for (Figure& figure : own.figures) {
      figure.pick_key.clear();
      figure.leads_to_rows = false;
      if (auto* plot = std::get_if<XyPlot>(&figure.plot)) {
        for (Marker& marker : plot->markers) marker.view_key.clear();
      } else if (auto* bars = std::get_if<BarPlot>(&figure.plot)) {
        for (Marker& marker : bars->markers) marker.view_key.clear();
      }
    }
  }
  return kept;
}

ResultPointer FrozenResult::load(const AnalysisKind& kind, const Json& stored, const Table& table) {
  stored::detail::require_record(stored, {"findings", "model"});
  auto findings = stored::decode<FrozenFindings>(stored.at("findings"));
  check_frozen(findings);
  const Json& model = stored.at("model");
  return std::make_shared<FrozenResult>(std::move(findings),
                                        model.is_null() ? nullptr : kind.load(model, table.take({})));
}

Json FrozenResult::stored() const {
  return {{"findings", stored::encode(frozen_)}, {"model", model_ ? model_->stored() : Json()}};
}

Findings FrozenResult::findings(const Table& /*table*/, const Values& /*view*/) const {
  Findings findings{.headline = frozen_.headline,
                    .summary = frozen_.summary,
                    .key_figures = frozen_.key_figures,
                    .lead_figures = frozen_.lead_figures,
                    .caveats = frozen_.caveats,
                    .notes = frozen_.notes,
                    .method = frozen_.method};
  for (const std::string& text : frozen_.study) findings.study.push_back({text});
  for (const FrozenSection& section : frozen_.sections) {
    findings.sections.push_back({.title = section.title,
                                 .paragraphs = section.paragraphs,
                                 .key_figures = section.key_figures,
                                 .figures = section.figures,
                                 .listings = section.listings});
  }
  return findings;
}

Table FrozenResult::exported(const std::string& /*what*/, const Table& /*table*/, const Values& /*view*/,
                             const Progress& /*progress*/) const {
  refuse("This is a copy without rows, so it has none to export.");
}

Scores FrozenResult::score(const Table& rows, const ScoreRequest& request, const Progress& progress) const {
  return model_ ? model_->score(rows, request, progress) : Result::score(rows, request, progress);
}

Scores FrozenResult::decide(const Table& scores, const Values& view) const {
  return model_ ? model_->decide(scores, view) : Scores();
}

}  // namespace assay
