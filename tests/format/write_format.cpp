// Writes the current format's description, and its golden file from simulated rows. Run it from the source folder.
#include <cstdlib>
#include <fstream>

#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/prepare/picked_steps.h"
#include "core/project/monitoring.h"
#include "core/project/parts.h"
#include "core/project/privacy/without_rows.h"
#include "core/project/project_file.h"
#include "core/project/reporting.h"
#include "core/project/update.h"
#include "tests/format/description.h"

namespace assay::test {
namespace {

constexpr double new_year = 1'704'067'200;

Table simulated_customers() {
  constexpr std::size_t rows = 160;
  const Names paths = {"Search", "Email > Search", "Social > Email", "Social"};
  const Names tiers = {"low", "middle", "high"};
  Random random(2);
  std::map<std::string, std::vector<double>> numbers;
  std::map<std::string, Names> texts;
  std::vector<double> joined_at;
  for (std::size_t row = 0; row < rows; ++row) {
    const double spend = std::round(random.uniform(1, 100));
    const bool is_mailed = row % 2 == 1;
    const auto grade = static_cast<std::size_t>((spend + random.uniform(0, 49)) / 50);
    numbers["spend"].push_back(spend);
    numbers["age"].push_back(row % 16 == 0 ? blank : std::round(random.uniform(18, 80)));
    numbers["visits"].push_back(std::round(spend / 10 + random.uniform(0, 6)));
    numbers["bought"].push_back(random.chance(sigmoid((spend - 60) / 15 + (is_mailed ? 1 : 0))) ? 1 : 0);
    numbers["grade"].push_back(static_cast<double>(grade));
    texts["tier"].push_back(tiers.at(grade));
    texts["group"].emplace_back(is_mailed ? "mail" : "control");
    texts["path"].push_back(paths[random.below(paths.size())]);
    texts["list"].push_back(fmt::format("list {}", row / 8));
    joined_at.push_back(new_year + 3600 * std::round(random.uniform(0, 8000)));
  }
  std::vector<Column> columns = {Column::of_times("joined", joined_at, std::vector<UtcOffset>(rows, 60))};
  for (const auto& [name, cells] : numbers) columns.push_back(Column::of_numbers(name, cells));
  for (const auto& [name, cells] : texts) columns.push_back(Column::of_texts(name, cells));
  return Table(std::move(columns));
}

/// All but those that make a table of another shape.
std::vector<Step> every_step(const ProjectTable& customers) {
  const Source offers{
      .path = "offers.csv",
      .table = Table({Column::of_texts("id", {"mail", "control"}), Column::of_numbers("offer", {5, 0})})};
  const Table& table = customers.data.table;
  return {
      correction_step(table, 3, "spend", "42"),
      picked_rows_step(table, Rows{5, 17, 101}, Pick::Exclude),
      {"append", {}, {other_table(customers)}},
      {"join", {{"key", "group"}, {"other-key", "id"}}, {other_table(offers)}},
      {"filter", {{"column", "spend"}, {"comparison", "at-least"}, {"value", "80"}}},
      {"where", {{"expression", "visits > 2"}}},
      {"fill", {{"column", "age"}, {"with", "median"}}},
      {"ratio", {{"numerator", "spend"}, {"denominator", "visits"}}},
      {"days", {{"from", "joined"}, {"until", "latest"}}},
      {"bands", {{"column", "age"}}},
      {"derive", {{"name", "half"}, {"expression", "spend / 2"}}},
      {"arithmetic", {{"left", "spend"}, {"right", "visits"}}},
      {"sequence", {{"column", "spend"}}},
      {"date-parts", {{"column", "joined"}}},
      {"split", {{"column", "list"}}},
      {"order", {{"column", "tier"}}},
      {"many", {{"columns", Names{"list"}}}},
      {"distinct", {}},
      {"retype", {{"column", "grade"}, {"type", "category"}}},
      {"rename", {{"column", "tier"}, {"name", "class"}}},
      {"merge", {{"column", "class"}, {"values", Names{"low", "middle"}}, {"into", "lower"}}},
      {"remove", {{"columns", Names{"list"}}}},
      {"summarise", {{"keys", Names{"path"}}, {"sum", Names{"half"}}}},
  };
}

/// Names, with their kinds and settings. Boosting comes once for each loss, and so has room for each learner.
std::vector<Analysis> every_analysis() {
  const Names unused = {"bought", "grade", "list", "tier", "visits"};
  const auto boost = [&](const std::string& name, const std::string& target, const char* learner, const Values& more) {
    Names ignored = unused;
    std::erase(ignored, target);
    const Values quick = {{"target", target}, {"ignore", ignored},    {"learners", Names{learner}},
                          {"rounds", 2.0},    {"validation", "none"}, {"explain", "none"}};
    return Analysis{.name = name, .kind = "boost", .settings = changed(quick, more)};
  };
  const auto regression = [&](const char* loss, const char* learner) {
    return boost(loss, "visits", learner, {{"task", "regression"}, {"loss", loss}, {"landmarks", 8.0}});
  };
  const Values experiment = {{"treatment", "group"}, {"control", "control"},
                             {"outcome", "bought"},  {"ignore", Names{"grade", "list", "tier"}},
                             {"trees", 2.0},         {"bootstrap", 50.0}};
  return {
      regression("squared", "svr"),
      regression("absolute", "stump"),
      regression("huber", "random-tree"),
      regression("quantile", "tree"),
      regression("poisson", "linear"),
      regression("tweedie", "tree"),
      boost("logistic", "bought", "tree", {{"validation", "holdout"}, {"explain", "sample"}}),
      boost("softmax", "tier", "stump", {}),
      boost("lambdamart", "grade", "tree", {{"task", "ranking"}, {"group", "list"}}),
      {.name = "select", .kind = "select", .settings = {{"target", "bought"}, {"judge", "linear"}}},
      {.name = "uplift", .kind = "uplift", .settings = experiment},
      {.name = "attribute",
       .kind = "attribute",
       .settings = {{"path", "path"}, {"conversions", "bought"}, {"bootstrap", 20.0}}},
      {.name = "chart", .kind = "chart", .settings = {{"x", "tier"}, {"y", "spend"}, {"colour", "group"}}},
      {.name = "pivot", .kind = "pivot", .settings = {{"rows", Names{"tier"}}, {"columns", Names{"group"}}}},
      {.name = "survive",
       .kind = "survive",
       .settings = {{"duration", "visits"},
                    {"event", "bought"},
                    {"ignore", Names{"grade", "joined", "list", "path", "tier"}}}},
  };
}

ItemId add_run(Project& project, Analysis analysis) {
  analysis.run = computed_run(project, analysis);
  return project.add_analysis(std::move(analysis));
}

/// Analyses of tables of their own, or of none.
void add_other_analyses(Project& project, ItemId customers) {
  constexpr double week = 7 * 86'400;
  Random random(3);
  std::vector<double> weeks;
  std::vector<double> sales;
  for (int number = 0; number < 30; ++number) {
    weeks.push_back(new_year + week * number);
    sales.push_back(std::round(random.normal(100 + number, 5)));
  }
  const auto add_table = [&](const std::string& name, std::vector<Column> columns) {
    return project.add_table(name, prepare_dataset({.path = name + ".csv", .table = Table(std::move(columns))}));
  };
  const ItemId weekly = add_table("weekly", {Column::of_times("week", weeks), Column::of_numbers("sales", sales)});
  const ItemId spend =
      add_table("spend", {Column::of_texts("channel", {"Search", "Email"}), Column::of_numbers("spend", {40, 10})});
  add_run(project, {.name = "forecast",
                    .kind = "forecast",
                    .inputs = {{table_role, weekly}},
                    .settings = {{"time", "week"}, {"value", "sales"}}});
  add_run(project, {.name = "sample size", .kind = "sample-size", .settings = {{"rate", 0.1}}});
  add_run(project, {.name = "attribute with spend",
                    .kind = "attribute",
                    .inputs = {{table_role, customers}, {"spend", spend}},
                    .settings = item_with(project.analyses, "attribute", &Analysis::name).settings});
}

/// Analyses of other analyses, and a table of each kind that is made within a project.
void add_what_stands_on_them(Project& project, ItemId customers) {
  const auto named = [&](const std::string& name) { return item_with(project.analyses, name, &Analysis::name); };
  Analysis model = named("logistic");
  model.name = "on selection";
  model.settings.erase("ignore");
  model.inputs["selection"] = named("select").id;
  const ItemId boosted = add_run(project, model);
  add_run(project,
          {.name = "compare", .kind = "compare", .inputs = {{"model-1", named("logistic").id}, {"model-2", boosted}}});

  const auto add = [&](const std::string& name, const Recipe& recipe, const std::vector<Step>& steps = {}) {
    const ProjectTable table = computed_table(project, {.data = {.steps = steps}, .recipe = recipe});
    return project.add_table(name, table.data, table.recipe);
  };
  const ItemId big = add("big spenders", {TableKind::Derived, {{table_role, customers}}}, {filter_step("spend > 90")});
  add("scored", {TableKind::Scores, {{table_role, big}, {analysis_role, boosted}}, {{"contributions", true}}});
  add("credit", {TableKind::Exported, {{analysis_role, named("attribute").id}}, {{"export", "channels"}}});
  const ItemId checked = add("checked", monitored_rows(named("logistic").id, big));
  add_run(project, draft_monitor(project, named("logistic").id, checked));
  add("long", {TableKind::Derived, {{table_role, big}}}, {{"lengthen", {{"columns", Names{"spend", "visits"}}}}});
  add("wide", {TableKind::Derived, {{table_role, big}}}, {{"widen", {{"keys", Names{"tier"}}, {"names", "group"}}}});
  add("history", {TableKind::Derived, {{table_role, customers}}}, {{"history", {{"key", "list"}, {"date", "joined"}}}});
}

/// A run from a copy without rows, and a report of each detail.
void add_what_is_passed_on(Project& project) {
  const Project copy = without_rows(project).project;
  Analysis frozen = item_with(copy.analyses, "logistic", &Analysis::name);
  frozen.name = "without rows";
  frozen.inputs[table_role] = project.add_table(frozen.name, copy.find_table(frozen.table())->data);
  project.add_analysis(frozen);

  ReportDesign design = default_design(project);
  project.add_report("brief", design);
  design = {.author = "Analytics",
            .detail = Detail::Full,
            .accent = "#7a1f5c",
            .smallest_group = 10,
            .parts = {{.kind = PartKind::Text, .text = "Spend predicts buying."}}};
  pin(design, item_with(project.analyses, "logistic", &Analysis::name), "roc");
  project.add_report("composed", design);
}

Project golden_project() {
  const Source customers{.path = "customers.csv", .table = simulated_customers()};
  const Dataset data = prepare_dataset(customers);
  Project project{.report_title = "Simulated customers"};
  const ItemId table = project.add_table("customers", data);
  project.add_table("by path", prepare_dataset(customers, every_step(project.tables.front())));
  for (Analysis& analysis : every_analysis()) {
    analysis.inputs = {{table_role, table}};
    analysis.run = run_on(data, analysis.kind, analysis.settings);
    if (analysis.name == "logistic") {
      analysis.view = {{"threshold", 0.25}};
      analysis.looks["roc"] = {"Ranking", {"Model"}, {{0, 0, 0.5, 0.5}}};
    }
    project.add_analysis(analysis);
  }
  add_other_analyses(project, table);
  add_what_stands_on_them(project, table);
  add_what_is_passed_on(project);
  return project;
}

/// Sentences may be reworded, so only numbers are kept.
Json numbers_among(const Json& results) {
  Json numbers = Json::object();
  for (const auto& entry : results.items()) {
    if (entry.value().is_number()) numbers[entry.key()] = entry.value();
  }
  return numbers;
}

void write_json(const std::filesystem::path& path, const Json& json) {
  std::ofstream file(path);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file << json.dump(1) << '\n';
}

}  // namespace
}  // namespace assay::test

int main() try {
  using namespace assay;
  if (test::released_formats.contains(format_version)) {
    refuse("Format {} is released, so its files never change. Raise format_version.", format_version);
  }
  const Project project = test::golden_project();
  save_project(project, test::golden_path(format_version, ".assay"));
  test::write_json(test::golden_path(format_version, ".json"), test::numbers_among(test::results_of(project)));
  test::write_json(test::description_path(format_version), test::describe_format());
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return EXIT_FAILURE;
}
