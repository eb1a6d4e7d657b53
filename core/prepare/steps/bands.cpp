#include <charconv>

#include "core/import/convert.h"
#include "core/prepare/recode.h"
#include "core/prepare/steps/steps.h"

namespace assay::steps {
namespace {

enum class Cutting { EqualCounts, EqualWidths, AtPoints };

double to_digits(double number, int digits) {
  const std::string text = fmt::format("{:.{}g}", number, digits);
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// The edges between the first and last of `marks`, each as short as it can be without moving noticeably.
std::vector<double> readable_edges(const std::vector<double>& marks) {
  std::vector<double> edges;
  for (std::size_t i = 1; i + 1 < marks.size(); ++i) {
    const double above = marks[i + 1] - marks[i];
    const double slack = 0.01 * std::min(marks[i] - marks[i - 1], above);
    int digits = 2;
    while (digits < 17 && std::abs(to_digits(marks[i], digits) - marks[i]) > slack) ++digits;
    edges.push_back(to_digits(marks[i], digits));
  }
  return edges;
}

std::vector<double> typed_edges(std::string_view text) {
  std::vector<double> edges;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find_first_of(" ,;"));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    if (part.empty()) continue;
    const auto edge = parse_number(part);
    if (!edge || (!edges.empty() && *edge <= edges.back())) {
      refuse_setting("points", "Give the cut points in rising order, without thousands separators: 18, 30, 1000.");
    }
    edges.push_back(*edge);
  }
  return edges;
}

Names band_names(const std::vector<double>& edges) {
  if (edges.empty()) return {"all"};
  Names names{fmt::format("under {}", edges.front())};
  for (std::size_t i = 1; i < edges.size(); ++i) names.push_back(fmt::format("{} to under {}", edges[i - 1], edges[i]));
  names.push_back(fmt::format("{} and over", edges.back()));
  return names;
}

struct Bands {
  std::string column;
  Cutting cutting = Cutting::EqualCounts;
  int count = 4;
  std::string points;
  std::string name;

  std::string describe() const { return fmt::format("Cut {} into bands", in_quotes(column)); }

  std::vector<double> edges_from(std::span<const double> numbers, const Progress& progress) const {
    std::vector<double> present;
    std::ranges::remove_copy_if(numbers, std::back_inserter(present), is_blank);
    if (present.empty()) refuse_setting("column", "{} holds no numbers.", in_quotes(column));
    const auto range = std::ranges::minmax(present);
    std::vector<double> marks{range.min};
    auto settled = present.begin();
    for (int band = 1; band < count; ++band) {
      progress.check();
      const double share = static_cast<double>(band) / count;
      double mark = range.min * (1 - share) + range.max * share;
      if (cutting == Cutting::EqualCounts) {
        const auto nth = present.begin() + std::ssize(present) * band / count;
        std::nth_element(settled, nth, present.end());
        mark = *nth;
        settled = nth;
      }
      if (mark > marks.back()) marks.push_back(mark);
    }
    marks.push_back(range.max);
    return readable_edges(marks);
  }

  std::vector<double> edges_for(const StepInput& input, std::span<const double> numbers) const {
    if (cutting == Cutting::AtPoints) return typed_edges(points);
    return input.scoring ? value_of<Grid>(input.step.learned, "edges")[column] : edges_from(numbers, input.progress);
  }

  StepOutcome apply(const StepInput& input) const {
    const auto numbers = column_of_type(input.table, column, ColumnType::Number, "column").numbers();
    const std::vector<double> edges = edges_for(input, numbers);
    std::vector<Code> codes(numbers.size());
    std::ranges::transform(numbers, codes.begin(), [&](double number) {
      return is_blank(number) ? blank_code : static_cast<Code>(std::ranges::upper_bound(edges, number) - edges.begin());
    });
    const Column bands = in_level_order(recoded(name.empty() ? column + " band" : name, codes, band_names(edges)));
    StepOutcome outcome = with_new_column(input.table, bands, {column});
    outcome.learned["edges"] = Grid{{column, edges}};
    if (!bands.levels().empty()) outcome.notes.push_back(fmt::format("The bands are {}.", quoted_list(bands.levels())));
    return outcome;
  }
};

}  // namespace

StepKind bands_kind() {
  Schema<Bands> schema;
  schema
      .add(&Bands::column, {.key = "column",
                            .label = "Column",
                            .help = "The numbers to put in bands.",
                            .kind = FieldKind::Column,
                            .required = true,
                            .offers = ColumnsOffered::Numbers})
      .add(&Bands::cutting,
           {.key = "cutting",
            .label = "Cut",
            .help = "Equal values always share a band, so bands of equal counts may come out fewer or uneven.",
            .kind = FieldKind::Choice,
            .choices = {{"counts", "Into equal counts", Cutting::EqualCounts},
                        {"widths", "Into equal widths", Cutting::EqualWidths},
                        {"points", "At given points", Cutting::AtPoints}}})
      .add(&Bands::count, {.key = "count",
                           .label = "Bands",
                           .help = "How many bands to make.",
                           .kind = FieldKind::Integer,
                           .min = 2,
                           .max = 100,
                           .shown_when = Condition{"cutting", {"counts", "widths"}}})
      .add(&Bands::points, {.key = "points",
                            .label = "Cut points",
                            .help = "Such as 18, 30, 65. Each point starts a band.",
                            .shown_when = Condition{"cutting", {"points"}},
                            .required = true})
      .add(&Bands::name, new_column_field());
  return bind_kind({.key = "bands",
                    .title = "Bands",
                    .help = "Adds a column that puts numbers in ranges, such as age groups.",
                    .learned_keys = {"edges"}},
                   schema);
}

}  // namespace assay::steps
