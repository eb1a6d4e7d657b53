#include "core/study/assignment.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "core/base/lists.h"
#include "core/evaluate/names.h"
#include "core/study/clusters.h"
#include "core/study/identifiers.h"
#include "core/study/repeated_rows.h"
#include "core/study/stretches.h"

namespace assay::study {
namespace {

/// Text, a day or a code names a stratum. A measurement or an instant has to be cut into stretches.
bool names_strata(const Column& column, std::size_t values, std::size_t rows) {
  constexpr std::size_t rows_in_a_day = 20;
  if (column.is_category()) return true;
  return rows >= (holds_whole_numbers(column) ? 2 : rows_in_a_day) * values;
}

Groups crossed_strata(const Groups& one, const Groups& other) {
  if (one.empty()) return other;
  const auto width = static_cast<double>(count_groups(other));
  std::vector<double> pairs(one.size());
  std::ranges::transform(one, other, pairs.begin(), [&](Code a, Code b) { return a * width + b; });
  return groups_by(Column::of_numbers({}, std::move(pairs)));
}

class AssignmentFinder {
 public:
  AssignmentFinder(const Table& table, const ExperimentSettings& settings, const ExperimentRoles& roles, Study& study)
      : table_(table), settings_(settings), roles_(roles), study_(study), found_{.rows = roles.outcome.rows} {
    for (const Column& column : table.columns()) {
      if (column.name() != roles.outcome.name && !contains(roles.others, column.name())) columns_.push_back(column);
    }
  }

  Assignment find(const Progress& progress) && {
    const bool is_randomised = roles_.randomised != Randomised::No;
    described().same_chance = settings_.same_chance && is_randomised;
    if (study_.groups.empty() && !settings_.separate_rows) find_related_rows();
    settle_related_rows();
    if (found_.rows.empty()) return std::move(found_);
    if (!settings_.separate_rows) find_clusters(progress);
    progress.check();
    described().parting_date = parting_date();
    if (is_randomised) find_strata();
    if (is_randomised && found_.strata.empty()) check_sizes();
    if (!found_.strata.empty()) keep_small_strata_whole();
    const std::size_t groups = count_groups(group_codes(study_.groups, found_.rows));
    if (groups == found_.rows.size()) study_.groups.clear();
    described().clusters = study_.groups.empty() ? 0 : static_cast<std::uint32_t>(groups);
    return std::move(found_);
  }

 private:
  AssignmentDescription& described() { return found_.description; }
  ArmTable arms_by_group() const { return {group_codes(study_.groups, found_.rows), found_.rows, roles_.arms}; }

  /// Those that only the arms give away.
  void find_related_rows() {
    if (const Column* id = find_crossing_id(columns_, found_.rows, roles_.arms)) {
      study_.groups = groups_by(*id);
      study_.description.unit_columns = {id->name()};
      study_.description.units = static_cast<std::uint32_t>(arms_by_group().levels());
      leave_out_id(*id);
      return;
    }
    std::vector<Column> compared;
    for (const std::string& name : study_.screening.features) compared.push_back(table_.column(name));
    compared.push_back(table_.column(roles_.outcome.name));
    study_.groups = find_multiplied_rows(compared, found_.rows, roles_.arms);
  }

  /// A date that each row has, and on which no two arms ever meet.
  std::string parting_date() const {
    const auto found = std::ranges::find_if(columns_, [&](const Column& column) {
      return column.type() == ColumnType::DateTime && is_filled(column) && !is_constant(column, found_.rows) &&
             !arms_interleave(column, found_.rows, roles_.arms);
    });
    return found == columns_.end() ? std::string() : found->name();
  }

  bool is_filled(const Column& column) const {
    return std::ranges::none_of(found_.rows, [&](Row row) { return column.is_blank_at(row); });
  }

  void settle_related_rows() {
    found_.independent_rows = found_.rows;
    if (study_.groups.empty()) return;
    const ArmTable table = arms_by_group();
    described().in_both_arms = static_cast<std::uint32_t>(count_mixed(table));
    described().sets_them_aside =
        settings_.both_arms == BothArms::Auto ? crossed_by_mistake(table) : settings_.both_arms == BothArms::SetAside;
    if (described().sets_them_aside) found_.rows = rows_in_one_arm(study_.groups, found_.rows, roles_.arms);
    found_.repeats = find_repeats(study_.groups, found_.rows, roles_.arms, roles_.outcome.values);
    described().repeats = static_cast<std::uint32_t>(found_.repeats.size());
    std::erase_if(found_.rows,
                  [&](Row row) { return std::ranges::binary_search(found_.repeats, row, {}, &Repeat::row); });
    choose_independent_rows();
  }

  void choose_independent_rows() {
    assigned_in_groups_ = arms_by_group().is_nested();
    found_.independent_rows = assigned_in_groups_ ? one_of_each(study_.groups, found_.rows, study_.seed) : found_.rows;
  }

  /// No model can carry what it learns of such an id to the rows that it is tested on.
  void leave_out_id(const Column& column) {
    Screening& screening = study_.screening;
    if (!names_things(column) || contains(settings_.include, column.name()) || screening.features.size() < 2) return;
    if (std::erase(screening.features, column.name()) > 0)
      screening.left_out.push_back({column.name(), Exclusion::UnitId});
  }

  void find_clusters(const Progress& progress) {
    const Column* column = find_cluster_column(columns_, found_.independent_rows, roles_.arms, progress);
    if (!column) {
      if (assigned_in_groups_) described().cluster_column = settings_.fold_by;
      return;
    }
    described().cluster_column = study_.screening.fold_by = column->name();
    study_.groups = joined_groups(groups_by(*column), study_.groups);
    leave_out_id(*column);
    choose_independent_rows();
  }

  /// Stores that the study keeps whole may each have had a share of their own. No treatment changes an id.
  bool units_are_strata() const {
    constexpr std::size_t rows_in_a_store = 4;
    const Description& rows = study_.description;
    if (assigned_in_groups_ || rows.unit_columns.size() != 1 || rows.rows < rows_in_a_store * rows.units) return false;
    if (settings_.both_arms == BothArms::Keep) return false;
    const std::vector<Code> levels = group_codes(study_.groups, found_.rows);
    for (ArmCode arm = 1; arm < roles_.arms.count; ++arm) {
      const double p = overdispersion_p(levels, found_.rows, roles_.arms, arm, {}, {{}, found_.rows, roles_.arms, arm});
      if (p * static_cast<double>(roles_.arms.count - 1) < alarm_level) return true;
    }
    return false;
  }

  /// Groups that came before the treatment: any feature, if the user vouches for the design, and a place even if it is
  /// left out of the model. Other features are a question.
  Names known_groups() const {
    Names known = roles_.randomised == Randomised::Yes ? study_.screening.features : Names();
    for (const Column& column : columns_) {
      const std::string& name = column.name();
      const bool is_place = evaluate::has_word(
          name, "store branch site region market country city clinic hospital school stratum strata");
      if (is_place && contains(settings_.ignore, name) && is_filled(column)) known.push_back(name);
    }
    return known;
  }

  Names evident_strata() const {
    constexpr std::size_t more_than_a_status = 5;
    if (units_are_strata()) return study_.description.unit_columns;
    const std::vector<TreatedShares> shares = treated_shares({}, found_.rows, roles_.arms);
    const Names features = known_groups();
    Names best;
    double least_mixing = 1;
    for (const std::string& name : features) {
      const Column& column = table_.column(name);
      if (!names_things(column)) continue;
      const ArmSpread spread = arm_spread(column, found_, roles_.arms, shares);
      const bool varies = spread.p * static_cast<double>(features.size() * shares.size()) < alarm_level;
      if (!varies || !spread.could_be_strata || spread.levels < more_than_a_status || spread.mixing >= least_mixing)
        continue;
      best = {name};
      least_mixing = spread.mixing;
    }
    return best;
  }

  Names id_columns() const {
    Names ids;
    for (const LeftOut& column : study_.screening.left_out) {
      if (contains(std::array{Exclusion::Counter, Exclusion::Identifier, Exclusion::UnitId}, column.reason))
        ids.push_back(column.name);
    }
    for (const Column& column : columns_) {
      const bool is_chosen = contains(settings_.ignore, column.name()) || contains(settings_.include, column.name());
      if (column.name() == settings_.fold_by || (is_chosen && (is_counter(column) || is_identifier(column))))
        ids.push_back(column.name());
    }
    return ids;
  }

  /// The rows of one person were all assigned when the first was.
  Rows entry_rows() const {
    return assigned_in_groups_ ? first_of_each_group(study_.groups, found_.rows) : found_.rows;
  }

  void add_stretches(Groups stretches, const Rows& entries) {
    if (assigned_in_groups_) {
      Groups of_group(count_groups(study_.groups));
      for (const Row row : entries) of_group[static_cast<std::size_t>(study_.groups[row])] = stretches[row];
      for (const Row row : found_.rows) stretches[row] = of_group[static_cast<std::size_t>(study_.groups[row])];
    }
    found_.strata = crossed_strata(found_.strata, stretches);
  }

  RampDescription describe_ramp(const Ramp& ramp, const Rows& entries) const {
    std::map<Code, std::array<double, 2>> counts;
    for (const Row row : entries) ++counts[ramp.stretches[row]][roles_.arms.of_row[row] != 0];
    const auto share = [](const std::array<double, 2>& sides) { return sides[1] / (sides[0] + sides[1]); };
    // The lowest and the highest share, in the order in which they came.
    const auto by_share = [&](const auto& entry) { return share(entry.second); };
    auto [first, last] = std::ranges::minmax_element(counts, {}, by_share);
    if (first->first > last->first) std::swap(first, last);
    return {ramp.column, share(first->second), share(last->second)};
  }

  void add_ramp(const Rows& entries) {
    Names ids = id_columns();
    std::erase_if(ids, [&](const std::string& name) { return contains(described().within, name); });
    const auto ramp_of = [&](const Rows& rows) {
      return find_ramp(columns_, ids, rows, roles_.arms, roles_.outcome.values);
    };
    std::optional<Ramp> ramp = ramp_of(entries);
    if (!ramp) return;
    // In a shuffled file, those with more rows are first met sooner. A real ramp shows in any of their rows.
    if (assigned_in_groups_ && !ramp_of(one_of_each(study_.groups, roles_.outcome.rows, study_.seed))) return;
    described().ramp = describe_ramp(*ramp, entries);
    add_stretches(std::move(ramp->stretches), entries);
  }

  void find_strata() {
    Names& within = described().within = settings_.within;
    if (within.empty() && !settings_.same_chance) within = evident_strata();
    const Rows entries = entry_rows();
    bool follows_time = false;
    for (const std::string& name : within) {
      const Column& column = table_.column(name, "within");
      const Groups levels = groups_alike_in(std::span(&column, 1));
      const bool by_level = names_strata(column, count_groups(group_codes(levels, entries)), entries.size());
      if (by_level) found_.strata = crossed_strata(found_.strata, levels);
      if (!by_level) add_stretches(stretches_along(column, entries, roles_.arms), entries);
      follows_time |= !by_level || column.type() == ColumnType::DateTime;
    }
    if (!follows_time && !settings_.same_chance) add_ramp(entries);
    described().strata = static_cast<std::uint32_t>(count_groups(group_codes(found_.strata, found_.rows)));
  }

  /// The arms of a small stratum depend on each other, as in a matched pair, so it is split and resampled as one.
  void keep_small_strata_whole() {
    constexpr double small = 30;
    Groups joined = joined_groups(found_.strata, study_.groups);
    std::vector<double> sizes(count_groups(joined));
    for (const Row row : found_.independent_rows) ++sizes[static_cast<std::size_t>(joined[row])];
    const auto rows = static_cast<double>(found_.independent_rows.size());
    const double usual_size = std::inner_product(sizes.begin(), sizes.end(), sizes.begin(), 0.0) / rows;
    if (usual_size >= small || 10 * usual_size > rows) return;
    study_.groups = std::move(joined);
    if (described().within.size() == 1) leave_out_id(table_.column(described().within[0]));
  }

  void check_sizes() {
    std::vector<double> sizes(roles_.arms.count);
    for (const Row row : found_.independent_rows) ++sizes[roles_.arms.of_row[row]];
    const auto is_usual = [&](double treated) { return is_usual_split(sizes[0], treated, roles_.treatments); };
    // Whoever was in two arms is missing from them, which is told already.
    if (!described().sets_them_aside && !std::all_of(sizes.begin() + 1, sizes.end(), is_usual))
      described().odd_sizes = sizes;
    if (assigned_in_groups_) described().rows_each = unequal_rows_each(arms_by_group());
  }

  const Table& table_;
  const ExperimentSettings& settings_;
  const ExperimentRoles& roles_;
  Study& study_;
  std::vector<Column> columns_;  ///< those without a role
  Assignment found_;
  bool assigned_in_groups_ = false;
};

}  // namespace

Field within_field() {
  return {.key = "within",
          .label = "Randomised within",
          .help =
              "Columns, such as the store or the week, whose values each had their own treated share. The arms are "
              "compared only within them.",
          .kind = FieldKind::Columns,
          .unset = "automatic",
          .advanced = true};
}

Field same_chance_field() {
  return {.key = "same-chance",
          .label = "Same chance for all",
          .help = "Compare the arms as wholes, even if the treated share changes down the file or along an id or date.",
          .kind = FieldKind::Flag,
          .advanced = true};
}

Field both_arms_field() {
  return {.key = "both-arms",
          .label = "People in both arms",
          .help = "By default they are set aside, unless the rows look as if each was randomised on its own.",
          .kind = FieldKind::Choice,
          .choices = {{"auto", "Automatic", BothArms::Auto},
                      {"set-aside", "Set aside", BothArms::SetAside},
                      {"keep", "Keep", BothArms::Keep}},
          .advanced = true};
}

Assignment study_assignment(const Table& table, const ExperimentSettings& settings, const ExperimentRoles& roles,
                            Study& study, const Progress& progress) {
  return AssignmentFinder(table, settings, roles, study).find(progress);
}

ArmSpread arm_spread(const Column& column, const Assignment& assignment, const ArmCodes& arms,
                     std::span<const TreatedShares> shares) {
  const Rows rows = rows_to_count_by(column, assignment.independent_rows);
  const std::vector<Code> levels = group_codes(column, rows);
  const ArmTable table(levels, rows, arms);
  const bool is_date = column.type() == ColumnType::DateTime;
  if (table.repeats() == 0) return {.could_be_strata = is_date};
  const bool has_levels = names_strata(column, table.levels(), rows.size());
  ArmSpread spread{.mixing = table.mixing(),
                   .levels = table.levels(),
                   .names_things = names_things(column),
                   .could_be_clusters = has_levels && table.mixing() < 0.5 && table.fewest_levels() > 1,
                   .could_be_strata = (has_levels || is_date) && !table.is_nested()};
  for (ArmCode arm = 1; arm < arms.count; ++arm)
    spread.p = std::min(spread.p, overdispersion_p(levels, rows, arms, arm, assignment.strata, shares[arm - 1U]));
  return spread;
}

}  // namespace assay::study
