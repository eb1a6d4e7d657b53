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

Action swap_action(const ViewModel& view_model, Feature leaving, Feature entering) {
  const std::string& out = view_model.outcome.name(leaving);
  const std::string& in = view_model.outcome.name(entering);
  return rerun(fmt::format("Swap {} for {}", in_quotes(out), in_quotes(in)),
               "Bars the first, pins the second, and selects again.",
               with_name(without_name(view_model.settings.pin, out), in),
               with_name(without_name(view_model.settings.bar, in), out));
}

/// A kept feature can give way to its closest stand-in, and any other can replace the kept one that it is most like.
void add_swap(const ViewModel& view_model, std::vector<Action>& actions) {
  const bool kept = view_model.is_kept(view_model.picked);
  const Features& stand_ins = view_model.outcome.likeness.stand_ins[view_model.picked].features;
  const auto other =
      std::ranges::find_if(stand_ins, [&](Feature feature) { return view_model.is_kept(feature) != kept; });
  if (other != stand_ins.end())
    actions.push_back(kept ? swap_action(view_model, view_model.picked, *other)
                           : swap_action(view_model, *other, view_model.picked));
}

void add_pin_and_bar(const ViewModel& view_model, std::vector<Action>& actions) {
  const std::string& name = view_model.outcome.name(view_model.picked);
  const Names pins = without_name(view_model.settings.pin, name);
  const Names bars = without_name(view_model.settings.bar, name);
  const Standing standing = view_model.standing(view_model.picked);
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

void add_stand_ins(const ViewModel& view_model, Section& section) {
  const StandIns& stand_ins = view_model.outcome.likeness.stand_ins[view_model.picked];
  Listing listing{
      .title = fmt::format("Stand-ins for {} ({})", in_quotes(view_model.outcome.name(view_model.picked)),
                           view_model.verdict(view_model.picked)),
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
        {view_model.outcome.name(feature), double{stand_ins.correlations[place]}, view_model.verdict(feature)});
  }
  section.listings.push_back(std::move(listing));
  if (view_model.verification && view_model.verification->main().method == Method::Components) return;
  add_swap(view_model, section.actions);
  add_pin_and_bar(view_model, section.actions);
}

}  // namespace assay::selection
