#include "core/boosting/view.h"

#include "core/analysis/view.h"

namespace assay::boosting {

const Schema<View>& view_schema() {
  static const Schema<View> schema =
      Schema<View>()
          .add(&View::chosen_class, {.key = "class",
                                     .label = "Class",
                                     .help = "The class to look at, against all the others.",
                                     .kind = FieldKind::Choice})
          .add(&View::threshold, {.key = "threshold",
                                  .label = "Threshold",
                                  .help = "Rows with at least this probability are flagged.",
                                  .kind = FieldKind::Number,
                                  .max = 1})
          .add(&View::top_percent, {.key = "top",
                                    .label = "Top % of rows",
                                    .help = "The share of the rows that you can inspect or act on, likeliest first.",
                                    .kind = FieldKind::Number,
                                    .min = 0.01,
                                    .max = 100})
          .add(&View::errors_by, {.key = "errors-by",
                                  .label = "Errors by",
                                  .help = "Shows whether the model errs more for some values of this column.",
                                  .kind = FieldKind::Choice,
                                  .unset = "none"})
          .add(&View::feature, {.key = "feature",
                                .label = "Feature",
                                .help = "The feature whose effect is shown first.",
                                .kind = FieldKind::Choice})
          .add(&View::row, {.key = "row",
                            .label = "Row",
                            .help = "The number of the row to explain. Clicking a dot sets it.",
                            .kind = FieldKind::Text});
  return schema;
}

View read_view(const Values& values) { return read_usable(view_schema(), values); }

}  // namespace assay::boosting
