#include "core/base/schema.h"

#include "tests/support/catch.h"

namespace assay::test {
namespace {

enum class Shape { Round, Square };

struct Order {
  Shape shape = Shape::Square;
  std::vector<Shape> spares = {Shape::Round};
  std::optional<int> count;
  double size = 2.5;
};

Schema<Order> order_schema() {
  const std::vector<Choice> shapes = {{"square", "Square", Shape::Square}, {"round", "Round", Shape::Round}};
  return Schema<Order>()
      .add(&Order::shape, {.key = "shape", .kind = FieldKind::Choice, .choices = shapes})
      .add(&Order::spares, {.key = "spares", .kind = FieldKind::Choices, .choices = shapes})
      .add(&Order::count, {.key = "count", .kind = FieldKind::Integer, .min = 1, .max = 9})
      .add(&Order::size, {.key = "size", .kind = FieldKind::Number, .shown_when = Condition{"shape", {"round"}}});
}

}  // namespace

TEST_CASE("absent settings keep the struct's defaults") {
  const Order order = order_schema().read({{"count", 3.0}});
  CHECK(order.shape == Shape::Square);
  CHECK(order.spares == std::vector{Shape::Round});
  CHECK(order.count == 3);
  CHECK(order.size == 2.5);
}

TEST_CASE("a choice stands for its enumerator, wherever it is listed") {
  CHECK(order_schema().read({{"shape", "round"}}).shape == Shape::Round);
  CHECK(order_schema().write({.shape = Shape::Round}).at("shape") == Value("round"));
}

TEST_CASE("settings survive being written and read") {
  const Order order = order_schema().read(order_schema().write({Shape::Round, {}, std::nullopt, 7}));
  CHECK(order.shape == Shape::Round);
  CHECK(order.spares.empty());
  CHECK_FALSE(order.count);
  CHECK(order.size == 7);
}

TEST_CASE("a bad setting is refused by its key") {
  for (const Values& values : {Values{{"count", 10.0}}, Values{{"count", 1.5}}, Values{{"count", "three"}},
                               Values{{"shape", "oval"}}, Values{{"spares", Names{"oval"}}}}) {
    CHECK(refusal_of([&] { order_schema().read(values); }).setting() == values.begin()->first);
  }
}

TEST_CASE("a setting is shown only while its condition holds") {
  const auto fields = order_schema().fields();
  CHECK_FALSE(is_shown(fields.back(), fields, {}));
  CHECK(is_shown(fields.back(), fields, {{"shape", "round"}}));
}

}  // namespace assay::test
