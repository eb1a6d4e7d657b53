#include <sys/resource.h>

#include <QCoreApplication>
#include <QProcess>
#include <optional>
#include <set>

#include "core/base/json.h"
#include "core/import/csv_writer.h"
#include "core/project/project_file.h"
#include "tests/support/catch.h"
#include "tests/support/projects.h"
#include "tests/support/scratch.h"

namespace assay::test {
namespace {

struct Shell {
  struct Outcome {
    int status;
    std::string out;
    std::string error;
  };

  Shell() { write_csv(shop_table(), scratch.path("shop.csv")); }

  /// Without a display, unless `settings` names one.
  Outcome assay(const QString& arguments) const {
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) environment.remove(name);
    environment.insert(settings);
    process.setProcessEnvironment(environment);
    if (largest_file) {
      process.setChildProcessModifier(
          [limit = rlimit{*largest_file, *largest_file}] { ::setrlimit(RLIMIT_FSIZE, &limit); });
    }
    process.setWorkingDirectory(QString::fromStdString(scratch.path()));
    process.start(QCoreApplication::applicationDirPath() + "/../assay", QProcess::splitCommand(arguments));
    REQUIRE(process.waitForFinished(-1));
    REQUIRE(process.exitStatus() == QProcess::NormalExit);
    return {process.exitCode(), process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
  }

  Json json(const QString& arguments) const {
    const Outcome outcome = assay(arguments + " --json");
    CAPTURE(outcome.error);
    REQUIRE(outcome.status == 0);
    return Json::parse(outcome.out);
  }

  Names files() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(scratch.path())) names.insert(entry.path().filename());
    return {names.begin(), names.end()};
  }

  Scratch scratch;
  QProcessEnvironment settings;
  std::optional<rlim_t> largest_file;
};

}  // namespace

TEST_CASE_METHOD(Shell, "the exit status tells success, refusal and wrong usage apart") {
  CHECK_THAT(assay("--version").out, mentions("Assay"));
  CHECK_THAT(assay("boost --help").out, mentions("--learning-rate"));
  CHECK(assay("boost shop.csv --no-such-flag").status == 2);
  CHECK(assay("").status == 1);
  const Outcome misspelt = assay("boost shop.csv --target buoght");
  CHECK(misspelt.status == 1);
  CHECK_THAT(misspelt.error, mentions("buoght") && mentions("--target"));
}

TEST_CASE_METHOD(Shell, "a question is a refusal that names the flags which answer it") {
  scratch.write("dates.csv", "day,n\n02/03/2024,1\n04/05/2024,2\n");
  CHECK_THAT(assay("inspect dates.csv").error, mentions("--date-order"));
}

TEST_CASE_METHOD(Shell, "a saved project reports what the run printed, and reruns on new data") {
  const QString command =
      "attribute shop.csv --path path --conversions bought --where \"spend > 50\" --project shop.assay";
  const Json printed = json(command);
  CHECK(json("report shop.assay")["analyses"] == Json::array({printed}));
  CHECK_THAT(assay(command).error, mentions("--force"));
  CHECK(assay(command + " --force").status == 0);

  scratch.write("may.csv", "spend,noise,group,route,bought\n60,1,mail,Video,1\n70,1,mail,Video,1\n10,1,mail,Video,1\n");
  const Json rerun = json("report shop.assay --data may.csv --renamed route=path");
  CHECK(rerun["analyses"][0]["models"]["last"]["channels"]["Video"]["conversions"] == 2);
}

TEST_CASE_METHOD(Shell, "a step's question about new data is answered with a flag") {
  save_project(joined_shop_project(), scratch.path("shop.assay"));
  scratch.write("may.csv", shop_rows_in_both);
  CHECK_THAT(assay("report shop.assay --data may.csv").error, mentions("--several first"));
  CHECK(json("report shop.assay --data may.csv --several first")["analyses"][0]["conversions"] == 2);
  CHECK(json("report shop.assay --data may.csv --several all")["analyses"][0]["conversions"] == 3);
}

TEST_CASE_METHOD(Shell, "new data reaches a model through its selection, and the scores that it gives") {
  Project project = shop_project({"select", "boost"});
  project.analyses[1].inputs["selection"] = project.analyses[0].id;
  const Recipe scores{TableKind::Exported, {{analysis_role, project.analyses[1].id}}, {{"export", "scores"}}};
  project.add_table("scores", {}, scores);
  save_project(project, scratch.path("shop.assay"));
  write_csv(shop_table(200), scratch.path("may.csv"));
  CHECK(json("report shop.assay --data may.csv --project may.assay")["notes"].empty());
  const Project updated = open_project(scratch.path("may.assay"));
  CHECK(updated.out_of_date().empty());
  CHECK(updated.tables.at(1).data.table.column("prediction").size() == 200);
}

TEST_CASE_METHOD(Shell, "a header in another letter case gives the same results") {
  const std::string text = content_of(scratch.path("shop.csv"));
  scratch.write("loud.csv", "SPEND,Noise,GROUP,PATH,BOUGHT" + text.substr(text.find('\n')));
  const Json metrics = json("boost shop.csv --target bought --ignore noise --project model.assay")["metrics"];
  CHECK(json("boost loud.csv --target bought --ignore noise")["metrics"] == metrics);
  CHECK(json("report model.assay --data loud.csv")["analyses"][0]["metrics"] == metrics);

  const auto predictions = [&](const QString& file) {
    json("score model.assay --scores out.csv " + file);
    return import_file(scratch.path("out.csv")).table.column("prediction").fingerprint();
  };
  CHECK(predictions("loud.csv") == predictions("shop.csv"));
}

TEST_CASE_METHOD(Shell, "no output overwrites an input") {
  const std::string before = content_of(scratch.path("shop.csv"));
  json("boost shop.csv --target bought --project model.assay");
  CHECK(assay("boost shop.csv --target bought --project shop.csv --force").status == 1);
  CHECK(assay("score model.assay shop.csv --scores ./shop.csv").status == 1);
  CHECK(assay("score model.assay shop.csv --scores model.assay").status == 1);
  CHECK((content_of(scratch.path("shop.csv")) == before));
  CHECK(json("score model.assay shop.csv --scores out.csv")["rows"] == 240);
}

TEST_CASE_METHOD(Shell, "an output that cannot be written is refused before the file is read") {
  CHECK_THAT(assay("boost absent.csv --target y --report out.odt").error, mentions("out.odt"));
  CHECK_THAT(assay("boost absent.csv --target y --project nowhere/out.assay").error, mentions("nowhere"));
  CHECK_THAT(assay("boost absent.csv --target y --report out.pdf --project ./out.pdf").error, mentions("both"));
}

TEST_CASE_METHOD(Shell, "the samples do not overwrite a file of the user's that has one's name") {
  const auto own = scratch.write("customer-churn.csv", "my,own\n1,2\n");
  // The second time, the sample that the first time wrote is no obstacle.
  for (int time = 0; time < 2; ++time) {
    CHECK_THAT(assay("sample --csv .").error, mentions("customer-churn.csv exists") && mentions("--force"));
    CHECK(std::filesystem::exists(scratch.path("plant-sensors.csv")));
  }
  CHECK(content_of(own) == "my,own\n1,2\n");
}

TEST_CASE_METHOD(Shell, "a limit on the size of files is reported for each output, and costs no findings") {
  json("boost shop.csv --target bought --project model.assay");
  largest_file = 2000;
  const Outcome both =
      assay("attribute shop.csv --path path --conversions bought --json --project a.assay --report a.html");
  CHECK(both.status == 1);
  CHECK_THAT(both.error, mentions("Cannot write a.assay") && mentions("Cannot write a.html"));
  CHECK(Json::parse(both.out).contains("models"));
  CHECK_THAT(assay("score model.assay shop.csv --scores out.csv").error, mentions("Cannot write out.csv"));
  CHECK(files() == Names{"model.assay", "shop.csv"});
}

TEST_CASE_METHOD(Shell, "the report is written although the project cannot be") {
  std::string paths = "path,bought\n";
  for (int row = 0; row < 100'000; ++row) paths += row % 3 == 0 ? "Mail > Video,1\n" : "Mail,0\n";
  scratch.write("long.csv", paths);
  largest_file = 1'000'000;
  const Outcome outcome =
      assay("attribute long.csv --path path --conversions bought --project a.assay --report a.html");
  CHECK_THAT(outcome.error, mentions("Cannot write a.assay"));
  CHECK(files() == Names{"a.html", "long.csv", "shop.csv"});
}

TEST_CASE_METHOD(Shell, "a display that is gone is explained") {
  settings.insert("DISPLAY", "gone");
  const Outcome outcome = assay("");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.error, mentions("DISPLAY") && mentions("--help"));
}

TEST_CASE_METHOD(Shell, "a report is written without a display") {
  json("attribute shop.csv --path path --conversions bought --report shop.pdf");
  CHECK(content_of(scratch.path("shop.pdf")).starts_with("%PDF"));
}

TEST_CASE_METHOD(Shell, "no output is written over another") {
  CHECK_THAT(assay("forecast shop.csv --time a --value b --forecasts out.xlsx --report ./out.xlsx").error,
             mentions("both"));
}

TEST_CASE_METHOD(Shell, "a refresh takes a currency, and is the model that is written as SQL") {
  std::string old_rows = "x,y\n";
  std::string new_rows = old_rows;
  for (int row = 0; row < 300; ++row)
    (row < 200 ? old_rows : new_rows) += fmt::format("{},{}\n", row % 17, row % 17 + row % 7);
  scratch.write("old.csv", old_rows);
  scratch.write("new.csv", new_rows);
  json("boost old.csv --target y --learners tree --rounds 10 --project old.assay");
  json("refresh old.assay new.csv --currency CHF --project new.assay");
  CHECK(open_project(scratch.path("new.assay")).currency == "CHF");
  CHECK(json("sql new.assay --table t --trees 10").contains("sql"));
}

TEST_CASE_METHOD(Shell, "the help shows values as they are typed") {
  CHECK_THAT(assay("boost --help").out, mentions("--adjust NAME,NAME") && !mentions("Default: per row"));
  CHECK_THAT(assay("attribute --help").out, mentions("--limits NAME=X,X,X") && mentions("Default: auto."));
}

}  // namespace assay::test
