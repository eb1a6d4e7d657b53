#include "core/samples/simulations.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numbers>

#include "core/base/random.h"

namespace assay {
namespace {

constexpr double day = 86'400;
constexpr double first_of_2022 = 1'640'995'200;

/// Builds a table row by row. A column is made when it gets its first cell.
class TableWriter {
 public:
  void put(const std::string& name, double number, int decimals = 0) {
    const double scale = std::pow(10.0, decimals);
    column(name, ColumnType::Number).numbers.push_back(std::round(number * scale) / scale);
  }
  void put(const std::string& name, std::string text) {
    column(name, ColumnType::Category).texts.push_back(std::move(text));
  }
  void put_time(const std::string& name, double seconds) {
    column(name, ColumnType::DateTime).numbers.push_back(std::round(seconds));
  }

  Table table() const {
    std::vector<Column> columns;
    for (const auto& [name, type, numbers, texts] : drafts_) {
      if (type == ColumnType::Number) columns.push_back(Column::of_numbers(name, numbers));
      if (type == ColumnType::DateTime) columns.push_back(Column::of_times(name, numbers));
      if (type == ColumnType::Category) columns.push_back(Column::of_texts(name, texts));
    }
    return Table(std::move(columns));
  }

 private:
  struct Draft {
    std::string name;
    ColumnType type;
    std::vector<double> numbers;
    Names texts;
  };

  Draft& column(const std::string& name, ColumnType type) {
    const auto found = std::ranges::find(drafts_, name, &Draft::name);
    return found == drafts_.end() ? drafts_.emplace_back(Draft{name, type}) : *found;
  }

  std::vector<Draft> drafts_;
};

std::string one_of(Random& random, const Names& options) { return options[random.below(options.size())]; }

/// How many times in a row a chance comes up.
int streak(Random& random, double chance) {
  int count = 0;
  while (random.chance(chance)) ++count;
  return count;
}

}  // namespace

Table simulate_sensors() {
  struct Quantity {
    const char* name;
    double usual;
    double spread;
  };
  constexpr std::array<Quantity, 6> quantities = {{{"temperature", 180, 12},
                                                   {"pressure", 6, 0.8},
                                                   {"flow", 40, 5},
                                                   {"humidity", 45, 9},
                                                   {"vibration", 3, 0.5},
                                                   {"voltage", 230, 4}}};
  constexpr std::array places = {"inlet", "core", "wall", "outlet"};
  Random random(default_seed, 1);
  TableWriter writer;
  for (int batch = 0; batch < 1200; ++batch) {
    std::array<double, quantities.size()> level{};
    for (std::size_t q = 0; q < quantities.size(); ++q) {
      level[q] = random.normal();
      for (std::size_t place = 0; place < places.size(); ++place) {
        const double reading = random.normal(level[q], 0.1 + 0.07 * static_cast<double>((place + q) % places.size()));
        writer.put(fmt::format("{}_{}", quantities[q].name, places[place]),
                   quantities[q].usual + quantities[q].spread * reading, 2);
      }
    }
    for (int probe = 1; probe <= 16; ++probe) writer.put(fmt::format("probe_{:02}", probe), random.normal(50, 10), 1);
    const auto [temperature, pressure, flow, humidity, vibration, voltage] = level;
    writer.put("yield", random.normal(72 + 4 * temperature + 3 * pressure + 2.2 * flow - 1.6 * humidity, 2), 1);
  }
  return writer.table();
}

Table simulate_churn() {
  Random random(default_seed, 2);
  TableWriter writer;
  for (int customer = 1; customer <= 5000; ++customer) {
    const std::string contract = one_of(random, {"Monthly", "Monthly", "One year", "Two years"});
    const double tenure = std::ceil(72 * std::pow(random.uniform(), 1.4));
    const double fee = random.uniform(20, 110);
    const double usage = std::exp(random.normal(3, 0.7));
    const int calls = streak(random, 0.55);
    const int late = streak(random, 0.25);
    const double on_monthly = contract == "Monthly" ? 1.3 + 0.02 * (fee - 65) : 0;
    const double risk = -2.9 + on_monthly + 2.2 * std::exp(-tenure / 10) + 0.4 * std::min(calls, 5) + 0.35 * late -
                        0.6 * (std::log(usage) - 3);
    writer.put("customer_id", fmt::format("C{:05}", customer));
    writer.put("contract", contract);
    writer.put("tenure_months", tenure);
    writer.put("monthly_fee", fee, 2);
    writer.put("usage_gb", random.chance(0.03) ? blank : usage, 1);
    writer.put("support_calls", calls);
    writer.put("late_payments", late);
    writer.put("age", random.uniform(18, 80));
    writer.put("region", one_of(random, {"North", "South", "East", "West"}));
    writer.put("paperless", one_of(random, {"Yes", "No"}));
    writer.put("churned", random.chance(sigmoid(risk)) ? "Yes" : "No");
  }
  return writer.table();
}

Table simulate_campaign() {
  Random random(default_seed, 3);
  TableWriter writer;
  for (int customer = 1; customer <= 20'000; ++customer) {
    const int months_away = std::min(1 + streak(random, 0.8), 24);
    const double spend = std::exp(random.normal(5, 0.8));
    const std::string shops_by = one_of(random, {"App", "Web", "Store"});
    const bool member = random.chance(0.3);
    const bool treated = random.chance(0.5);
    const double usual = 0.08 + 0.2 * sigmoid(1.5 * (std::log(spend) - 5.3)) + (member ? 0.15 : 0);
    const double effect = (months_away >= 6 ? 0.16 : 0) + (shops_by == "App" ? 0.08 : 0) - (member ? 0.06 : 0);
    writer.put("customer_id", fmt::format("C{:05}", customer));
    writer.put("months_away", months_away);
    writer.put("spend_last_year", spend, 2);
    writer.put("shops_by", shops_by);
    writer.put("loyalty_member", member ? "Yes" : "No");
    writer.put("age", random.uniform(18, 80));
    writer.put("region", one_of(random, {"North", "South", "East", "West"}));
    writer.put("group", treated ? "coupon" : "control");
    writer.put("purchased", random.chance(usual + (treated ? effect : 0)) ? 1 : 0);
  }
  return writer.table();
}

Table simulate_touches() {
  struct Medium {
    const char* name;
    double help;  ///< in log-odds of ordering
  };
  constexpr std::array<Medium, 6> media = {
      {{"Display", 0}, {"Search", 1.5}, {"Social", 0.5}, {"Email", 1.1}, {"Video", 0.25}, {"Affiliate", 0.8}}};
  constexpr std::array<std::size_t, 12> by_frequency = {0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5};
  constexpr double first_of_march_2025 = 1'740'787'200;
  Random random(default_seed, 4);
  TableWriter writer;
  for (int visitor = 1; visitor <= 15'000; ++visitor) {
    const int touches = 1 + streak(random, 0.58);
    double time = first_of_march_2025 + random.uniform(0, 90 * day);
    double log_odds = -3.8;
    std::array<bool, media.size()> seen{};
    for (int touch = 1; touch <= touches; ++touch) {
      const std::size_t medium = by_frequency[random.below(by_frequency.size())];
      if (!std::exchange(seen[medium], true)) log_odds += media[medium].help;
      const bool converted = touch == touches && random.chance(sigmoid(log_odds));
      time += random.uniform(0.1, 4) * day;
      writer.put("visitor", fmt::format("V{:05}", visitor));
      writer.put_time("time", time);
      writer.put("channel", media[medium].name);
      writer.put("converted", converted ? 1 : 0);
      writer.put("revenue", converted ? std::exp(random.normal(4.2, 0.5)) : 0, 2);
    }
  }
  return writer.table();
}

Table simulate_members() {
  constexpr double month = 365.25 * day / 12;
  constexpr double last_day = first_of_2022 + 1'276 * day;
  Random random(default_seed, 5);
  TableWriter writer;
  for (int member = 1; member <= 4'000; ++member) {
    const double joined = first_of_2022 + std::floor(random.uniform(0, 1'276)) * day;
    const std::string came_by = one_of(random, {"Free trial", "Referral", "Walk-in"});
    const std::string plan = one_of(random, {"Monthly", "Monthly", "Annual"});
    const double distance = std::exp(random.normal(1.2, 0.7));
    const auto hazard = [&](int months) {
      const double early = came_by == "Free trial" && months <= 3 ? 0.12 : 0;
      const double late = months > 6 ? 0.007 * distance : 0;
      if (plan == "Annual") return months % 12 == 0 ? 0.3 : 0.003;
      return 0.015 + early + late;
    };
    int months = 1;
    while (!random.chance(hazard(months))) ++months;
    const double cancelled = joined + std::floor((months - random.uniform(0, 0.9)) * month / day) * day;
    writer.put("member_id", fmt::format("M{:05}", member));
    writer.put_time("joined", joined);
    writer.put_time("cancelled", cancelled <= last_day ? cancelled : blank);
    writer.put("plan", plan);
    writer.put("came_by", came_by);
    writer.put("distance_km", distance, 1);
    writer.put("age", random.uniform(18, 70));
    writer.put("monthly_fee", (plan == "Annual" ? 29 : 39) + 10 * static_cast<double>(random.below(3)));
  }
  return writer.table();
}

Table simulate_sales() {
  struct Product {
    const char* name;
    double usual;
    double summer;  ///< the swing through the year
  };
  constexpr std::array<Product, 3> products = {{{"Bread", 220, -0.05}, {"Ice cream", 90, 0.55}, {"Soup", 60, -0.35}}};
  constexpr std::array by_weekday = {1.35, 0.8, 0.85, 0.9, 0.92, 1.0, 1.18};  // from Saturday
  constexpr int past = 1'277;
  constexpr int planned = 28;
  constexpr int power_cut = 1'010;
  Random random(default_seed, 6);
  TableWriter writer;
  for (const auto& [shop, growth] :
       {std::pair("Harbour", 0.12), std::pair("Old town", 0.0), std::pair("Station", 0.25)}) {
    for (const Product& product : products) {
      double drift = 0;
      bool is_promoted = false;
      for (int days = 0; days < past + planned; ++days) {
        if (days % 7 == 2) is_promoted = random.chance(0.12);
        drift = 0.97 * drift + random.normal(0, 0.01);
        const double years = days / 365.25;
        const double season = 1 - product.summer * std::cos(2 * std::numbers::pi * (years - 0.04));
        const double units = product.usual * (1 + growth * years) * season *
                             by_weekday[static_cast<std::size_t>(days % 7)] * (is_promoted ? 1.3 : 1) *
                             (days == power_cut ? 0.3 : 1) * std::exp(random.normal(drift, 0.08));
        writer.put_time("date", first_of_2022 + days * day);
        writer.put("shop", shop);
        writer.put("product", product.name);
        writer.put("promotion", is_promoted ? 1 : 0);
        writer.put("units", days < past ? units : blank);
      }
    }
  }
  return writer.table();
}

}  // namespace assay
