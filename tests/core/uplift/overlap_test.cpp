#include "core/uplift/uplift.h"
#include "tests/core/uplift/designs.h"
#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;
namespace {

/// The treatment would harm those who never get it.
double helps_the_eligible(double x) { return x < 0.5 ? -5 : x < 0.85 ? 1 : 3; }

}  // namespace

TEST_CASE("where many of the control are like no one treated, the effect is that on the treated") {
  const Table table = little_overlap(1, helps_the_eligible, false);
  const ResultPointer result = quick_result(table, {{"design", "observational"}});
  CHECK(result->summary()["arms"]["1"]["population"] == "treated");
  CHECK(covers(effect_of(*result), 0.7 * 1 + 0.3 * 3));
  const Findings findings = result->findings(table, {{"cut-off", 100.0}});
  CHECK_THAT(every_sentence(findings), mentions("For those who were treated") && mentions("higher in “x”") &&
                                           mentions("like those who were treated"));
  CHECK_THAT(findings.headline, mentions("It was not randomised"));
  CHECK(findings.study.back().corrections.at(0).changes == Values{{"design", "auto"}});
  const Table list = result->exported("targets", table, {{"cut-off", 100.0}}, {});
  CHECK(static_cast<double>(list.rows()) == findings.key_figures[1].estimate.value);
  CHECK(std::ranges::min(list.column("t").numbers()) == 1);
  CHECK(findings.key_figures[2].estimate.value ==
        Approx(findings.key_figures[0].estimate.value * static_cast<double>(list.rows())));
  CHECK(result->decide(result->score(table, {}, {}).columns, {}).columns.names() == Names{"rank"});
}

TEST_CASE("where both arms have rows without a counterpart, the effect is that on the overlap") {
  const Table table = little_overlap(1, helps_the_eligible, true);
  const ResultPointer result = quick_result(table, {{"design", "observational"}, {"validation", "none"}});
  CHECK(effect_of(*result).value == Approx(1).margin(0.3));
  CHECK_THAT(result->findings(table, {}).headline, mentions("For those who could have been treated or not"));

  Json damaged = result->stored();
  damaged["arms"][0]["overlap"]["population"] = 7;
  CHECK_THROWS_AS(kind().load(damaged, table), Refusal);
}

TEST_CASE("arms that overlap give the effect on everyone") {
  const Table table = Simulation{.propensity = [](double x) { return 0.15 + 0.7 * x; }}.table();
  CHECK(quick_result(table, {{"design", "observational"}})->summary()["arms"]["1"]["population"] == "everyone");
}

}  // namespace assay::test
