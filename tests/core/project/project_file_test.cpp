#include "core/project/project_file.h"

#include "core/project/part_file.h"
#include "core/project/presentation.h"
#include "core/project/recovery_file.h"
#include "core/sqlite/database.h"
#include "tests/support/catch.h"
#include "tests/support/projects.h"
#include "tests/support/scratch.h"

namespace assay::test {
namespace {

void run_sql(const std::filesystem::path& path, const std::string& sql) {
  sqlite::Database(path, sqlite::Access::ReadWrite).execute(sql);
}

std::int64_t count_parts(const std::filesystem::path& path, const std::string& condition) {
  const sqlite::Database database(path, sqlite::Access::ReadOnly);
  sqlite::Statement query = database.prepare("SELECT count(*) FROM part WHERE " + condition);
  query.step();
  return query.integer(0);
}

}  // namespace

TEST_CASE("a project comes back whole, and its results stay fresh") {
  const Scratch scratch;
  Project project = shop_project({"select", "boost", "uplift", "attribute"});
  project.report_title = "Q1 <draft>";
  project.analyses[1].view["threshold"] = 0.25;
  project.analyses[1].looks["roc"] = {"Mine", {"a"}, {{0, 0, 0.5, 0.5}}};
  project.analyses[1].comment = "Check with finance";
  save_project(project, scratch.path("shop.assay"));

  const Project opened = open_project(scratch.path("shop.assay"));
  CHECK(opened.report_title == project.report_title);
  CHECK(opened.tables[0].data.steps == project.tables[0].data.steps);
  REQUIRE(opened.analyses.size() == 4);
  for (std::size_t i = 0; i < 4; ++i) {
    const auto state = [](const Analysis& a) { return std::tie(a.name, a.settings, a.view, a.looks, a.comment); };
    CHECK((state(opened.analyses[i]) == state(project.analyses[i])));
    CHECK(opened.staleness(opened.analyses[i].id) == Staleness::Fresh);
    CHECK(summary_of(*opened.analyses[i].run).dump() == summary_of(*project.analyses[i].run).dump());
    CHECK(findings_of(*opened.analyses[i].run, {}).headline == findings_of(*project.analyses[i].run, {}).headline);
  }
  CHECK(count_parts(scratch.path("shop.assay"), "name LIKE 'cells %'") == 6);
}

TEST_CASE("a changed byte is refused or changes nothing") {
  const Scratch scratch;
  const Project project = shop_project({"attribute"});
  save_project(project, scratch.path("whole.assay"));
  const std::string whole = content_of(scratch.path("whole.assay"));
  Random random(1);
  int refused = 0;
  for (int trial = 0; trial < 150; ++trial) {
    std::string bytes = whole;
    bytes[random.below(bytes.size())] ^= 4;
    try {
      const Project opened = open_project(scratch.write("broken.assay", bytes));
      CHECK(summary_of(*opened.analyses.at(0).run) == summary_of(*project.analyses[0].run));
      CHECK(opened.tables.at(0).data.table.column("spend").fingerprint() == shop_table().column("spend").fingerprint());
    } catch (const Refusal& refusal) {
      CHECK_THAT(refusal.what(), mentions("broken.assay"));
      ++refused;
    }
  }
  CHECK(refused > 0);
}

TEST_CASE("foreign and tampered files are refused with their cause") {
  const Scratch scratch;
  const auto path = scratch.path("shop.assay");
  const auto refusal_after = [&](const std::string& sql) {
    save_project(shop_project({}), path);
    run_sql(path, sql);
    return std::string(refusal_of([&] { open_project(path); }).what());
  };
  CHECK_THAT(refusal_after("PRAGMA user_version = 0"), mentions("damaged"));
  CHECK_THAT(refusal_after("PRAGMA application_id = 5"), mentions("not an Assay project"));
  CHECK_THAT(refusal_after("DELETE FROM part WHERE name LIKE 'levels %'"), mentions("missing"));
  CHECK_THAT(refusal_after("ALTER TABLE part RENAME TO old; CREATE VIEW part AS SELECT * FROM old"),
             mentions("damaged"));
  CHECK_THAT(refusal_of([&] { open_project(scratch.write("empty.assay", "")); }).what(), mentions("empty.assay"));
}

TEST_CASE("nesting deep enough to overflow the stack is refused") {
  const Scratch scratch;
  PartFile file(scratch.path("deep.assay"), sqlite::Access::ReadWrite, {}, "deep");
  file.write("nested", Bytes(1'000'000, std::byte{0x91}));  // MessagePack for a list of one item
  CHECK_THAT(refusal_of([&] { file.read_tree("nested"); }).what(), mentions("not valid"));
}

TEST_CASE("a save that is cancelled leaves the old file") {
  const Scratch scratch;
  const auto path = scratch.write("shop.assay", "old");
  const std::stop_source stop;
  const Progress progress({.advanced = [&](double, std::string_view) { stop.request_stop(); }}, stop.get_token());
  CHECK_THROWS_AS(save_project(shop_project({"attribute"}), path, progress), Cancelled);
  CHECK(content_of(path) == "old");
}

TEST_CASE("a project is never saved over its data") {
  const Scratch scratch;
  Project project = shop_project({});
  project.tables[0].data.source.path = scratch.write("shop.csv", "a\n1\n");
  CHECK_THROWS_AS(save_project(project, scratch.path("shop.csv")), Refusal);
}

TEST_CASE("the recovery file gets each column once and drops those that have gone") {
  const Scratch scratch;
  const auto path = scratch.path("kept.assay");
  RecoveryFile file(path);
  Project project = shop_project({"attribute"});
  file.update(project, {});
  run_sql(path, "UPDATE part SET rowid = rowid + 1000; INSERT INTO part (rowid, name) VALUES (2000, 'mark')");

  project.rename(project.tables[0].id, "renamed");
  file.update(project, {.path = "origin.assay"});
  CHECK(count_parts(path, "rowid < 2000 AND name LIKE 'cells %'") == 6);
  const PlacedProject recovered = RecoveryFile(path).recover();
  CHECK(recovered.project.tables[0].name == "renamed");
  CHECK(recovered.place.path == "origin.assay");

  file.update({}, {});
  CHECK(count_parts(path, "name LIKE 'cells %'") == 0);
}

TEST_CASE("a place knows when something else has written its file") {
  const Scratch scratch;
  const SavedPlace place = SavedPlace::of(scratch.write("shop.assay", "one"));
  CHECK_FALSE(place.has_changed_on_disk());
  scratch.write("shop.assay", "another");
  CHECK(place.has_changed_on_disk());
}

TEST_CASE("a project keeps the clocks of its times") {
  const Scratch scratch;
  const Table table({Column::of_times("local", {0, 7200}, {-480, 330}), Column::of_times("utc", {0, 7200})});
  Project project;
  project.add_table("times", {.source = {.table = table}, .table = table});
  save_project(project, scratch.path("times.assay"));
  const Table opened = open_project(scratch.path("times.assay")).tables.at(0).data.table;
  CHECK(opened.column("local").text(1) == "1970-01-01 07:30:00+05:30");
  CHECK(opened.column("utc").offsets().empty());
}

}  // namespace assay::test
