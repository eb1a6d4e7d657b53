#include "core/attribution/findings/sections.h"
#include "core/attribution/journeys/branch.h"

namespace assay::attribution {
namespace {

/// The places between which journeys move: some channels, then one for all other channels if there are any.
class Places {
 public:
  Places(const ViewModel& view_model, std::size_t most) {
    const std::size_t count = view_model.outcome.channels.size();
    const Profile& profile = view_model.outcome.profile;
    // A channel matters by its journeys or by its conversions.
    const auto tracked = in_descending_order(std::min(count, flow_channels), [&](std::size_t channel) {
      const JourneyTotals& met = profile.reached[channel];
      return met.journeys() / profile.total.journeys() + met.conversions / profile.total.conversions;
    });
    const auto shown = view_model.leading(tracked, count == most + 1 ? count : most);
    place_of_.fill(shown.size());
    for (const std::size_t channel : shown) {
      place_of_[channel] = nodes_.size();
      nodes_.push_back({view_model.name(channel), ink_of(channel)});
    }
    if (shown.size() < count) nodes_.push_back({counted(count - shown.size(), "other"), neutral_ink});
    endings_ = {{"Converted", spare_ink}};
    if (view_model.outcome.has_nulls()) endings_.push_back({"Lost", neutral_ink});
  }

  const std::vector<FlowNode>& nodes() const { return nodes_; }
  const std::vector<FlowNode>& endings() const { return endings_; }

  /// Journeys from each place and then the start, to each place and then each ending.
  std::vector<std::vector<double>> between(const Moves& moves) const {
    const std::size_t count = nodes_.size();
    std::vector<std::vector<double>> flows(count + 1, std::vector<double>(count + 2));
    for (std::size_t from = 0; from <= Moves::start; ++from) {
      for (std::size_t to = 0; to < Moves::width; ++to) {
        const std::size_t source = from == Moves::start ? count : place_of_[from];
        const std::size_t target = to >= Moves::conversion ? count + to - Moves::conversion : place_of_[to];
        flows[source][target] += moves.at(from, to);
      }
    }
    for (std::vector<double>& row : flows) row.resize(count + endings_.size());
    return flows;
  }

 private:
  std::array<std::size_t, flow_channels + 1> place_of_{};
  std::vector<FlowNode> nodes_;
  std::vector<FlowNode> endings_;
};

void add_nodes(FlowPlot& plot, const std::vector<FlowNode>& nodes, int stage) {
  for (const FlowNode& node : nodes) plot.nodes.push_back({node.name, node.ink, stage});
}

void drop_unlinked_nodes(FlowPlot& plot) {
  std::vector<bool> is_linked(plot.nodes.size());
  for (const FlowLink& link : plot.links) is_linked[link.from] = is_linked[link.to] = true;
  std::vector<FlowNode> kept;
  std::vector<std::size_t> new_place;
  for (std::size_t node = 0; node < plot.nodes.size(); ++node) {
    new_place.push_back(kept.size());
    if (is_linked[node]) kept.push_back(plot.nodes[node]);
  }
  for (FlowLink& link : plot.links) link = {new_place[link.from], new_place[link.to], link.weight};
  plot.nodes = std::move(kept);
}

Figure graph_figure(const ViewModel& view_model) {
  constexpr std::size_t most_links = 30;
  const Places places(view_model, 6);
  const auto flows = places.between(view_model.outcome.profile.moves);
  FlowPlot plot{.weight = {"Moves", NumberStyle::Count}};
  add_nodes(plot, places.nodes(), 1);
  add_nodes(plot, places.endings(), 2);
  add_nodes(plot, {{"Start", neutral_ink}}, 0);

  const std::size_t count = places.nodes().size();
  std::vector<FlowLink> links;
  for (std::size_t from = 0; from <= count; ++from) {
    for (std::size_t to = 0; to < flows[from].size(); ++to) {
      if (flows[from][to] == 0 || (from == to && from < count)) continue;
      // Conversions are rare beside other moves, yet they are the point, so their arrows always stay.
      (to == count ? plot.links : links).push_back({from == count ? plot.nodes.size() - 1 : from, to, flows[from][to]});
    }
  }
  for (const std::size_t i : in_descending_order(links.size(), [&](std::size_t j) { return links[j].weight; })) {
    if (plot.links.size() < most_links) plot.links.push_back(links[i]);
  }
  drop_unlinked_nodes(plot);
  return {.id = "graph",
          .title = "Moves between channels",
          .how_to_read =
              "The busiest moves from one touch to the next; thicker arrows carry more. Repeats of a channel "
              "are left to the heat map.",
          .plot = std::move(plot)};
}

Figure transitions_figure(const ViewModel& view_model) {
  const Places places(view_model, 9);
  auto flows = places.between(view_model.outcome.profile.moves);
  std::ranges::rotate(flows, flows.end() - 1);
  HeatMap map{.row_names = {"Start"},
              .value = {"Share of moves", NumberStyle::Percent, 0.0},
              .row_title = "From",
              .column_title = "To"};
  for (const FlowNode& node : places.nodes()) {
    map.row_names.push_back(node.name);
    map.column_names.push_back(node.name);
  }
  for (const FlowNode& node : places.endings()) map.column_names.push_back(node.name);
  for (const std::vector<double>& row : flows) {
    for (const double flow : row) map.values.push_back(static_cast<float>(share_of(flow, sum_of(row))));
  }
  return {.id = "transitions",
          .title = "What comes next",
          .how_to_read = "Each row adds up to 100%: of the journeys at that channel, where they went next.",
          .plot = std::move(map)};
}

Figure sankey_figure(const ViewModel& view_model, const Branch& branch, const std::vector<Moves>& steps) {
  const Places places(view_model, 6);
  std::vector<FlowNode> endings = places.endings();
  if (branch.backwards) endings.front().name = "Start";
  const auto stage_title = [&](std::size_t stage) {
    const std::size_t place = stage + std::max<std::size_t>(branch.touches.size(), 1);
    if (!branch.backwards) return fmt::format("Touch {}", place);
    return place == 1 ? std::string("Last touch") : fmt::format("{} before", place - 1);
  };
  FlowPlot plot{
      .layout = FlowLayout::Sankey, .weight = {"Journeys", NumberStyle::Count}, .stage_titles = {stage_title(0)}};
  add_nodes(plot, places.nodes(), 0);
  std::size_t sources = 0;
  for (int stage = 1; const Moves& moves : steps) {
    const std::size_t targets = plot.nodes.size();
    const std::size_t earlier_links = plot.links.size();
    add_nodes(plot, places.nodes(), stage);
    add_nodes(plot, endings, stage);
    const auto flows = places.between(moves);
    for (std::size_t from = 0; from < places.nodes().size(); ++from) {
      for (std::size_t to = 0; to < flows[from].size(); ++to) {
        if (flows[from][to] > 0) plot.links.push_back({sources + from, targets + to, flows[from][to]});
      }
    }
    if (plot.links.size() > earlier_links) plot.stage_titles.push_back(stage_title(static_cast<std::size_t>(stage++)));
    sources = targets;
  }
  drop_unlinked_nodes(plot);
  return {.id = "sankey",
          .title = branch.backwards ? "Back from the conversion" : "Step by step",
          .how_to_read =
              branch.backwards
                  ? "Each column is one touch further from the conversion. A band's width is its number of journeys."
                  : "Journeys run from left to right, until they convert or are lost. A band's width is its number of "
                    "journeys.",
          .plot = std::move(plot),
          .width = steps.size() < 3 ? FigureWidth::Half : FigureWidth::Full};
}

Figure branches_figure(const ViewModel& view_model, const Branch& branch, const BranchFlows& flows) {
  std::vector<std::size_t> channels =
      in_descending_order(flows.next.size(), [&](std::size_t channel) { return flows.next[channel].journeys(); });
  std::erase_if(channels, [&](std::size_t channel) { return flows.next[channel].journeys() == 0; });
  const std::size_t all = channels.size();
  channels = view_model.leading(channels, most_plotted);
  BarPlot plot{.value = {"Journeys", NumberStyle::Count},
               .series = {{"Converted", spare_ink}, {"Lost", neutral_ink}},
               .category_title = "Branch",
               .layout = BarLayout::Stacked};
  for (const std::size_t channel : channels) {
    Branch longer = branch;
    longer.touches.push_back(static_cast<Channel>(channel));
    plot.categories.push_back(longer.in_words(view_model.outcome.channels));
    plot.series.front().values.push_back(flows.next[channel].conversions);
    plot.series.back().values.push_back(flows.next[channel].nulls);
  }
  if (flows.total.nulls == 0) plot.series.pop_back();
  return {
      .id = "branches",
      .title = "How each branch ends" + shown_of(channels.size(), all, "channel"),
      .how_to_read =
          "The journeys that go on with each channel, and what became of them in the end. Click a branch to follow it.",
      .plot = std::move(plot),
      .pick_key = "branch"};
}

void describe_branch(const ViewModel& view_model, const Branch& branch, const BranchFlows& flows, Section& section) {
  const Names& channels = view_model.outcome.channels;
  std::string text =
      fmt::format("{} journeys {} with {}, and {} have no other touch.",
                  in_words(flows.total.journeys(), NumberStyle::Count), branch.backwards ? "end" : "begin",
                  in_quotes(branch.in_words(channels)), in_words(flows.ending.journeys(), NumberStyle::Count));
  if (flows.total.nulls > 0) {
    text += fmt::format(" {} convert.",
                        in_words(rate_interval(flows.total.conversions, flows.total.journeys()), NumberStyle::Percent));
  }
  section.paragraphs.push_back(text);
  Branch shorter = branch;
  shorter.touches.pop_back();
  section.actions.push_back({.label = "Back one step",
                             .help = "Leaves the last branch that was followed.",
                             .changes = {{"branch", shorter.in_words(channels)}}});
  if (shorter.touches.empty()) return;
  section.actions.push_back(
      {.label = "All paths", .help = "Leaves every branch.", .changes = {{"branch", std::string()}}});
}

void add_explorer(const ViewModel& view_model, Section& section) {
  const View& view = view_model.view;
  const Profile& profile = view_model.outcome.profile;
  Branch branch{.converters_only = view.converters_only, .backwards = view.backwards};
  branch.read(view.branch, view_model.outcome.channels);
  const BranchFlows flows = follow(branch, profile, static_cast<std::size_t>(view.steps - 1));
  section.controls = view_model.controls({"steps", "backwards"});
  if (view_model.outcome.has_nulls() && !view.backwards) section.controls.push_back(view_model.control("converters"));
  if (!branch.touches.empty()) describe_branch(view_model, branch, flows, section);
  if (static_cast<double>(profile.paths.size()) < profile.distinct_paths) {
    section.paragraphs.push_back(
        fmt::format("Branches are estimated from a sample of {}, which holds all the common ones.",
                    counted(profile.paths.size(), "path")));
  }
  if (flows.total.journeys() == 0) return;
  section.figures.push_back(view_model.linked(sankey_figure(view_model, branch, flows.steps)));
  if (sum_of(flows.next).journeys() > 0) section.figures.push_back(branches_figure(view_model, branch, flows));
}

}  // namespace

void add_flows(const ViewModel& view_model, Section& section) {
  const Profile& profile = view_model.outcome.profile;
  if (profile.paths.size() > 0) {
    add_explorer(view_model, section);
  } else {
    section.paragraphs.emplace_back("Run the analysis again to follow branches of any length.");
    section.figures.push_back(view_model.linked(sankey_figure(view_model, {}, profile.steps)));
  }
  append(section.figures,
         {view_model.linked(graph_figure(view_model)), view_model.linked(transitions_figure(view_model))});
}

}  // namespace assay::attribution
