#include "tests/core/learn/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {
using namespace learn;
namespace {

Model model_with_every_part() {
  const Table table = uniform_table(100, 2);
  const Target target = target_of(table, Loss::Squared, [](double a, double b, Random&) { return a + b; });
  const auto alone = [&](BaseLearner learner) { return model_of(table, target, {.learners = {learner}, .rounds = 2}); };
  Model model = alone(BaseLearner::Svr);
  model.ensemble.outputs[0].trees = alone(BaseLearner::Tree).ensemble.outputs[0].trees;
  model.ensemble.outputs[0].linear = alone(BaseLearner::Linear).ensemble.outputs[0].linear;
  return model;
}

Tree& first_tree(Model& model) { return model.ensemble.outputs[0].trees[0]; }

}  // namespace

TEST_CASE("a damaged model is refused") {
  const Model sound = model_with_every_part();
  CHECK_NOTHROW(validate(sound));
  const std::vector<void (*)(Model&)> damages = {
      [](Model& model) { model.encoding.inputs[0].column = 9; },
      [](Model& model) { model.encoding.inputs[0].cuts.resize(300, 9); },
      [](Model& model) { model.encoding.inputs[0].reading = Reading::LevelCount; },
      [](Model& model) { model.encoding.inputs[0].scale = 0; },
      [](Model& model) { model.encoding.inputs.pop_back(); },
      [](Model& model) { model.ensemble.outputs.clear(); },
      [](Model& model) { first_tree(model).lefts[0] = ~0U; },
      [](Model& model) { first_tree(model).lefts[1] = 1; },
      [](Model& model) { first_tree(model).inputs[0] = 2; },
      [](Model& model) { first_tree(model).rules[0] = Tree::first_set; },
      [](Model& model) { first_tree(model).values.back() = blank; },
      [](Model& model) { first_tree(model).covers.pop_back(); },
      [](Model& model) { model.ensemble.outputs[0].linear[0].input = 2; },
      [](Model& model) { model.ensemble.kernels[0].axes[1].places.pop_back(); },
      [](Model& model) { model.ensemble.kernels[0].weights[0].pop_back(); },
      [](Model& model) { model.ensemble.kernels[0].cosines = {0, 1, 1}; },
      [](Model& model) { model.background.numbers.pop_back(); },
  };
  for (std::size_t index = 0; index < damages.size(); ++index) {
    CAPTURE(index);
    Model model = sound;
    damages[index](model);
    CHECK_THROWS_AS(validate(model), Refusal);
  }
}

}  // namespace assay::test
