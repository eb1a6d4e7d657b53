#include <algorithm>

#include "core/analysis/view.h"
#include "core/attribution/exports/exports.h"
#include "core/attribution/findings/sections.h"

namespace assay::attribution {
namespace {

/// One split of the journeys, and the two of its parts that are set side by side.
struct Comparison {
  SplitBy split = SplitBy::Period;
  std::vector<Part> parts;
  std::size_t first = 0;
  std::size_t second = 1;

  std::string_view noun() const { return split == SplitBy::Period ? "period" : "segment"; }

  Names names() const {
    Names all;
    for (const Part& part : parts) all.push_back(part.is_partial ? part.name + " (part)" : part.name);
    return all;
  }
};

/// By default the two largest segments, or the last two whole periods.
Comparison comparison_in(const ViewModel& view_model) {
  const Breakdown& breakdown = view_model.outcome.breakdown;
  const View& view = view_model.view;
  Comparison shown;
  const bool wants_periods =
      view.compare ? *view.compare == SplitBy::Period : contains(breakdown.periods, view.part, &Period::name);
  if (!breakdown.segments.empty() && (!wants_periods || breakdown.periods.empty())) {
    shown.split = SplitBy::Segment;
  }
  shown.parts = view_model.parts(shown.split, view_model.main_model());
  if (shown.parts.size() < 2) return shown;
  const std::vector<std::size_t> order = in_descending_order(shown.parts.size(), [&](std::size_t i) {
    const Part& part = shown.parts[i];
    if (shown.split == SplitBy::Segment) return part.total.conversions;
    return part.is_partial ? -1 / (1 + part.total.journeys()) : static_cast<double>(i);
  });
  const auto place_of = [&](const std::string& name, std::size_t usual) {
    const auto found = std::ranges::find(shown.parts, name, &Part::name);
    return found == shown.parts.end() ? usual : static_cast<std::size_t>(found - shown.parts.begin());
  };
  shown.first = place_of(view.part, std::min(order[0], order[1]));
  shown.second = place_of(view.other_part, std::max(order[0], order[1]));
  return shown;
}

/// Said once, in the axis's title, it leaves room for the dates.
void shorten_weeks(BarPlot& plot) {
  constexpr std::string_view prefix = "Week of ";
  if (!plot.categories.front().starts_with(prefix)) return;
  for (std::string& name : plot.categories) name.erase(0, prefix.size());
  plot.category_title = "Week beginning";
}

Figure split_figure(const ViewModel& view_model, const Comparison& shown) {
  const Measure measure = view_model.measure();
  const std::vector<std::size_t> channels = view_model.plotted();
  const Names names = shown.names();
  BarPlot plot{.categories = names,
               .value = {fmt::format("Credited {}", view_model.measure_name()), view_model.amount_style()},
               .category_title = shown.split == SplitBy::Period ? "Period" : view_model.settings.by,
               .layout = BarLayout::Stacked,
               .horizontal = shown.split == SplitBy::Segment};
  if (shown.split == SplitBy::Period) shorten_weeks(plot);
  std::vector<double> rest;
  for (const Part& part : shown.parts)
    rest.push_back(measured(part.total, measure) + measured(part.unattributed, measure));
  for (const std::size_t channel : channels) {
    BarSeries& bars = plot.series.emplace_back(BarSeries{view_model.name(channel), ink_of(channel)});
    for (std::size_t i = 0; i < rest.size(); ++i)
      rest[i] -= bars.values.emplace_back(shown.parts[i].credit.channels[measure][channel]);
  }
  if (sum_of(rest) > 1e-6 * view_model.total()) {
    plot.series.push_back(
        {channels.size() < view_model.ranked().size() ? "The rest" : "No channel", neutral_ink, rest});
  }
  return {.id = "split",
          .title = fmt::format("Credit by {}", shown.noun()) + shown_of(channels.size(), view_model.ranked().size()),
          .how_to_read =
              "The bars add up to the whole. One model is fitted to all journeys, and each journey's credit goes to "
              "its own part.",
          .plot = std::move(plot),
          .highlight = view_model.view.channel};
}

Figure side_by_side_figure(const ViewModel& view_model, const Comparison& shown) {
  const std::vector<std::size_t> channels = view_model.plotted();
  BarPlot plot{.categories = view_model.names(channels),
               .value = {"Share of credited conversions", NumberStyle::Percent},
               .category_title = "Channel"};
  for (const auto& [place, ink] : {std::pair(shown.first, neutral_ink), {shown.second, spare_ink}}) {
    BarSeries& bars = plot.series.emplace_back(BarSeries{shown.parts[place].name, ink});
    for (const std::size_t channel : channels) add_bar(bars, shown.parts[place].share(channel));
  }
  return {.id = "side-by-side",
          .title =
              fmt::format("Two {}s side by side", shown.noun()) + shown_of(channels.size(), view_model.ranked().size()),
          .how_to_read =
              "Whiskers are 95% intervals. A difference is called real only after allowing for the number of channels.",
          .plot = std::move(plot)};
}

Listing parts_listing(const ViewModel& view_model, const Comparison& shown) {
  constexpr std::size_t most_columns = 30;
  const Measure measure = view_model.measure();
  const NumberStyle style = view_model.amount_style();
  const std::vector<std::size_t> channels = view_model.leading(view_model.ranked(), most_columns);
  const bool has_rate = view_model.outcome.has_nulls();
  Listing listing{
      .title = fmt::format("Credited {} by {}", view_model.measure_name(), shown.noun()),
      .how_to_read = "The rest is the baseline, conversions without a touch, and any channel without a column.",
      .headings = {{shown.split == SplitBy::Period ? "Period" : view_model.settings.by},
                   {"Journeys", NumberStyle::Count}},
      .size_column = 1,
      .total_rows = 1};
  if (has_rate) listing.headings.push_back({"Conversion rate", NumberStyle::Percent});
  for (const std::size_t channel : channels) listing.headings.push_back({view_model.name(channel), style});
  append(listing.headings, {{"The rest", style}, {"Total", style}});
  const auto add_row = [&](const std::string& name, const Part& part) {
    std::vector<Cell> row = {name, part.total.journeys()};
    if (has_rate) row.emplace_back(rate_interval(part.total.conversions, part.total.journeys()));
    const double total = measured(part.total, measure) + measured(part.unattributed, measure);
    double rest = total;
    for (const std::size_t channel : channels) {
      row.emplace_back(part.credit.channels[measure][channel]);
      rest -= part.credit.channels[measure][channel];
    }
    append(row, {std::abs(rest) < 1e-9 * total ? 0.0 : rest, total});
    listing.rows.push_back(std::move(row));
  };
  Part all{.credit = Credit::none(view_model.ranked().size())};
  for (std::size_t i = 0; const std::string& name : shown.names()) {
    add_row(name, shown.parts[i]);
    all += shown.parts[i++];
  }
  add_row("(total)", all);
  return listing;
}

std::string changes_in_words(const ViewModel& view_model, const Comparison& shown) {
  constexpr std::size_t most_changes = 2;
  const Part& first = shown.parts[shown.first];
  const Part& second = shown.parts[shown.second];
  const auto percent = [](double share) { return in_words(share, NumberStyle::Percent); };
  Names sentences;
  if (convert_differently(first, second)) {
    sentences.push_back(fmt::format("{} converts at {} and {} at {}: a real difference.", in_quotes(first.name),
                                    percent(first.total.conversions / first.total.journeys()), in_quotes(second.name),
                                    percent(second.total.conversions / second.total.journeys())));
    const bool counts_open = view_model.outcome.census.open_journeys > 0 && !view_model.settings.exclude_open;
    if (shown.split == SplitBy::Period && counts_open)
      sentences.back() += " Journeys that are still open may lower the latest rates.";
  }
  const std::vector<ShareChange> changes = changes_between(first, second);
  for (const ShareChange& change : changes) {
    if (sentences.size() == most_changes) break;
    sentences.push_back(fmt::format("{} has {} of the credit in {} and {} in {}: a real difference.",
                                    in_quotes(view_model.name(change.channel)), percent(change.share),
                                    in_quotes(first.name), percent(change.other_share), in_quotes(second.name)));
  }
  if (changes.empty()) {
    sentences.push_back("No channel's share differs between the two by more than chance explains.");
  }
  const std::vector<ShareChange> outliers = outliers_among(shown.parts);
  if (shown.parts.size() > 2 && !outliers.empty()) {
    const ShareChange& change = outliers.front();
    sentences.push_back(fmt::format("Of all {}s, {} stands out: {} has {} there and {} elsewhere.", shown.noun(),
                                    in_quotes(shown.parts[change.part].name),
                                    in_quotes(view_model.name(change.channel)), percent(change.share),
                                    percent(change.other_share)));
  }
  return joined(sentences, " ");
}

void add_part_controls(const ViewModel& view_model, const Comparison& shown, Section& section) {
  const Breakdown& breakdown = view_model.outcome.breakdown;
  const std::vector<Field>& fields = view_schema().fields();
  if (!breakdown.periods.empty() && !breakdown.segments.empty()) {
    section.controls.push_back(view_control(fields, "compare", std::string(shown.noun())));
  }
  if (shown.parts.size() > 1) {
    std::vector<Choice> choices;
    for (std::size_t i = 0; const std::string& label : shown.names()) choices.push_back({shown.parts[i++].name, label});
    section.controls.push_back(view_control(fields, "part", shown.parts[shown.first].name, choices));
    section.controls.push_back(view_control(fields, "other-part", shown.parts[shown.second].name, choices));
    append(section.controls, view_model.controls({"measure"}));
    section.actions.push_back({fmt::format("Export by {}", shown.noun()),
                               "Each model's credit for each period, segment and channel.", ActionKind::Export,
                               std::string(parts_export)});
  }
  if (breakdown.periods.empty() || shown.split != SplitBy::Period) return;
  for (const Choice& length : period_choices()) {
    if (enumerator_of<PeriodLength>(length) == breakdown.length) continue;
    section.actions.push_back({.label = "By " + length.key,
                               .help = "Runs again with periods of that length.",
                               .kind = ActionKind::Rerun,
                               .changes = {{"period", length.key}}});
  }
}

}  // namespace

Section parts_section(const ViewModel& view_model) {
  const Comparison shown = comparison_in(view_model);
  const bool is_log = shape_of(view_model.settings) == Shape::Log;
  Section section{.title = is_log && view_model.settings.by.empty() ? "Over time" : "Segments"};
  add_part_controls(view_model, shown, section);
  if (shown.parts.size() < 2) {
    if (!shown.parts.empty()) {
      section.paragraphs = {
          fmt::format("All the journeys lie in one {}, so there is nothing to compare.", shown.noun())};
    } else if (is_log) {
      section.paragraphs = {"Run the analysis again to see the credit by week, month or quarter."};
    } else {
      section.paragraphs = {
          "Choose a column under “Segment by” in the settings and run again, to see the credit for each of its "
          "values."};
    }
    section.is_waiting = true;
    return section;
  }
  section.paragraphs = {changes_in_words(view_model, shown)};
  section.figures = {split_figure(view_model, shown), view_model.linked(side_by_side_figure(view_model, shown))};
  section.listings = {parts_listing(view_model, shown)};
  return section;
}

}  // namespace assay::attribution
