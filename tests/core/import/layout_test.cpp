#include "core/import/limits.h"
#include "core/import/preview.h"
#include "tests/core/import/support.h"

namespace assay::test {

using namespace std::string_literals;

TEST_CASE("the same table is found whatever surrounds it") {
  const char* const files[] = {"name,size\nAnn,1.5\nBo,2\n",
                               "name;size\r\nAnn;1,5\r\nBo;2",
                               "name\tsize\rAnn\t1.5\rBo\t2\r\r\r",
                               "\uFEFFname|size\nAnn|1.5\r\nBo|2\n",
                               "sep=:\nname:size\nAnn:1.5\nBo:2\n",
                               "name, size \n \"Ann\" , 1.5\nBo, \"2\"\n",
                               "name,size,\nAnn,1.5,\nBo,2,\n,,\n,,\n",
                               "name,size\nAnn,1.5,\nBo,2,,\n",
                               ",name,size\n,Ann,1.5\n,Bo,2\n",
                               "Sizes, March\n\nname;size\nAnn;1,5\nBo;2,0\n",
                               "Sizes,\n,\nname,size\nAnn,1.5\nBo,2\n",
                               "# Exported: today, by me\n# Source: here\nname,size\nAnn,1.5\n# checked\nBo,2\n",
                               "# name,size\nAnn,1.5\nBo,2\n",
                               "Account,Acme\nRows,2\n\nname,size\nAnn,1.5\nBo,2\n",
                               "name,size\n,kg\nAnn,1.5\nBo,2\n",
                               "name,size\n-,[µmol]\nAnn,1.5\nBo,2\n",
                               "name,size\nAnn,1.5\n\n  \nBo,2\n",
                               "name,size\nAnn,1.5\nname,size\nBo,2\n",
                               "name,size\nAnn,1.5\nBo,2\nTotal,3.5\n",
                               "name,size\nTotal,3.5\nAnn,1.5\nBo,2\n",
                               "name,size\nAnn,1.5\nBo,2\n\nGrand total,9\nOnly the largest are listed\n",
                               "name,size\nAnn,1.5\nBo,2\n\nSource: a survey\n",
                               "```csv\nname,size\nAnn,1.5\nBo,2\n```\n"};
  for (const char* file : files) {
    INFO(file);
    CHECK(table_in(file) == "name: category Ann|Bo; size: number 1.5|2");
  }
  CHECK(table_in("Who,What,\nname,x,y\nAnn,1,2\nBo,3,5\n") == "name: category Ann|Bo; x: number 1|3; y: number 2|5");
}

TEST_CASE("no row disappears without a note") {
  const std::string notes =
      notes_of(read_text("Title\nday,size\n,kg\n2024-03-01,1\n\n2024-03-02\n2024-03-03,2\nTotal,3\nThe end\n"));
  for (const char* part : {"starts on line 2", "Line 3 holds units", "1 blank row is left out (line 5)",
                           "too few cells is filled out with blanks (line 6)", "totals on line 8",
                           "below the table is left out (line 9)"}) {
    CHECK_THAT(notes, mentions(part));
  }
}

TEST_CASE("rows that only look odd are kept") {
  CHECK(table_in("firm,sales\nShell,9\nBP,7\nTotal,8\n") == "firm: category Shell|BP|Total; sales: number 9|7|8");
  CHECK(table_in("item,n\nOrders,9\nTotal spend,700\n") == "item: category Orders|Total spend; n: number 9|700");
  CHECK(table_in("a,b\nx,-\ny,2\nz,3\nw,\n") == "a: category x|y|z|w; b: number |2|3|");
  CHECK(table_in("#,colour\n1,#fff\n2,#000\n") == "#: number 1|2; colour: category #fff|#000");
  CHECK(table_in("tag,n\n#sale,1\n#new\n") == "tag: category #sale|#new; n: number 1|");
  CHECK(table_in("x\n1\n\n3\n\n") == "x: number 1||3");
  CHECK(table_in("a,b\nx,1\ny,2\nTotal,3\n", {{"keep-total", true}}) == "a: category x|y|Total; b: number 1|2|3");
  CHECK(table_in("a,b\n1,2\n,\n", {{"keep-empty-rows", true}}) == "a: number 1|; b: number 2|");
  CHECK(read_text("a,b\n,kg\nx,1\ny,1\n", {{"keep-units", true}}).table.rows() == 3);
}

TEST_CASE("headers are told from data") {
  CHECK(table_in("Ann,1\nBo,2\n") == "column_1: category Ann|Bo; column_2: number 1|2");
  CHECK(table_in("1,2,3\n4,5,6\n") == "column_1: number 1|4; column_2: number 2|5; column_3: number 3|6");
  CHECK(read_text("yes,red\nno,red\nyes,blue\n").table.rows() == 3);
  CHECK(read_text("name,city\nAnn,Rome\n").table.names() == Names{"name", "city"});
  CHECK(read_text("country,2019,2020\nPeru,1.5,7\nChad,2,8\n").table.names() == Names{"country", "2019", "2020"});
  CHECK(read_text("0,1,2\n0.5,3,1\n0.1,2,9\n").table.names() == Names{"0", "1", "2"});
  CHECK(read_text(",fruit\n0,fig\n1,pear\n").table.names() == Names{"column_1", "fruit"});
  CHECK(read_text("a,a,a_2,,\"two\nlines\"\n1,2,3,4,5\n").table.names() ==
        Names{"a", "a_3", "a_2", "column_4", "two lines"});
  CHECK(table_in("a,b\nc,d\n", {{"header-line", 0.0}}) == "column_1: category a|c; column_2: category b|d");
  CHECK(table_in("a,b\n1,2\n3,4\n", {{"header-line", 2.0}}) == "1: number 3; 2: number 4");
}

TEST_CASE("a first row of text is data if it has the pattern of the rest, and is otherwise noted") {
  for (const char* file : {"Ann,ann@a.org\nBo,bo@b.com\nCy,cy@c.net\n", "AB-12,Rome\nCD-34,Oslo\nEF-56,Bern\n",
                           "mail > ads\nads > web > mail\nweb > ads\n"}) {
    INFO(file);
    CHECK(read_text(file).table.rows() == 3);
  }
  CHECK(read_text("email,Week1\nbo@b.com,Tier2\ncy@c.net,Tier3\n").table.rows() == 2);
  CHECK_THAT(notes_of(read_text("Ann,Rome\nBo,Oslo\n")), mentions("Line 1 is taken to hold the column names"));
  CHECK(read_text("name,city\nBo,Oslo\n", {{"header-line", 1.0}}).notes.empty());
  CHECK(read_text("name,age\nBo,7\n").notes.empty());
}

TEST_CASE("a stray word in the first row neither costs the row nor hides a header") {
  CHECK(read_text("1.5,2,7,ill\n2.5,4,1,3.5\n0.5,9,2,4.5\n", {{"missing", Names{"ill"}}}).table.rows() == 3);
  const std::string grouped = "Details,Values\nname,size\nAnn,1.5\nBo,2\n";
  CHECK(table_in(grouped, refusal_to_read(grouped).remedies().back().changes) ==
        "name: category Ann|Bo; size: number 1.5|2");
}

TEST_CASE("a single column is not split") {
  CHECK(table_in("price\n12,5\n3\n0,25\n") == "price: number 12.5|3|0.25");
  CHECK(table_in("who\nAnn\nLee, Bo\nCy\n") == "who: category Ann|Lee, Bo|Cy");
  CHECK(table_in("a,b\nc,d\n", {{"separator", "none"s}}) == "a,b: category c,d");
}

TEST_CASE("quotes are undone, and stray ones are kept") {
  const std::pair<std::string, std::string> cells[] = {
      {R"("a,""b""")", R"(a,"b")"},   {"\"two\r\nlines\"", "two\r\nlines"},         {R"(5" pipe)", R"(5" pipe)"},
      {R"("Big" Al)", R"("Big" Al)"}, {R"("say "hi" twice")", R"(say "hi" twice)"}, {R"("a" > "b")", R"("a" > "b")"}};
  for (const auto& [typed, meant] : cells) {
    CHECK(table_in("t,n\n" + typed + ",1\n\"x\",2\n") == "t: category " + meant + "|x; n: number 1|2");
  }
}

TEST_CASE("text is decoded, and the encoding is shown") {
  const Source western = read_text(
      "ville;co\xFBt \x80\nOrl\xE9"
      "ans;1\nN\xEEmes;2\nBesan\xE7on;3\n");
  CHECK(cells_of(western.table) == "ville: category Orléans|Nîmes|Besançon; coût €: number 1|2|3");
  CHECK(value_of<std::string>(western.decided, "encoding") == "WINDOWS-1252");
  CHECK_THAT(notes_of(western), mentions("WINDOWS-1252"));
  CHECK(table_in("\xFF\xFEn\0\n\0\xE9\0"s) == "n: category é");
  CHECK(table_in("\xFE\xFF\0n\0\n\0\xE9"s) == "n: category é");
  CHECK(table_in("n\n\xE4\xE0\n", {{"encoding", "CP1251"s}}) == "n: category да");
  CHECK_THAT(refusal_to_read("n\na\n\xE9\n", {{"encoding", "UTF-8"s}}).what(), mentions("line 3"));
  CHECK(refusal_to_read("n\na\n", {{"encoding", "runes"s}}).setting() == "encoding");

  std::string late = "city,n\n";
  for (int row = 0; row < 40'000; ++row) late += "Paris,1\n";
  CHECK(read_text(late + "Orl\xE9"
                         "ans et Besan\xE7on,2\n")
            .table.column("city")
            .text(40'000) == "Orléans et Besançon");
}

TEST_CASE("what is not a table is refused by name and cause") {
  const std::pair<std::string, const char*> files[] = {
      {"", "empty"},
      {"\n \n", "empty"},
      {"a,b\n", "no rows"},
      {"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0"s, "binary"},
      {"7z\xBC\xAF\x27", "Unpack it"},
      {"[\n {\"a\": 1}\n]", "JSON"},
      {"a,b\n1,\"never closed\n2,3\n", "line 2"},
      {"a,b\n1,\"open\n2,3\n4,\"x\"\n", "line 2"},
      {"plan,users\nbasic,40\nplus,12\nteam,3,150\nsolo,9,45\nedu,5,20\n", "line 4"},
      {std::string(reading::most_columns, ',') + "a\n", "the limit is 100,000 columns"},
      {"a,b\n1," + std::string(reading::longest_row_bytes + (1 << 20), 'x') + "\n",
       "line 2: the row is longer than the limit"}};
  for (const auto& [content, cause] : files) {
    CHECK_THAT(refusal_to_read(content).what(), mentions("data.csv") && mentions(cause));
  }
  CHECK_THAT(refusal_of([] { import_file("absent.csv"); }).what(), mentions("absent.csv"));
}

TEST_CASE("the memory limit is the least of the computer's and its control groups'") {
  const Scratch root;
  for (const char* folder : {"proc/self", "sys/fs/cgroup/user/app", "sys/fs/cgroup/memory"}) {
    std::filesystem::create_directories(root.path(folder));
  }
  root.write("sys/fs/cgroup/user/app/memory.max", "max\n");
  root.write("sys/fs/cgroup/user/memory.max", "5000\n");
  root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n");
  const auto memory_in = [&](std::string_view memberships) {
    root.write("proc/self/cgroup", memberships);
    return reading::usable_memory(root.path());
  };
  CHECK(memory_in("0::/user/app\n") == 5000);
  CHECK(memory_in("5:cpu:/user\n4:memory:/docker/abc\n0::/\n") == 7000);
  CHECK(memory_in("0::/\n") > 7000);
}

TEST_CASE("a table too large for memory is refused") {
  CHECK_THAT(refusal_of([] { reading::check_limits("big.csv", {.bytes = std::size_t{1} << 50}); }).what(),
             mentions("memory"));
}

TEST_CASE("a preview shows the first rows, with its questions") {
  std::string text = "day,n\n";
  for (int row = 0; row < 30'000; ++row) text += "03/04/2024,1\n";
  const Scratch scratch;
  const auto path = scratch.write("long.csv", text + "13/04/2024,2\n");
  const Preview preview = preview_file(path);
  CHECK_FALSE(preview.is_whole);
  CHECK(preview.source.table.column("day").text(0) == "03/04/2024");
  CHECK(preview.questions.size() == 1);
  CHECK(import_file(path).table.column("day").text(0) == "2024-04-03");
}

TEST_CASE("reading can be cancelled") {
  const Scratch scratch;
  const auto path = scratch.write("data.csv", "a\n1\n");
  std::stop_source stop;
  stop.request_stop();
  CHECK_THROWS_AS(import_file(path, {}, Progress({}, stop.get_token())), Cancelled);
}

TEST_CASE("the text as typed has the rows of the typed reading") {
  const Scratch scratch;
  const auto as_typed = [&](std::string_view text) {
    return cells_of(SourceCells(scratch.write("data.csv", text)).as_typed());
  };
  CHECK(as_typed("a,b,\n x,1.50,\n\nNA,$2,\nTotal,3.5,\n") == "a: category  x|NA; b: category 1.50|$2");
  CHECK(as_typed("a,b\nx,1\ny,2\nz,4\nNA,7\n") == "a: category x|y|z|NA; b: category 1|2|4|7");
  CHECK(as_typed("a,b\nBP,09\nTotal,1\n") == "a: category BP|Total; b: category 09|1");
  CHECK(as_typed("a,b\nx,1\ny,2\nz,4\n,7\n") == "a: category x|y|z; b: category 1|2|4");
}

}  // namespace assay::test
