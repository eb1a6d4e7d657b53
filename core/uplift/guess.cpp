#include "core/uplift/guess.h"

#include <algorithm>
#include <map>

#include "core/analysis/yes_no.h"
#include "core/evaluate/names.h"
#include "core/learn/sampling.h"
#include "core/uplift/input/arms.h"

namespace assay::uplift {
namespace {

using evaluate::has_word;

/// How often each value occurs in a sample of the rows. Counting stops once there are too many for arms.
struct ValueCounts {
  std::map<std::string, std::size_t> filled;
  std::size_t blanks = 0;
};

ValueCounts count_values(const Column& column, std::span<const Row> rows) {
  ValueCounts counts;
  for (const Row row : rows) {
    ++(column.is_blank_at(row) ? counts.blanks : counts.filled[column.text(row)]);
    if (counts.filled.size() > most_treatments + 1) break;
  }
  return counts;
}

/// 3 for a value that says it is the control, down to 0 for one that gives no hint.
int control_likeness(const std::string& value) {
  if (has_word(value, "control ctrl ctl holdout placebo untreated unexposed baseline")) return 3;
  if (means_no(value)) return 1;
  if (has_word(value, "no none not nothing without")) return 2;
  return has_word(value, "a old original standard default current") ? 1 : 0;
}

std::string likeliest_control(const ValueCounts& counts) {
  if (counts.filled.empty()) return {};
  const auto best =
      std::ranges::max_element(counts.filled, {}, [](const auto& entry) { return control_likeness(entry.first); });
  if (control_likeness(best->first) > 0) return best->first;
  return counts.filled.size() == 1 && counts.blanks > 0 ? std::string(blank_control) : std::string();
}

int treatment_likeness(const Column& column, const ValueCounts& counts) {
  const std::size_t values = counts.filled.size() + (counts.blanks > 0 ? 1 : 0);
  if (values < 2 || counts.filled.size() > most_treatments + 1 || column.type() == ColumnType::DateTime) return 0;
  const std::string& name = column.name();
  int likeness = 0;
  if (has_word(name, "treatment treat treated trt arm variant assignment assigned intervention")) {
    likeness = 8;
  } else if (has_word(name,
                      "group segment condition campaign offer promotion promo coupon experiment test exposed "
                      "exposure contacted mailed emailed cell bucket version variation")) {
    likeness = 4;
  } else if (evaluate::folded(name) == "t" || evaluate::folded(name) == "w") {
    likeness = 5;
  }
  if (likeness > 0 && words_of(name).size() == 1) likeness += 1;
  const int control = control_likeness(likeliest_control(counts));
  if (control > 1) return likeness + 2 * control;
  // Any flag has a value such as 0 or no, so that counts only beside a telling name.
  return likeness > 0 ? likeness + control : 0;
}

/// Outcomes tend to come after the treatment in a table, and past behaviour before it.
int outcome_likeness(const Column& column, const ValueCounts& counts, bool after_treatment, bool last) {
  const bool two_values = counts.filled.size() == 2;
  if (column.type() == ColumnType::DateTime || (column.is_category() && counts.filled.size() > 2)) return 0;
  if (counts.filled.size() + (counts.blanks > 0 ? 1 : 0) < 2 || evaluate::is_named_like_id(column.name())) return 0;
  const std::string& name = column.name();
  int named = 0;
  if (has_word(name, "outcome out target response responded label y")) {
    named = 8;
  } else if (has_word(name,
                      "conversion converted convert visit visited purchase purchased bought click clicked "
                      "retained renewed churn churned signup donated gave success voted revenue spend sales profit")) {
    named = 6;
  }
  if (has_word(name, "pre prior previous past last before history baseline")) named = 0;
  return 1 + named + (named > 0 && two_values ? 2 : 0) + (after_treatment ? 2 : 0) + (last ? 1 : 0);
}

/// The first of the likeliest, or nothing if none reaches `least`.
template <class Likeness>
std::string likeliest_column(const Table& table, const Names& taken, int least, Likeness likeness_of) {
  std::string best;
  for (const Column& column : table.columns()) {
    if (contains(taken, column.name())) continue;
    const int likeness = likeness_of(column);
    if (likeness < least) continue;
    best = column.name();
    least = likeness + 1;
  }
  return best;
}

}  // namespace

Values guess_roles(const Table& table, const Values& given) {
  const Rows rows = learn::spread_sample(all_rows(table.rows()), 2'000);
  Values values = given;
  const auto role = [&](const std::string& key) { return value_of<std::string>(values, key); };
  const auto fill = [&](const std::string& key, const std::string& guess) {
    if (role(key).empty() && !guess.empty()) values[key] = guess;
  };
  fill("treatment", likeliest_column(table, {role("outcome"), role("score")}, 4, [&](const Column& column) {
         return treatment_likeness(column, count_values(column, rows));
       }));
  const Column* treatment = table.find(role("treatment"));
  if (treatment) fill("control", likeliest_control(count_values(*treatment, rows)));
  fill("outcome", likeliest_column(table, {role("treatment"), role("score")}, 2, [&](const Column& column) {
         return outcome_likeness(column, count_values(column, rows), treatment && &column > treatment,
                                 &column == &table.columns().back());
       }));
  return values;
}

}  // namespace assay::uplift
