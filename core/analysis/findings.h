#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/analysis/figure.h"
#include "core/base/schema.h"

/// What a person reads. The window, the reports and the terminal all show these, so they cannot disagree.
namespace assay {

using Cell = std::variant<std::string, double, Estimate>;

struct Heading {
  std::string title;
  NumberStyle style = NumberStyle::Plain;

  bool operator==(const Heading&) const = default;
};

/// A small table for reading, of up to a few thousand rows.
struct Listing {
  std::string title;
  std::string how_to_read;
  std::vector<Heading> headings;
  std::vector<std::vector<Cell>> rows;
  std::string pick_key;                    ///< the view setting that receives the first cell of a clicked row
  std::string highlight;                   ///< the first cell of the row to emphasise
  bool shows_individuals = false;          ///< a line is one row of the table, so reports leave it out unless pinned
  std::optional<std::size_t> size_column;  ///< where a line is a group of rows, the column that counts them
  std::vector<std::vector<float>> shades;  ///< empty, or like `rows`: -1 to 1 tints a cell, and 0 leaves it plain
  std::size_t total_rows = 0;              ///< so many at the end are totals, which are set in bold and never sorted
  std::size_t total_columns = 0;

  bool operator==(const Listing&) const = default;
};

std::string in_words(const Cell& cell, NumberStyle style);

/// A number shown large, under the headline or at the top of a section.
struct KeyFigure {
  std::string label;
  Estimate estimate;
  NumberStyle style = NumberStyle::Plain;
  std::string help;
};

/// A tab in the window and a heading in a report, shown in the order of its members.
struct Section {
  std::string title;            ///< one or two words
  std::vector<Field> controls;  ///< view settings, whose `initial` is the value in force
  Names paragraphs;
  std::vector<KeyFigure> key_figures;
  std::vector<Action> actions;  ///< the first is the tab's main button
  std::vector<Figure> figures;
  std::vector<Listing> listings;
  bool is_waiting = false;  ///< for the user to enter or run something; reports and the terminal leave it out
};

/// Something that the analysis takes to be true of the rows, in a plain sentence, with the buttons that correct it.
struct Premise {
  std::string text;
  std::vector<Action> corrections;
};

struct Findings {
  std::string headline;         ///< the answer in one sentence, with its uncertainty
  Names summary;                ///< a sentence or two more
  std::vector<Action> actions;  ///< for what the headline or summary raises
  std::vector<Premise> study;   ///< what the rows are, and how they were tested
  std::vector<KeyFigure> key_figures;
  std::vector<Section> sections;
  Names lead_figures;  ///< the ids of the one or two figures that show the answer, for a brief report
  Names caveats;       ///< what the reader must not conclude
  Names notes;         ///< rows set aside, columns left out, guesses made
  Names method;        ///< how the figures were obtained
};

}  // namespace assay
