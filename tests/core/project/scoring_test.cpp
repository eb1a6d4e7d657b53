#include "core/project/scoring.h"

#include "tests/support/catch.h"
#include "tests/support/projects.h"
#include "tests/support/scratch.h"

namespace assay::test {

TEST_CASE("scoring keeps the file's own text and columns") {
  const Scratch scratch;
  const Run run = *shop_project({"boost"}).analyses[0].run;
  ScoringJob job{.input = scratch.write(
                     "new.csv", "path,group,prediction,noise,spend\nSearch,mail,=old,07.0,5.0\nSearch,mail,x,7,95\n"),
                 .output = scratch.path("out.csv")};
  CHECK(score_file(run, job).rows == 2);
  CHECK_THAT(content_of(job.output),
             mentions("prediction_input,noise,spend,prediction") && mentions("'=old,07.0,5.0,"));
  const Table scored = import_file(job.output).table;
  CHECK(scored.column("prediction").numbers()[0] < 0.2);
  CHECK(scored.column("prediction").numbers()[1] > 0.8);

  job.steps = {filter_step("spend > 50"), derive_step("double", "2 * spend")};
  CHECK(score_file(run, job).rows == 1);
  CHECK(import_file(job.output).table.column("double").numbers()[0] == 190);

  job.output = scratch.path("out.xlsx");
  CHECK(score_file(run, job).rows == 1);
  CHECK(content_of(job.output).starts_with("PK"));

  job.output = job.input;
  CHECK_THROWS_AS(score_file(run, job), Refusal);
}

}  // namespace assay::test
