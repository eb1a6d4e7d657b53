#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/import/workbook/workbook.h"

namespace assay::reading {

inline constexpr std::string_view compound_signature = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

/// Takes little-endian numbers and runs of bytes from the front of some bytes. Running out refuses the file as damaged.
class ByteCursor {
 public:
  ByteCursor(std::string_view bytes, const InputFile& file) : bytes_(bytes), file_(&file) {}

  std::size_t left() const { return bytes_.size(); }

  std::string_view take(std::size_t count) {
    if (count > bytes_.size()) refuse_damaged_workbook(*file_);
    const std::string_view taken = bytes_.substr(0, count);
    bytes_.remove_prefix(count);
    return taken;
  }

  ByteCursor& skip(std::size_t count) {
    take(count);
    return *this;
  }

  template <class Number>
  Number next() {
    Number number{};
    std::memcpy(&number, take(sizeof number).data(), sizeof number);
    return number;
  }

 private:
  std::string_view bytes_;
  const InputFile* file_;
};

/// The container of Office files before 2007, and of encrypted ones since ([MS-CFB]).
class CompoundFile {
 public:
  explicit CompoundFile(const InputFile& file);
  CompoundFile(const CompoundFile&) = delete;

  /// Nothing if it has no stream of that name, in any letter case.
  std::optional<std::string> stream(std::string_view name) const;

 private:
  using Links = std::vector<std::uint32_t>;  ///< from each sector to the next

  struct Sectors {
    std::string_view bytes;
    std::size_t size;
  };

  std::string chain(const Sectors& sectors, const Links& links, std::uint32_t first) const;

  const InputFile& file_;
  std::string bytes_;
  Sectors sectors_{};
  Links links_;
  std::string directory_;
};

}  // namespace assay::reading
