#include "core/selection/view.h"

#include "core/analysis/view.h"

namespace assay::selection {

const Schema<View>& view_schema() {
  static const Schema<View> schema =
      Schema<View>()
          .add(&View::size, {.key = "size",
                             .label = "Columns to keep",
                             .help = "Keeps so many from the top of the list, for the next step and the export.",
                             .kind = FieldKind::Integer})
          .add(&View::feature, {.key = "feature",
                                .label = "Stand-ins for",
                                .help = "The column whose stand-ins are shown.",
                                .kind = FieldKind::Choice})
          .add(&View::focus, {.key = "focus",
                              .label = "Only kept columns and stand-ins",
                              .help = "Leaves all other columns out of the tree and the heat map.",
                              .kind = FieldKind::Flag});
  return schema;
}

View read_view(const Values& values) { return read_usable(view_schema(), values); }

}  // namespace assay::selection
