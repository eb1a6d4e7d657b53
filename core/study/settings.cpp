#include "core/study/settings.h"

namespace assay::study {

Field ignore_field() {
  return {.key = "ignore",
          .label = "Leave out",
          .help = "Columns that the model must not use, such as anything known only after the outcome.",
          .kind = FieldKind::Columns,
          .unset = "none"};
}

Field include_field() {
  return {.key = "include",
          .label = "Always use",
          .help = "Columns to use even though they look like identifiers, free text or leaks.",
          .kind = FieldKind::Columns,
          .unset = "none",
          .advanced = true,
          .group = testing_group};
}

Field fold_by_field() {
  return {.key = "fold-by",
          .label = "Keep together",
          .help =
              "Rows that share a value of this column, such as one customer's, are never split between training and "
              "testing. By default such rows are found from the data.",
          .kind = FieldKind::Column,
          .unset = "automatic",
          .advanced = true,
          .group = testing_group};
}

Field separate_rows_field() {
  return {.key = "separate-rows",
          .label = "Every row is separate",
          .help = "Take rows that look like copies, or like one person's, for unrelated cases.",
          .kind = FieldKind::Flag,
          .advanced = true,
          .group = testing_group};
}

Field keep_extremes_field() {
  return {.key = "keep-extremes",
          .label = "Keep extreme values",
          .help = "Use a few outcomes as they stand even if they lie so far from the rest that they decide the result.",
          .kind = FieldKind::Flag,
          .advanced = true,
          .group = testing_group};
}

Field time_field() {
  return {.key = "time",
          .label = "Test by time",
          .help =
              "The model is fitted on earlier rows by this date or number, and tested on later ones. By default that "
              "is done where the table has a date, and later rows prove harder to predict.",
          .kind = FieldKind::Column,
          .unset = "automatic",
          .advanced = true,
          .group = testing_group};
}

}  // namespace assay::study
