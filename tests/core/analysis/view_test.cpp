#include "core/analysis/view.h"

#include "tests/support/catch.h"

namespace assay::test {

TEST_CASE("a view's numbers are held in range, and its misfits are dropped") {
  const std::vector<Field> fields = {{.key = "share", .kind = FieldKind::Number, .max = 100},
                                     {.key = "flag", .kind = FieldKind::Flag}};
  CHECK(usable_view(fields, {{"share", 400.0}, {"flag", "yes"}}) == Values{{"share", 100.0}});
  CHECK(usable_view({{.key = "size", .kind = FieldKind::Integer}}, {{"size", 2.6}}) == Values{{"size", 3.0}});
}

TEST_CASE("a control holds the value in force, and its own choices unless others are given") {
  const std::vector<Field> fields = {{.key = "scale", .kind = FieldKind::Choice, .choices = choices_of({"share"})}};
  CHECK(view_control(fields, "scale", "share").initial == Value("share"));
  CHECK(keys_of(view_control(fields, "scale", {}).choices) == Names{"share"});
  CHECK(keys_of(view_control(fields, "scale", {}, choices_of({"a", "b"})).choices) == Names{"a", "b"});
}

}  // namespace assay::test
