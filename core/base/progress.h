#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

struct Cancelled : std::exception {
  const char* what() const noexcept override { return "Cancelled."; }
};

/// A curve to draw while it is still being computed, with a point for each of x = 1, 2, ...
struct PartialCurve {
  std::string title;
  std::string x_title;
  std::string y_title;
  std::vector<double> y;
};

/// How long work says where it is, and learns that it should stop. Cheap to copy, and safe on any thread.
/// A default one is silent and never stops.
class Progress {
 public:
  /// Called on whichever thread does the work.
  struct Listener {
    std::function<void(double fraction, std::string_view stage)> advanced;
    std::function<void(const PartialCurve&)> drawn;
  };

  Progress() = default;
  Progress(Listener listener, std::stop_token stop);

  bool is_stopped() const { return stop_.stop_requested(); }

  /// Throws Cancelled once a stop is requested. Call it several times a second.
  void check() const;

  /// Checks, then reports. An empty stage keeps the last one's name.
  void report(double fraction, std::string_view stage = {}) const;
  void draw(const PartialCurve& curve) const;

  /// For a step that takes this stretch of the whole.
  Progress part(double from, double to) const;

  /// For steps that run side by side: they can be stopped, but report nothing.
  Progress silent() const { return {{}, stop_}; }

 private:
  std::shared_ptr<const Listener> listener_;
  std::stop_token stop_;
  double start_ = 0;
  double span_ = 1;
};

}  // namespace assay
