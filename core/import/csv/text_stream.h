#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/progress.h"

namespace assay::reading {

inline constexpr std::string_view utf8 = "UTF-8";

/// The part of a file that holds one of its tables, in bytes of UTF-8.
struct TextPart {
  std::size_t begin = 0;
  std::size_t end = std::numeric_limits<std::size_t>::max();
  std::size_t first_line = 1;
  std::optional<char> separator;  ///< the one by which it was found
};

struct TextFile {
  std::filesystem::path path;
  std::string encoding;
  TextPart part;  ///< by default, all

  std::string name() const { return path.string(); }
};

/// Thrown on meeting bytes that are not text in the file's encoding.
struct Undecodable {
  std::size_t line = 0;
};

/// The encoding that a byte-order mark names, or nothing.
std::string_view marked_encoding(std::string_view start);

/// What uchardet makes of the file, or nothing.
std::string detect_encoding(const std::filesystem::path& path, const Progress& progress);

/// A file's text as UTF-8, a piece at a time. What cannot be decoded comes through as invalid UTF-8, so that it is
/// found where lines are counted.
class TextStream {
 public:
  explicit TextStream(const TextFile& file);

  /// Appends until `text` has at least `size` bytes, or the file ends.
  void fill(std::string& text, std::size_t size);

  bool has_ended() const { return has_ended_ || left_in_part_ == 0; }
  double fraction_read() const;

 private:
  void fill_from_file(std::string& text, std::size_t size);
  void read(std::string& bytes, std::size_t count);
  void decode(std::string& text);

  std::string name_;
  std::ifstream file_;
  std::uintmax_t size_;
  std::uintmax_t position_ = 0;
  bool has_ended_ = false;
  std::unique_ptr<void, int (*)(void*)> converter_;  ///< none for UTF-8
  std::string undecoded_;
  std::size_t before_part_;
  std::size_t left_in_part_;
};

}  // namespace assay::reading
