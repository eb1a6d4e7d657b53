#include "core/forecast/view.h"

#include "core/analysis/view.h"

namespace assay::forecast {

const Schema<View>& view_schema() {
  static const Schema<View> schema =
      Schema<View>()
          .add(&View::shown, {.key = "show",
                              .label = "Show",
                              .help = "The series, or the total, that is drawn.",
                              .kind = FieldKind::Choice})
          .add(&View::periods, {.key = "periods",
                                .label = "Periods in the total",
                                .help = "How many of the coming periods the totals cover. You can also drag it.",
                                .kind = FieldKind::Integer,
                                .min = 1,
                                .unset = "all"});
  return schema;
}

View read_view(const Values& values) { return read_usable(view_schema(), values); }

}  // namespace assay::forecast
