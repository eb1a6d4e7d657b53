#pragma once

#include <QObject>
#include <QUndoStack>
#include <functional>
#include <memory>

#include "core/project/saved_place.h"

namespace assay::ui {

using Snapshot = std::shared_ptr<const Project>;

/// The open project, its history, and where it is saved.
class Document : public QObject {
  Q_OBJECT

 public:
  /// An edit that is Continuing makes one undo step with those that follow it under the same label, unless
  /// they name different items as their `subject`.
  enum class Gesture { Finished, Continuing };

  explicit Document(QObject* parent = nullptr);

  const Project& project() const { return *current_; }

  /// For work on another thread.
  Snapshot snapshot() const { return current_; }

  void edit(const QString& label, const std::function<void(Project&)>& change, Gesture gesture = Gesture::Finished,
            ItemId subject = 0);

  /// A change that follows from the last edit, and is undone with it.
  void amend(const std::function<void(Project&)>& change);

  /// Does nothing if the analysis has gone.
  void edit_analysis(ItemId id, const QString& label, const std::function<void(Analysis&)>& change,
                     Gesture gesture = Gesture::Finished);

  /// Starts afresh with another project, which counts as saved.
  void replace(Project project, SavedPlace place = {});
  void mark_saved(Snapshot saved, SavedPlace place);
  void mark_unsaved();

  bool is_modified() const { return current_ != saved_; }
  const SavedPlace& place() const { return place_; }
  QString name() const;
  QUndoStack& history() { return history_; }

 Q_SIGNALS:
  /// Ids mean other items from here on, so work on the old project must stop.
  void about_to_be_replaced();
  void changed();

  /// An undo or redo has changed this item, or brought it back.
  void revisited(assay::ItemId item);

 private:
  class Swap;

  Snapshot changed_by(const std::function<void(Project&)>& change);

  Snapshot current_;
  Snapshot saved_;
  SavedPlace place_;
  QUndoStack history_;
  ItemId last_id_ = 0;  ///< of any item so far, even one that was deleted or undone
};

}  // namespace assay::ui
