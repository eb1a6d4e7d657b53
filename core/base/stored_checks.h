#pragma once

#include <string_view>
#include <vector>

#include "core/base/refusal.h"
#include "core/base/schema.h"

/// The two ways in which what a file holds is refused: as damaged, or as newer.
namespace assay::stored {

/// The file needs something that this release does not know.
class NewerFormat : public Refusal {
 public:
  using Refusal::Refusal;
};

/// Refuses a stored value that breaks an invariant, such as an index past the end of its array.
void require(bool holds, std::string_view what);

/// Throws NewerFormat. `what` is a noun, such as "step".
[[noreturn]] void refuse_unknown(std::string_view what, std::string_view name);

/// Throws NewerFormat for a setting or a choice that `fields` do not have.
void require_known(const std::vector<Field>& fields, const Values& settings);

/// Without those that require_known() refuses. An analysis may be handed settings that only another has.
Values only_known(const std::vector<Field>& fields, Values settings);

}  // namespace assay::stored
