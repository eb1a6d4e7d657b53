#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>

#include "core/import/sheet/sheet.h"

namespace assay::reading {

inline constexpr std::string_view utf8 = "UTF-8";

struct TextFile {
  std::filesystem::path path;
  std::string_view start;  ///< its first bytes, which are looked at several times but read once
  std::string encoding;
  bool is_in_memory = false;  ///< then `start` is all of it
};

/// The encoding that a byte-order mark names, or nothing.
std::string_view marked_encoding(std::string_view start);

/// What uchardet makes of the file, or nothing.
std::string detect_encoding(const TextFile& file, const Progress& progress);

/// A file's text as UTF-8, a piece at a time. What cannot be decoded comes through as invalid UTF-8, so that it is
/// found where lines are counted.
class TextStream {
 public:
  /// The region is in bytes of UTF-8.
  TextStream(const TextFile& file, const Region& region);

  /// Appends until `text` has at least `size` bytes, or the file ends.
  void fill(std::string& text, std::size_t size);

  bool has_ended() const { return has_ended_ || left_in_region_ == 0; }
  double fraction_read() const;

 private:
  void fill_from_file(std::string& text, std::size_t size);
  void read(std::string& bytes, std::size_t count);
  void decode(std::string& text);

  std::string name_;
  std::string_view start_;
  std::ifstream file_;
  std::uintmax_t size_;
  std::uintmax_t position_ = 0;
  bool has_ended_ = false;
  std::unique_ptr<void, int (*)(void*)> converter_;  ///< none for UTF-8
  std::string undecoded_;
  std::size_t before_region_;
  std::size_t left_in_region_;
};

}  // namespace assay::reading
