#include "core/planning/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/analysis/series.h"
#include "core/analysis/view.h"
#include "core/planning/assignment.h"

namespace assay::planning {
namespace {

std::string count_in_words(double count) { return in_words(count, NumberStyle::Count); }
std::string share_in_words(double share) { return in_words(std::round(1000 * share) / 10) + "%"; }

std::string arms_in_words(const Outcome& outcome, const Size& size) {
  if (std::abs(size.control - size.per_treatment) <= outcome.design.treatments)
    return count_in_words(size.per_treatment) + " in each arm";
  return fmt::format("{} in the control and {} in {} treatment", count_in_words(size.control),
                     count_in_words(size.per_treatment), outcome.design.treatments > 1 ? "each" : "the");
}

/// To two digits of the lift, so that the levels before and after it never read the same.
std::string level_in_words(const TestDesign& design, double level, double lift) {
  const double unit = design.deviation ? 1 : 100;
  const double step = unit * std::abs(design.level) * std::min(std::abs(lift), 0.1);
  const auto decimals = static_cast<int>(std::clamp(1 - std::floor(std::log10(step)), 0.0, 12.0));
  const double scale = std::pow(10.0, decimals);
  const double size = std::round(unit * std::abs(level) * scale) / scale;
  std::string fraction = fmt::format("{:.{}f}", size - std::floor(size), decimals).substr(1);
  fraction.erase(fraction.find_last_not_of(".0") + 1);
  return fmt::format("{}{}{}{}", level < 0 ? "−" : "", in_words(std::floor(size)), fraction,
                     design.deviation ? "" : "%");
}

std::string lift_in_words(const TestDesign& design, double lift) {
  return fmt::format("a {} of {}, from {} to {}", lift < 0 ? "fall" : "lift",
                     in_words(std::abs(lift), NumberStyle::Percent), level_in_words(design, design.level, lift),
                     level_in_words(design, design.level * (1 + lift), lift));
}

std::string headline_of(const Outcome& outcome, const View& view, const Size& size) {
  const std::string duration =
      is_blank(size.days) ? "" : fmt::format(" That takes {}.", counted(static_cast<std::size_t>(size.days), "day"));
  if (!view.people) {
    return fmt::format("Test {} people, {}, to detect {}.{}", count_in_words(size.people), arms_in_words(outcome, size),
                       lift_in_words(outcome.design, outcome.lift), duration);
  }
  if (is_blank(size.detectable))
    return fmt::format("A test of {} people is too small to detect any lift reliably.", count_in_words(size.people));
  return fmt::format("A test of {} people, {}, can detect {}.{}", count_in_words(size.people),
                     arms_in_words(outcome, size), lift_in_words(outcome.design, size.detectable), duration);
}

Names summary_of(const Outcome& outcome, const Size& size, double table_rows) {
  const TestDesign& design = outcome.design;
  Names sentences = {fmt::format("If the true change is {}, such a test shows it {} of the time.",
                                 in_words(outcome.lift, NumberStyle::Percent),
                                 share_in_words(std::min(size.power, 0.999)))};
  if (design.cluster_size > 1) {
    sentences.push_back(fmt::format("It is about {} clusters, and needs {} times the people that single ones would.",
                                    count_in_words(std::ceil(size.people / design.cluster_size - 0.01)),
                                    in_words(design.design_effect())));
  }
  if (table_rows > 0 && table_rows < size.people)
    sentences.push_back(fmt::format("The table has only {} people.", count_in_words(table_rows)));
  return {joined(sentences, " ")};
}

/// The axes follow the size that is needed, so that they stay put during a drag.
std::vector<Figure> size_figures(const Outcome& outcome, const Size& size) {
  constexpr int points = 60;
  const TestDesign& design = outcome.design;
  const double needed = people_needed(design, outcome.lift, outcome.power);
  const double first = std::max(design.fewest_people(), std::min(needed / 10, size.people));
  const double last = std::max(3 * needed, size.people);
  Series lifts{.name = "Smallest lift"};
  Series powers{.name = "Chance of detecting it"};
  for (int point = 0; point <= points; ++point) {
    const double people = std::round(first * std::pow(last / first, static_cast<double>(point) / points));
    add_point(lifts, people, std::abs(detectable_lift(design, people, outcome.power, outcome.lift)));
    add_point(powers, people, power_of(design, people, outcome.lift));
  }
  const Axis across = {"People in all", NumberStyle::Count, 0, last};
  const Marker handle = {count_in_words(size.people), size.people, "people"};
  const auto wanted = [&](double height) {
    return Series{
        .name = "Wanted", .mark = Mark::DashedLine, .ink = neutral_ink, .x = {0, last}, .y = {height, height}};
  };
  return {{.id = "detectable",
           .title = "What a test can detect",
           .how_to_read = "Half the lift takes four times the people. Drag the line to try another size.",
           .plot = XyPlot{.x = across,
                          .y = {"Smallest change that it can detect", NumberStyle::Percent, 0},
                          .series = {std::move(lifts), wanted(std::abs(outcome.lift))},
                          .markers = {handle}}},
          {.id = "power",
           .title = fmt::format("Chance of detecting {}", in_words(outcome.lift, NumberStyle::Percent)),
           .how_to_read = "How often a test of each size shows a change that is really this large.",
           .plot = XyPlot{.x = across,
                          .y = {"Chance", NumberStyle::Percent, 0, 1},
                          .series = {std::move(powers), wanted(outcome.power)},
                          .markers = {handle}}}};
}

Section size_section(const Outcome& outcome, const View& view, const Size& size, double table_rows) {
  Section section{.title = "Size",
                  .controls = {view_control(view_schema().fields(), "people", view_schema().write(view).at("people"))},
                  .figures = size_figures(outcome, size)};
  if (table_rows == 0) {
    section.paragraphs = {"Choose a table of people in the settings to assign them at random."};
  } else {
    section.actions = {{.label = "Assign people at random",
                        .help = "Picks these people from the table at random, and gives each an arm.",
                        .kind = ActionKind::Export,
                        .target = std::string(assignment_export)}};
    if (size.people != table_rows) {
      section.actions.push_back({.label = "Use the whole table",
                                 .help = "Shows what a test of everyone in the table can detect.",
                                 .changes = {{"people", table_rows}}});
    }
  }
  if (view.people) {
    section.actions.push_back({.label = "Back to the size needed",
                               .help = "Lets the size follow the lift again.",
                               .changes = {{"people", {}}}});
  }
  return section;
}

}  // namespace

Findings make_findings(const Outcome& outcome, const View& view, std::size_t table_rows) {
  const Size size = size_of(outcome, view);
  const auto rows = static_cast<double>(table_rows);
  Findings findings{
      .headline = headline_of(outcome, view, size),
      .summary = summary_of(outcome, size, rows),
      .key_figures = {{"People in all", {size.people}, NumberStyle::Count, "In the control and every treatment."},
                      {"In each treatment", {size.per_treatment}, NumberStyle::Count, "The control has the rest."},
                      {"Smallest detectable lift",
                       {size.detectable},
                       NumberStyle::Percent,
                       fmt::format("A true change this large is shown {} of the time.",
                                   share_in_words(outcome.power))}},
      .sections = {size_section(outcome, view, size, rows)},
      .lead_figures = {"detectable"},
      .caveats = {"Fix the size beforehand. Stopping as soon as a result looks clear finds effects that are not there.",
                  "The size is only as good as the figures for today, and allows for no one being lost."},
      .method = {fmt::format("The test is two-sided at 5%{}, with a power of {}.",
                             outcome.design.treatments > 1 ? ", shared among the treatments (Bonferroni)" : "",
                             share_in_words(outcome.power))}};
  if (is_blank(size.days)) return findings;
  findings.key_figures.push_back({"Days", {size.days}, NumberStyle::Count, "Until everyone has entered the test."});
  findings.caveats.emplace_back("Run it for whole weeks, and then wait as long as the outcome takes to happen.");
  return findings;
}

}  // namespace assay::planning
