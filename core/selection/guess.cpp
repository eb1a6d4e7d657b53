#include "core/selection/guess.h"

#include "core/evaluate/target.h"

namespace assay::selection {

Values guess_roles(const Table& table, const Values& given) {
  if (given.contains("target")) return given;
  return changed(given, {{"target", evaluate::guess_target(table, value_of<Names>(given, "ignore"))}});
}

}  // namespace assay::selection
