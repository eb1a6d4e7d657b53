#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/analysis/findings.h"

namespace assay {

enum class Detail { Brief, Full };

enum class PartKind { Analysis, Pinned, Text };

/// One line of a report's outline. It refers to its findings, and so follows the data.
struct ReportPart {
  PartKind kind = PartKind::Analysis;
  int analysis = 0;      ///< its id in the project; zero for a text
  std::string pinned;    ///< a figure's id, or a listing's title
  Values view;           ///< what was picked when it was pinned; the analysis's decisions are always the present ones
  std::string title;     ///< in place of its own
  std::string headline;  ///< likewise
  std::string basis;     ///< Chapter::basis as it was when the headline was written
  std::string text;      ///< the author's words
  Names left_out;        ///< the titles of sections

  bool operator==(const ReportPart&) const = default;
};

/// All that the author decides about a report.
struct ReportDesign {
  std::string title;
  std::string author;
  std::string recommendation;
  Detail detail = Detail::Brief;
  std::vector<std::uint8_t> logo;    ///< a PNG, or nothing
  std::string accent;                ///< "#rrggbb", or nothing for the program's own
  std::uint32_t smallest_group = 0;  ///< in rows; smaller groups are pooled or left out
  std::vector<ReportPart> parts;

  bool operator==(const ReportDesign&) const = default;
};

struct Fact {
  std::string label;
  std::string text;
};

/// One part, filled in. What is pinned stands alone in the one section of its findings.
struct Chapter {
  PartKind kind = PartKind::Analysis;
  std::string title;
  std::string comment;  ///< the user's own notes
  Names warnings;       ///< that the result is out of date, or that an edited headline may be
  Findings findings;
  FigureLooks looks;
  std::vector<Fact> facts;  ///< data, settings, seed and version, for the method section
  std::string data;         ///< "telco.csv (7,043 rows)"
  std::string withheld;     ///< a sentence on what was left out for privacy, if anything was

  // For the author, and not on the page.
  std::size_t part = 0;  ///< its place in the design
  std::string own_title;
  std::string own_headline;
  std::string basis;  ///< changes whenever its figures do
  Names sections;     ///< all that it could have
};

struct Report {
  ReportDesign design;
  std::vector<Chapter> chapters;  ///< for the parts that have something to show
};

}  // namespace assay
