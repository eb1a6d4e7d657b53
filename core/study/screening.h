#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/analysis/findings.h"
#include "core/base/progress.h"
#include "core/evaluate/target.h"
#include "core/study/settings.h"

/// Which columns a model may use.
namespace assay::study {

enum class Exclusion { Constant, FreeText, Identifier, Leak, UnitId, Counter, SharedOrigin };

inline bool gives_the_answer_away(Exclusion reason) {
  return reason == Exclusion::Leak || reason == Exclusion::SharedOrigin;
}

struct LeftOut {
  std::string name;
  Exclusion reason = Exclusion::Constant;
};

struct Screening {
  Names features;                 ///< in the table's order
  std::string fold_by;            ///< the column whose values are the units, if one is
  std::vector<LeftOut> left_out;  ///< without those that the user ignored
};

/// Why each column is no feature, if it is not. The `target` may be null.
std::vector<std::optional<Exclusion>> exclusions_of(std::span<const Column> columns, const Table& table,
                                                    const evaluate::Target* target, const Progress& progress);

/// Heeds what the user ignored and included. Notes what it leaves out, and refuses if that is everything.
Screening screen(std::span<const Column> columns, std::span<const std::optional<Exclusion>> exclusions,
                 const Settings& settings, Names& notes);

/// The way back in for a column. `included` is the setting's present value.
Action include_action(const LeftOut& column, Names included);

/// The same for each of the first few columns left out.
std::vector<Action> include_actions(const Screening& screening, const Names& included);

/// Each column left out, and why.
Listing left_out_listing(const Screening& screening);

}  // namespace assay::study
