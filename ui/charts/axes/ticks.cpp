#include "ui/charts/axes/ticks.h"

#include <QDateTime>
#include <QLocale>
#include <QTimeZone>
#include <algorithm>
#include <cmath>

#include "core/base/round_step.h"

namespace assay::ui {
namespace {

int magnitude(double number) { return static_cast<int>(std::floor(std::log10(number) + 1e-9)); }

/// The digits of `size`, on an axis that goes in steps of `step` as far as `largest`.
QString tick_digits(double size, double step, double largest) {
  if (size == 0) return "0";
  if (largest >= 1e15 || largest < 1e-5) {
    return QString::number(size, 'g', std::clamp(magnitude(largest) - magnitude(step) + 1, 1, 16));
  }
  static const QLocale english(QLocale::English);
  for (const auto& [unit, suffix] : {std::pair{1e12, "T"}, {1e9, "B"}, {1e6, "M"}, {1e3, "k"}}) {
    if (largest >= std::max(unit, 5e4) && step >= unit / 10) {
      return english.toString(size / unit, 'f', step < unit ? 1 : 0) + suffix;
    }
  }
  return english.toString(size, 'f', std::max(0, -magnitude(step)));
}

QString tick_label(double at, double step, double largest, NumberStyle style) {
  const double factor = style == NumberStyle::Percent || style == NumberStyle::Points ? 100 : 1;
  QString label = tick_digits(std::abs(at) * factor, step * factor, largest * factor);
  if (at < 0) label.prepend(u'−');
  if (at > 0 && (style == NumberStyle::Signed || style == NumberStyle::Points)) label.prepend('+');
  if (style == NumberStyle::Percent) label += '%';
  if (style == NumberStyle::Points && at != 0) label += " pts";
  return label;
}

std::vector<double> multiples(double step, double low, double high) {
  std::vector<double> found;
  const double first = std::ceil(low / step - 1e-9);
  for (int i = 0; i < 200 && first + i <= high / step + 1e-9; ++i) found.push_back((first + i) * step);
  return found;
}

std::vector<Tick> linear_ticks(const TickRequest& request) {
  double step = round_step((request.high - request.low) / request.most);
  if (request.whole && request.high - request.low >= 1) step = std::max(step, 1.0);
  const double largest = std::max({std::abs(request.low), std::abs(request.high), step});
  std::vector<Tick> ticks;
  for (const double at : multiples(step, request.low, request.high)) {
    ticks.push_back({at, tick_label(at, step, largest, request.style)});
  }
  return ticks;
}

std::vector<Tick> logarithmic_ticks(const TickRequest& request) {
  const double low = std::log10(request.low);
  const double high = std::log10(request.high);
  if (high - low < 1) return linear_ticks(request);
  const bool fine = high - low < 2 || 3 * (high - low) <= request.most;
  const double stride = std::ceil((high - low) / request.most);
  std::vector<Tick> ticks;
  for (const double exponent : multiples(stride, std::floor(low), high)) {
    const double power = std::pow(10.0, exponent);
    for (const double factor : fine ? std::vector<double>{1, 2, 5} : std::vector<double>{1}) {
      const double at = factor * power;
      if (at >= request.low && at <= request.high) ticks.push_back({at, tick_label(at, power, at, request.style)});
    }
  }
  return ticks;
}

constexpr double hour = 3600;
constexpr double day = 24 * hour;
constexpr double month = 30.44 * day;

QDateTime instant(double seconds) { return QDateTime::fromSecsSinceEpoch(std::llround(seconds), QTimeZone::utc()); }

std::vector<Tick> month_ticks(const TickRequest& request, double least_months) {
  double stride = 12 * round_step(std::max(1.0, least_months / 12));
  for (const double months : {6, 3, 2, 1}) {
    if (months >= least_months) stride = months;
  }
  const auto months_at = [](double seconds) {
    const QDate date = instant(seconds).date();
    return 12.0 * date.year() + date.month() - 1;
  };
  std::vector<Tick> ticks;
  for (const double months : multiples(stride, months_at(request.low), months_at(request.high))) {
    const QDate date(static_cast<int>(months) / 12, static_cast<int>(months) % 12 + 1, 1);
    const auto at = static_cast<double>(date.startOfDay(QTimeZone::utc()).toSecsSinceEpoch());
    if (date.isValid() && at >= request.low) ticks.push_back({at, date.toString(stride < 12 ? "MMM yyyy" : "yyyy")});
  }
  return ticks;
}

std::vector<Tick> date_ticks(const TickRequest& request) {
  const double least = (request.high - request.low) / request.most;
  for (const double step :
       {1.0, 5.0, 15.0, 60.0, 300.0, 900.0, hour, 3 * hour, 6 * hour, 12 * hour, day, 2 * day, 7 * day, 14 * day}) {
    if (step < least) continue;
    std::vector<Tick> ticks;
    const QString clock = step < 60 ? "HH:mm:ss" : "HH:mm";
    for (const double at : multiples(step, request.low, request.high)) {
      const bool needs_date = ticks.empty() || std::fmod(at, day) == 0;
      const QString time_of_day = needs_date ? "d MMM " + clock : clock;
      ticks.push_back({at, instant(at).toString(step >= day ? "d MMM yyyy" : time_of_day)});
    }
    return ticks;
  }
  return month_ticks(request, least / month);
}

}  // namespace

std::vector<Tick> round_ticks(const TickRequest& request) {
  const double span = request.high - request.low;
  if (!std::isnormal(span) || span < 0) return {};
  constexpr double calendar_limit = 2.5e11;
  if (request.style == NumberStyle::Date && std::max(-request.low, request.high) < calendar_limit) {
    return date_ticks(request);
  }
  return request.logarithmic ? logarithmic_ticks(request) : linear_ticks(request);
}

}  // namespace assay::ui
