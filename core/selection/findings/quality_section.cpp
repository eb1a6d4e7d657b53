#include <fmt/format.h>

#include "core/evaluate/reporting.h"
#include "core/selection/findings/sections.h"

namespace assay::selection {
namespace {

Listing quality_listing(const Verification& verification) {
  Listing listing{
      .title = "Quality on unseen rows",
      .how_to_read =
          "Each fold made its own selection, of its own size, without the rows that it is tested on. So these "
          "figures can differ a little from the curve. Brackets hold 95% intervals.",
      .headings = {{"Measure"}, {"The folds' own selections"}, {"All features"}, {"No features"}, {"Meaning"}}};
  for (const auto& [metric, estimate] : verification.main().metrics) {
    const evaluate::MetricDescription& description = evaluate::describe(metric);
    listing.rows.push_back({description.label, in_words(estimate, description.style),
                            in_words(estimate_of(verification.everything, metric), description.style),
                            in_words(estimate_of(verification.baseline, metric).value, description.style),
                            description.help});
  }
  return listing;
}

Listing constraints_listing(const ViewModel& view_model) {
  const Verification& verification = *view_model.verification;
  Listing listing{
      .title = "What your pins and bars do",
      .how_to_read =
          "Both selections were made on the same folds. The difference is real where its interval leaves out zero.",
      .headings = {{"Selection"}, {view_model.error_title()}, {"Against yours", NumberStyle::Signed}, {"Features"}}};
  const auto add = [&](std::string name, const Selection& selection, Cell difference) {
    listing.rows.push_back({std::move(name), verification.error(selection.metrics), std::move(difference),
                            choice_in_words(view_model, selection)});
  };
  add("With pins and bars", verification.main(), "");
  add("Free", *verification.unconstrained, verification.unconstrained->over_main);
  return listing;
}

Listing folds_listing(const ViewModel& view_model) {
  Listing listing{.title = "What each fold chose",
                  .how_to_read = "Lists that differ only by stand-ins are no cause for worry.",
                  .headings = {{"Fold", NumberStyle::Count}, {"Number", NumberStyle::Count}, {"Features"}}};
  for (const Features& choice : view_model.verification->main().fold_choices) {
    listing.rows.push_back({static_cast<double>(listing.rows.size() + 1), static_cast<double>(choice.size()),
                            list_in_words(view_model.outcome.names(choice), 12)});
  }
  return listing;
}

}  // namespace

Section quality_section(const ViewModel& view_model) {
  Section section{.title = "Quality"};
  if (!view_model.is_size_recommended()) {
    const Selection& main = view_model.verification->main();
    section.paragraphs.push_back(
        fmt::format("With the {} that you chose, the {} is {}. The tables below do not follow that choice: "
                    "in them, each fold decided for itself how many to keep.",
                    counted(view_model.size, unit_of(main.method)), view_model.error_name(),
                    in_words(main.curve[view_model.size])));
  }
  if (view_model.verification->unconstrained) section.listings.push_back(constraints_listing(view_model));
  section.listings.push_back(quality_listing(*view_model.verification));
  if (view_model.verification->main().method != Method::Components)
    section.listings.push_back(folds_listing(view_model));
  return section;
}

}  // namespace assay::selection
