#pragma once

#include "core/study/description.h"
#include "core/survival/judging/accuracy.h"
#include "core/survival/judging/drivers.h"

namespace assay::survival {

struct Outcome {
  Reading reading;
  std::string value;  ///< the column of each row's value per period, if there is one
  Spells spells;
  double design_effect = 1;
  double usual_horizon = 1;
  Stages stages;
  HazardModel model;
  Predicted remaining;  ///< the rows that are still there, or a sample of very many

  // These are empty without a booster.
  Predicted tested;  ///< with curves from models that had not seen them
  std::optional<Accuracy> accuracy;
  std::vector<Driver> drivers;
  std::string splits;  ///< in words

  study::Description study;
  study::Screening screening;
  Names ignored;
  Names included;
  Names notes;

  bool tells_rows_apart() const { return accuracy && accuracy->tells_rows_apart(); }
};

}  // namespace assay::survival
