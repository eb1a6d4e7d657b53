#include "ui/window/document.h"

#include <QFileInfo>

#include "ui/common/text.h"

namespace assay::ui {
namespace {

constexpr int most_undo_steps = 200;

bool is_unchanged(const Analysis& one, const Analysis* other) {
  const auto state = [](const Analysis& a) {
    return std::tie(a.name, a.inputs, a.settings, a.view, a.looks, a.comment);
  };
  const auto result = [](const Analysis& a) { return a.run ? a.run->result : nullptr; };
  return other && state(one) == state(*other) && result(one) == result(*other);
}

std::optional<ItemId> first_difference(const Project& project, const Project& other) {
  for (const ProjectTable& table : project.tables) {
    const ProjectTable* twin = other.find_table(table.id);
    if (!twin || twin->data.table != table.data.table) return table.id;
  }
  for (const Analysis& analysis : project.analyses) {
    if (!is_unchanged(analysis, other.find_analysis(analysis.id))) return analysis.id;
  }
  for (const ReportItem& report : project.reports) {
    const ReportItem* twin = other.find_report(report.id);
    if (!twin || twin->design != report.design) return report.id;
  }
  return std::nullopt;
}

}  // namespace

class Document::Swap : public QUndoCommand {
 public:
  Swap(Document& document, const QString& label, Snapshot after, Gesture gesture, ItemId subject)
      : QUndoCommand(label),
        document_(document),
        before_(document.current_),
        after_(std::move(after)),
        gesture_(gesture),
        subject_(subject) {}

  void undo() override {
    gesture_ = Gesture::Finished;
    undone_ = true;
    go_to(before_);
  }

  void redo() override { go_to(after_); }

  void end_at(Snapshot after) const { after_ = std::move(after); }

  int id() const override { return 0; }

  bool mergeWith(const QUndoCommand* next) override {
    if (gesture_ == Gesture::Finished || next->text() != text()) return false;
    const auto* later = static_cast<const Swap*>(next);
    if (subject_ != 0 && later->subject_ != 0 && later->subject_ != subject_) return false;
    after_ = later->after_;
    gesture_ = later->gesture_;
    return true;
  }

 private:
  void go_to(const Snapshot& snapshot) {
    const Snapshot left = std::exchange(document_.current_, snapshot);
    Q_EMIT document_.changed();
    if (const auto item = undone_ ? first_difference(*snapshot, *left) : std::nullopt)
      Q_EMIT document_.revisited(*item);
  }

  Document& document_;
  Snapshot before_;
  mutable Snapshot after_;  ///< for the stack gives out only const commands
  Gesture gesture_;
  ItemId subject_;
  bool undone_ = false;
};

Document::Document(QObject* parent) : QObject(parent), current_(std::make_shared<Project>()), saved_(current_) {
  history_.setUndoLimit(most_undo_steps);
}

Snapshot Document::changed_by(const std::function<void(Project&)>& change) {
  auto edited = std::make_shared<Project>(*current_);
  for (const ItemId id : edited->ids()) last_id_ = std::max(last_id_, id);
  edited->last_id = last_id_;
  change(*edited);
  for (const ItemId id : edited->ids()) last_id_ = std::max(last_id_, id);
  return edited;
}

void Document::edit(const QString& label, const std::function<void(Project&)>& change, Gesture gesture,
                    ItemId subject) {
  Snapshot edited = changed_by(change);
  history_.push(new Swap(*this, button_text(label), std::move(edited), gesture, subject));
}

void Document::amend(const std::function<void(Project&)>& change) {
  current_ = changed_by(change);
  if (const auto* last = static_cast<const Swap*>(history_.command(history_.index() - 1))) last->end_at(current_);
  Q_EMIT changed();
}

void Document::edit_analysis(ItemId id, const QString& label, const std::function<void(Analysis&)>& change,
                             Gesture gesture) {
  if (current_->find_analysis(id))
    edit(label, [&](Project& project) { change(*project.find_analysis(id)); }, gesture, id);
}

void Document::replace(Project project, SavedPlace place) {
  Q_EMIT about_to_be_replaced();
  history_.clear();
  last_id_ = 0;
  current_ = std::make_shared<const Project>(std::move(project));
  mark_saved(current_, std::move(place));
}

void Document::mark_saved(Snapshot saved, SavedPlace place) {
  saved_ = std::move(saved);
  place_ = std::move(place);
  Q_EMIT changed();
}

void Document::mark_unsaved() { mark_saved(nullptr, place_); }

QString Document::name() const {
  return place_.path.empty() ? tr("Untitled") : QFileInfo(qt(place_.path)).completeBaseName();
}

}  // namespace assay::ui
