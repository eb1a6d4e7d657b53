#include "core/base/random.h"
#include "core/catalogue/catalogue.h"
#include "tests/support/catch.h"

namespace assay::test {
namespace {

enum class Oddity {
  None,
  Constant,
  AllBlank,
  MostlyBlank,
  Infinities,
  Huge,
  Tiny,
  DistinctText,
  OneApart,
  Zeros,
  Dates
};
constexpr std::size_t oddities = 11;

Column odd_column(const std::string& name, Oddity oddity, std::size_t rows, bool binary, Random& random) {
  std::vector<double> numbers;
  Names texts;
  for (std::size_t row = 0; row < rows; ++row) {
    const double usual = binary ? static_cast<double>(random.below(2)) : random.normal();
    const std::array<double, oddities> cells = {usual,
                                                1,
                                                blank,
                                                row % 9 == 0 ? usual : blank,
                                                row % 3 == 0 ? HUGE_VAL : usual,
                                                usual * 3e307,
                                                usual * 1e-305,
                                                0,
                                                row == 0 ? 1.0 : 0.0,
                                                0,
                                                1.7e9 + 86'400 * usual};
    numbers.push_back(cells.at(static_cast<std::size_t>(oddity)));
    texts.push_back(fmt::format("text {}", row));
  }
  if (oddity == Oddity::DistinctText) return Column::of_texts(name, texts);
  return oddity == Oddity::Dates ? Column::of_times(name, numbers) : Column::of_numbers(name, numbers);
}

Table odd_table(Random& random) {
  const std::size_t rows = std::array<std::size_t, 8>{0, 1, 2, 5, 40, 40, 120, 120}[random.below(8)];
  std::vector<Column> columns;
  for (const std::string name : {"y", "t", "c", "a", "b"}) {
    const auto oddity = random.chance(0.35) ? static_cast<Oddity>(random.below(oddities)) : Oddity::None;
    const bool binary = name == "t" || name == "c" || (name == "y" && random.chance(0.5));
    columns.push_back(odd_column(name, oddity, rows, binary, random));
  }
  Names paths;
  const std::size_t variety = 1 + random.below(4);
  for (std::size_t row = 0; row < rows; ++row)
    paths.push_back(Names{"A", "B > A", "", "C > C > B"}[random.below(variety)]);
  columns.push_back(Column::of_texts("p", paths));
  return Table(std::move(columns));
}

std::vector<Values> roles_for(const std::string& kind) {
  if (kind == "chart") return {{{"x", "a"}, {"y", "y"}, {"colour", "t"}}};
  if (kind == "pivot") return {{{"rows", Names{"a", "p"}}, {"columns", Names{"t"}}, {"values", Names{"y"}}}};
  if (kind == "uplift") return {{{"treatment", "t"}, {"control", "0"}, {"outcome", "y"}}};
  if (kind == "survive") return {{{"duration", "a"}, {"event", "t"}}, {{"duration", "c"}, {"event", "y"}}};
  if (kind == "forecast")
    return {{{"time", "a"}, {"value", "y"}}, {{"time", "c"}, {"value", "y"}, {"series", Names{"t"}}}};
  if (kind == "sample-size") return {{{"rate", 0.1}}, {{"mean", 3.0}, {"deviation", 1.0}, {"cluster", "p"}}};
  if (kind != "attribute") return {{{"target", "y"}}};
  return {{{"path", "p"}, {"conversions", "c"}, {"nulls", "t"}, {"value", "y"}},
          {{"user", "t"}, {"time", "a"}, {"channel", "p"}, {"converted", "c"}, {"value", "y"}}};
}

Names sentences_of(const Findings& findings) {
  Names all = {findings.headline};
  const auto add = [&](const Names& more) { append(all, more); };
  for (const Names* list : {&findings.summary, &findings.caveats, &findings.notes, &findings.method}) add(*list);
  for (const Section& section : findings.sections) add(section.paragraphs);
  return all;
}

/// A number that cannot be measured reads as a dash, which has no place in a sentence.
bool shows_a_non_number(const std::string& sentence) {
  std::istringstream words(sentence);
  for (std::string word; words >> word;) {
    std::erase_if(word,
                  [](char letter) { return std::string_view("().,;:%-").find(letter) != std::string_view::npos; });
    if (word == "nan" || word == "inf" || word == "–") return true;
  }
  return false;
}

}  // namespace

TEST_CASE("a degenerate table gives a finite result or a refusal") {
  const AnalysisKind& kind = *GENERATE(from_range(catalogue()));
  int results = 0;
  int refusals = 0;
  for (std::uint64_t seed = 0; seed < 80; ++seed) {
    Random random(seed);
    const Table table = odd_table(random);
    CAPTURE(kind.key, seed, table.rows());
    CHECK_NOTHROW(kind.guess(table, {}));
    for (const Values& roles : roles_for(kind.key)) {
      ResultPointer result;
      try {
        result = run_analysis(kind, table, roles);
      } catch (const Refusal& refusal) {
        CAPTURE(refusal.what());
        CHECK_FALSE(shows_a_non_number(refusal.what()));
        ++refusals;
        continue;
      }
      ++results;
      const Findings findings = kind.load(result->stored(), table)->findings(table, {});
      for (const std::string& sentence : sentences_of(findings)) {
        CAPTURE(sentence);
        CHECK_FALSE(shows_a_non_number(sentence));
      }
      if (result->inputs().empty()) continue;
      for (const Scores scores = result->score(table, {}, {}); const Column& column : scores.columns.columns()) {
        CHECK(std::ranges::none_of(column.numbers(), is_blank));
      }
    }
  }
  CHECK(results > 0);
  CHECK(refusals > 0);
}

}  // namespace assay::test
