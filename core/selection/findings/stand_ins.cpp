#include <fmt/format.h>

#include <algorithm>

#include "core/selection/findings/sections.h"

namespace assay::selection {
namespace {

Names without_name(Names names, const std::string& name) {
  std::erase(names, name);
  return names;
}

Names with_name(const Names& names, const std::string& name) {
  Names longer = without_name(names, name);
  longer.push_back(name);
  return longer;
}

Action rerun(std::string label, std::string help, Names pins, Names bars) {
  return {.label = std::move(label),
          .help = std::move(help),
          .kind = ActionKind::Rerun,
          .changes = {{"pin", std::move(pins)}, {"bar", std::move(bars)}}};
}

Action swap_action(const Scene& scene, Feature leaving, Feature entering) {
  const std::string& out = scene.outcome.name(leaving);
  const std::string& in = scene.outcome.name(entering);
  return rerun(fmt::format("Swap {} for {}", in_quotes(out), in_quotes(in)),
               "Bars the first, pins the second, and selects again.",
               with_name(without_name(scene.settings.pin, out), in),
               with_name(without_name(scene.settings.bar, in), out));
}

/// A kept feature can give way to its closest stand-in, and any other can replace the kept one that it is most like.
void add_swap(const Scene& scene, std::vector<Action>& actions) {
  const bool kept = scene.is_kept(scene.picked);
  const Features& stand_ins = scene.outcome.likeness.stand_ins[scene.picked].features;
  const auto other = std::ranges::find_if(stand_ins, [&](Feature feature) { return scene.is_kept(feature) != kept; });
  if (other != stand_ins.end())
    actions.push_back(kept ? swap_action(scene, scene.picked, *other) : swap_action(scene, *other, scene.picked));
}

void add_pin_and_bar(const Scene& scene, std::vector<Action>& actions) {
  const std::string& name = scene.outcome.name(scene.picked);
  const Names pins = without_name(scene.settings.pin, name);
  const Names bars = without_name(scene.settings.bar, name);
  const Standing standing = scene.standing(scene.picked);
  const std::string quoted = in_quotes(name);
  const std::string freed = "Selects again, and lets the search decide on this feature.";
  actions.push_back(standing == Standing::Pinned
                        ? rerun("Unpin " + quoted, freed, pins, bars)
                        : rerun("Pin " + quoted, "Selects again, keeping this feature whatever it adds.",
                                with_name(pins, name), bars));
  actions.push_back(standing == Standing::Barred
                        ? rerun("Unbar " + quoted, freed, pins, bars)
                        : rerun("Bar " + quoted, "Selects again without this feature.", pins, with_name(bars, name)));
  if (!pins.empty() || !bars.empty())
    actions.push_back(rerun("Clear pins and bars", "Selects again with a free hand.", {}, {}));
}

}  // namespace

void add_stand_ins(const Scene& scene, Section& section) {
  const StandIns& stand_ins = scene.outcome.likeness.stand_ins[scene.picked];
  Listing listing{
      .title = fmt::format("Stand-ins for {} ({})", in_quotes(scene.outcome.name(scene.picked)),
                           scene.verdict(scene.picked)),
      .how_to_read =
          stand_ins.features.empty()
              ? fmt::format("There are none: no other feature is correlated with it at {} or more.", stand_in_floor)
              : "The nearer a correlation is to 1 or −1, the less a swap should cost. Click one to be "
                "offered the swap.",
      .headings = {{"Feature"}, {"Correlation"}, {"Verdict"}},
      .pick_key = "feature"};
  for (std::size_t place = 0; place < stand_ins.features.size(); ++place) {
    const Feature feature = stand_ins.features[place];
    listing.rows.push_back(
        {scene.outcome.name(feature), double{stand_ins.correlations[place]}, scene.verdict(feature)});
  }
  section.listings.push_back(std::move(listing));
  if (scene.verification && scene.verification->main().method == Method::Components) return;
  add_swap(scene, section.actions);
  add_pin_and_bar(scene, section.actions);
}

}  // namespace assay::selection
