#include <algorithm>

#include "core/attribution/findings/sections.h"

namespace assay::attribution {
namespace {

Figure funnel_figure(const Funnel& funnel) {
  return {.id = "funnel",
          .title = "Users who reach each step",
          .how_to_read = "A user counts for a step only after taking all those before it, in order.",
          .plot = BarPlot{.categories = funnel.steps,
                          .value = {"Users", NumberStyle::Count},
                          .series = {{"Users", spare_ink, funnel.everyone.users}},
                          .category_title = "Step"}};
}

Figure step_credit_figure(const ViewModel& view_model, const Funnel& funnel) {
  const std::vector<std::size_t> channels = view_model.plotted();
  HeatMap map{.row_names = view_model.names(channels),
              .column_names = funnel.steps,
              .value = {"Share of the step's credit", NumberStyle::Percent, 0.0},
              .row_title = "Channel",
              .column_title = "Step"};
  for (const std::size_t channel : channels) {
    for (const std::vector<double>& credit : funnel.credit) {
      map.values.push_back(static_cast<float>(share_of(credit[channel], sum_of(credit))));
    }
  }
  return {.id = "step-credit",
          .title = "Credit for reaching each step" + shown_of(channels.size(), view_model.ranked().size()),
          .how_to_read = "Each user who reached a step is shared equally among the channels that they had met by then.",
          .plot = std::move(map)};
}

Listing funnel_listing(const Funnel& funnel, const std::vector<FunnelGroup>& groups, const std::string& heading) {
  Listing listing{.title = "Drop-off and time between steps: " + heading,
                  .how_to_read =
                      "Of those who took a step, the share who did not take the next, and the median days that the "
                      "others took. Brackets hold 95% intervals.",
                  .headings = {{heading}, {funnel.steps.front(), NumberStyle::Count}},
                  .size_column = 1,
                  .total_rows = 1};
  for (const std::string& step : std::span(funnel.steps).subspan(1)) {
    append(listing.headings, {{"Lost before " + step, NumberStyle::Percent}, {"Days to " + step}});
  }
  const auto add_row = [&](const FunnelGroup& group) {
    std::vector<Cell> row = {group.name, group.users.front()};
    for (std::size_t step = 1; step < group.users.size(); ++step) {
      const double before = group.users[step - 1];
      append(row,
             {before > 0 ? rate_interval(before - group.users[step], before) : Estimate(), group.median_days[step]});
    }
    listing.rows.push_back(std::move(row));
  };
  for (const FunnelGroup& group : groups) add_row(group);
  add_row(funnel.everyone);
  return listing;
}

}  // namespace

void add_funnel(const ViewModel& view_model, Section& section) {
  const Funnel& funnel = view_model.outcome.funnel;
  if (funnel.steps.size() < 2) return;
  const std::vector<double>& users = funnel.everyone.users;
  const std::size_t worst =
      in_descending_order(users.size() - 1, [&](std::size_t i) { return -users[i + 1] / users[i]; }).front();
  section.title = "Funnel";
  section.paragraphs.push_back(fmt::format("{} of those who take {} get to {}.",
                                           in_words(rate_interval(users.back(), users.front()), NumberStyle::Percent),
                                           in_quotes(funnel.steps.front()), in_quotes(funnel.steps.back())));
  if (funnel.steps.size() > 2) {
    section.paragraphs.back() += fmt::format(" The steepest drop is from {} to {}, where {} are lost.",
                                             in_quotes(funnel.steps[worst]), in_quotes(funnel.steps[worst + 1]),
                                             in_words(1 - users[worst + 1] / users[worst], NumberStyle::Percent));
  }
  append(section.figures, {funnel_figure(funnel), view_model.linked(step_credit_figure(view_model, funnel))});
  section.listings.push_back(view_model.linked(funnel_listing(funnel, funnel.by_channel, "First channel")));
  if (!funnel.by_segment.empty())
    section.listings.push_back(funnel_listing(funnel, funnel.by_segment, view_model.settings.by));
}

}  // namespace assay::attribution
