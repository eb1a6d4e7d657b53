#include "core/project/reporting.h"

#include "core/project/project_file.h"
#include "tests/core/project/unknown_analysis.h"
#include "tests/support/catch.h"
#include "tests/support/projects.h"
#include "tests/support/scratch.h"

namespace assay::test {
namespace {

Chapter first_chapter(const Project& project) {
  return compose_report(project, default_design(project)).chapters.at(0);
}

std::string facts_in(const Chapter& chapter) {
  std::string facts;
  for (const Fact& fact : chapter.facts) facts += fact.label + ": " + fact.text + "\n";
  return facts;
}

}  // namespace

TEST_CASE("a report states the data, steps, seed and version, and has no tab that still waits") {
  const Chapter chapter = first_chapter(shop_project({"attribute"}));
  CHECK(chapter.data == "shop.csv, 240 rows");
  CHECK_THAT(facts_in(chapter), mentions("noise / 2") && mentions("Random seed: 1") && mentions("Assay 1."));
  CHECK(std::ranges::none_of(chapter.findings.sections, &Section::is_waiting));
}

TEST_CASE("a report is an item that is saved, and loses the parts whose analysis goes") {
  Project project = shop_project({"attribute"});
  project.report_title = "For the board";
  project.report_comment = "Spend more";
  ReportDesign design = default_design(project);
  CHECK(design.title == "For the board");
  CHECK(design.recommendation == "Spend more");
  design.parts.push_back({.kind = PartKind::Text, .text = "Thank you"});
  design.logo = {1, 2, 3};
  const ItemId report = project.add_report("Board", design);
  CHECK(project.name_of(project.duplicate(report)) == "Board 2");
  CHECK(project.candidates(project.analyses[0].id, InputRole()) == std::vector{project.tables[0].id});

  const Scratch scratch;
  save_project(project, scratch.path("a.assay"));
  CHECK(chosen_design(open_project(scratch.path("a.assay")), "Board 2") == design);
  CHECK_THAT(refusal_of([&] { chosen_design(project, "Staff"); }).what(), mentions("“Board”"));

  project.analyses[0].settings["seed"] = 5.0;
  CHECK(project.staleness(report) == Staleness::InputOutOfDate);
  CHECK(project.out_of_date() == std::vector{project.analyses[0].id});
  CHECK_THAT(first_chapter(project).warnings.at(0), mentions("settings changed"));
  project.remove(project.tables[0].id);
  CHECK(project.find_report(report)->design.parts == std::vector{design.parts.back()});
}

TEST_CASE("an edited headline is flagged once its figures change") {
  Project project = patients_project();
  ReportDesign design = default_design(project);
  design.parts[0].headline = "We billed 199 people.";
  design.parts[0].basis = first_chapter(project).basis;
  const Chapter before = compose_report(project, design).chapters[0];
  CHECK(before.findings.headline == "We billed 199 people.");
  CHECK(before.warnings.empty());

  project.analyses[0].run->data = project.tables[0].data =
      with_step(project.tables[0].data, filter_step("ward = 'General'"));
  CHECK_THAT(compose_report(project, design).chapters[0].warnings.at(0),
             mentions("have changed") && mentions("184 patients"));
}

TEST_CASE("a report shows no single row unless the author pins it") {
  Project project = patients_project();
  const Chapter chapter = first_chapter(project);
  CHECK_THAT(chapter.findings.headline, mentions("199 patients") && mentions("left out") && !mentions("99,999"));
  CHECK_THAT(joined(chapter.findings.caveats, " ") + facts_in(chapter), mentions("before tax") && !mentions("PT-"));
  const Section& section = chapter.findings.sections.at(0);
  CHECK_FALSE(contains(section.figures, "dots", &Figure::id));
  REQUIRE(section.listings.size() == 1);
  CHECK(section.listings[0].rows.size() == 4);

  ReportDesign design;
  Analysis& analysis = project.analyses[0];
  analysis.view["picked"] = ", in May";
  for (const char* part : {"Marked", "dots", "wards", "gone"}) CHECK(pin(design, analysis, part));
  CHECK_FALSE(pin(design, analysis, "dots"));
  analysis.view["picked"] = ", in June";
  Names titles;
  for (const Chapter& pinned : compose_report(project, design).chapters) titles.push_back(pinned.title);
  CHECK(titles == Names{"Marked", "Each bill", "By ward, in May"});
}

TEST_CASE("a chart of a short table names its regions in a report, but not its people") {
  const auto bars_by = [](const std::string& name) {
    Names labels;
    std::vector<double> sales;
    for (int row = 0; row < 30; ++row) {
      labels.push_back(fmt::format("Name {}", row));
      sales.push_back(100.5 + row * row % 17);
    }
    const Dataset data =
        prepare_dataset({.table = Table({Column::of_texts(name, labels), Column::of_numbers("sales", sales)})});
    const Values settings = {{"x", name}, {"y", "sales"}};
    Project project;
    project.add_analysis({.kind = "chart",
                          .inputs = {{table_role, project.add_table("t", data)}},
                          .settings = settings,
                          .run = run_on(data, "chart", settings)});
    return first_chapter(project);
  };
  CHECK_THAT(bars_by("region").findings.headline, mentions("Name "));
  const Chapter people = bars_by("employee");
  CHECK_THAT(people.findings.headline, !mentions("Name "));
  CHECK_THAT(people.withheld, mentions("single rows"));
}

TEST_CASE("a report pools the groups under its chosen size") {
  const Project project = patients_project();
  ReportDesign design = default_design(project);
  design.smallest_group = 10;
  const Findings findings = compose_report(project, design).chapters[0].findings;
  const Section& section = findings.sections.at(0);
  CHECK(std::get<BarPlot>(section.figures.at(0).plot).categories == Names{"General"});
  const Listing& wards = section.listings.at(0);
  REQUIRE(wards.rows.size() == 2);
  CHECK(wards.rows[1] == std::vector<Cell>{"Groups under 10, together", 15.0, ""});
  CHECK_THAT(joined(findings.notes, " "), !mentions("Isolation"));
}

}  // namespace assay::test
