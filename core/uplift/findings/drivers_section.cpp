#include <algorithm>

#include "core/analysis/series.h"
#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

Figure importance_figure(const ViewModel& view_model, const Driver& chosen) {
  BarPlot plot{.value = {"Average shift in the predicted effect",
                         view_model.outcome.binary() ? NumberStyle::Points : NumberStyle::Plain},
               .series = {{.name = "Importance", .ink = describe(view_model.arm.recommended).ink}}};
  for (const Driver& driver : view_model.arm.drivers) {
    plot.categories.push_back(driver.feature);
    plot.series.front().values.push_back(driver.importance);
  }
  return {.id = "drivers",
          .title = "What drives the uplift",
          .how_to_read =
              "How far each feature moves a person's predicted effect, up or down. Click one to see the effect across "
              "its values.",
          .plot = std::move(plot),
          .pick_key = "driver",
          .highlight = chosen.feature};
}

Figure profile_figure(const ViewModel& view_model, const Driver& driver) {
  BarPlot plot{.value = view_model.effect_axis(),
               .series = {{.name = "Observed", .ink = describe(view_model.arm.recommended).ink},
                          {.name = "Predicted", .ink = neutral_ink}},
               .category_title = driver.feature};
  for (const Band& band : driver.bands) {
    plot.categories.push_back(band.label + (is_blank(band.measured.effect.value) ? " (one arm only)" : ""));
    add_bar(plot.series[0], band.measured.effect);
    plot.series[1].values.push_back(band.predicted);
  }
  return {.id = "driver-profile",
          .title = "Effect by " + in_quotes(driver.feature),
          .how_to_read =
              "The effect measured in each group, with its 95% interval, beside what the model predicted for it.",
          .plot = std::move(plot)};
}

}  // namespace

Section drivers_section(const ViewModel& view_model) {
  const std::vector<Driver>& drivers = view_model.arm.drivers;
  const auto named = std::ranges::find(drivers, view_model.view.driver, &Driver::feature);
  const Driver& chosen = named == drivers.end() ? drivers.front() : *named;
  Names features;
  for (const Driver& driver : drivers) features.push_back(driver.feature);

  Section section = view_model.section("Drivers");
  section.controls.push_back(view_model.control("driver", chosen.feature, choices_of(features)));
  if (!view_model.arm.targeting_helps()) {
    section.paragraphs = {
        "This model does not clearly beat random choice, so what it leans on may be noise. Do not act on these "
        "differences without a new experiment."};
  }
  section.figures = {importance_figure(view_model, chosen), profile_figure(view_model, chosen)};
  return section;
}

}  // namespace assay::uplift
