#pragma once

#include <string>
#include <vector>

#include "core/analysis/findings.h"
#include "core/base/fields.h"
#include "core/base/progress.h"
#include "core/evaluate/target.h"

/// Which columns a model may use.
namespace assay::evaluate {

/// A base for the settings of any analysis that fits models.
struct FeatureSettings {
  Names ignore;
  Names include;  ///< features, whatever screening thinks of them
  std::string fold_by;
};

Field ignore_field();
Field include_field();
Field fold_by_field();

template <class Settings>
Schema<Settings>& add_feature_settings(Schema<Settings>& schema) {
  return schema.add(&FeatureSettings::ignore, ignore_field())
      .add(&FeatureSettings::include, include_field())
      .add(&FeatureSettings::fold_by, fold_by_field());
}

enum class Exclusion { Constant, FreeText, Identifier, Leak, PersonId };

struct LeftOut {
  std::string name;
  Exclusion reason = Exclusion::Constant;

  ASSAY_FIELDS(name, reason)
};

struct Screening {
  Names features;                 ///< in the table's order
  std::string fold_by;            ///< as given, or a repeating person id, or nothing
  std::vector<LeftOut> left_out;  ///< without those that the user ignored

  ASSAY_FIELDS(features, fold_by, left_out)
};

/// Considers every column but the `target`, which may be null, and those in other `roles`. Notes what it leaves out,
/// and refuses if that is everything.
Screening screen_features(const Table& table, const FeatureSettings& settings, const Target* target, const Names& roles,
                          Names& notes, const Progress& progress = {});

/// The note that screen_features() adds when it finds a column to group the folds by.
std::string grouping_note(const std::string& column);

/// The way back in: a button for each of the first few columns left out. `included` is the setting's present value.
std::vector<Action> include_actions(const Screening& screening, const Names& included);

/// Each column left out, and why.
Listing left_out_listing(const Screening& screening);

}  // namespace assay::evaluate
