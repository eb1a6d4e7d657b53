#include <algorithm>

#include "core/survival/findings/sections.h"

namespace assay::survival {

Section drivers_section(const ViewModel& view_model) {
  constexpr std::size_t most_shown = 10;
  const Outcome& outcome = view_model.outcome;
  const double turn = outcome.stages.ends[early_stages(outcome.spells, outcome.stages) - 1];
  BarPlot plot{
      .value = {.title = "Usual change in the odds of going", .style = NumberStyle::Percent},
      .series = {{.name = "Early: up to " + view_model.span(turn), .ink = 0}, {.name = "Late: after that", .ink = 1}}};
  Listing listing{
      .title = "Who is most at risk",
      .how_to_read =
          "The values of each column that raise the chance of going most. A dash means that it hardly matters then.",
      .headings = {{"Column"}, {"Early"}, {"Late"}}};
  const double least = 0.1 * std::max(outcome.drivers[0].early.size, outcome.drivers[0].late.size);
  const auto riskiest = [&](const Influence& influence) { return influence.size > least ? influence.riskiest : "–"; };
  for (const Driver& driver : std::span(outcome.drivers).first(std::min(most_shown, outcome.drivers.size()))) {
    plot.categories.push_back(driver.feature);
    plot.series[0].values.push_back(std::expm1(driver.early.size));
    plot.series[1].values.push_back(std::expm1(driver.late.size));
    listing.rows.push_back({driver.feature, riskiest(driver.early), riskiest(driver.late)});
  }
  const auto strongest = [&](Influence Driver::* part) {
    const Driver driver = std::ranges::max(outcome.drivers, {}, [&](const Driver& each) { return (each.*part).size; });
    return fmt::format("{} (riskiest: {})", in_quotes(driver.feature), (driver.*part).riskiest);
  };
  Section section{
      .title = "Drivers",
      .paragraphs = {outcome.tells_rows_apart() ? fmt::format("Going early depends most on {}, and going late on {}.",
                                                              strongest(&Driver::early), strongest(&Driver::late))
                                                : "The model did not tell new rows apart, so these may be chance."},
      .figures = {{.id = "drivers",
                   .title = "What drives going early and late",
                   .how_to_read = "How far each column usually moves a row's odds of going, up or down. Click one "
                                  "to compare its groups on the first tab.",
                   .plot = std::move(plot),
                   .pick_key = "by",
                   .width = FigureWidth::Full}},
      .listings = {std::move(listing)}};
  if (!outcome.screening.left_out.empty()) section.listings.push_back(study::left_out_listing(outcome.screening));
  return section;
}

}  // namespace assay::survival
