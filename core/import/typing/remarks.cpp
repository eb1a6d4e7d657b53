#include "core/import/typing/remarks.h"

#include <map>

#include "core/base/wording.h"
#include "core/import/cells/calendar.h"
#include "core/import/typing/questions.h"

namespace assay::reading {
namespace {

void remark_on_missing(const Names& words, Names& remarks) {
  if (words.empty()) return;
  remarks.push_back(fmt::format("{} {} read as missing", quoted_list(words), words.size() == 1 ? "is" : "are"));
}

void remark_on_numbers(const Survey& survey, Names& remarks) {
  const bool marks_matter = survey.first_ambiguous || (survey.fits & only(point_way)) == 0;
  if (survey.plan.way == comma_way && marks_matter) {
    remarks.emplace_back("numbers are read with a decimal comma");
  } else if (survey.first_ambiguous && survey.fits != only(point_way)) {
    const bool has_comma = survey.first_ambiguous->text.find(',') != std::string::npos;
    remarks.emplace_back(has_comma ? "commas are read as separating thousands"
                                   : "numbers are read with a decimal point");
  }
  Names units = survey.units;
  if (std::erase(units, "%") > 0) remarks.emplace_back("percentages are read as fractions, so that 50% is 0.5");
  if (!units.empty()) remarks.push_back(fmt::format("numbers are read without their {}", quoted_list(units)));
  if (survey.has_currency_dashes) remarks.emplace_back("a dash is read as an accountant's zero");
  if (!survey.first_rounded.empty()) remarks.emplace_back("numbers are rounded to about 16 digits");
}

void remark_on_dates(const Survey& survey, Names& remarks) {
  constexpr const char* parts[] = {"day", "month", "year"};
  if (survey.first_ambiguous || survey.fits != every_way) {
    remarks.push_back(fmt::format("dates are read with the {} first", parts[survey.plan.way]));
  }
  if (survey.has_short_years) {
    remarks.push_back(fmt::format("two-digit years are read as {} to {}", first_short_year, first_short_year + 99));
  }
  if (survey.short_months > 0) remarks.emplace_back("a month's name and a number are read as a month and its year");
}

}  // namespace

Names remarks_on_values(const Survey& survey, const Origin& origin) {
  Names remarks;
  if (survey.plan.type == ColumnType::Number) {
    remark_on_numbers(survey, remarks);
  } else {
    remark_on_dates(survey, remarks);
  }
  remark_on_missing(survey.missing_words, remarks);
  if (survey.strays > 0) {
    remarks.push_back(fmt::format("{} that could not be read became blank: {}", counted(survey.strays, "cell"),
                                  strays_in_words(survey, origin)));
  }
  if (survey.misfits > 0) {
    remarks.push_back(fmt::format("{} written the other way became blank", counted(survey.misfits, "cell")));
  }
  return remarks;
}

Names remarks_on_category(const Category& category) {
  Names remarks;
  remark_on_missing(category.missing_words, remarks);
  if (category.na_is_a_place) remarks.emplace_back("“NA” stands among codes for places, and is kept as a value");
  if (category.merged_levels > 0) {
    const std::size_t others = category.merged_levels - 1;
    remarks.push_back(fmt::format("{} are read as one value{}. “Keep spellings apart” undoes this",
                                  quoted_list(category.merged, 4),
                                  others == 0 ? "" : ", and so are the spellings of " + counted(others, "other")));
  }
  return remarks;
}

Names notes_from_remarks(const Names& columns, const std::vector<Names>& remarks) {
  Names in_order;
  std::map<std::string, Names> made_on;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    for (const std::string& remark : remarks[i]) {
      if (made_on[remark].empty()) in_order.push_back(remark);
      made_on[remark].push_back(columns[i]);
    }
  }
  Names notes;
  for (const std::string& remark : in_order) {
    notes.push_back(fmt::format("In {}, {}.", quoted_list(made_on[remark]), remark));
  }
  return notes;
}

}  // namespace assay::reading
