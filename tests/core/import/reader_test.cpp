#include "core/import/reader.h"

#include "core/base/random.h"
#include "core/import/sheet/sheet.h"
#include "tests/core/import/support.h"
#include "tests/support/scratch.h"

namespace assay::test {
namespace {

using namespace std::string_literals;
using reading::Block;
using reading::Region;

constexpr std::size_t rows_in_block = 20;

/// Gives its rows as a worksheet would, with no text to split, and counts those that it has given.
class MemorySheet : public reading::Sheet {
 public:
  explicit MemorySheet(std::vector<Names> rows) : rows_(std::move(rows)) {}

  reading::Origin origin() const override { return {.file = "memory"}; }

  reading::Head head(const Region& region, std::size_t line) const override {
    const std::size_t first = std::max(region.first_line, line);
    return {.block = block_of(first - 1, end_of(region)),
            .region = {first - 1, region.end, first},
            .top_line = region.first_line,
            .top_text = rows_[region.begin].front()};
  }

  std::unique_ptr<reading::BlockStream> rows(const Region& region, std::size_t /*columns*/) const override {
    return std::make_unique<Stream>(*this, region);
  }

  Preview read(const Values& options = {}) const {
    const reading::Reader reader{
        .read = [this](const reading::ReadRequest& request,
                       const Progress& progress) { return read_sheet(*this, request, progress); },
        .reads_sheets = true};
    return reading::read_with(reader, {"memory", options});
  }

  std::size_t rows_given() const { return rows_given_; }

 private:
  class Stream : public reading::BlockStream {
   public:
    Stream(const MemorySheet& sheet, const Region& region)
        : sheet_(sheet), next_(region.begin), end_(sheet.end_of(region)) {}

    bool has_ended() const override { return next_ == end_; }

    void read(Block& block) override {
      const std::size_t stop = end_ - next_ < 2 * rows_in_block ? end_ : next_ + rows_in_block;
      block = sheet_.block_of(std::exchange(next_, stop), stop);
      block.is_last = has_ended();
      block.fraction_read = static_cast<double>(stop) / static_cast<double>(end_);
      sheet_.rows_given_ += block.rows.size();
    }

   private:
    const MemorySheet& sheet_;
    std::size_t next_;
    std::size_t end_;
  };

  std::size_t end_of(const Region& region) const { return std::min(region.end, rows_.size()); }

  Block block_of(std::size_t begin, std::size_t end) const {
    Block block;
    const auto length = [](const auto& items) { return static_cast<std::uint32_t>(items.size()); };
    for (std::size_t row = begin; row < end; ++row) {
      block.rows.push_back({length(block.cells), length(rows_[row]), block.rest.line, block.rest.offset});
      block.rest.offset = ++block.rest.line;
      for (const std::string& cell : rows_[row]) {
        block.cells.push_back({length(block.text), length(block.text) + length(cell)});
        block.text += cell;
      }
    }
    block.text.append(8, '\0');
    return block;
  }

  std::vector<Names> rows_;
  mutable std::size_t rows_given_ = 0;
};

}  // namespace

TEST_CASE("any reader's cells have their title, header, units, totals and types found") {
  const MemorySheet sheet({{"Harvest, by orchard", "", ""},
                           {"", "", ""},
                           {"orchard", "picked", "weight"},
                           {"", "", "(kg)"},
                           {"Hill, \"old\"", "2024-09-02", "120.5"},
                           {"Brook", "2024-09-03", "80"},
                           {"Subtotal", "", "200.5"},
                           {"Gate", "2024-09-09", "15"},
                           {"Brook", "2024-09-10", "4"},
                           {"Subtotal", "", "19"},
                           {"Total", "", "219.5"},
                           {"Weighed wet", "", ""}});
  const Source source = sheet.read().source;
  CHECK(cells_of(source.table) ==
        "orchard: category Hill, \"old\"|Brook|Gate|Brook; picked: datetime "
        "2024-09-02|2024-09-03|2024-09-09|2024-09-10; weight: number 120.5|80|15|4");
  CHECK(value_of<double>(source.decided, "header-line") == 3);
  CHECK_THAT(notes_of(source), mentions("from “Harvest, by orchard” on") && mentions("Line 4 holds units") &&
                                   mentions("2 rows of subtotals") && mentions("totals on line 11") &&
                                   mentions("below the table is left out (line 12)"));
}

TEST_CASE("any reader's sheet may hold several tables") {
  const MemorySheet sheet({{"shop", "sold"}, {"A", "1"}, {"B", "2"}, {"", ""}, {"item", "left"}, {"nail", "40"}});
  CHECK_THAT(refusal_of([&] { sheet.read(); }).what(), mentions("“shop” on line 1") && mentions("“item” on line 5"));
  CHECK(cells_of(sheet.read({{"table", "item"s}}).source.table) == "item: category nail; left: number 40");
}

TEST_CASE("totals and chosen types cost no further pass over the rows") {
  std::vector<Names> rows{{"crate", "pears"}};
  for (int group = 0; group < 50; ++group) {
    rows.insert(rows.end(), 9, {"full", "2"});
    rows.push_back({"Subtotal", "18"});
  }
  rows.push_back({"", "900"});
  const MemorySheet sheet(rows);
  const Table table = sheet.read({{"one-table", true}, {"as-number", Names{"pears"}}}).source.table;
  CHECK(table.column("crate").levels() == Names{"full"});
  CHECK(std::ranges::equal(table.column("pears").numbers(), std::vector<double>(450, 2)));
  CHECK(sheet.rows_given() == rows_in_block + 501);  // the first block is also the sample that suggests types
}

TEST_CASE("reports with subtotals give the same table and message wherever the blocks end") {
  const Scratch scratch;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    std::string text = "team,hours,rate\n";
    std::size_t line = 2;
    for (int group = 0; group < 4; ++group, ++line) {
      const std::size_t size = 8 + random.below(5);
      for (std::size_t row = 0; row < size; ++row, ++line) text += fmt::format("t{},3,{}.25\n", group, line);
      text += fmt::format("Subtotal,{},{}\n", 3 * size, Names{"", "n/a", "mean", "7.5"}[random.below(4)]);
    }
    const bool has_stray = random.chance(0.5);
    const auto path = scratch.write("report.csv", text + (has_stray ? "t9,1,ask\n" : "t9,1,2.5\n"));
    const Preview whole = read_in_chunks(path, {});
    const Preview pieces = read_in_chunks(path, {20 + random.below(100), 0});
    INFO(text);
    REQUIRE(whole.source.table.rows() == line - 5);
    REQUIRE(pieces.source.notes == whole.source.notes);
    REQUIRE(pieces.questions.size() == (has_stray ? 1U : 0U));
    if (has_stray) {
      REQUIRE_THAT(pieces.questions.front().what(), mentions(fmt::format("“ask” on line {}", line)));
    } else {
      REQUIRE(cells_of(pieces.source.table) == cells_of(whole.source.table));
    }
  }
}

TEST_CASE("cells that are read once give their text and any typing, without the file") {
  const Scratch scratch;
  const auto path = scratch.write("data.csv", "Stock\n\nbin;price\n07;1,50\n12;2,25\nTotal;3,75\n");
  const Source direct = import_file(path);
  const SourceCells cells(path);
  std::filesystem::remove(path);

  CHECK(cells_of(cells.as_typed()) == "bin: category 07|12; price: category 1,50|2,25");
  CHECK(cells_of(cells.import({{"as-number", Names{"bin"}}}).table) == "bin: number 7|12; price: number 1.5|2.25");
  const Source again = cells.import({});
  CHECK(cells_of(again.table) == "bin: category 07|12; price: number 1.5|2.25");
  CHECK(again.notes == direct.notes);
  CHECK(again.decided == direct.decided);
}

TEST_CASE("batches keep an unnamed last column that holds data") {
  const Scratch scratch;
  const auto path = scratch.write("rows.csv", "a,b,,\n1,2,3,\n4,5,6,\n7,8,9,\n");
  Names names;
  read_in_batches(path, {}, [&](const SourceCells& cells, const BatchPlace&) { names = cells.as_typed().names(); }, {});
  CHECK(names.size() == 3);
  CHECK(names == SourceCells(path).as_typed().names());
}

}  // namespace assay::test
