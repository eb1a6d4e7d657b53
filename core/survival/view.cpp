#include "core/survival/view.h"

#include "core/analysis/view.h"

namespace assay::survival {

const Schema<View>& view_schema() {
  constexpr double largest = 1e15;
  static const Schema<View> schema =
      Schema<View>()
          .add(&View::horizon, {.key = "horizon",
                                .label = "Horizon",
                                .help = "How far ahead to look, in the unit of the durations. You can also drag it.",
                                .kind = FieldKind::Number,
                                .max = largest,
                                .unset = "automatic"})
          .add(&View::period_value, {.key = "period-value",
                                     .label = "Value per period",
                                     .help = "What any row brings in each unit of time, where no column says so.",
                                     .kind = FieldKind::Number,
                                     .max = largest,
                                     .unset = "not set"})
          .add(&View::by, {.key = "by",
                           .label = "Compare by",
                           .help = "The column whose groups each get a curve.",
                           .kind = FieldKind::Choice})
          .add(&View::row, {.key = "row", .label = "Row", .help = "The id or number of the row whose curve is drawn."});
  return schema;
}

View read_view(const Values& values) { return read_usable(view_schema(), values); }

}  // namespace assay::survival
