#pragma once

#include <QObject>
#include <functional>
#include <memory>
#include <stop_token>

#include "core/base/progress.h"
#include "core/base/refusal.h"

namespace assay::ui {

/// Runs work off the window's thread. Starting new work, cancelling or destroying the job stops the old work and
/// drops its outcome, without waiting. So work must own all that it reads: capture by value.
class Job : public QObject {
  Q_OBJECT

 public:
  explicit Job(QObject* parent = nullptr);
  ~Job() override;

  /// `work(progress)` runs on another thread, and `done` gets what it returns on this one.
  template <class Work, class Done>
  void start(Work work, Done done) {
    launch([work = std::move(work), done = std::move(done)](const Progress& progress) -> std::function<void()> {
      auto outcome = std::make_shared<decltype(work(progress))>(work(progress));
      return [outcome, done] { done(std::move(*outcome)); };
    });
  }

  /// For work that returns nothing.
  template <class Work>
  void start(Work work) {
    launch([work = std::move(work)](const Progress& progress) -> std::function<void()> {
      work(progress);
      return [] {};
    });
  }

  void cancel();
  bool is_running() const { return running_; }

  /// Blocks until all work of every job has ended. For the program's exit.
  static void wait_for_all();

 Q_SIGNALS:
  void running_changed(bool running);
  void advanced(double fraction, const QString& stage);
  void drawn(const assay::PartialCurve& curve);

  /// Any error, running out of memory included. Not sent for cancelled work.
  void failed(const assay::Refusal& refusal);

 private:
  using Call = std::function<void()>;

  /// `work` returns what is to be done with its outcome on the window's thread.
  void launch(std::function<Call(const Progress&)> work);
  void set_running(bool running);

  std::stop_source stop_;
  bool running_ = false;
};

}  // namespace assay::ui
