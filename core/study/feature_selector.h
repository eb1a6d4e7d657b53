#pragma once

#include <memory>
#include <span>

#include "core/analysis/analysis.h"
#include "core/study/study.h"

namespace assay::study {

/// Which features a model uses. Features that were chosen on its own rows would flatter its score (Ambroise and
/// McLachlan 2002), so each evaluation split chooses again, and only the final model takes the choice as it stands.
class FeatureSelector {
 public:
  virtual ~FeatureSelector() = default;

  /// Leaves out and admits the columns that the selection did, so that both start from the same candidates.
  virtual void constrain(Settings& settings) const = 0;

  /// Those of `candidates` that the final model uses. Refuses when there is none.
  virtual Names final_features(const Names& candidates) const = 0;

  /// An evaluation split's features, chosen on its training rows alone. Never empty, and in the order of `candidates`.
  /// Safe to call for several splits at once.
  virtual Names reselect(const Table& table, const Names& candidates, std::span<const Row> training, const Study& study,
                         const Progress& progress) const = 0;

  /// False where reselect() only gives the final features.
  virtual bool is_repeated() const = 0;

  /// A sentence on what was done, or nothing if every feature is used.
  virtual std::string note() const = 0;

  /// From which its factory makes it again.
  virtual Values settings() const = 0;
};

using SelectorPointer = std::shared_ptr<const FeatureSelector>;

SelectorPointer every_feature();

/// A base for the settings of a model that can stand on a selection.
struct SelectorSettings {
  SelectorPointer selector = every_feature();
};

/// How a model comes by its selector, without knowing the analysis that selects.
struct SelectorFactory {
  std::vector<InputRole> inputs;
  std::vector<Field> settings;
  SelectorPointer (*make)(const Outputs& inputs, const Values& settings) = [](const Outputs&, const Values&) {
    return every_feature();
  };

  /// `kind`, with these inputs and settings after its own.
  AnalysisKind added_to(AnalysisKind kind) const;

  template <class ModelSettings>
  ModelSettings read(const Schema<ModelSettings>& schema, const Outputs& given, const Values& values) const {
    ModelSettings model = schema.read(values);
    model.selector = make(given, values);
    model.selector->constrain(model);
    return model;
  }
};

}  // namespace assay::study
