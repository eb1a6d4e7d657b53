#include "core/base/progress.h"

#include <algorithm>

namespace assay {

Progress::Progress(Listener listener, std::stop_token stop)
    : listener_(std::make_shared<const Listener>(std::move(listener))), stop_(std::move(stop)) {}

void Progress::check() const {
  if (is_stopped()) throw Cancelled();
}

void Progress::report(double fraction, std::string_view stage) const {
  check();
  if (listener_ && listener_->advanced) listener_->advanced(start_ + span_ * std::clamp(fraction, 0.0, 1.0), stage);
}

void Progress::draw(const PartialCurve& curve) const {
  if (listener_ && listener_->drawn) listener_->drawn(curve);
}

Progress Progress::part(double from, double to) const {
  Progress step = *this;
  step.start_ = start_ + span_ * from;
  step.span_ = span_ * (to - from);
  return step;
}

}  // namespace assay
