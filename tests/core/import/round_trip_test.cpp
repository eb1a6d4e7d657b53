#include <iconv.h>

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/wording.h"
#include "core/import/csv_writer.h"
#include "tests/core/import/support.h"

namespace assay::test {
namespace {

template <class Item>
Item one_of(Random& random, std::initializer_list<Item> items) {
  return items.begin()[random.below(items.size())];
}

std::string random_words(Random& random) {
  std::string text = "w";
  for (std::size_t left = random.below(5); left > 0; --left) {
    text += one_of(random, {",", ";", "\t", "|", "\"", "\"\"", "\n", "\r\n", "\r", " ", "é", "日本", "😀", "q",
                            "and a longer stretch of words"});
  }
  return text + "z";
}

/// The first row is full, and settles the decimal mark and the order of dates.
Column random_column(Random& random, const std::string& name, std::size_t rows) {
  const std::size_t kind = random.below(4);
  std::vector<double> numbers{kind == 0 ? 7 : kind == 1 ? 0.5 : 1'706'659'200};
  Names texts{"word"};
  while (numbers.size() < rows) {
    const double whole = std::floor(random.uniform(-1, 1) * std::pow(10, random.uniform(0, 9)));
    const bool is_missing = random.chance(0.1);
    numbers.push_back(is_missing ? blank : kind == 1 ? whole / one_of(random, {1.0, 100.0, 1000.0, 7e5}) : whole);
    texts.push_back(is_missing ? "" : random_words(random));
  }
  if (kind == 3) return Column::of_texts(name, texts);
  return kind == 2 ? Column::of_times(name, numbers) : Column::of_numbers(name, numbers);
}

Table random_table(Random& random) {
  std::vector<double> keys(1 + random.below(40));
  for (double& key : keys) key = static_cast<double>(random.below(1000));
  std::vector<Column> columns{Column::of_numbers("key", keys)};
  for (std::size_t left = 1 + random.below(5); left > 0; --left) {
    columns.push_back(random_column(random, fmt::format("c{}", left), keys.size()));
  }
  return Table(columns);
}

struct Dialect {
  char separator;
  std::string line_end;
  std::string encoding;
  std::string preamble;
  std::string missing;
  std::string date_pattern;
  bool has_decimal_comma;
  bool quotes_all;
  bool has_trailing_separator;
  bool has_final_line_end;
};

Dialect random_dialect(Random& random) {
  return {one_of(random, {',', ';', '\t', '|'}),
          one_of(random, {"\n", "\r\n", "\r"}),
          one_of(random, {"", "", "UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"}),
          one_of(random, {"", "", "A title\n\n", "# a comment\n"}),
          one_of(random, {"", "NA", "#N/A"}),
          one_of(random, {"{0}-{1}-{2}T{3}Z", "{0}-{1}-{2} {3}", "{2}/{1}/{0} {3}", "{1}/{2}/{0} {3}",
                          "{2}.{1}.{0} {3}+00:00"}),
          random.chance(0.5),
          random.chance(0.3),
          random.chance(0.2),
          random.chance(0.8)};
}

std::string spelt(const Column& column, std::size_t row, const Dialect& dialect) {
  if (column.is_blank_at(row)) return dialect.missing;
  std::string text = column.text(row);
  if (column.type() == ColumnType::Number && dialect.has_decimal_comma) std::ranges::replace(text, '.', ',');
  if (column.type() != ColumnType::DateTime) return text;
  const std::string iso = iso_time(column.numbers()[row]);
  return fmt::format(fmt::runtime(dialect.date_pattern), iso.substr(0, 4), iso.substr(5, 2), iso.substr(8, 2),
                     iso.substr(11, 8));
}

std::string with_byte_order_mark(std::string text, const std::string& encoding) {
  text.insert(0, "\uFEFF");
  std::string bytes(4 * text.size(), '\0');
  char* in = text.data();
  char* out = bytes.data();
  std::size_t in_left = text.size();
  std::size_t out_left = bytes.size();
  const iconv_t converter = iconv_open(encoding.c_str(), "UTF-8");
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  return bytes.substr(0, bytes.size() - out_left);
}

std::string written(const Table& table, const Dialect& dialect) {
  std::string text = dialect.preamble;
  for (std::size_t line = 0; line <= table.rows(); ++line) {
    for (const Column& column : table.columns()) {
      const std::string cell = line == 0 ? column.name() : spelt(column, line - 1, dialect);
      const std::string quoted = spreadsheet_cell(cell, dialect.separator);
      text += dialect.quotes_all && quoted == cell ? '"' + cell + '"' : quoted;
      text += dialect.separator;
    }
    if (!dialect.has_trailing_separator) text.pop_back();
    if (line < table.rows() || dialect.has_final_line_end) text += dialect.line_end;
  }
  return dialect.encoding.empty() ? text : with_byte_order_mark(text, dialect.encoding);
}

/// The table with its notes and questions, or the refusal.
std::string outcome_of(const std::filesystem::path& path, reading::Chunking chunking) {
  try {
    const Preview typed = read_in_chunks(path, chunking);
    if (!typed.questions.empty()) return typed.questions.front().what();
    return fmt::format("{} {}", cells_of(typed.source.table), fmt::join(typed.source.notes, " "));
  } catch (const Refusal& refusal) {
    return refusal.what();
  }
}

}  // namespace

TEST_CASE("random tables come back from every dialect, wherever the chunks end") {
  const Scratch scratch;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    Random random(seed);
    const Table table = random_table(random);
    const std::string text = written(table, random_dialect(random));
    const auto path = scratch.write("random.csv", text);
    INFO("seed " << seed << "\n" << text);
    for (const std::size_t bytes : {1 + random.below(16), 1 + random.below(400), std::size_t{1} << 17}) {
      const Preview typed = read_in_chunks(path, {bytes, random.below(3)});
      REQUIRE(typed.questions.empty());
      REQUIRE(cells_of(typed.source.table) == cells_of(table));
    }
  }
}

TEST_CASE("untidy files give the same table, notes and refusals for every chunk size and thread count") {
  const Scratch scratch;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    Random random(seed);
    std::string text = "a,b\n";
    for (int row = 0; row < 30; ++row) {
      const char* odd = one_of(random, {"NA", "1.250", "\"1,250\"", "\"2,5\"", "007", "word", "$4", "\"x\ny\"",
                                        "5\" nail", "\"", "1,2", "\n", "\n,", "2024-03-01"});
      text += fmt::format("{},{}\r\n", row, random.chance(0.07) ? odd : std::to_string(random.below(100)));
    }
    const auto path = scratch.write("untidy.csv", text + "Total,1\n");
    INFO(text);
    const std::string expected = outcome_of(path, {});
    limit_threads(1 + seed % 2);
    for (std::size_t bytes = 1; bytes < 100; bytes += 1 + bytes / 4) REQUIRE(outcome_of(path, {bytes, 40}) == expected);
  }
  limit_threads(0);
}

TEST_CASE("what is written reads back exactly") {
  const Scratch scratch;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    Random random(seed);
    const Table full = random_table(random);
    Rows rows = all_rows(full.rows());
    rows.push_back(no_row);
    const Table table = full.take(rows);
    write_csv(table, scratch.path("out.csv"));
    REQUIRE(cells_of(import_file(scratch.path("out.csv")).table) == cells_of(table));
  }
}

TEST_CASE("written text cannot run as a formula") {
  const Scratch scratch;
  write_csv(Table({Column::of_texts("=t", {"=1+1", "-5", " @x", "-", "a;\"b\""}),
                   Column::of_numbers("n", {-0.1, 1e300, blank, 2, 1.0 / 3})}),
            scratch.path("out.csv"));
  CHECK(content_of(scratch.path("out.csv")) ==
        "'=t,n\n'=1+1,-0.1\n-5,1e+300\n' @x,\n-,2\n\"a;\"\"b\"\"\",0.3333333333333333\n");
}

TEST_CASE("guarded text reads back as it was, apostrophes of its own included") {
  const Scratch scratch;
  const Table table({Column::of_texts("=name", {"=1+1", "'=1+1", "''@x", "'tis", "+ extras", "- a, b", "'-5"}),
                     Column::of_numbers("n", {1, 2, 3, 4, 5, 6, 0x1p53 + 2})});
  write_csv(table, scratch.path("out.csv"));
  CHECK(cells_of(import_file(scratch.path("out.csv")).table) == cells_of(table));
  CHECK(cells_of(SourceCells(scratch.path("out.csv")).as_typed().column("=name")) == cells_of(table.column("=name")));
}

TEST_CASE("an export starts with the mark that Excel needs, if it has letters beyond ASCII") {
  const Scratch scratch;
  const auto exported = [&](const std::string& name, const std::string& cell) {
    write_csv(Table({Column::of_texts(name, {cell})}), scratch.path("out.csv"));
    CHECK(cells_of(import_file(scratch.path("out.csv")).table) == name + ": category " + cell);
    return content_of(scratch.path("out.csv"));
  };
  CHECK(exported("city", "Évry") == "\uFEFFcity\nÉvry\n");
  CHECK(exported("cité", "Oslo") == "\uFEFFcité\nOslo\n");
  CHECK(exported("city", "Oslo") == "city\nOslo\n");
}

}  // namespace assay::test
