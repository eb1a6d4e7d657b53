#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "core/import/packed/archive.h"

namespace assay::reading {

/// An element as it opens. Names are without their namespaces.
class XmlElement {
 public:
  XmlElement(std::string_view name, const char** attributes) : name_(name), attributes_(attributes) {}

  std::string_view name() const { return name_; }

  /// The first attribute of that name, or nothing.
  std::string_view operator[](std::string_view attribute) const;

  std::uint32_t number(std::string_view attribute, std::uint32_t otherwise = 0) const;
  bool is_true(std::string_view attribute) const { return (*this)[attribute] == "1" || (*this)[attribute] == "true"; }

 private:
  std::string_view name_;
  const char** attributes_;
};

/// Any of these may be left empty.
struct XmlHandler {
  std::function<void(const XmlElement&)> open;
  std::function<void(std::string_view name)> close;
  std::function<void(std::string_view piece)> text;
  std::function<bool()> has_enough;  ///< asked after each element closes

  /// Called before each piece is parsed. It returns work to do meanwhile, on another thread.
  std::function<std::function<void()>()> hand_over;
};

/// Parses a member as it is unpacked, so that memory never holds the XML.
void parse_xml(const Archive& zip, const std::string& member, const XmlHandler& handler, const Progress& progress = {});

}  // namespace assay::reading
