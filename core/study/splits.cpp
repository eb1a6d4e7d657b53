#include "core/study/splits.h"

#include <algorithm>

#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/study/groups.h"
#include "core/study/timeline.h"

namespace assay::study {
namespace {

/// What is dealt to the sides of a split: single rows, or whole groups.
struct Blocks {
  std::vector<Code> of_row;  ///< empty when each row is its own
  std::vector<std::uint32_t> sizes;
  std::vector<std::uint32_t> strata;
};

Blocks blocks_of(std::span<const Row> rows, const SplitPlan& plan) {
  Blocks blocks{.of_row = group_codes(plan.groups, rows)};
  const bool grouped = !blocks.of_row.empty();
  const std::size_t count = grouped ? count_groups(blocks.of_row) : rows.size();
  blocks.sizes.resize(count);
  blocks.strata.resize(count);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t block = grouped ? static_cast<std::size_t>(blocks.of_row[i]) : i;
    ++blocks.sizes[block];
    // A group takes its highest stratum, so that groups with any positive row are spread evenly.
    if (!plan.strata.empty() && plan.strata[rows[i]] > blocks.strata[block]) {
      blocks.strata[block] = static_cast<std::uint32_t>(plan.strata[rows[i]]);
    }
  }
  if (count >= 2) return blocks;
  if (rows.size() > 1)
    refuse_setting("fold-by", "All the rows are kept together, so none can be set apart for testing.");
  refuse("One row is too few to test a model on rows that it has not seen.");
}

/// Stratum by stratum, and at random within each.
Rows dealing_order(const Blocks& blocks, int seed) {
  std::vector<Rows> strata(std::ranges::max(blocks.strata) + std::size_t{1});
  for (Row block = 0; block < blocks.strata.size(); ++block) strata[blocks.strata[block]].push_back(block);
  Random random(static_cast<std::uint64_t>(seed));
  Rows order;
  order.reserve(blocks.strata.size());
  for (Rows& stratum : strata) {
    random.shuffle(stratum);
    append(order, stratum);
  }
  return order;
}

/// Gives each block to the part that is furthest below its share, and so leaves none empty. Returns each row's part.
std::vector<std::uint8_t> deal(const Blocks& blocks, const std::vector<double>& shares, int seed) {
  std::vector<double> loads(shares.size());
  std::vector<std::uint8_t> parts(blocks.sizes.size());
  for (const Row block : dealing_order(blocks, seed)) {
    const auto part = static_cast<std::size_t>(std::ranges::min_element(loads) - loads.begin());
    parts[block] = static_cast<std::uint8_t>(part);
    loads[part] += blocks.sizes[block] / shares[part];
  }
  if (blocks.of_row.empty()) return parts;
  std::vector<std::uint8_t> by_row;
  by_row.reserve(blocks.of_row.size());
  for (const Code block : blocks.of_row) by_row.push_back(parts[static_cast<std::size_t>(block)]);
  return by_row;
}

Split testing_part(std::span<const Row> rows, const std::vector<std::uint8_t>& parts, std::uint8_t tested) {
  Split split;
  for (std::size_t i = 0; i < rows.size(); ++i) (parts[i] == tested ? split.test : split.train).push_back(rows[i]);
  return split;
}

}  // namespace

std::vector<std::uint8_t> assign_folds(std::span<const Row> rows, const SplitPlan& plan) {
  const Blocks blocks = blocks_of(rows, plan);
  const std::size_t folds = std::min(static_cast<std::size_t>(std::clamp(plan.folds, 2, 255)), blocks.sizes.size());
  return deal(blocks, std::vector<double>(folds, 1), plan.seed);
}

std::vector<Split> make_splits(std::span<const Row> rows, const SplitPlan& plan) {
  if (plan.scheme == Scheme::Time) return forward_splits(rows, plan);
  std::vector<Split> splits;
  if (plan.scheme == Scheme::HoldOut) {
    const double share = plan.test_share.value_or(0.2);
    splits.push_back(testing_part(rows, deal(blocks_of(rows, plan), {1 - share, share}, plan.seed), 1));
  } else {
    const std::vector<std::uint8_t> folds = assign_folds(rows, plan);
    const int last = std::ranges::max(folds);
    for (int fold = 0; fold <= last; ++fold)
      splits.push_back(testing_part(rows, folds, static_cast<std::uint8_t>(fold)));
  }
  return splits;
}

Rows tested_rows(std::span<const Split> splits) {
  Rows rows;
  for (const Split& split : splits) {
    append(rows, split.test);
    std::inplace_merge(rows.begin(), rows.end() - std::ssize(split.test), rows.end());
  }
  return rows;
}

std::vector<double> in_row_order(const Rows& tested, std::span<const Split> splits,
                                 std::span<const std::vector<double>> predicted) {
  std::vector<double> merged;
  for (std::size_t split = 0; split < splits.size(); ++split) {
    const Rows& test = splits[split].test;
    if (test.empty()) continue;
    const std::size_t width = predicted[split].size() / test.size();
    merged.resize(tested.size() * width);
    std::size_t place = 0;
    for (std::size_t i = 0; i < test.size(); ++i) {
      while (tested[place] != test[i]) ++place;
      std::copy_n(predicted[split].data() + i * width, width, merged.data() + place * width);
    }
  }
  return merged;
}

std::string describe_splits(const SplitPlan& plan, std::span<const Split> splits) {
  const Split& first = splits.front();
  std::string text;
  if (plan.scheme == Scheme::Folds) {
    text =
        fmt::format("The rows were dealt into {} folds, and each fold was predicted by a model fitted on the others.",
                    splits.size());
  } else if (plan.scheme == Scheme::HoldOut) {
    text = fmt::format("{} were held out at random, and predicted by a model fitted on the other {}.",
                       counted(first.test.size(), "row"), counted(first.train.size(), "row"));
  } else {
    const Row earliest = std::ranges::min(first.test, {}, [&](Row row) { return plan.time->numbers()[row]; });
    text = fmt::format("{} with {} from {} on were predicted, at {}, by a model fitted on earlier rows.",
                       counted(tested_rows(splits).size(), "row"), in_quotes(plan.time->name()),
                       plan.time->text(earliest), counted(splits.size(), "cut"));
  }
  if (!plan.groups.empty()) text += " Rows that belong together were never on both sides.";
  return text;
}

}  // namespace assay::study
