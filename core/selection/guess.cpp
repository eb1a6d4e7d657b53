#include "core/selection/settings.h"

namespace assay::selection {

Values guess_settings(const Table& table, const Values& given) {
  if (given.contains("target")) return given;
  return changed(given, {{"target", evaluate::guess_target(table)}});
}

}  // namespace assay::selection
