#pragma once

#include <string_view>
#include <tuple>

/// Lists the members that a project file stores (see stored.h). Their names are part of the file format.
#define ASSAY_FIELDS(...)                               \
  auto fields() { return std::tie(__VA_ARGS__); }       \
  auto fields() const { return std::tie(__VA_ARGS__); } \
  static constexpr std::string_view field_names() { return #__VA_ARGS__; }
