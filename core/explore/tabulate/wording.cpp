#include "core/explore/tabulate/wording.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/evaluate/names.h"

namespace assay::explore {
namespace {

std::string class_in_words(const ClassLabels& labels, std::size_t own) {
  if (!labels.period.empty()) return "in " + labels.names[own];
  if (!labels.positions.empty()) return fmt::format("where {} is {}", labels.title, labels.names[own]);
  return fmt::format("for {}", in_quotes(labels.names[own]));
}

std::string figure_in_words(const CrossTab& tab, const Summaries& summaries, std::size_t group) {
  if (!is_estimate(tab.aggregate.statistic) || tab.aggregate.has_boxes) {
    return in_words(summaries.values[group], style_of(tab));
  }
  const std::string words = in_words(summaries.shown(group), style_of(tab));
  if (!is_blank(summaries.low[group])) return words;
  return fmt::format("{} ({})", words, counted(static_cast<std::size_t>(summaries.rows[group]), "row"));
}

/// The proper classes that have a figure. The sum of part of a period cannot be set against those of whole ones.
Rows comparable_classes(const Margin& margin, Statistic statistic) {
  Rows classes = all_rows(margin.labels.proper_count());
  std::erase_if(classes, [&](Row own) {
    return is_blank(margin.summaries.values[own]) ||
           (!is_estimate(statistic) && contains(margin.labels.partial, margin.labels.names[own]));
  });
  return classes;
}

std::string overall_sentence(const CrossTab& tab) {
  if (is_blank(tab.total.values[0])) return aggregate_title(tab.aggregate) + " cannot be worked out from these rows.";
  if (tab.aggregate.column.empty()) return counted(static_cast<std::size_t>(tab.total.rows[0]), "row") + " in all.";
  return fmt::format("{} is {} over all rows.", aggregate_title(tab.aggregate), figure_in_words(tab, tab.total, 0));
}

/// Means of the same value differ in their last bits.
bool are_tied(double one, double other) { return std::abs(one - other) <= 1e-11 * std::abs(one); }

/// Empty where there are not two classes to compare.
std::string extremes_sentence(const CrossTab& tab, const Margin& margin) {
  const Statistic statistic = tab.aggregate.statistic;
  const Rows classes = comparable_classes(margin, statistic);
  if (classes.size() < 2) return {};
  const ClassLabels& labels = margin.labels;
  const Summaries& own = margin.summaries;
  const auto value_of = [&](Row one) { return own.values[one]; };
  const Row highest = std::ranges::max(classes, {}, value_of);
  const Row lowest = std::ranges::min(classes, {}, value_of);
  const bool counts_rows = statistic == Statistic::Count && tab.aggregate.column.empty();
  const std::string title = counts_rows ? "The number of rows" : aggregate_title(tab.aggregate);
  if (are_tied(own.values[highest], own.values[lowest])) {
    return fmt::format("{} is {} for each {}.", title, in_words(own.values[highest], style_of(tab)), side_name(labels));
  }
  const auto with_ties = [&](Row one) {
    const auto is_tied = [&](Row other) { return other != one && are_tied(own.values[one], own.values[other]); };
    const auto ties = static_cast<std::size_t>(std::ranges::count_if(classes, is_tied));
    return class_in_words(labels, one) + (ties > 0 ? " and " + counted(ties, "other") : "");
  };
  std::string sentence = fmt::format("{} is {} {}, at {}", title, tab.aggregate.is_time ? "latest" : "highest",
                                     with_ties(highest), figure_in_words(tab, own, highest));
  if (!labels.period.empty() && own.values[classes.back()] != own.values[highest]) {
    return fmt::format("{}, and is {} {}.", sentence, figure_in_words(tab, own, classes.back()),
                       class_in_words(labels, classes.back()));
  }
  if (is_estimate(statistic)) {
    return fmt::format("{}, and lowest {}, at {}.", sentence, with_ties(lowest), figure_in_words(tab, own, lowest));
  }
  if (adds_up(statistic) && statistic != Statistic::Share && own.values[lowest] >= 0 && tab.total.values[0] > 0) {
    sentence += fmt::format(": {} of the total of {}",
                            in_words(own.values[highest] / tab.total.values[0], NumberStyle::Percent),
                            in_words(tab.total.values[0], style_of(tab)));
  }
  return sentence + ".";
}

/// A value that was put with the others may be higher, and within a colour or a panel the order may be another.
std::string with_its_scope(const std::string& sentence, const CrossTab& tab, const Margin& margin, bool leads) {
  const ClassLabels& labels = margin.labels;
  const std::string continued =
      (sentence.starts_with("The ") ? "" : "the ") + ascii_lower(sentence.substr(0, 1)) + sentence.substr(1);
  if (labels.has_others && !adds_up(tab.aggregate.statistic)) {
    return fmt::format("Among the {} commonest values of {}, {}", labels.proper_count(), labels.title, continued);
  }
  return leads && tab.cells.count() > labels.count() ? "Overall, " + continued : sentence;
}

std::string difference_sentence(const CrossTab& tab, const Margin& margin) {
  const Comparison& test = margin.difference;
  if (!test.is_tested()) return {};
  const std::string subject =
      fmt::format("The differences by {}{}", side_name(margin.labels),
                  adds_up(tab.aggregate.statistic) ? fmt::format(" in {} per row", tab.aggregate.column) : "");
  if (!test.is_beyond_chance()) return fmt::format("{} could be chance ({}).", subject, p_in_words(test.p_value));
  return fmt::format("{} are more than chance ({}), and the link is {}.", subject, p_in_words(test.p_value),
                     strength_in_words(test.strength));
}

/// The pair that is furthest above what the margins alone would give, by its adjusted residual.
std::string standout_sentence(const CrossTab& tab) {
  const double total = tab.total.rows[0];
  std::string sentence;
  double furthest = 0;
  for (std::size_t one = 0; one < tab.across.labels.proper_count(); ++one) {
    for (std::size_t other = 0; other < tab.within.labels.proper_count(); ++other) {
      const double count = rows_of_pair(tab, one, other);
      const double size = tab.across.summaries.rows[one];
      const double share = tab.within.summaries.rows[other] / total;
      const double residual = adjusted_residual(tab, one, other);
      if (count < 5 || !(residual > furthest)) continue;
      furthest = residual;
      sentence = fmt::format("{} is {} in {} of the rows {}, against {} of all rows.", tab.within.labels.title,
                             in_quotes(tab.within.labels.names[other]), in_words(count / size, NumberStyle::Percent),
                             class_in_words(tab.across.labels, one), in_words(share, NumberStyle::Percent));
    }
  }
  return sentence;
}

void answer_with_association(Findings& findings, const CrossTab& tab) {
  const Comparison& test = tab.association;
  const std::string pair = tab.across.labels.title + " and " + tab.within.labels.title;
  if (test.is_beyond_chance()) {
    findings.headline = fmt::format("{} have a {} link, which is more than chance ({}).", pair,
                                    strength_in_words(test.strength), p_in_words(test.p_value));
    findings.summary = {standout_sentence(tab)};
  } else {
    findings.headline =
        fmt::format("{} show no clear link: the differences could be chance ({}).", pair, p_in_words(test.p_value));
    findings.summary = {extremes_sentence(tab, tab.across)};
  }
  findings.method.emplace_back(
      "The link is tested by Pearson's chi-squared test, with rare values pooled, and its strength is Cramér's V.");
}

void answer_with_extremes(Findings& findings, const CrossTab& tab) {
  const Statistic statistic = tab.aggregate.statistic;
  for (const Margin* margin : {&tab.across, &tab.within}) {
    std::string sentence = extremes_sentence(tab, *margin);
    if (sentence.empty()) continue;
    const std::string verdict = difference_sentence(tab, *margin);
    const bool leads = findings.headline.empty();
    // That the leader may lead by chance changes what a reader does, and so belongs beside it.
    const bool is_doubtful = is_estimate(statistic) && !verdict.empty() && !margin->difference.is_beyond_chance();
    sentence = with_its_scope(sentence, tab, *margin, leads);
    if (is_doubtful) sentence += " " + verdict;
    (leads ? findings.headline : findings.summary.emplace_back()) = sentence;
    if (!is_doubtful && !verdict.empty()) {
      (leads && is_estimate(statistic) ? findings.summary : findings.notes).push_back(verdict);
    }
  }
  if (findings.headline.empty()) findings.headline = overall_sentence(tab);
  if (!tab.across.difference.is_tested() && !tab.within.difference.is_tested()) return;
  findings.method.push_back(fmt::format("Differences are tested by {}.",
                                        statistic == Statistic::Median ? "Mood's median test"
                                        : statistic == Statistic::Rate ? "Pearson's chi-squared test"
                                                                       : "Brown and Forsythe's test of means"));
}

void add_cautions(Findings& findings, const CrossTab& tab) {
  const Statistic statistic = tab.aggregate.statistic;
  for (const ClassLabels* labels : {&tab.across.labels, &tab.within.labels}) {
    if (labels->partial.empty() || !(adds_up(statistic) || statistic == Statistic::Distinct)) continue;
    findings.summary.push_back(fmt::format("The data covers only part of {}.", list_in_words(labels->partial)));
  }
  add_value_cautions(findings, tab);
  if (tab.design_effect >= 1.05) {
    findings.notes.push_back(
        fmt::format("Rows with the same {} are alike, so intervals and tests count about {:.1f} of them as one.",
                    in_quotes(tab.person), tab.design_effect));
  }
}

}  // namespace

NumberStyle style_of(const CrossTab& tab) {
  const Statistic statistic = tab.aggregate.statistic;
  if (tab.aggregate.is_time) return NumberStyle::Date;
  if (statistic == Statistic::Share || statistic == Statistic::Rate) return NumberStyle::Percent;
  if (statistic == Statistic::Count || statistic == Statistic::Distinct) return NumberStyle::Count;
  const auto is_named = [&](std::string_view words) { return evaluate::has_word(tab.aggregate.column, words); };
  const auto has_cents = [](double sum) { return sum > std::floor(sum); };
  const bool is_money = is_named("revenue turnover price cost spend profit charges fare") ||
                        (statistic == Statistic::Sum && is_named("total amount sales") &&
                         std::ranges::any_of(tab.cells.values, has_cents));
  return is_money ? NumberStyle::Money : NumberStyle::Plain;
}

bool is_estimate(Statistic statistic) {
  return statistic == Statistic::Mean || statistic == Statistic::Median || statistic == Statistic::Rate;
}

std::string_view strength_in_words(double strength) {
  if (strength < 0.1) return "very weak";
  if (strength < 0.3) return "weak";
  return strength < 0.5 ? "moderate" : "strong";
}

std::string side_name(const ClassLabels& labels) { return labels.period.empty() ? labels.title : labels.period; }

void add_value_cautions(Findings& findings, const CrossTab& tab) {
  if (!tab.repeated_by.empty()) {
    findings.summary.insert(findings.summary.begin(), findings.headline);
    findings.headline =
        fmt::format("These sums may count the same amount several times: {} is repeated on every row of each {}.",
                    tab.aggregate.column, tab.repeated_by);
  }
  if (tab.blanks > 0) {
    findings.notes.push_back(fmt::format("{} is blank in {}, which {} left out.", in_quotes(tab.aggregate.column),
                                         counted(tab.blanks, "row"), tab.blanks == 1 ? "is" : "are"));
  }
  if (tab.aggregate.statistic == Statistic::Rate && tab.total.values[0] == 0) {
    findings.notes.push_back(
        fmt::format("No row has {} in {}.", in_quotes(tab.aggregate.level), in_quotes(tab.aggregate.column)));
  }
}

Findings describe(const CrossTab& tab) {
  Findings findings;
  if (tab.association.is_tested()) {
    answer_with_association(findings, tab);
  } else {
    answer_with_extremes(findings, tab);
  }
  add_cautions(findings, tab);
  std::erase(findings.summary, "");
  return findings;
}

}  // namespace assay::explore
