#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "core/base/json.h"

namespace assay {

/// The format that this release writes.
inline constexpr int format_version = 2;

using Bytes = std::vector<std::byte>;

/// Named runs of bytes: what a project is made of, wherever it is kept.
class Parts {
 public:
  virtual ~Parts() = default;

  /// The format that the parts are in.
  virtual int version() const { return format_version; }
  virtual bool contains(const std::string& name) const = 0;

  /// Refuses a part that is absent or damaged.
  virtual Bytes read(const std::string& name) const = 0;
  virtual void write(const std::string& name, std::span<const std::byte> bytes) = 0;

  /// For a part that is MessagePack. Refuses nesting so deep that reading it could overflow the stack.
  Json read_tree(const std::string& name) const;
  void write_tree(const std::string& name, const Json& tree);
};

}  // namespace assay
