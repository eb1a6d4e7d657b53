#pragma once

#include "core/base/random.h"
#include "core/project/project.h"

namespace assay::test {

/// Simulated rows that suit all four analyses at once, and are quick to fit.
inline Table shop_table(std::size_t rows = 240) {
  Random random(7);
  std::vector<double> spend;
  std::vector<double> noise;
  std::vector<double> bought;
  Names group;
  Names path;
  const Names paths = {"Search", "Email > Search", "Social > Email", "Social"};
  for (std::size_t row = 0; row < rows; ++row) {
    spend.push_back(std::round(random.uniform(0, 100)));
    noise.push_back(std::round(random.uniform(0, 50)));
    group.emplace_back(row % 2 == 0 ? "control" : "mail");
    path.push_back(paths[random.below(paths.size())]);
    bought.push_back(random.chance(sigmoid((spend.back() - 60) / 12 + (row % 2 == 0 ? 0 : 1))) ? 1 : 0);
  }
  return Table({Column::of_numbers("spend", spend), Column::of_numbers("noise", noise),
                Column::of_texts("group", group), Column::of_texts("path", path),
                Column::of_numbers("bought", bought)});
}

inline std::map<std::string, Values> shop_settings() {
  return {{"select", {{"target", "bought"}}},
          {"boost", {{"target", "bought"}}},
          {"uplift", {{"treatment", "group"}, {"control", "control"}, {"outcome", "bought"}}},
          {"attribute", {{"path", "path"}, {"conversions", "bought"}}}};
}

/// The shop's table with a derived column, and each of these kinds of analysis run on it.
inline Project shop_project(const Names& kinds) {
  const Dataset data = prepare_dataset({.path = "shop.csv", .table = shop_table()}, {derive_step("half", "noise / 2")});
  Project project;
  const ItemId table = project.add_table("shop", data);
  for (const std::string& kind : kinds) {
    const Values settings = shop_settings().at(kind);
    project.add_analysis({.name = kind,
                          .kind = kind,
                          .inputs = {{table_role, table}},
                          .settings = settings,
                          .run = run_on(data, kind, settings)});
  }
  return project;
}

/// The shop's table joined to one in which the group "both", which the shop lacks, stands twice.
inline Project joined_shop_project() {
  const Source offers{
      .table = Table({Column::of_texts("id", {"mail", "both", "both"}), Column::of_numbers("offer", {1, 2, 3})})};
  const Step join{.kind = "join", .settings = {{"key", "group"}, {"other-key", "id"}}, .others = {other_table(offers)}};
  Project project = shop_project({"attribute"});
  project.set_data(project.tables[0].id, with_step(project.tables[0].data, join));
  return project;
}

/// Two rows for the shop, of which that join would repeat the first.
inline constexpr std::string_view shop_rows_in_both =
    "spend,noise,group,path,bought\n60,1,both,Video,1\n70,1,mail,Video,1\n";

}  // namespace assay::test
