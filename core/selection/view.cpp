#include "core/selection/view.h"

#include <cmath>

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

View read_view(const Outcome& outcome, const Values& values) {
  View view{.focus = value_of<bool>(values, "focus")};
  if (const auto name = value_of<std::string>(values, "feature");
      std::ranges::count(outcome.screening.features, name) > 0)
    view.feature = name;
  const auto given = values.find("size");
  const double* size = given == values.end() ? nullptr : std::get_if<double>(&given->second);
  if (size && std::isfinite(*size) && outcome.verification) {
    // A dragged marker lands between sizes, or beyond them.
    const auto pins = static_cast<double>(std::ranges::count(outcome.rulings, Verdict::Pinned, &Ruling::verdict));
    const auto longest = static_cast<double>(outcome.verification->main().search.path.size());
    view.size = static_cast<int>(std::min(std::max(std::round(*size), pins), longest));
  }
  return view;
}

}  // namespace assay::selection
