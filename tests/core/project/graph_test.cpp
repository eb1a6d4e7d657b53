#include "core/base/wording.h"
#include "core/project/naming.h"
#include "core/project/presentation.h"
#include "core/project/project_file.h"
#include "core/project/replacement.h"
#include "core/project/scoring.h"
#include "core/project/update.h"
#include "tests/support/catch.h"
#include "tests/support/projects.h"
#include "tests/support/scratch.h"

namespace assay::test {
namespace {

/// shop ─► selection ─► model ─► scores of batch ─► their summary, and offers joined to batch.
struct Chain {
  Chain() {
    project.find_analysis(model)->inputs["selection"] = selection;
    const Step join{"join", {{"key", "group"}, {"other-key", "id"}}, {other_table(*project.find_table(offers))}};
    project.set_data(batch, with_step(project.find_table(batch)->data, join));
    update_all(project);
  }

  static Source offers_of(double offer) {
    return {.path = "offers.csv",
            .table = Table({Column::of_texts("id", {"mail"}), Column::of_numbers("offer", {offer})})};
  }

  const Table& table(ItemId id) const { return project.find_table(id)->data.table; }

  Project project = shop_project({"select", "boost"});
  ItemId shop = project.tables[0].id;
  ItemId selection = project.analyses[0].id;
  ItemId model = project.analyses[1].id;
  ItemId offers = project.add_table("offers", prepare_dataset(offers_of(5)));
  ItemId batch = project.add_table("batch.csv", prepare_dataset({.path = "batch.csv", .table = shop_table(40)}));
  ItemId scores = project.add_table("scores", {}, {TableKind::Scores, {{analysis_role, model}, {table_role, batch}}});
  ItemId summary =
      project.add_table("summary", {.steps = {{"summarise", {{"keys", Names{"group"}}, {"sum", Names{"offer"}}}}}},
                        {TableKind::Derived, {{table_role, scores}}});
};

Table in_cents(const Table& table) {
  std::vector<double> cents;
  for (const double spend : table.column("spend").numbers()) cents.push_back(100 * spend);
  return table.with(Column::of_numbers("spend", cents));
}

}  // namespace

TEST_CASE_METHOD(Chain, "a change outdates just what stands on it, and Update all computes just that") {
  CHECK(project.out_of_date().empty());
  CHECK(table(summary).column("sum offer").text(1) == "100");

  const ResultPointer trained = project.find_analysis(model)->run->result;
  replace_data(project, {{offers, offers_of(7)}});
  CHECK(project.out_of_date() == std::vector{batch, scores, summary});
  CHECK(project.staleness(batch) == Staleness::DataChanged);
  CHECK(project.staleness(summary) == Staleness::InputOutOfDate);
  update_all(project);
  CHECK(project.out_of_date().empty());
  CHECK(table(summary).column("sum offer").text(1) == "140");
  CHECK(project.find_analysis(model)->run->result == trained);
}

TEST_CASE_METHOD(Chain, "a model follows the size of its selection, but not what is merely looked at") {
  Values& view = project.find_analysis(selection)->view;
  view["feature"] = "spend";
  CHECK(project.out_of_date().empty());
  for (const double size : {2.0, 1.0}) {
    view["size"] = size;
    CHECK(project.out_of_date() == std::vector{model, scores, summary});
    CHECK(project.staleness(model) == Staleness::ResultChanged);
    update_all(project);
    CHECK(project.find_analysis(model)->run->result->inputs().size() == static_cast<std::size_t>(size));
  }
  CHECK(contains(facts_of(project, project.analyses[1]), "Selection", &Fact::label));
}

TEST_CASE_METHOD(Chain, "what is out of date stays so in the file, and what is not does too") {
  const Scratch scratch;
  const auto reopened = [&] {
    save_project(project, scratch.path("chain.assay"));
    return open_project(scratch.path("chain.assay"));
  };
  CHECK(reopened().out_of_date().empty());
  project.find_analysis(selection)->run = computed_run(project, *project.find_analysis(selection));
  replace_data(project, {{offers, offers_of(7)}});
  Project opened = reopened();
  CHECK(opened.staleness() == project.staleness());
  update_all(opened);
  CHECK(opened.find_table(summary)->data.table.column("sum offer").text(1) == "140");
}

TEST_CASE_METHOD(Chain, "no edit makes a cycle") {
  CHECK(project.candidates(batch, InputRole()) == std::vector{shop, offers});
  CHECK_THROWS_AS(project.set_input(model, InputRole(), scores), Refusal);
  const Step append_scores{"append", {}, {other_table(*project.find_table(scores))}};
  CHECK_THROWS_AS(project.set_data(shop, with_step(project.find_table(shop)->data, append_scores)), Refusal);
}

TEST_CASE_METHOD(Chain, "deleting takes only what cannot do without the item") {
  CHECK(project.dependants(offers) == std::vector{batch, scores, summary});
  CHECK_THAT(refusal_of([&] { project.check_removable(offers); }).what(), mentions(project.name_of(batch)));
  CHECK_NOTHROW(project.check_removable(batch));
  project.remove(selection);
  CHECK(project.staleness(model) == Staleness::SettingsChanged);
  project.remove(model);
  CHECK(project.ids() == std::vector{shop, offers, batch});
}

TEST_CASE_METHOD(Chain, "unfamiliar rows stop an update, and leave to score them does not carry over to the next") {
  const auto replace_batch = [&](std::size_t rows) {
    replace_data(project, {{batch, {.table = in_cents(shop_table(rows))}}});
  };
  replace_batch(30);
  const Refusal question = refusal_of([&] { update_all(project); });
  CHECK_THAT(question.what(), mentions("“scores” cannot be updated") && mentions("“spend”"));
  update_all(project, question.remedies().back().changes);
  CHECK(table(scores).rows() == 30);

  replace_batch(50);
  update_all(project, refusal_of([&] { update_all(project); }).remedies().front().changes);
  const double first_score = table(scores).column("prediction").numbers()[0];
  const Run& run = *project.find_analysis(model)->run;
  CHECK(first_score == run.result->score(run.data.table, {}, {}).columns.column("prediction").numbers()[0]);
}

TEST_CASE_METHOD(Chain, "a run on a derived table reaches back to the source") {
  const ItemId big =
      project.add_table("big", {.steps = {filter_step("spend > 50")}}, {TableKind::Derived, {{table_role, shop}}});
  update_all(project);
  const Dataset whole = from_source(project, big);
  CHECK(whole.source.path == "shop.csv");
  CHECK(whole.steps.size() == 2);
  CHECK(whole.table == table(big));
  const Scored scored = score_table(*project.find_analysis(model)->run, "big", whole, {});
  CHECK_THAT(joined(scored.summary.notes, " "), mentions("was trained on"));
  CHECK(source_table_of(project, big) == shop);
  CHECK(source_table_of(project, summary) == batch);
  CHECK(is_only_brought_in(project, offers));
  CHECK_FALSE(is_only_brought_in(project, batch));
}

TEST_CASE("an analysis names itself until the user names it") {
  Project project = shop_project({"boost"});
  Analysis& analysis = project.analyses[0];
  analysis.name = automatic_name(project, analysis);
  CHECK(analysis.name == "Bought in shop");
  const auto aim_at = [&](const char* target) {
    edit_and_rename(project, analysis.id, [&](Project&) { analysis.settings["target"] = target; });
    return analysis.name;
  };
  CHECK(aim_at("spend") == "Spend in shop");
  CHECK(aim_at("house_value") == "House value in shop");
  CHECK(aim_at("y") == "Predict y in shop");
  CHECK(unused_name(analysis.name, project.analyses) == "Predict y in shop (2)");
  analysis.name = "Mine";
  CHECK(aim_at("bought") == "Mine");
  CHECK(unused_name("Sales 2024", Names{"Sales 2024"}) == "Sales 2024 2");
}

}  // namespace assay::test
