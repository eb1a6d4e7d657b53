#include "core/import/cells/formula_guard.h"

#include "core/base/text.h"
#include "core/import/cells/reading.h"

namespace assay::reading {

bool needs_guard(std::string_view text) {
  while (take_prefix(text, "'")) {
  }
  const std::string_view word = trimmed(text);
  const bool starts_formula = word.size() > 1 && contains(std::string_view("=+-@"), word.front());
  return (starts_formula || text.starts_with('\t') || text.starts_with('\r')) && !read_number(word);
}

}  // namespace assay::reading
