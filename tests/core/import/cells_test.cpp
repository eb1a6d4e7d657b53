#include "core/base/random.h"
#include "core/base/wording.h"
#include "core/import/cells/quick.h"
#include "core/import/cells/reading.h"
#include "core/import/convert.h"
#include "tests/core/import/support.h"

namespace assay::test {

TEST_CASE("numbers are read as people write them") {
  const std::pair<const char*, double> spellings[] = {
      {"12", 12},          {" -0.5 ", -0.5},       {".5", 0.5},    {"+3", 3},           {"1.5e-3", 0.0015},
      {"1,200", 1200},     {"1,200.50", 1200.5},   {"12,5", 12.5}, {"1.234,5", 1234.5}, {"1\u00A0234,5", 1234.5},
      {"1'234.5", 1234.5}, {"12,34,567", 1234567}, {"$3", 3},      {"-$3.50", -3.5},    {"$-3.50", -3.5},
      {"($1,200)", -1200}, {"12,50 €", 12.5},      {"CHF 20", 20}, {"7.1%", 0.071},     {"40 %", 0.4},
      {"−4", -4},          {"4.5-", -4.5},         {"１２", 12},   {"2.5 kg", 2.5},     {"1E+05", 1e5}};
  for (const auto& [text, value] : spellings) {
    INFO(text);
    CHECK(parse_number(text) == value);
  }
  for (const char* text : {"", "-", ".", "7B", "1,2,3", "1.2.3", "12 34", "1e999", "e5", "5m", "EUR20", "--1", "1-2",
                           "inf", "0x10", "$"}) {
    INFO(text);
    CHECK_FALSE(parse_number(text));
  }
}

TEST_CASE("dates and times are read in the usual spellings") {
  const auto iso = [](const char* text) { return iso_time(parse_time(text).value_or(blank)); };
  for (const char* text : {"2024-01-31", "2024/1/31", "31/01/2024", "1/31/2024", "31.01.2024", "31. 1. 2024",
                           "31 Jan 2024", "31-Jan-24", "January 31st, 2024", "Wed, 31 Jan 2024", "31JAN2024",
                           "31. Januar 2024", "2024年1月31日", "1/31/24 12:00 AM"}) {
    INFO(text);
    CHECK(iso(text) == "2024-01-31T00:00:00Z");
  }
  for (const char* text :
       {"2024-01-31T14:30:00Z", "2024-01-31 14:30", "2024-01-31T20:00:00+05:30", "2024-01-31 09:30:00-0500",
        "1/31/2024 2:30 PM", "2024-02-01 00:30:00+10", "Wed Jan 31 09:30:00 EST 2024", "31/Jan/2024:15:30:00 +0100",
        "20240131T143000Z", "2024-01-31 14:30:00 UTC"}) {
    INFO(text);
    CHECK(iso(text) == "2024-01-31T14:30:00Z");
  }
  CHECK(parse_time("1970-01-02 00:00:01.25") == 86'401.25);
  CHECK(iso("03.04.2024") == "2024-04-03T00:00:00Z");
  CHECK(iso("Mar 2024") == "2024-03-01T00:00:00Z");
  CHECK(iso("2024-03") == "2024-03-01T00:00:00Z");
  for (const char* text : {"03/04/2024", "2023-02-29", "2024-13-01", "12:30", "1.2.10", "May 12", "2024-01-31 25:00",
                           "555-12-3456", "2024"}) {
    INFO(text);
    CHECK_FALSE(parse_time(text));
  }
}

TEST_CASE("the quick parser of numbers never disagrees with the full one") {
  Random random(1);
  std::size_t accepted = 0;
  for (int trial = 0; trial < 30'000; ++trial) {
    constexpr std::string_view characters = "000123456789123456789..,-e /:\xC3";
    std::string cell;
    for (std::size_t left = 1 + random.below(12); left > 0; --left) cell += characters[random.below(characters.size())];
    const std::string padded = cell + "12345678";
    const reading::Way way = trial % 2 == 0 ? reading::point_way : reading::comma_way;
    const double quick =
        reading::quick_number({padded.data(), cell.size()}, {way == reading::point_way ? '.' : ',', true});
    if (is_blank(quick)) continue;
    ++accepted;
    const auto full = reading::read_number(cell);
    INFO(cell);
    REQUIRE((full && full->values[way] == quick && !full->is_code));
  }
  CHECK(accepted > 5000);
}

TEST_CASE("the quick parser of times never disagrees with the full one") {
  Random random(1);

  for (int trial = 0; trial < 3000; ++trial) {
    std::string cell = iso_time(std::floor(random.uniform(-2e9, 4e9)));
    REQUIRE(reading::quick_time(cell) == parse_time(cell));
    cell[random.below(cell.size())] = "0123456789-: x"[random.below(14)];
    INFO(cell);
    REQUIRE((is_blank(reading::quick_time(cell)) || reading::quick_time(cell) == parse_time(cell)));
  }
}

TEST_CASE("a column in a table is converted with the reader's parsers") {
  const Converted numbers =
      convert_column(Column::of_texts("price", {"$1,200.50", "soon", "", "$3"}), ColumnType::Number);
  CHECK(cells_of(numbers.column) == "number 1200.5|||3");
  CHECK_THAT(numbers.notes.back(), mentions("“soon” on row 2"));
}

TEST_CASE("converting asks about dates that fit two orders") {
  const Column ambiguous = Column::of_texts("day", {"03/04/2024"});
  const Refusal question = refusal_of([&] { convert_column(ambiguous, ColumnType::DateTime); });
  REQUIRE(question.remedies().size() == 2);
  CHECK(cells_of(convert_column(ambiguous, ColumnType::DateTime, question.remedies()[1].changes).column) ==
        "datetime 2024-03-04");
}

TEST_CASE("numbers become dates according to their size") {
  for (const double number : {20240301.0, 202403.0, 45352.0, 1709251200.0, 1709251200000.0}) {
    CHECK(cells_of(convert_column(Column::of_numbers("n", {number, blank}), ColumnType::DateTime).column) ==
          "datetime 2024-03-01|");
  }
}

}  // namespace assay::test
