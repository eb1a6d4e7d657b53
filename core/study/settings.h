#pragma once

#include "core/base/random.h"
#include "core/base/schema.h"

/// How the user corrects a Study.
namespace assay::study {

/// How the user wants a model tested. Each analysis offers those that suit it.
enum class Validation { Automatic, AtRandom, Folds, HoldOut, Time, None };

/// A base for the settings of any analysis that fits models.
struct Settings {
  Names ignore;
  Names include;  ///< features, whatever screening thinks of them
  std::string fold_by;
  bool separate_rows = false;  ///< look for no copies or units
  bool keep_extremes = false;
  bool needs_features = true;  ///< an experiment can be measured without any
};

/// The same for an analysis whose model is to predict later rows.
struct PredictionSettings : Settings {
  std::string time;
};

/// The form's heading over the advanced fields below.
inline constexpr auto testing_group = "Rows and testing";

Field ignore_field();
Field include_field();
Field fold_by_field();
Field separate_rows_field();
Field keep_extremes_field();
Field time_field();

template <class Derived>
Schema<Derived>& add_settings(Schema<Derived>& schema) {
  return schema.add(&Settings::ignore, ignore_field())
      .add(&Settings::include, include_field())
      .add(&Settings::fold_by, fold_by_field())
      .add(&Settings::separate_rows, separate_rows_field())
      .add(&Settings::keep_extremes, keep_extremes_field());
}

}  // namespace assay::study
