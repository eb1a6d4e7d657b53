#include <set>

#include "core/base/stored_schema.h"
#include "core/catalogue/catalogue.h"
#include "core/project/migration.h"
#include "core/project/part_file.h"
#include "core/project/presentation.h"
#include "core/project/project_file.h"
#include "core/project/recovery_file.h"
#include "core/project/reporting.h"
#include "core/project/scoring.h"
#include "core/project/update.h"
#include "tests/format/description.h"
#include "tests/support/catch.h"
#include "tests/support/projects.h"
#include "tests/support/scratch.h"

namespace assay::test {
namespace {

Json committed_description(int version) { return Json::parse(content_of(description_path(version))); }

/// FNV-1a.
std::uint64_t checksum_of_text(std::string_view text) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
  return hash;
}

/// "list<text>" gives "list" and "text".
std::pair<std::string, std::string> split_type(const std::string& type) {
  const std::size_t open = type.find('<');
  if (open == std::string::npos) return {type, ""};
  return {type.substr(0, open), type.substr(open + 1, type.size() - open - 2)};
}

/// Checks trees against the current description, and notes each "type/name" that they use.
struct TreeChecker {
  void check(const Json& tree, const std::string& type) {
    CAPTURE(type);
    const auto [outer, inner] = split_type(type);
    if (outer == "array") {
      REQUIRE(stored::tag_of(tree) == inner);
    } else if (outer == "optional") {
      if (!tree.is_null()) check(tree, inner);
    } else if (!inner.empty()) {
      for (const Json& item : tree) check(item, inner);
    } else if (format.at("types").contains(type)) {
      check_declared(tree, type, format.at("types").at(type));
    }
  }

  void check_declared(const Json& tree, const std::string& type, const Json& declared) {
    if (declared.contains("enumeration")) {
      REQUIRE(contains(declared.front().get<Names>(), tree.get<std::string>()));
      used.insert(type + "/" + tree.get<std::string>());
      return;
    }
    if (declared.contains("record") && wants_every_member) REQUIRE(tree.size() == declared.front().size());
    for (const auto& member : tree.items()) {
      CAPTURE(member.key());
      REQUIRE(declared.front().contains(member.key()));
      used.insert(type + "/" + member.key());
      check(member.value(), declared.front().at(member.key()));
    }
  }

  bool wants_every_member = false;
  Json format = describe_format();
  std::set<std::string> used;
};

/// A tree of format 1 with every member, in which each enumerator and alternative is at `position`, or else the last.
Json format_1_sample(const Json& types, const std::string& type, std::size_t position) {
  const auto [outer, inner] = split_type(type);
  if (outer == "array") return Json::binary({});
  if (outer == "optional") return format_1_sample(types, inner, position);
  if (outer == "list") return Json::array({format_1_sample(types, inner, position)});
  if (outer == "map") return stored::tagged("key", format_1_sample(types, inner, position));
  if (!types.contains(type)) return type == "text" ? Json("text") : Json(1);
  const Json& names = types.at(type).front();
  const std::size_t chosen = std::min(position, names.size() - 1);
  if (types.at(type).contains("enumeration")) return chosen;
  if (types.at(type).contains("variant"))
    return Json::array({chosen, format_1_sample(types, names[chosen].front(), position)});
  Json record = Json::object();
  for (const auto& member : names.items()) record[member.key()] = format_1_sample(types, member.value(), position);
  return record;
}

void check_golden_results(const Project& project, int version) {
  const Json results = results_of(project);
  const Json saved = Json::parse(content_of(golden_path(version, ".json")));
  REQUIRE(saved.size() > 100);
  for (const auto& entry : saved.items()) {
    CAPTURE(entry.key());
    if (entry.value().is_number()) {
      CHECK(results.at(entry.key()).get<double>() == Approx(entry.value().get<double>()));
    } else {
      CHECK(results.at(entry.key()) == entry.value());
    }
  }
}

/// Puts `value` at `pointer` in the contents of a saved project, or in the result of its first analysis.
void rewrite(const std::filesystem::path& path, bool in_result, const std::string& pointer, const Json& value) {
  std::set<std::string> parts;
  {
    const sqlite::Database database(path, sqlite::Access::ReadOnly);
    for (sqlite::Statement names = database.prepare("SELECT name FROM part"); names.step();)
      parts.emplace(names.text(0));
  }
  PartFile file(path, sqlite::Access::ReadWrite, {}, "project");
  const std::string part =
      in_result ? file.read_tree("contents")["analyses"][0]["run"]["result"].get<std::string>() : "contents";
  Json tree = file.read_tree(part);
  tree[Json::json_pointer(pointer)] = value;
  file.write_tree(part, tree);
  file.commit(parts);
}

}  // namespace

TEST_CASE("the declared format is the one that is described") {
  INFO("If you meant to change the format, build the target format_files. See docs/reference/project-files.md.");
  CHECK(Json::diff(committed_description(format_version), describe_format()) == Json::array());
}

TEST_CASE("the description of a released format never changes") {
  for (int version = 1; version < format_version; ++version) CHECK(released_formats.contains(version));
  for (const auto& [version, checksum] : released_formats) {
    CHECK(checksum_of_text(content_of(description_path(version))) == checksum);
  }
  CHECK(Json::parse(format_1::description()) == committed_description(1));
}

TEST_CASE("the golden file of each format gives its results, and again once it is saved anew") {
  const int version = GENERATE(range(1, format_version + 1));
  CAPTURE(version);
  const Project project = open_project(golden_path(version, ".assay"));
  check_golden_results(project, version);
  CHECK(staleness_notes(project).empty());
  CHECK(compose_report(project, default_design(project)).chapters.size() == project.analyses.size());

  const Scratch scratch;
  save_project(project, scratch.path("again.assay"));
  check_golden_results(open_project(scratch.path("again.assay")), version);
}

TEST_CASE("the golden file has every kind of item, step, analysis, learner and loss") {
  const PartFile file(golden_path(format_version, ".assay"), sqlite::Access::ReadOnly, {}, "golden");
  const Json contents = file.read_tree("contents");
  TreeChecker checker{.wants_every_member = true};
  const Json& format = checker.format;
  checker.check(contents, format.at("contents"));
  for (const Json& analysis : contents.at("analyses")) {
    const std::string kind = analysis.at("kind");
    checker.used.insert("analyses/" + kind);
    const Json result = file.read_tree(analysis.at("run").at("result"));
    const bool is_frozen = analysis.at("run").at("without_rows");
    if (is_frozen) checker.check(result.at("findings"), format.at("findings_without_rows"));
    checker.check(is_frozen ? result.at("model") : result, format.at("analyses").at(kind).at("result"));
  }
  for (const Json& table : contents.at("tables")) {
    for (const Json& step : table.at("data").at("steps"))
      checker.used.insert("steps/" + step.at("kind").get<std::string>());
  }

  const auto check_uses_all = [&](const std::string& owner, const Json& names) {
    for (const auto& entry : names.items()) {
      const std::string name = owner + "/" + (names.is_array() ? entry.value().get<std::string>() : entry.key());
      CAPTURE(name);
      CHECK(checker.used.contains(name));
    }
  };
  CHECK(checker.used.contains("findings.figure/plot"));
  for (const char* kinds : {"analyses", "steps"}) check_uses_all(kinds, format.at(kinds));
  for (const char* type : {"learn.learner", "learn.loss", "table.column_type"}) {
    check_uses_all(type, format.at("types").at(type).front());
  }
  // Items of every kind are among the project's own types.
  for (const auto& type : format.at("types").items()) {
    if (type.key().starts_with("project.") && format.at("place") != type.key())
      check_uses_all(type.key(), type.value().front());
  }
}

TEST_CASE("every member and enumerator that a result of format 1 can have migrates to a current one") {
  const Json old = committed_description(1);
  TreeChecker checker;
  for (const auto& analysis : old.at("analyses").items()) {
    constexpr std::size_t longest_enumeration = 11;
    for (std::size_t position = 0; position < longest_enumeration; ++position) {
      const Json sample = format_1_sample(old.at("types"), analysis.value().at("result"), position);
      checker.check(format_1::migrate_result(analysis.key(), sample),
                    checker.format.at("analyses").at(analysis.key()).at("result"));
    }
  }
  CHECK(checker.used.contains("learn.loss/lambdamart"));
  CHECK(checker.used.contains("uplift.method/score_column"));
}

TEST_CASE("a project of format 1 keeps its data, and gains the settings that its exports need") {
  const Project project = open_project(golden_path(1, ".assay"));
  REQUIRE(project.analyses.size() == 4);
  CHECK(project.tables.at(0).data.table.rows() == 240);
  CHECK_THAT(describe_step(project.tables[0].data.steps.at(0)), mentions("noise / 2"));

  const auto settings_of = [&](const std::string& kind) {
    return stored::decode<Values>(
        item_with(project.analyses, kind, &Analysis::kind).run->result->stored().at("settings"));
  };
  CHECK(value_of<std::string>(settings_of("boost"), "target") == "bought");
  CHECK(value_of<std::string>(settings_of("boost"), "positive") == "1");
  CHECK(value_of<bool>(settings_of("boost"), "keep-extremes"));
  CHECK(value_of<bool>(settings_of("attribute"), "keep-duplicates"));
  CHECK(value_of<bool>(settings_of("attribute"), "keep-robots"));
}

TEST_CASE("a private copy in a step of format 1 becomes a table, and a selection's settings stay in force") {
  // The golden file's table, appended to itself and joined to its first column.
  struct Edited : Parts {
    int version() const override { return 1; }
    bool contains(const std::string& name) const override { return file.contains(name); }
    Bytes read(const std::string& name) const override { return name == "contents" ? contents : file.read(name); }
    void write(const std::string&, std::span<const std::byte> bytes) override {
      contents.assign(bytes.begin(), bytes.end());
    }

    PartFile file{golden_path(1, ".assay"), sqlite::Access::ReadOnly, {}, "golden"};
    Bytes contents;
  } parts;
  Json contents = parts.file.read_tree("contents");
  Json second = contents["tables"][0];
  Json copy = second["data"]["source"];
  copy["columns"] = second["data"]["columns"];
  Json lookup = second["data"]["source"];
  lookup["path"] = "lookup.csv";
  Json step = second["data"]["steps"][0];
  step.update({{"kind", "append"},
               {"settings", Json::object()},
               {"learned", Json::object()},
               {"others", Json::array({copy, lookup, lookup})}});
  second["id"] = 20;
  second["name"] = "lookup.csv";
  second["data"]["steps"].push_back(step);
  contents["tables"].push_back(second);
  constexpr int text = 3;
  constexpr int names = 4;
  Json& settings = contents["analyses"][1]["settings"];
  settings["selected"] = Json::array({names, Json::array({"spend"})});
  settings["selected-for"] = Json::array({text, "bought"});
  parts.write_tree("contents", contents);

  const Project project = decode_project(parts);
  REQUIRE(project.tables.size() == 3);
  const std::vector<OtherTable>& others = project.tables[1].data.steps.back().others;
  CHECK(others.at(0).id == project.tables[0].id);
  CHECK(others.at(1).id == project.tables[2].id);
  CHECK(others.at(2).id == project.tables[2].id);
  CHECK(project.tables[2].name == "lookup.csv 2");
  CHECK(project.staleness(20) == Staleness::Fresh);
  CHECK(computed_run(project, project.analyses[1]).result->inputs() == Names{"spend"});
}

TEST_CASE("version 1.1's simulated orders, appended, summarised and joined, score and update as they did") {
  Project project = open_project("tests/data/version-1-steps.assay");
  REQUIRE(project.tables.size() == 3);
  const Table before = project.tables[0].data.table;
  const Analysis& model = project.analyses.at(1);
  CHECK(project.staleness(model.id) == Staleness::Fresh);

  const Table orders({Column::of_texts("customer", {"C1", "C1", "C1", "C2"}),
                      Column::of_numbers("amount", {30, 40, 900, 200}),
                      Column::of_texts("status", {"paid", "paid", "void", "paid"})});
  const Table scores = score_table(*model.run, "orders", prepare_dataset({.table = orders}), {}).table;
  CHECK(scores.column("prediction").numbers()[0] == Approx(0.403309188898183));
  CHECK(scores.column("prediction").numbers()[1] == Approx(0.6498162938554308));

  const Table again = computed_table(project, project.tables[0]).data.table;
  for (const Column& column : before.columns())
    CHECK(again.column(column.name()).fingerprint() == column.fingerprint());
}

TEST_CASE("a file whose items stand on themselves, or on nothing, is damaged") {
  const Scratch scratch;
  const auto path = scratch.path("shop.assay");
  const Project project = joined_shop_project();
  const std::vector<std::pair<std::string, ItemId>> changes = {
      {"/tables/0/data/steps/1/other_tables/0/id", project.tables[0].id},
      {"/tables/0/data/steps/1/other_tables/0/id", 99},
      {"/analyses/0/inputs/table", project.analyses[0].id}};
  for (const auto& [pointer, id] : changes) {
    save_project(project, path);
    rewrite(path, false, pointer, id);
    CHECK_THAT(refusal_of([&] { open_project(path); }).what(), mentions("damaged"));
  }
}

TEST_CASE("a recovery file of format 1 is in the current format once it is updated") {
  const Scratch scratch;
  const auto path = scratch.write("kept.assay", content_of(golden_path(1, ".assay")));
  RecoveryFile(path).update(open_project(path), {});
  check_golden_results(RecoveryFile(path).recover().project, 1);
}

TEST_CASE("a file that needs what this release lacks is called newer") {
  const Scratch scratch;
  const auto path = scratch.path("shop.assay");
  const Project project = shop_project({"boost"});
  const auto check_is_newer = [&](const std::string& cause) {
    CHECK_THROWS_AS(open_project(path), stored::NewerFormat);
    CHECK_THAT(refusal_of([&] { open_project(path); }).what(),
               mentions("shop.assay") && mentions("newer") && mentions(cause) && !mentions("damaged"));
  };
  const Json novel = stored::encode(Value("novel"));
  const std::vector<std::tuple<bool, std::string, Json>> changes = {
      {false, "/novel", 1},
      {false, "/analyses/0/kind", "novel"},
      {false, "/analyses/0/inputs/novel", 1},
      {false, "/analyses/0/decisions", Names{"novel"}},
      {false, "/tables/0/kind", "novel"},
      {false, "/tables/0/settings/novel", novel},
      {false, "/analyses/0/settings/novel", novel},
      {false, "/analyses/0/run/settings/validation", novel},
      {false, "/analyses/0/run/settings/learners", stored::encode(Value(Names{"tree", "novel"}))},
      {false, "/analyses/0/view/top", stored::tagged("novel", 1)},
      {false, "/tables/0/data/columns/0/type", "novel"},
      {false, "/tables/0/data/source/options/novel", novel},
      {false, "/tables/0/data/steps/0/kind", "novel"},
      {false, "/tables/0/data/steps/0/settings/novel", novel},
      {false, "/tables/0/data/steps/0/learned/novel", novel},
      {true, "/settings/loss", novel},
      {true, "/model/ensemble/loss", "novel"},
      {true, "/model/ensemble/outputs/0/novel", 1},
      {true, "/history/gain_shares", stored::tagged("novel", Json::binary({}))}};
  for (const auto& [in_result, pointer, value] : changes) {
    INFO(pointer);
    save_project(project, path);
    rewrite(path, in_result, pointer, value);
    check_is_newer("“novel”");
  }

  save_project(project, path);
  sqlite::Database(path, sqlite::Access::ReadWrite).execute("PRAGMA user_version = 99");
  check_is_newer("99");

  save_project(project, path);
  rewrite(path, true, "/model/ensemble/outputs", Json::array());
  CHECK_THAT(refusal_of([&] { open_project(path); }).what(), mentions("damaged") && !mentions("newer"));
}

TEST_CASE("a run and a step record every setting in force, and an analysis only its own") {
  const Scratch scratch;
  Project project = joined_shop_project();
  project.analyses[0].settings["target"] = "bought";
  save_project(project, scratch.path("shop.assay"));

  const Project opened = open_project(scratch.path("shop.assay"));
  CHECK(opened.analyses[0].settings == shop_settings().at("attribute"));
  CHECK(opened.analyses[0].run->settings.size() == analysis_kind("attribute").settings.size());
  CHECK(value_of<double>(opened.analyses[0].run->settings, "half-life") == 7);
  CHECK(value_of<std::string>(opened.tables[0].data.steps.back().settings, "several") == "ask");
}

}  // namespace assay::test
