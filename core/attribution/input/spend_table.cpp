#include "core/attribution/input/spend_table.h"

#include <algorithm>
#include <map>
#include <optional>

#include "core/attribution/input/amounts.h"
#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/base/wording.h"

namespace assay::attribution {
namespace {

enum class SpendRole { Total, PerTouch, Commission, Least, Most, Elasticity };

std::optional<SpendRole> spend_role_of(const std::string& name) {
  const Names words = words_of(name);
  const auto has = [&](std::initializer_list<std::string_view> stems) {
    return std::ranges::any_of(stems, [&](std::string_view stem) {
      return std::ranges::any_of(words, [&](const std::string& word) { return word.starts_with(stem); });
    });
  };
  const bool is_rate = contains(words, "per");
  if (has({"elastic"})) return SpendRole::Elasticity;
  if (has({"commis", "comis"})) return SpendRole::Commission;
  // Neither is what one touch costs.
  const bool is_per_thousand = has({"1000", "000", "1k", "thousand", "mille"});
  const bool is_yield = has({"revenue", "value", "profit", "earning", "conver", "sale", "order"});
  if (is_rate && (is_per_thousand || is_yield)) return std::nullopt;
  if (has({"cpc"}) || (is_rate && has({"click", "touch", "visit", "session", "impression"})))
    return SpendRole::PerTouch;
  if (is_rate) return std::nullopt;
  if (has({"min", "least", "floor"})) return SpendRole::Least;
  if (has({"max", "most", "ceiling"})) return SpendRole::Most;
  if (has({"spend", "spent", "cost", "invest"})) return SpendRole::Total;
  return std::nullopt;
}

using SpendColumns = std::map<SpendRole, const Column*>;

SpendColumns spend_columns(const Table& table, const Column& names, Names& notes) {
  SpendColumns roles;
  Names unread;
  for (const Column& column : table.columns()) {
    if (&column == &names || column.type() == ColumnType::DateTime) continue;
    const std::optional<SpendRole> role = spend_role_of(column.name());
    // A column of text with such a name is a currency or a cost centre, if there are amounts beside it.
    if (column.is_category() && !(role && std::ranges::any_of(column.levels(), has_digit))) continue;
    if (!role || !roles.try_emplace(*role, &column).second) unread.push_back(column.name());
  }
  const bool has_cost = !roles.empty() && roles.begin()->first <= SpendRole::Commission;
  if (!has_cost && (unread.size() != 1 || contains(words_of(unread.front()), "per"))) {
    refuse(
        "The table of spend does not say which column holds it. Name one “spend”, “cost per click” or “commission”.");
  }
  if (!has_cost) {
    roles[SpendRole::Total] = table.find(unread.front());
    notes.push_back(fmt::format("Spend is read from {}.", in_quotes(unread.front())));
  } else if (!unread.empty()) {
    notes.push_back(fmt::format("The table of spend also has {}, which played no part.", quoted_list(unread)));
  }
  for (const auto& [role, column] : roles) Amounts::of_numbers(table, column->name(), "", Negatives::AreRefunds);
  return roles;
}

/// The periods of a column of dates. Each runs from its date for the usual distance between dates, or up to the next.
class SpendDates {
 public:
  SpendDates(const Table& table, const Timeline& timeline) : timeline_(timeline) {
    const auto dates = std::ranges::find(table.columns(), ColumnType::DateTime, &Column::type);
    if (dates == table.columns().end() || !timeline.has_dates) return;
    dates_ = &*dates;
    for (std::size_t row = 0; row < table.rows(); ++row) {
      if (!dates_->is_blank_at(row)) first_days_.push_back(day_of(row));
    }
    std::ranges::sort(first_days_);
    first_days_.erase(std::ranges::unique(first_days_).begin(), first_days_.end());
    std::vector<double> gaps;
    for (std::size_t i = 1; i < first_days_.size(); ++i) gaps.push_back(first_days_[i] - first_days_[i - 1]);
    std::ranges::sort(gaps);
    if (gaps.empty()) {
      first_days_.clear();
    } else {
      first_days_.push_back(first_days_.back() + gaps[gaps.size() / 2]);
    }
  }

  const std::vector<double>& first_days() const { return first_days_; }

  std::optional<std::size_t> period_of(std::size_t row) const {
    if (first_days_.empty() || dates_->is_blank_at(row)) return std::nullopt;
    return static_cast<std::size_t>(std::ranges::lower_bound(first_days_, day_of(row)) - first_days_.begin());
  }

  /// How much of a period lies within the journeys' dates.
  double share_within(std::size_t period) const {
    constexpr double uneven_months = 3;
    const double first = first_days_[period];
    double end = first_days_[period + 1];
    const bool is_guessed_month = period + 2 == first_days_.size() && end - first >= 28;
    if (is_guessed_month && std::abs(end - timeline_.end_day()) <= uneven_months) end = timeline_.end_day();
    return std::max(0.0, std::min(end, timeline_.end_day()) - std::max(first, timeline_.first_day())) / (end - first);
  }

 private:
  double day_of(std::size_t row) const { return std::floor(dates_->local_time(row) / seconds_a_day); }

  const Timeline& timeline_;
  const Column* dates_ = nullptr;
  std::vector<double> first_days_;
};

class SpendReader {
 public:
  SpendReader(const Table& table, const Journeys& journeys)
      : channels_(journeys.channels), dates_(table, journeys.timeline) {
    if (dates_.first_days().empty()) return;
    read_.history = {dates_.first_days(),
                     std::vector(channels_.size(), std::vector<double>(dates_.first_days().size() - 1))};
  }

  void add(const Member& member, SpendRole role, double amount, std::size_t row) {
    if (is_blank(amount)) return;
    switch (role) {
      case SpendRole::Total:
        return add_total(member, amount, row);
      case SpendRole::PerTouch:
        return add_rate(member, SpendKind::PerTouch, amount);
      case SpendRole::Commission:
        return add_rate(member, SpendKind::OnConversions, amount);
      case SpendRole::Least:
        return set_limit(member, LimitKind::Least, amount);
      case SpendRole::Most:
        return set_limit(member, LimitKind::Most, amount);
      case SpendRole::Elasticity:
        if (amount < 0 || amount > 1) {
          refuse("The elasticity of {} is {}, and must lie between 0 and 1.", in_quotes(member.name), in_words(amount));
        }
        return set_limit(member, LimitKind::Elasticity, std::max(amount, 0.01));
    }
  }

  SpendTable finish(Names& notes) && {
    for (auto& [name, row] : read_.costs.spend) {
      // Beside a total, a cost per click is that total divided by the clicks, and no further cost.
      if (cell_of(row, SpendKind::Total) > 0) row[static_cast<std::size_t>(SpendKind::PerTouch)] = 0;
    }
    if (outside_ > 0 && within_ == 0) refuse("All the spend is dated outside the dates of the journeys.");
    if (outside_ > 0) {
      notes.push_back(fmt::format("Spend of {} lies outside the dates of the journeys, and is left out.",
                                  in_words(outside_, NumberStyle::Money)));
    }
    return std::move(read_);
  }

 private:
  template <class Kind>
  static double& cell(Grid& grid, const std::string& name, Kind kind) {
    return grid.try_emplace(name, 3).first->second[static_cast<std::size_t>(kind)];
  }

  void add_total(const Member& member, double amount, std::size_t row) {
    double kept = amount;
    if (const std::optional<std::size_t> period = dates_.period_of(row)) {
      kept *= dates_.share_within(*period);
      read_.history.spend[member.channel][*period] += kept;
    }
    outside_ += amount - kept;
    within_ += kept;
    cell(read_.costs.spend, member.name, SpendKind::Total) += kept;
  }

  /// A rate that is given on several rows is their mean.
  void add_rate(const Member& member, SpendKind kind, double amount) {
    double& rate = cell(read_.costs.spend, member.name, kind);
    rate += (amount - rate) / ++cell(rate_counts_, member.name, kind);
  }

  void set_limit(const Member& member, LimitKind kind, double amount) {
    cell(read_.costs.limits, member.name, kind) = amount;
  }

  const Names& channels_;
  SpendDates dates_;
  SpendTable read_;
  Grid rate_counts_;
  double within_ = 0;
  double outside_ = 0;
};

void read_spend_rows(const Table& table, const Column& names, const ChannelFinder& finder, SpendReader& reader,
                     Names& notes) {
  const SpendColumns roles = spend_columns(table, names, notes);
  const Column texts = names.as_category();
  std::vector<const Member*> members;
  Names unknown;
  for (const std::string& name : texts.levels()) {
    if (!members.emplace_back(finder.find(name))) unknown.push_back(name);
  }
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const Member* member = texts.is_blank_at(row) ? nullptr : members[static_cast<std::size_t>(texts.codes()[row])];
    if (!member) continue;
    for (const auto& [role, column] : roles) reader.add(*member, role, column->numbers()[row], row);
  }
  if (!unknown.empty()) {
    notes.push_back(fmt::format("The table of spend names {}, which no journey met. That spend is left out.",
                                quoted_list(unknown)));
  }
}

}  // namespace

SpendTable read_spend(const Table& table, const Journeys& journeys, Names& notes) {
  const ChannelFinder finder(journeys.channels, journeys.members);
  SpendReader reader(table, journeys);
  if (const Column* names = finder.naming_column(table.columns())) {
    read_spend_rows(table, *names, finder, reader, notes);
    return std::move(reader).finish(notes);
  }
  bool has_channel = false;
  for (const Column& column : table.columns()) {
    const Member* member = column.type() == ColumnType::Number ? finder.find(column.name()) : nullptr;
    if (!member) continue;
    has_channel = true;
    for (std::size_t row = 0; row < table.rows(); ++row)
      reader.add(*member, SpendRole::Total, column.numbers()[row], row);
  }
  if (!has_channel) {
    refuse("The table of spend names none of the channels, which are {}.", quoted_list(journeys.channels, 12));
  }
  return std::move(reader).finish(notes);
}

}  // namespace assay::attribution
