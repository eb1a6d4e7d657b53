#include "core/base/random.h"
#include "core/base/wording.h"
#include "core/import/cells/quick.h"
#include "core/import/convert.h"
#include "core/import/csv_writer.h"
#include "core/import/time_zones.h"
#include "tests/core/import/support.h"

namespace assay::test {
namespace {

Source read_cells(const Names& cells, const Values& options = {}, std::string_view name = "x") {
  return read_text(fmt::format("{},n\n\"{}\",1\n", name, fmt::join(cells, "\",1\n\"")), options);
}

std::string cells_read(const Names& cells, const Values& options = {}, std::string_view name = "x") {
  return cells_of(read_cells(cells, options, name).table.columns().front());
}

Values as_dates() { return {{"as-date", Names{"x"}}}; }
Values in_zone(const std::string& zone) { return {{"time-zone", Names{"x=" + zone}}}; }

}  // namespace

TEST_CASE("each time keeps its own clock and its instant") {
  const Source source = read_cells({"2024-11-02T22:15:00-07:00", "", "3 Nov 2024 22:15 PST", "2024-11-04 05:45+05:45"});
  const Column& times = source.table.column("x");
  CHECK(cells_of(times) == "datetime 2024-11-02 22:15:00-07:00||2024-11-03 22:15:00-08:00|2024-11-04 05:45:00+05:45");
  CHECK(iso_time(times.numbers()[0]) == "2024-11-03T05:15:00Z");
  CHECK(times.numbers()[2] - times.numbers()[0] == 25 * 3600);
  CHECK(read_cells({"2024-11-02T22:15:00Z"}).table.column("x").offsets().empty());
  CHECK_THAT(notes_of(read_cells({"2024-11-02 22:15:00+01:00", "2024-11-02 22:15:00"})),
             mentions("UTC is taken for 1 time without a zone"));
}

TEST_CASE("offsets come back from an export, wherever the chunks end and they begin") {
  const Scratch scratch;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    std::vector<double> seconds;
    std::vector<UtcOffset> offsets;
    for (int row = 0; row < 60; ++row) {
      seconds.push_back(random.chance(0.1) ? blank
                                           : std::floor(random.uniform(0, 2e9)) + (random.chance(0.2) ? 0.25 : 0));
      offsets.push_back(static_cast<UtcOffset>(15 * random.below(105) - 720));
    }
    const Table table({Column::of_times("t", seconds, offsets), Column::of_numbers("n", std::vector(60, 1.0))});
    write_csv(table, scratch.path("out.csv"));
    const Table back = read_in_chunks(scratch.path("out.csv"), {1 + random.below(300), 0}).source.table;
    REQUIRE(back.column("t").fingerprint() == table.column("t").fingerprint());
  }
  std::string text = "t\n";
  for (int row = 0; row < 40; ++row) text += row == 20 ? "2024-05-06 07:08:09+02:00\n" : "2024-05-06 07:08:09\n";
  const Table table = read_in_chunks(scratch.write("one.csv", text), {50, 0}).source.table;
  CHECK(cells_of(table.column("t").take(Rows{0, 20, 39})) ==
        "datetime 2024-05-06 07:08:09+00:00|2024-05-06 07:08:09+02:00|2024-05-06 07:08:09+00:00");
}

TEST_CASE("the quick parser of offsets never disagrees with the full one") {
  Random random(2);
  int accepted = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::string cell = "2024-05-06T07:08:09-03:30";
    cell[19 + random.below(6)] = "0123456789-+: x"[random.below(15)];
    if (is_blank(reading::quick_time(cell))) continue;
    ++accepted;
    const std::optional<ParsedTime> full = parse_zoned_time(cell);
    INFO(cell);
    REQUIRE((full && full->seconds == reading::quick_time(cell) && full->offset == reading::quick_offset(cell)));
  }
  CHECK(accepted > 300);
}

TEST_CASE("a column can be read in a zone, through its changes of clock") {
  // Berlin skipped 02:00 to 03:00 on 31 March 2024, and showed that hour twice on 27 October.
  CHECK(cells_read({"2024-01-15 09:00", "2024-07-15 09:00", "2024-03-31 02:30", "2024-10-27 02:30"},
                   in_zone("Europe/Berlin")) ==
        "datetime 2024-01-15 09:00:00+01:00|2024-07-15 09:00:00+02:00|2024-03-31 02:30:00+01:00|2024-10-27 "
        "02:30:00+02:00");
  CHECK(cells_read({"2024-07-15T02:00:00Z", "2024-01-15T09:00:00+09:00"}, in_zone("america/new york")) ==
        "datetime 2024-07-14 22:00:00-04:00|2024-01-14 19:00:00-05:00");
  CHECK(cells_read({"2024-07-15 02:00"}, changed(in_zone("Asia/Kolkata"), {{"written-in-utc", Names{"x"}}})) ==
        "datetime 2024-07-15 07:30:00+05:30");
  CHECK(cells_read({"2024-03-01T23:30:00-08:00"}, in_zone("UTC")) == "datetime 2024-03-02 07:30:00");

  const Values in_tokyo = changed(in_zone("Asia/Tokyo"), as_dates());
  CHECK(cells_read({"1709251200"}, in_tokyo) == "datetime 2024-03-01 09:00:00+09:00");
  CHECK(cells_read({"202403010000"}, in_tokyo) == "datetime 2024-03-01 00:00:00+09:00");
  CHECK(cells_read({"2024-07-15"}, {{"time-zone", Names{"a=b=Asia/Tokyo"}}}, "a=b") ==
        "datetime 2024-07-15 00:00:00+09:00");
}

TEST_CASE("an unknown zone is refused, and every zone on offer is known") {
  for (const char* choice : {"x=Mars/Olympus", "Europe/Paris", "x=localtime", "absent=Nowhere"}) {
    CHECK(refusal_to_read("x\n2024-01-01\n", {{"time-zone", Names{choice}}}).setting() == "time-zone");
  }
  const Names names = time_zone_names();
  CHECK(contains(names, "Australia/Sydney"));
  for (const std::string& name : names) REQUIRE(std::abs(TimeZone(name).offset_at(1.7e9)) <= 14 * 60);
}

TEST_CASE("times held as numbers are told by their form") {
  const std::pair<const char*, const char*> forms[] = {{"1999123123", "1999-12-31 23:00:00"},
                                                       {"202312312359", "2023-12-31 23:59:00"},
                                                       {"20231231235958", "2023-12-31 23:59:58"},
                                                       {"20231231235958000", "2023-12-31 23:59:58"},
                                                       {"2451545", "2000-01-01 12:00:00"},
                                                       {"2451544.75", "2000-01-01 06:00:00"},
                                                       {"2024366", "2024-12-31"},
                                                       {"1999999999", "2033-05-18 03:33:19"},
                                                       {"946684800000", "2000-01-01"}};
  for (const auto& [typed, meant] : forms) CHECK(cells_read({typed}, as_dates()) == fmt::format("datetime {}", meant));
}

TEST_CASE("numbers are dates under a heading that says so, and under no other") {
  for (const char* name : {"renewal_date", "Date of birth", "closedAt", "Lieferdatum", "day"}) {
    INFO(name);
    CHECK(cells_read({"36526", "45658.5", "0"}, {}, name) == "datetime 2000-01-01|2025-01-01 12:00:00|");
    CHECK(cells_read({"202312312359"}, {}, name) == "datetime 2023-12-31 23:59:00");
  }
  for (const char* name : {"sales_to_date", "visits per day", "day_count", "update", "salary"}) {
    INFO(name);
    CHECK(cells_read({"36526", "45658"}, {}, name) == "number 36526|45658");
  }
  CHECK(cells_read({"36526", "45658"}, {}, "last_login") == "datetime 2000-01-01|2025-01-01");
  CHECK(cells_read({"12000", "45658"}, {}, "tickets created") == "number 12000|45658");
  CHECK(cells_read({"3", "17"}, {}, "day") == "number 3|17");
  CHECK(cells_read({"$36526"}, {}, "due_date") == "number 36526");
  CHECK(cells_read({"36526"}, {{"as-number", Names{"due_date"}}}, "due_date") == "number 36526");
}

TEST_CASE("months, halves of the day and weeks are read as people write them") {
  const std::pair<const char*, const char*> spellings[] = {{"Oct-23", "2023-10-01"},
                                                           {"Okt '23", "2023-10-01"},
                                                           {"7. MÄRZ 2023", "2023-03-07"},
                                                           {"7 Mrz 2023", "2023-03-07"},
                                                           {"1er aout 2023", "2023-08-01"},
                                                           {"7\u00A0déc.\u00A02023", "2023-12-07"},
                                                           {"7 mrt 2023", "2023-03-07"},
                                                           {"lunes, 2 de octubre de 2023", "2023-10-02"},
                                                           {"7 ott 2023", "2023-10-07"},
                                                           {"Oct 7, 2023, 12:05 a.m.", "2023-10-07 00:05:00"},
                                                           {"2023-10-07 4:05 P.M. UTC", "2023-10-07 16:05:00"},
                                                           {"17/10/2023 4:05:06 p.\u00A0m.", "2023-10-17 16:05:06"},
                                                           {"7 Oct 2023 4pm", "2023-10-07 16:00:00"},
                                                           {"7 Oct 2023 4.05 pm", "2023-10-07 16:05:00"},
                                                           {"17/10/2023 16h05", "2023-10-17 16:05:00"},
                                                           {"20231007 1605", "2023-10-07 16:05:00"},
                                                           {"20231007T16:05:06", "2023-10-07 16:05:06"},
                                                           {"2020-W01", "2019-12-30"},
                                                           {"2020-W53-7", "2021-01-03"},
                                                           {"2021W011", "2021-01-04"},
                                                           {"KW 10/2023", "2023-03-06"}};
  for (const auto& [typed, meant] : spellings) {
    INFO(typed);
    CHECK(in_words(parse_time(typed).value_or(blank), NumberStyle::Date) == meant);
  }
  for (const char* text : {"2021-W53", "2021-W00", "2021-W10-8", "W10", "7 jui 2023", "Oct 23", "23-Oct",
                           "2023-10-07 14:05 a.m.", "20231007-1605"}) {
    INFO(text);
    CHECK_FALSE(parse_time(text));
  }
}

TEST_CASE("a month and two digits are a date unless the column shows them to be days or codes") {
  CHECK(cells_read({"Nov-23", "Dec-23", "Jan-24"}) == "datetime 2023-11-01|2023-12-01|2024-01-01");
  CHECK(cells_read({"Nov-23", "Nov-24", "Nov-25"}).starts_with("category"));
  CHECK(cells_read({"Jan-31", "Feb-01"}).starts_with("category"));
  CHECK(cells_read({"Set-41", "Set-42"}).starts_with("category"));
  CHECK(cells_read({"Nov-23", "Nov-24"}, as_dates()) == "datetime 2023-11-01|2024-11-01");
}

TEST_CASE("the end of a range of times is not a zone") {
  const Names slots{"2024-05-06 08:00-09:00", "2024-05-06 10:15-11:45", "2024-05-06 22:00-06:00"};
  CHECK(cells_read(slots).starts_with("category"));
  CHECK_THAT(notes_of(read_cells(slots)), mentions("ranges of times"));
  CHECK(cells_read(slots, as_dates()) == "datetime 2024-05-06 08:00:00|2024-05-06 10:15:00|2024-05-06 22:00:00");
  CHECK(cells_read({"2024-05-06 08:00-09:00", "2024-05-06 09:00-10:00"}).starts_with("category"));
  CHECK_FALSE(parse_time("2024-05-06 09:30-10:30"));

  CHECK(cells_read({"2024-05-06 06:00-07:00", "2024-05-06 15:00-07:00", "2024-05-06 23:30-07:00"}) ==
        "datetime 2024-05-06 06:00:00-07:00|2024-05-06 15:00:00-07:00|2024-05-06 23:30:00-07:00");
  CHECK(cells_read({"2024-05-06T01:00-03:30"}) == "datetime 2024-05-06 01:00:00-03:30");
}

}  // namespace assay::test
