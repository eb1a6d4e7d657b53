#include "core/base/stored.h"

namespace assay::stored {

std::string field_name(std::string_view names, std::size_t position) {
  for (; position > 0; --position) names.remove_prefix(names.find(',') + 1);
  names.remove_prefix(names.find_first_not_of(' '));
  return std::string(names.substr(0, names.find(',')));
}

void require(bool holds, std::string_view what) {
  if (!holds) refuse("A stored {} is not valid.", what);
}

}  // namespace assay::stored
