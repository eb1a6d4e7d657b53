#pragma once

#include <QObject>

#include "core/project/scoring.h"
#include "core/server/address.h"
#include "ui/window/document.h"

namespace assay::ui {

class Activities;

/// What the window does with database servers, and for data too large to hold.
class ServerCommands : public QObject {
  Q_OBJECT

 public:
  ServerCommands(Document& document, Activities& activities, QWidget* window);

  /// Starts from `locator`, or else from the server that was used last.
  void connect_to(const std::string& locator = {});

  /// Of all the rows, also where only a sample of them is held.
  void profile(ItemId table);

  void export_sql(ItemId analysis);

  /// From a file or a server straight to a file, in batches.
  void score_into_file(ItemId analysis);

 Q_SIGNALS:
  void import_requested(const std::filesystem::path& locator, const assay::Values& options);

 private:
  enum class Queries { Offered, NotOffered };
  using TableChosen = std::function<void(const std::string& locator, const Values& options)>;
  void choose_table(const std::string& locator, const TableChosen& chosen, Queries queries);
  void score(const Analysis& analysis, const ScoringJob& job);

  Document& document_;
  Activities& activities_;
  QWidget* window_;
};

}  // namespace assay::ui
