#include "core/attribution/exports/exports.h"
#include "core/attribution/findings/sections.h"

namespace assay::attribution {
namespace {

/// A button, for a fourth control would take a second row and push the plots off a small screen.
Action other_scale_action(const ViewModel& view_model) {
  const std::string other = view_model.view.scale == Scale::Shares ? "amounts" : "shares";
  return {.label = "Show " + other, .help = view_model.control("scale").help, .changes = {{"scale", other}}};
}

Figure credit_figure(const ViewModel& view_model) {
  const std::vector<const ModelCredit*> models = view_model.compared_models();
  const auto channels = view_model.plotted();
  BarPlot plot{
      .categories = view_model.names(channels), .value = view_model.scaled_axis(), .category_title = "Channel"};
  if (view_model.view.scale == Scale::Shares && view_model.outcome.shapley &&
      contains(view_model.view.compared, Model::Shapley)) {
    plot.value.title = fmt::format("Share of {}, without the baseline", view_model.measure_name());
  }
  for (const ModelCredit* model : models) {
    BarSeries& bars = plot.series.emplace_back(BarSeries{model_name(model->model), ink_of(model->model)});
    for (const std::size_t channel : channels) add_bar(bars, view_model.on_scale(*model, channel));
  }
  return {.id = "credit",
          .title = "Credit by channel and model" + shown_of(channels.size(), view_model.ranked().size()),
          .how_to_read =
              "Where a channel's bars agree, its credit does not hang on the choice of model. Whiskers are "
              "95% intervals. Click a channel to follow it everywhere.",
          .plot = std::move(plot),
          .actions = {other_scale_action(view_model)}};
}

Figure gain_figure(const ViewModel& view_model, const ModelCredit& model) {
  const std::vector<std::size_t> channels = view_model.plotted();
  BarPlot plot{.value = {fmt::format("Change in share of {}", view_model.measure_name()), NumberStyle::Points},
               .category_title = "Channel"};
  BarSeries bars{model_name(model.model), ink_of(model.model)};
  plot.categories = view_model.names(channels);
  for (const std::size_t channel : channels) add_bar(bars, view_model.gain(model, channel));
  plot.series = {std::move(bars)};
  return {.id = "gain",
          .title = fmt::format("{} against last touch", model_name(model.model)) +
                   shown_of(channels.size(), view_model.ranked().size()),
          .how_to_read =
              "Channels to the right get more from this model than a last-touch report gives them, and those "
              "to the left less. Shares are among the channels alone.",
          .plot = std::move(plot)};
}

/// The main model, or the best other one if that is last touch itself or gives the channels nothing.
const ModelCredit* challenger(const ViewModel& view_model) {
  const auto can_challenge = [&](const ModelCredit& model) {
    return model.model != Model::Last && !is_blank(view_model.share(model, 0).value);
  };
  if (can_challenge(view_model.main_model())) return &view_model.main_model();
  const ModelCredit* found = nullptr;
  for (const ModelCredit* model : view_model.credible_models()) {
    if (can_challenge(*model)) found = model;
  }
  return found;
}

/// The rows that bring each model's amounts up to the same total.
void add_reconciliation(const ViewModel& view_model, const std::vector<const ModelCredit*>& models, Listing& listing) {
  const Outcome& outcome = view_model.outcome;
  const double unattributed = measured(outcome.unattributed, view_model.measure());
  const auto add_row = [&](const std::string& name, const auto& cell_of) {
    std::vector<Cell>& row = listing.rows.emplace_back(1, name);
    for (const ModelCredit* model : models) row.emplace_back(cell_of(*model));
  };
  if (outcome.shapley || view_model.calibration) {
    add_row(baseline_name, [&](const ModelCredit& model) { return model.baseline(view_model.measure()); });
  }
  if (unattributed > 0) add_row(unattributed_name, [&](const ModelCredit&) { return unattributed; });
  listing.total_rows = 1;
  add_row("(total)", [&](const ModelCredit&) { return view_model.total() + unattributed; });
}

Listing credit_listing(const ViewModel& view_model) {
  const Axis axis = view_model.scaled_axis();
  const bool shows_shares = view_model.view.scale == Scale::Shares;
  Listing listing{.title = axis.title + " under every model",
                  .how_to_read = shows_shares ? "Each column adds up to 100%: the baseline and conversions without a "
                                                "touch are left out. Brackets hold 95% intervals."
                                              : "Each column adds up to the same total. Brackets hold 95% intervals.",
                  .headings = {{"Channel"}}};
  const std::vector<const ModelCredit*> models = view_model.listed_models();
  for (const ModelCredit* model : models) listing.headings.push_back({model_name(model->model), axis.style});
  for (const std::size_t channel : view_model.ranked()) {
    std::vector<Cell>& row = listing.rows.emplace_back(1, view_model.name(channel));
    for (const ModelCredit* model : models) row.emplace_back(view_model.on_scale(*model, channel));
  }
  if (shows_shares &&
      std::ranges::any_of(models, [&](auto* model) { return is_blank(view_model.share(*model, 0).value); })) {
    listing.how_to_read += " A column of dashes is a model that gives everything to the baseline.";
  }
  if (!shows_shares) add_reconciliation(view_model, models, listing);
  return listing;
}

}  // namespace

Section credit_section(const ViewModel& view_model) {
  Section section{
      .title = "Credit",
      .controls = view_model.controls({"measure", "model", "compared"}),
      .actions = {{"Export by channel", "Each model's credit for each channel, with intervals and any spend.",
                   ActionKind::Export, std::string(channels_export)},
                  {"Export by journey", "Each model's credit for each channel of each converting journey.",
                   ActionKind::Export, std::string(journeys_export)}},
      .figures = {view_model.linked(credit_figure(view_model))},
      .listings = {view_model.linked(credit_listing(view_model))}};
  if (const ModelCredit* model = challenger(view_model))
    section.figures.push_back(view_model.linked(gain_figure(view_model, *model)));
  return section;
}

}  // namespace assay::attribution
