#include "core/boosting/models/learner.h"

namespace assay::boosting {

study::Learner<learn::Model> learner_of(const Problem& problem, std::vector<Variant> variants) {
  return [&problem, variants = std::move(variants)](const Rows& training, std::size_t /*split*/,
                                                    const Progress& progress) {
    const Names names = problem.settings.selector->reselect(problem.table, problem.study.screening.features, training,
                                                            problem.study, progress.silent());
    const auto features = std::make_shared<const learn::Features>(problem.table, names, training, progress.silent());
    std::vector<study::Fitted<learn::Model>> fitted;
    const auto share = [&](std::size_t done) {
      return static_cast<double>(done) / static_cast<double>(variants.size());
    };
    for (const Variant& variant : variants) {
      const Progress own = progress.part(share(fitted.size()), share(fitted.size() + 1));
      Trained trained = train(problem, variant, *features, training, own);
      fitted.push_back({features, learn::make_model(*features, std::move(trained.fit.ensemble), training)});
    }
    return fitted;
  };
}

study::Schedule schedule_for(const Problem& problem, std::string stage) {
  constexpr std::size_t most_cells_at_once = 40'000'000;
  constexpr std::size_t cells_for_scores = 10;  // what a row's scores and derivatives take, for each class
  const std::size_t cells =
      problem.table.rows() * (problem.study.screening.features.size() + cells_for_scores * (problem.goal.classes + 1));
  return {.most_at_once = most_cells_at_once / cells, .stage = std::move(stage)};
}

}  // namespace assay::boosting
