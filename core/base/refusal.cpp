#include "core/base/refusal.h"

namespace assay {

Refusal current_refusal() {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return refusal;
  } catch (const std::bad_alloc&) {
    return Refusal("There is not enough memory for this. Nothing has changed. Try fewer rows or columns.");
  } catch (const std::exception& error) {
    return Refusal(fmt::format("Assay could not finish, and nothing has changed: {}.", error.what()));
  }
}

}  // namespace assay
