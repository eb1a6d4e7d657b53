#pragma once

#include <functional>
#include <string>

#include "core/project/project.h"

/// Items name themselves after their content, until the user names them.
namespace assay {

/// `wanted` if it is not taken, and otherwise with the first free number. A copy of “Sales 2” beside “Sales” is
/// “Sales 3”.
std::string unused_name(const std::string& wanted, const Names& taken);

template <class Item>
std::string unused_name(const std::string& wanted, const std::vector<Item>& items) {
  Names taken;
  for (const Item& item : items) taken.push_back(item.name);
  return unused_name(wanted, taken);
}

/// The number is in brackets, for “Churn in telco 2” would seem to be about another table.
std::string unused_name(const std::string& wanted, const std::vector<Analysis>& analyses);

/// Without the extension of the file that it is named after.
std::string short_name(const ProjectTable& table);

/// "Churn in telco".
std::string automatic_name(const Project& project, const Analysis& analysis);

/// For a table that an analysis gives: "April scored", "Targets: Uplift in spring".
std::string automatic_name(const Project& project, const Recipe& recipe);

/// Makes the edit, after which the analysis names itself afresh unless the user has named it.
void edit_and_rename(Project& project, ItemId analysis, const std::function<void(Project&)>& edit);

}  // namespace assay
