#include "tests/core/import/packing.h"

namespace assay::test {
namespace {

using namespace std::string_literals;

std::string orders_text(int first, int count) {
  std::string text = "order;price\n";
  for (int order = first; order < first + count; ++order) text += fmt::format("{};{},5\n", order, order * 7919 % 1000);
  return text;
}

Source read_packed(const std::string& bytes, const Values& options = {}) {
  const Scratch scratch;
  return read_by(reading::packed_reader(), scratch.write("orders.pack", bytes), options);
}

Source read_files(const Members& files, const Values& options = {}) {
  const Scratch scratch;
  for (const auto& [name, content] : files) scratch.write(name, content);
  return read_by(reading::folder_reader(), scratch.path("x").parent_path(), options);
}

}  // namespace

TEST_CASE("a packed file reads as the file inside, and a cut-off one is refused") {
  const std::string kind = GENERATE("raw.gzip", "raw.zstd", "raw.xz", "raw.bzip2", "a.zip", "a.tar.gz");
  INFO(kind);
  const std::string text = orders_text(0, 3000);
  const std::string bytes = packed_as(kind, {{"in/orders.csv", text}});
  CHECK(cells_of(read_packed(bytes).table) == table_in(text));
  for (const std::size_t lost : {bytes.size() / 2, std::size_t{3}}) {
    if (kind == "a.tar.gz" && lost == 3) continue;  // the rows end well before that
    CHECK_THAT(refusal_of([&] { read_packed(bytes.substr(0, bytes.size() - lost)); }).what(),
               mentions("orders.pack") && mentions("cut off"));
  }
}

TEST_CASE("a gzip file that fails its checksum is refused") {
  std::string bytes = packed_as("raw.gzip", {{"a", orders_text(0, 5)}});
  ++bytes[bytes.size() - 6];
  CHECK_THAT(refusal_of([&] { read_packed(bytes); }).what(), mentions("damaged"));
}

TEST_CASE("an archive of several files asks which, or stacks them") {
  const std::string bytes = packed_as("a.zip", {{"b.csv", orders_text(2, 3)},
                                                {"a.csv", orders_text(0, 2)},
                                                {"__MACOSX/._a.csv", "\1\2"},
                                                {"README.txt", "Hello"}});
  const std::vector<Remedy> answers = refusal_of([&] { read_packed(bytes); }).remedies();
  REQUIRE(answers.size() == 3);
  CHECK(read_packed(bytes, answers[1].changes).table.rows() == 3);
  CHECK(cells_of(read_packed(bytes, answers[2].changes).table) == table_in(orders_text(0, 5)));
}

TEST_CASE("a sheet of a workbook in an archive is named under both") {
  const std::string bytes =
      packed_as("a.zip", {{"2024/shops.xls", bytes_of("tests/data/shops.xls")}, {"a.csv", "a\n1\n"}});
  const Values answer =
      refusal_of([&] { read_packed(bytes, {{"table", "2024/shops.xls"s}}); }).remedies().at(1).changes;
  CHECK(answer == Values{{"table", "2024/shops.xls/Notes"s}});
  CHECK(read_packed(bytes, answer).table.rows() == 120);
}

TEST_CASE("a folder's files are matched by their columns' names, and typed together") {
  const Source source =
      read_files({{"1.csv", "Sales in May\n\nCode,Day,Net sales\n12,03/04/2024,5\n13,04/04/2024,6\nTotal,,11\n"},
                  {"2.csv.gz", packed_as("raw.gzip", {{"a", "net_sales;Day;Code;Shop\n7;25/04/2024;007;x\n"}})},
                  {"notes.pdf", "%PDF-"}},
                 {{"file-column", true}});
  CHECK(cells_of(source.table) ==
        table_in("Code,Day,Net "
                 "sales,Shop,file\n12,2024-04-03,5,,1.csv\n13,2024-04-04,6,,1.csv\n007,2024-04-25,7,x,2.csv.gz\n"));
  CHECK_THAT(notes_of(source), mentions("notes.pdf") && mentions("“Shop”"));
}

TEST_CASE("a folder's copy of a file counts once, and unlike files are refused") {
  CHECK(read_files({{"may.csv", orders_text(0, 20)}, {"may (1).csv", orders_text(0, 20)}}).table.rows() == 20);
  CHECK_THAT(
      refusal_of([] { read_files({{"a.csv", orders_text(0, 3)}, {"b.csv", "order,name,town\n1,a,b\n"}}); }).what(),
      mentions("not alike") && mentions("b.csv"));
}

}  // namespace assay::test
