// The search of a hierarchy of features (Data Mining Camp, habr.com/ru/post/212393).

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>

#include "core/selection/models/completion.h"
#include "core/selection/models/elimination.h"
#include "core/selection/models/methods.h"
#include "core/selection/structure/groups.h"

namespace assay::selection {
namespace {

/// A feature this like one that failed is not worth a fit of its own.
constexpr float failing_together = 0.85F;

/// On fewer rows, choosing among sets of features fits the rows' luck, and the pilot's order is the safer.
constexpr std::size_t fewest_rows_to_reorder = 200;

/// The failures in a row that end a sweep.
constexpr int first_patience = 10;
constexpr int later_patience = 5;

/// The standard errors by which one feature must lower the loss, and a team of features that each failed.
constexpr double errors_alone = 0.5;
constexpr double errors_together = 2.5;
constexpr std::size_t largest_team = 4;

/// The first to be found need not be the best, so this many more than the limit compete for its places.
constexpr std::size_t spare_places = 5;

class GuidedSearch {
 public:
  GuidedSearch(Context& context, const Rules& rules)
      : context_(context),
        picks_(context.start_picks(rules)),
        order_(context.by_importance(rules)),
        opened_(context.material().width()) {}

  Search run() && {
    sweep(first_patience);
    // A feature that failed early may help now that those it works with are in.
    do {
      sweep(later_patience);
    } while (try_together());

    return {.path = picks_.list(), .rulings = std::move(rulings_)};
  }

 private:
  void sweep(int patience) {
    Features failed;
    int failures_in_a_row = 0;
    for (const Feature best : order_) {
      if (picks_.full() || failures_in_a_row == patience) return;
      if (!picks_.admits(best)) continue;
      const auto like = std::ranges::find_if(failed, [&](Feature other) {
        return std::abs(correlation(context_.points(), best, other)) >= failing_together;
      });
      if (like != failed.end()) {
        rulings_.push_back({.feature = best, .verdict = Verdict::PassedOver, .cause = *like});
      } else if (visit(best)) {
        failures_in_a_row = 0;
      } else {
        failed.push_back(best);
        ++failures_in_a_row;
      }
    }
  }

  /// The representative of the largest subgroup round `member` that has not been looked into.
  Feature representative_of(Feature member) {
    Feature top = member;
    for (Feature above = member; above != no_feature; above = context_.hierarchy().parents[above]) {
      if (!opened_[above] && picks_.admits(above)) top = above;
    }
    return top;
  }

  /// If a subgroup's best member helps, it or the representative is kept, whichever does better.
  bool visit(Feature best) {
    const Trial& before = context_.trial(picks_.list());
    const Trial& with_best = context_.trial(picks_.with(best));
    if (!context_.judge().improves(before, with_best, errors_alone)) {
      rulings_.push_back({.feature = best,
                          .verdict = Verdict::Tiny,
                          .contribution = context_.judge().contribution(before, with_best)});
      return false;
    }
    const Feature central = representative_of(best);
    opened_[central] = true;
    const Trial& with_central = context_.trial(picks_.with(central));
    if (with_central.loss <= with_best.loss) {
      picks_.add(central);
    } else {
      rulings_.push_back({.feature = central,
                          .verdict = Verdict::Outdone,
                          .contribution = context_.judge().contribution(before, with_central),
                          .cause = best});
      picks_.add(best);
    }
    return true;
  }

  /// Features that matter only together each fail alone, so the most promising of the failed are tried at once.
  bool try_together() {
    const Trial& before = context_.trial(picks_.list());
    Picks wider = picks_;
    std::size_t team = 0;
    for (const Feature feature : order_) {
      if (wider.full() || team == largest_team) break;
      if (!wider.admits(feature)) continue;
      wider.add(feature);
      ++team;
      if (team > 1 && context_.judge().improves(before, context_.trial(wider.list()), errors_together)) {
        picks_ = wider;
        return true;
      }
    }
    return false;
  }

  Context& context_;
  Picks picks_;
  Features order_;
  std::vector<bool> opened_;
  std::vector<Ruling> rulings_;
};

}  // namespace

Search search_hierarchy(Context& context, const Rules& rules) {
  if (context.material().training < fewest_rows_to_reorder) {
    Search search = GuidedSearch(context, rules).run();
    complete_path(context, rules, search.path);
    return search;
  }
  Rules roomier = rules;
  roomier.limit += spare_places;
  Search search = GuidedSearch(context, roomier).run();
  complete_path(context, roomier, search.path);
  reorder_by_elimination(context, rules.pins.size(), search);
  for (; search.path.size() > rules.limit; search.path.pop_back()) {
    search.rulings.push_back({.feature = search.path.back(), .verdict = Verdict::Middling});
  }
  return search;
}

Search search_as_published(Context& context, const Rules& rules) {
  std::map<Feature, Features> children;
  for (const Feature feature : context.hierarchy().order)
    children[context.hierarchy().parents[feature]].push_back(feature);

  Picks picks = context.start_picks(rules);
  std::vector<Ruling> rulings;
  std::deque<Feature> waiting(children[no_feature].begin(), children[no_feature].end());
  for (; !waiting.empty() && !picks.full(); waiting.pop_front()) {
    const Feature feature = waiting.front();
    if (picks.admits(feature)) {
      const double contribution =
          context.judge().contribution(context.trial(picks.list()), context.trial(picks.with(feature)));
      if (contribution < tiny_contribution) {
        rulings.push_back({.feature = feature, .verdict = Verdict::Tiny, .contribution = contribution});
        continue;
      }
      picks.add(feature);
      if (contribution >= large_contribution) continue;
    }
    waiting.insert(waiting.end(), children[feature].begin(), children[feature].end());
  }
  return {.path = picks.list(), .rulings = std::move(rulings)};
}

}  // namespace assay::selection
