#include "core/study/feature_selector.h"

namespace assay::study {
namespace {

class EveryFeature final : public FeatureSelector {
 public:
  void constrain(Settings& /*settings*/) const override {}
  Names final_features(const Names& candidates) const override { return candidates; }

  Names reselect(const Table& /*table*/, const Names& candidates, std::span<const Row> /*training*/,
                 const Study& /*study*/, const Progress& /*progress*/) const override {
    return candidates;
  }

  bool is_repeated() const override { return false; }
  std::string note() const override { return {}; }
  Values settings() const override { return {}; }
};

}  // namespace

SelectorPointer every_feature() { return std::make_shared<EveryFeature>(); }

AnalysisKind SelectorFactory::added_to(AnalysisKind kind) const {
  append(kind.inputs, inputs);
  append(kind.settings, settings);
  return kind;
}

}  // namespace assay::study
