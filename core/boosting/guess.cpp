#include "core/boosting/guess.h"

#include "core/evaluate/names.h"
#include "core/evaluate/target.h"

namespace assay::boosting {

std::string guess_group(const Table& table, const std::string& target) {
  for (const Column& column : table.columns()) {
    if (column.name() != target && evaluate::has_word(column.name(), "qid query queryid search srch")) {
      return column.name();
    }
  }
  return {};
}

Values guess_roles(const Table& table, const Values& given) {
  Values values = given;
  const auto text = [&](const std::string& key) { return value_of<std::string>(values, key); };
  const auto fill = [&](const std::string& key, const std::string& guess) {
    if (text(key).empty() && !guess.empty()) values[key] = guess;
  };
  if (text("target").empty()) fill("target", evaluate::guess_target(table, value_of<Names>(given, "ignore")));
  const Column* target = table.find(text("target"));
  if (!target) return values;

  const std::string group = guess_group(table, target->name());
  const bool graded = !target->is_category() && evaluate::has_word(target->name(), "relevance grade rel");
  fill("task", graded && !group.empty() ? "ranking" : evaluate::task_name(evaluate::guess_task(*target)));
  if (text("task") == "binary") fill("positive", evaluate::guess_positive(*target));
  if (text("task") == "ranking") fill("group", group);
  return values;
}

}  // namespace assay::boosting
