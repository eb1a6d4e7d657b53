#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/report.h"

namespace assay {

/// A Section without its controls and buttons.
struct FrozenSection {
  std::string title;
  Names paragraphs;
  std::vector<KeyFigure> key_figures;
  std::vector<Figure> figures;
  std::vector<Listing> listings;
};

/// What a result said when its rows were taken away.
struct FrozenFindings {
  std::string headline;
  Names summary;
  Names study;
  std::vector<KeyFigure> key_figures;
  std::vector<FrozenSection> sections;
  Names lead_figures;
  Names caveats;
  Names notes;
  Names method;
  std::string json;  ///< what --json prints, as text
  std::uint64_t rows = 0;
};

/// The settings in force become the first paragraph of their section.
FrozenFindings frozen(const Findings& findings, const Json& summary, std::size_t rows);

/// A result of any kind in a copy without rows: its findings as they were, and perhaps a model that scores.
class FrozenResult final : public Result {
 public:
  /// `model` is null, or what AnalysisKind::load() made of ShareableModel::stored_without_rows().
  FrozenResult(FrozenFindings findings, ResultPointer model) : frozen_(std::move(findings)), model_(std::move(model)) {}

  /// Checks all that it reads, as AnalysisKind::load() does.
  static ResultPointer load(const AnalysisKind& kind, const Json& stored, const Table& table);

  /// Null for any other result.
  static const FrozenResult* in(const ResultPointer& result) { return dynamic_cast<const FrozenResult*>(result.get()); }

  /// Those of the table that it was computed from.
  std::size_t rows() const { return frozen_.rows; }

  Json stored() const override;
  Json summary() const override { return Json::parse(frozen_.json); }
  Findings findings(const Table& table, const Values& view) const override;
  Table exported(const std::string& what, const Table& table, const Values& view,
                 const Progress& progress) const override;
  Names inputs() const override { return model_ ? model_->inputs() : Names(); }
  std::vector<double> importances() const override { return model_ ? model_->importances() : std::vector<double>(); }
  Scores score(const Table& rows, const ScoreRequest& request, const Progress& progress) const override;
  Scores decide(const Table& scores, const Values& view) const override;

 private:
  FrozenFindings frozen_;
  ResultPointer model_;
};

}  // namespace assay
