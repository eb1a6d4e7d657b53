#pragma once

#include "core/analysis/report.h"
#include "tests/ui/charts/sample_figures.h"

namespace assay::test {

inline const std::string markup = "<img src=x><18 R&D %1 {}";

inline Chapter sample_chapter(const std::string& title) {
  Listing listing{.title = "Models", .headings = {{markup}, {"AUC"}}};
  for (int i = 0; i < 100; ++i) listing.rows.push_back({fmt::format("model {}", i), Estimate{0.845, 0.835, 0.855}});
  const Field threshold{.label = "Threshold", .kind = FieldKind::Number, .initial = 0.1 + 0.2};
  return {.title = title,
          .comment = markup,
          .findings = {.headline = "The answer of " + title,
                       .key_figures = {{markup, {1310, 1080, 1540}, NumberStyle::Count, "\"" + markup}},
                       .sections = {{.title = "Plots",
                                     .controls = {threshold},
                                     .figures = {curve_figure(), bar_figure({markup}, {1})}},
                                    {.title = "Tables", .listings = {listing, listing}}},
                       .lead_figures = {"bars"},
                       .caveats = {"Not a cause.", "Second.", "Third.", "A minor point."},
                       .method = {"Five folds."}},
          .looks = {{"curve", {.title = "My own title", .toggled = {"Model"}}}},
          .facts = {{"Seed", "42"}},
          .data = "shop.csv, 240 rows"};
}

inline Report sample_report(Detail detail) {
  return {{.title = markup, .author = "Analytics", .recommendation = "For the board", .detail = detail},
          {sample_chapter("Churn"), sample_chapter("Spring mail")}};
}

}  // namespace assay::test
