#include "core/selection/view.h"

#include "core/analysis/view.h"

namespace assay::selection {

const Schema<View>& view_schema() {
  static const Schema<View> schema =
      Schema<View>()
          .add(&View::size, {.key = "size",
                             .label = "Features to keep",
                             .help = "Keeps the first so many in order of entry, for the next step and the export.",
                             .kind = FieldKind::Integer})
          .add(&View::feature, {.key = "feature",
                                .label = "Feature",
                                .help = "The feature whose stand-ins are listed.",
                                .kind = FieldKind::Choice})
          .add(&View::focus, {.key = "focus",
                              .label = "Only kept features and stand-ins",
                              .help = "Leaves all other features out of the tree and the heat map.",
                              .kind = FieldKind::Flag});
  return schema;
}

View read_view(const Values& values) { return read_usable(view_schema(), values); }

}  // namespace assay::selection
