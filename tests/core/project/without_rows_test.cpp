#include "core/project/privacy/without_rows.h"

#include "core/prepare/picked_steps.h"
#include "core/project/presentation.h"
#include "core/project/privacy/private_values.h"
#include "core/project/privacy/stand_in.h"
#include "core/project/project_file.h"
#include "core/project/reporting.h"
#include "core/project/scoring.h"
#include "core/project/update.h"
#include "tests/core/project/unknown_analysis.h"
#include "tests/support/catch.h"
#include "tests/support/projects.h"
#include "tests/support/scratch.h"

namespace assay::test {
namespace {

/// How many of the numbers are in the bytes: as text, or as a double in either byte order.
std::size_t numbers_found(const std::string& bytes, std::span<const double> numbers) {
  return static_cast<std::size_t>(std::ranges::count_if(numbers, [&](double number) {
    const auto raw = std::bit_cast<std::array<char, sizeof number>>(number);
    const std::array forms = {std::string(raw.begin(), raw.end()), std::string(raw.rbegin(), raw.rend()),
                              fmt::format("{}", number)};
    return std::ranges::any_of(forms, [&](const std::string& form) { return bytes.find(form) != std::string::npos; });
  }));
}

}  // namespace

TEST_CASE("private values are found as whole words, and short ones only where quoted") {
  Names texts(10, "Email > Search");
  append(texts, {"Email", "no", "Paid in goats", "A7", "1", "Zoë Ødegård", std::string(100, 'w')});
  const PrivateValues values(std::array{Column::of_texts("x", texts), Column::of_numbers("order id", {123'456})}, 10,
                             {"A7"});
  for (const std::string& text : Names{"“Paid in goats” leads", "by Zoë Ødegård.", "no", "it is “no”", "See row 12.",
                                       "order id 5", "(123456)", in_quotes(std::string(100, 'w'))}) {
    CAPTURE(text);
    CHECK(values.are_in(text));
  }
  for (const char* text :
       {"Email leads", "There is no cause", "Paid in goatskins", "12 rows grow 3%", "A7", "Line 3", "it is “1”", ""}) {
    CAPTURE(text);
    CHECK_FALSE(values.are_in(text));
  }
  CHECK(values.removed_from("It holds. “Paid in goats” is rare. It pays.") == "It holds. It pays.");
}

TEST_CASE("a person's id is private however many rows have it, and a shop's is not") {
  Names ids;
  for (int row = 0; row < 600; ++row) ids.push_back(fmt::format("K{}", row % 30));
  CHECK(PrivateValues(std::array{Column::of_texts("visitorID", ids)}, 10, {}).are_in("K7 leads"));
  CHECK_FALSE(PrivateValues(std::array{Column::of_texts("shop_id", ids)}, 10, {}).are_in("K7 leads"));
}

TEST_CASE("a copy without rows gives nothing away, even for an analysis that tries to") {
  const Scratch scratch;
  Project project = patients_project();
  project.analyses[0].comment = "Ask about PT-1042. Then decide.";
  const Names notes = save_without_rows(project, scratch.path("bare.assay"));
  CHECK_THAT(notes.at(0), mentions("cannot score"));
  const std::string bytes = content_of(scratch.path("bare.assay"));
  for (const char* secret : {"PT-", "Isolation", "annex", "99,999", "limps", "n/k", "someone"}) {
    CAPTURE(secret);
    CHECK(bytes.find(secret) == std::string::npos);
  }
  CHECK(numbers_found(bytes, project.tables[0].data.source.table.column("bill").numbers()) == 0);

  const Project copy = open_project(scratch.path("bare.assay"));
  const Analysis& analysis = copy.analyses.at(0);
  CHECK(copy.tables[0].data.table.names() == project.tables[0].data.table.names());
  CHECK(analysis.comment == "Then decide.");
  CHECK_THAT(findings_of(*analysis.run, {}).headline, mentions("199 patients"));
  CHECK(summary_of(*analysis.run)["wards"] == Json{{"General", 185}});
  CHECK(data_in_words(*analysis.run) == "patients.csv, 199 rows");
  CHECK_FALSE(can_score(analysis));
}

TEST_CASE("a copy without rows keeps each analysis's answer, and can be run again on new data") {
  const Scratch scratch;
  const Project project = shop_project({"select", "boost", "uplift", "attribute"});
  save_without_rows(project, scratch.path("bare.assay"));
  Project copy = open_project(scratch.path("bare.assay"));
  CHECK(copy.tables[0].data.source.table.rows() == 0);
  CHECK(copy.out_of_date().empty());
  for (const Analysis& analysis : project.analyses) {
    CHECK(findings_of(*copy.find_analysis(analysis.id)->run, {}).headline == findings_of(*analysis.run, {}).headline);
  }
  CHECK_THROWS_AS(computed_run(copy, copy.analyses[1]), Refusal);

  copy.analyses.erase(copy.analyses.begin(), copy.analyses.end() - 1);
  copy.tables[0].data = prepare_dataset(project.tables[0].data.source, copy.tables[0].data.steps);
  REQUIRE(copy.staleness(copy.analyses[0].id) == Staleness::DataChanged);
  update_all(copy);
  CHECK(summary_of(*copy.analyses[0].run)["models"] == summary_of(*project.analyses[3].run)["models"]);
}

TEST_CASE("a copy without rows has no step that picks a row by a short id") {
  const Table table({Column::of_numbers("member no", {16, 17, 18}), Column::of_numbers("age", {30, 40, 50})});
  Project project;
  project.add_table("t",
                    prepare_dataset({.table = table}, {filter_step("\"member no\" <> 17"), filter_step("age > 17")}));
  const Dataset data = without_rows(project).project.tables[0].data;
  REQUIRE(data.steps.size() == 1);
  CHECK_THAT(describe_step(data.steps[0]), mentions("age"));
  CHECK_THAT(data.notes.at(0), mentions("left out"));
}

TEST_CASE("steps in a copy without rows keep no corrected cell and no rare category, and its model still scores") {
  const Table patients = patients_table();
  const Step merge{"merge", {{"column", "ward"}, {"values", Names{"North annex", "South annex"}}, {"into", "Outside"}}};
  const Dataset data = prepare_dataset({.table = patients}, {correction_step(patients, 20, "bill", "4321.5"), merge});
  Project project;
  const ItemId table = project.add_table("patients", data);
  project.add_table("wide", prepare_dataset(data.source, {{"widen", {{"keys", Names{"patient"}}, {"names", "ward"}}}}));
  const Values settings = {{"target", "bill"}, {"rounds", 3.0}, {"learners", Names{"tree"}}};
  project.add_analysis({.name = "Bills",
                        .kind = "boost",
                        .inputs = {{table_role, table}},
                        .settings = settings,
                        .run = run_on(data, "boost", settings)});

  const Scratch scratch;
  CHECK(save_without_rows(project, scratch.path("bare.assay")).empty());
  const std::string bytes = content_of(scratch.path("bare.assay"));
  CHECK_THAT(bytes, !mentions("PT-") && !mentions("Isolation") && !mentions("annex") && !mentions("4321.5"));
  CHECK(numbers_found(bytes, patients.column("bill").numbers()) == 0);
  const Project copy = open_project(scratch.path("bare.assay"));
  CHECK(score_table(*copy.analyses[0].run, "new", prepare_dataset(data.source), {}).table.find("prediction"));
}

TEST_CASE("an edited headline is not flagged for the loss of the rows") {
  Project project = shop_project({"select"});
  ReportDesign design = default_design(project);
  const Findings findings = findings_of(*project.analyses[0].run, {});
  pin(design, project.analyses[0], findings.lead_figures.at(0));
  for (const Chapter& chapter : compose_report(project, design).chapters) {
    design.parts[chapter.part].headline = "Spend matters.";
    design.parts[chapter.part].basis = chapter.part == 0 ? "of last month" : chapter.basis;
  }
  project.add_report("Board", design);
  const Project copy = without_rows(project).project;
  const Report report = compose_report(copy, chosen_design(copy));
  CHECK(report.chapters.at(0).warnings.size() == 1);
  CHECK(report.chapters.at(1).warnings.empty());
}

TEST_CASE("the table that stands in for the rows has their spread, and none of their own values") {
  const Table patients = patients_table();
  const Table pooled = stand_in_for(patients, {"ward", "bill"}, 10);
  CHECK(pooled.rows() == 20);
  CHECK(pooled.column("patient").levels().empty());
  CHECK(pooled.column("ward").levels() == Names{"General"});
  const auto bills = patients.column("bill").numbers();
  CHECK(std::ranges::find_first_of(bills, pooled.column("bill").numbers()) == bills.end());
  CHECK(mean(pooled.column("bill").numbers()) == Approx(mean(bills)));
}

TEST_CASE("a copy without rows names no server, and no row that a query left out") {
  const auto copy_of = [](const std::string& query) {
    Project project;
    project.add_table("t",
                      prepare_dataset({.path = "postgresql://ann@db.example.com/shop?sslrootcert=%2Fhome%2Fann.pem",
                                       .options = {{"query", query}},
                                       .table = Table({Column::of_numbers("age", {30, 40})})}));
    return without_rows(project).project.tables[0].data.source;
  };
  CHECK(copy_of("SELECT age FROM t").path == "shop");
  CHECK(copy_of("SELECT age FROM t JOIN u ON t.id = u.id WHERE plan = 'Plus'").options.contains("query"));
  CHECK(copy_of("SELECT age FROM t WHERE lower(email) <> 'bo@example.com'").options.empty());
  CHECK(copy_of("SELECT age FROM t WHERE customer_id NOT IN (17, 18)").options.empty());
}

TEST_CASE("a copy without rows has no pivot of largest values, in its findings or its summary") {
  Project project;
  const ItemId table = project.add_table("patients", prepare_dataset({.table = patients_table()}));
  const Values settings = {{"rows", Names{"ward"}}, {"values", Names{"bill"}}, {"statistic", "largest"}};
  project.add_analysis({.name = "Bills", .kind = "pivot", .inputs = {{table_role, table}}, .settings = settings});
  project.analyses[0].run = computed_run(project, project.analyses[0]);
  const Project copy = without_rows(project).project;
  CHECK(findings_of(*copy.analyses[0].run, {}).sections.empty());
  CHECK_FALSE(summary_of(*copy.analyses[0].run).contains("values"));
}

}  // namespace assay::test
