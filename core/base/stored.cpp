#include "core/base/stored.h"

namespace assay::stored {

void detail::require_record(const Json& json, std::initializer_list<std::string_view> names) {
  require(json.is_object(), "record");
  for (auto member = json.begin(); member != json.end(); ++member) {
    if (!contains(names, std::string_view(member.key()))) refuse_unknown("stored field", member.key());
  }
}

Json tagged(const std::string& tag, Json value) {
  Json json;
  json[tag] = std::move(value);
  return json;
}

const std::string& tag_of(const Json& json) {
  require(json.is_object() && json.size() == 1, "type of a value");
  return json.begin().key();
}

}  // namespace assay::stored
