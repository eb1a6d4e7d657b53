#include "core/project/naming.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/catalogue/catalogue.h"

namespace assay {
namespace {

std::string without_number(const std::string& name) {
  const std::size_t end = name.find_last_not_of("0123456789");
  return end != std::string::npos && end + 1 < name.size() && name[end] == ' ' ? name.substr(0, end) : name;
}

/// "Churn in telco (2)" without its "(2)".
std::string without_bracketed_number(const std::string& name) {
  const std::size_t start = name.rfind(" (");
  const bool is_numbered = start != std::string::npos && name.ends_with(')') && start + 3 < name.size() &&
                           name.find_first_not_of("0123456789", start + 2) == name.size() - 1;
  return is_numbered ? name.substr(0, start) : name;
}

std::string capitalised(std::string text) {
  if (!text.empty() && is_lower(text[0])) text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

/// A column's name as words. One such as "y" says too little alone.
std::string subject_in_words(const AnalysisKind& kind, const Values& settings) {
  if (!kind.subject) return kind.title;
  std::string subject = kind.subject(settings);
  std::ranges::replace(subject, '_', ' ');
  return subject.size() == 1 && !kind.verb.empty() ? kind.verb + " " + subject : capitalised(subject);
}

}  // namespace

std::string unused_name(const std::string& wanted, const Names& taken) {
  const std::string stem = contains(taken, without_number(wanted)) ? without_number(wanted) : wanted;
  std::string name = wanted;
  for (int number = 2; contains(taken, name); ++number) name = fmt::format("{} {}", stem, number);
  return name;
}

std::string unused_name(const std::string& wanted, const std::vector<Analysis>& analyses) {
  const auto is_taken = [&](const std::string& name) { return contains(analyses, name, &Analysis::name); };
  const std::string stem = is_taken(without_bracketed_number(wanted)) ? without_bracketed_number(wanted) : wanted;
  std::string name = wanted;
  for (int number = 2; is_taken(name); ++number) name = fmt::format("{} ({})", stem, number);
  return name;
}

std::string short_name(const ProjectTable& table) {
  const std::filesystem::path file(table.data.source.path);
  return table.name == file.filename().string() ? file.stem().string() : table.name;
}

std::string automatic_name(const Project& project, const Analysis& analysis) {
  const AnalysisKind& kind = analysis_kind(analysis.kind);
  std::string name = subject_in_words(kind, analysis.settings);
  for (const InputRole& role : kind.inputs) {
    const ItemId input = input_of(analysis.inputs, role.key);
    if (input == 0 || (role.required && !role.analysis.empty())) continue;
    name +=
        role.key == table_role ? " in " + short_name(*project.find_table(input)) : " with " + ascii_lower(role.label);
  }
  return name;
}

std::string automatic_name(const Project& project, const Recipe& recipe) {
  if (recipe.kind == TableKind::Scores) {
    return short_name(*project.find_table(recipe.inputs.at(table_role))) + " scored";
  }
  return fmt::format("{}: {}", capitalised(value_of<std::string>(recipe.settings, "export")),
                     project.name_of(recipe.inputs.at(analysis_role)));
}

void edit_and_rename(Project& project, ItemId analysis, const std::function<void(Project&)>& edit) {
  const std::string before = automatic_name(project, *project.find_analysis(analysis));
  edit(project);
  Analysis& edited = *project.find_analysis(analysis);
  const std::string after = automatic_name(project, edited);
  if (after != before && (edited.name == before || without_bracketed_number(edited.name) == before)) {
    edited.name = unused_name(after, project.analyses);
  }
}

}  // namespace assay
