#include "core/import/packed/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>
#include <algorithm>
#include <array>
#include <clocale>
#include <cstring>

#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/limits.h"

namespace assay::reading {
namespace {

/// libarchive gives a name only if the thread's locale can spell it.
class Utf8Locale {
 public:
  Utf8Locale() : own_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), earlier_(uselocale(own_)) {}
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() {
    uselocale(earlier_);
    if (own_) freelocale(own_);
  }

 private:
  locale_t own_;
  locale_t earlier_;
};

/// One pass through an archive.
class ArchivePass {
 public:
  explicit ArchivePass(const InputFile& file) : file_(file), handle_(archive_read_new(), archive_read_free) {
    archive* const reader = handle_.get();
    if (file.start(zip_signature.size()) == zip_signature) {
      // Only the directory at its end shows that a zip file is whole.
      archive_read_support_format_zip_seekable(reader);
    } else {
      for (const auto support :
           {archive_read_support_filter_gzip, archive_read_support_filter_zstd, archive_read_support_filter_xz,
            archive_read_support_filter_bzip2, archive_read_support_format_tar, archive_read_support_format_raw}) {
        support(reader);
      }
    }
    constexpr std::size_t block_bytes = 1 << 16;
    const int status = file.unpacked ? archive_read_open_memory(reader, file.unpacked->data(), file.unpacked->size())
                                     : archive_read_open_filename(reader, file.path.c_str(), block_bytes);
    if (status != ARCHIVE_OK) refuse_damage();
  }

  /// The name of the next file, or nothing at the end.
  std::optional<std::string> next() {
    const Utf8Locale locale;
    for (;;) {
      const int status = archive_read_next_header(handle_.get(), &entry_);
      if (status == ARCHIVE_EOF) return std::nullopt;
      if (status < ARCHIVE_WARN) refuse_damage();
      if (is_bare()) return file_.path.stem().string();
      const char* name = archive_entry_pathname(entry_);
      if (archive_entry_filetype(entry_) == AE_IFREG && name) return repaired_utf8(name);
    }
  }

  /// One compressed file, with no archive round it.
  bool is_bare() const { return archive_format(handle_.get()) == ARCHIVE_FORMAT_RAW; }

  void stream(const Archive::Sink& sink, const Progress& progress) {
    if (archive_entry_is_encrypted(entry_) != 0) {
      refuse("{} is protected by a password. Unpack it, and open the file inside.", file_.path.string());
    }
    const bool is_gzip = is_bare() && archive_filter_code(handle_.get(), 0) == ARCHIVE_FILTER_GZIP;
    std::string piece(1 << 16, '\0');
    std::size_t unpacked = 0;
    uLong checksum = 0;
    for (;;) {
      const double expected = expected_size(unpacked);
      check_limits(file_.path.string() + ", once unpacked,", {.bytes = static_cast<std::size_t>(expected)});
      progress.report(std::min(1.0, static_cast<double>(unpacked) / (expected + 1)));
      const la_ssize_t size = archive_read_data(handle_.get(), piece.data(), piece.size());
      if (size < 0) refuse_damage();
      if (size == 0) break;
      unpacked += static_cast<std::size_t>(size);
      if (is_gzip) checksum = crc32(checksum, reinterpret_cast<const Bytef*>(piece.data()), static_cast<uInt>(size));
      if (!sink({piece.data(), static_cast<std::size_t>(size)})) return;
    }
    if (is_gzip) check_gzip_trailer(checksum, unpacked);
  }

 private:
  [[noreturn]] void refuse_damage() const {
    refuse("{} is cut off or damaged, so it cannot be unpacked. Fetch or save it again.", file_.path.string());
  }

  /// A compressed file does not state its size. Once enough is seen, it is projected from the ratio so far.
  double expected_size(std::size_t unpacked) const {
    constexpr std::size_t enough_to_project = 1 << 26;
    if (!is_bare())
      return static_cast<double>(std::max<la_int64_t>(archive_entry_size(entry_), static_cast<la_int64_t>(unpacked)));
    if (unpacked < enough_to_project) return enough_to_project / 4.0 + static_cast<double>(unpacked);
    const auto consumed = static_cast<double>(archive_filter_bytes(handle_.get(), -1));
    return static_cast<double>(unpacked) * std::max(1.0, static_cast<double>(packed_size()) / (consumed + 1));
  }

  std::size_t packed_size() const {
    return file_.unpacked ? file_.unpacked->size() : std::filesystem::file_size(file_.path);
  }

  /// libarchive does not check gzip's checksum. The trailer is that of the whole only where the sizes agree, for
  /// several gzip files may be joined into one.
  void check_gzip_trailer(uLong checksum, std::size_t unpacked) const {
    std::array<std::uint32_t, 2> trailer{};
    if (file_.unpacked) {
      std::memcpy(trailer.data(), file_.unpacked->data() + packed_size() - sizeof trailer, sizeof trailer);
    } else {
      open_input(file_.path)
          .seekg(-std::streamoff{sizeof trailer}, std::ios::end)
          .read(reinterpret_cast<char*>(trailer.data()), sizeof trailer);
    }
    if (trailer[1] == static_cast<std::uint32_t>(unpacked) && trailer[0] != checksum) refuse_damage();
  }

  const InputFile& file_;
  std::unique_ptr<archive, int (*)(archive*)> handle_;
  archive_entry* entry_ = nullptr;
};

}  // namespace

Archive::Archive(InputFile file, const Progress& progress) : file_(std::move(file)) {
  ArchivePass pass(file_);
  while (const std::optional<std::string> name = pass.next()) {
    progress.check();
    names_.push_back(*name);
    if (pass.is_bare()) break;
  }
}

void Archive::stream(const std::string& name, const Sink& sink, const Progress& progress) const {
  ArchivePass pass(file_);
  while (const std::optional<std::string> found = pass.next()) {
    progress.check();
    if (*found == name) return pass.stream(sink, progress);
  }
  refuse("{} is damaged: it lacks its part {}.", file_.path.string(), in_quotes(name));
}

std::string Archive::unpack(const std::string& name, const Progress& progress, std::size_t most) const {
  std::string bytes;
  stream(name, [&](std::string_view piece) { return bytes.append(piece).size() < most; }, progress);
  return bytes;
}

bool is_packed(std::string_view start) {
  using namespace std::string_view_literals;
  constexpr std::array marks = {zip_signature, "\x1F\x8B"sv, "\x28\xB5\x2F\xFD"sv, "\3757zXZ"sv};
  const bool is_bzip2 = start.starts_with("BZh") && start.size() > 4 && start.substr(4).starts_with("1AY&SY");
  const bool is_tar = start.size() > 257 &&
                      (start.substr(257).starts_with("ustar\0"sv) || start.substr(257).starts_with("ustar  \0"sv));
  return is_bzip2 || is_tar ||
         std::ranges::any_of(marks, [&](std::string_view mark) { return start.starts_with(mark); });
}

}  // namespace assay::reading
