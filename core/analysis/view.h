#pragma once

#include "core/base/schema.h"

namespace assay {

/// A view is never refused. A number that a drag has left out of range or between whole numbers moves to the nearest
/// that fits, and any other value that does not fit its field is dropped.
Values usable_view(const std::vector<Field>& fields, Values view);

template <class View>
View read_usable(const Schema<View>& schema, const Values& view) {
  return schema.read(usable_view(schema.fields(), view));
}

/// Adds a note of the names that a view `asked` for and that are not `known`, which are `among` "the channels", say.
void note_unknown(Names& notes, const Names& asked, const Names& known, std::string_view among);

/// The view setting `key` as a section's control: it holds the value in force, and offers `choices` if any are given.
Field view_control(const std::vector<Field>& fields, std::string_view key, Value in_force,
                   std::vector<Choice> choices = {});

}  // namespace assay
