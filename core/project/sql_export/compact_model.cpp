#include "core/project/sql_export/compact_model.h"

#include <cmath>
#include <set>

#include "core/base/wording.h"
#include "core/learn/boost.h"

namespace assay::sql_export {
namespace {

class TreeWriter {
 public:
  TreeWriter(const learn::Encoding& encoding, const server::Sql& sql) : encoding_(encoding), sql_(sql) {}

  std::string node(const learn::Tree& tree, std::size_t at) {
    constexpr double eight_digits = 1e8;
    if (tree.is_leaf(at)) {
      const double scale =
          tree.values[at] == 0 ? 1 : eight_digits / std::pow(10.0, std::ceil(std::log10(std::abs(tree.values[at]))));
      return sql_.number(std::round(tree.values[at] * scale) / scale);
    }
    const learn::Input& input = encoding_.inputs[tree.inputs[at]];
    const std::string& name = *used_.insert(encoding_.columns[input.column].name).first;
    std::size_t last_left = 0;
    while (last_left + 1 < input.bins() && tree.goes_left(at, static_cast<learn::Bin>(last_left + 1))) ++last_left;
    // A blank fails any comparison, so the test is for the side that blanks do not take.
    const bool blanks_go_left = tree.goes_left(at, learn::blank_bin);
    std::string test = name + " IS NOT NULL";
    if (last_left > 0 && last_left <= input.cuts.size()) {
      test = fmt::format("{} {} {}", name, blanks_go_left ? ">" : "<=", sql_.number(input.cuts[last_left - 1]));
    } else if ((last_left > 0) == blanks_go_left) {
      return node(tree, blanks_go_left ? tree.left(at) : tree.right(at));
    }
    const std::string left = node(tree, tree.left(at));
    const std::string right = node(tree, tree.right(at));
    return fmt::format("CASE WHEN {} THEN {} ELSE {} END", test, blanks_go_left ? right : left,
                       blanks_go_left ? left : right);
  }

  Names used() const { return {used_.begin(), used_.end()}; }

 private:
  const learn::Encoding& encoding_;
  server::Sql sql_;
  std::set<std::string> used_;
};

/// In halves, for databases limit how deep an expression may nest.
std::string balanced_sum(std::span<const std::string> terms) {
  constexpr std::size_t most_in_a_row = 16;
  if (terms.size() <= most_in_a_row) return joined({terms.begin(), terms.end()}, "\n  + ");
  return fmt::format("({})\n  + ({})", balanced_sum(terms.first(terms.size() / 2)),
                     balanced_sum(terms.subspan(terms.size() / 2)));
}

}  // namespace

CompactModel fit_compact_model(const Table& features, std::span<const double> scores, const Rows& rows, int trees,
                               const server::Sql& sql, const Progress& progress) {
  const auto is_chance = [](double score) { return score >= 0 && score <= 1; };
  const bool are_chances = std::ranges::all_of(scores, is_chance);
  learn::Target target{.values = {scores.begin(), scores.end()},
                       .never_negative = std::ranges::min(scores) >= 0 && !are_chances};
  for (double& value : are_chances ? std::span(target.values) : std::span<double>()) {
    const double chance = std::clamp(value, 1e-6, 1 - 1e-6);
    value = std::log(chance / (1 - chance));
  }
  const learn::Features inputs(features, features.names(), rows, progress.silent());
  const learn::BoostSettings settings{.learners = {learn::BaseLearner::Tree},
                                      .rounds = trees,
                                      .stop_early = false,
                                      .boosters = 1,
                                      .learning_rate = 0.25,
                                      .leaves = 8,
                                      .depth = 5,
                                      .min_leaf_rows = 5,
                                      .row_share = 1,
                                      .column_share = 1};
  const learn::Ensemble ensemble = learn::fit(inputs, target, rows, settings, progress.silent()).ensemble;

  TreeWriter writer(inputs.encoding(), sql);
  Names terms{sql.number(ensemble.outputs.front().baseline)};
  for (const learn::Tree& tree : ensemble.outputs.front().trees) terms.push_back(writer.node(tree, 0));
  CompactModel model{balanced_sum(terms),
                     learn::predict(ensemble, inputs, all_rows(features.rows()), progress.silent()), writer.used()};
  if (are_chances) {
    model.sql = fmt::format("1 / (1 + exp(-({})))", model.sql);
    for (double& score : model.scores) score = sigmoid(score);
  } else if (target.never_negative) {
    model.sql = fmt::format("{}({}, {})", sql.dialect() == server::Dialect::Sqlite ? "max" : "greatest", sql.number(0),
                            model.sql);
  }
  return model;
}

}  // namespace assay::sql_export
