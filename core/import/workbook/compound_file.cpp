#include "core/import/workbook/compound_file.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/import/limits.h"

namespace assay::reading {
namespace {

constexpr std::uint32_t last_sector = 0xFFFF'FFFA;
constexpr std::size_t directory_entry_bytes = 128;

std::vector<std::uint32_t> words_in(std::string_view bytes) {
  std::vector<std::uint32_t> words(bytes.size() / 4);
  if (!words.empty()) std::memcpy(words.data(), bytes.data(), 4 * words.size());
  return words;
}

std::string whole_file(const InputFile& file) {
  const std::size_t size = file.unpacked ? file.unpacked->size() : std::filesystem::file_size(file.path);
  check_limits(file.path.string(), {.bytes = 2 * size});
  return file.start(size);
}

}  // namespace

CompoundFile::CompoundFile(const InputFile& file) : file_(file), bytes_(whole_file(file)) {
  const auto at = [&](std::size_t offset) { return ByteCursor(bytes_, file_).skip(offset); };
  const std::size_t size = at(30).next<std::uint16_t>() == 12 ? 4096 : 512;
  sectors_ = {at(size).take(bytes_.size() - size), size};
  const auto sector = [&](std::uint32_t number) { return at(size * (number + std::size_t{1})).take(size); };

  // The header lists the first sectors of the allocation table, and a chain of sectors lists the rest.
  constexpr std::size_t listed_in_header = 109;
  Links listed = words_in(at(76).take(4 * listed_in_header));
  const std::size_t most_listed = listed_in_header + bytes_.size() / size;
  for (auto next = at(68).next<std::uint32_t>(); next <= last_sector && listed.size() <= most_listed;
       listed.pop_back()) {
    append(listed, words_in(sector(next)));
    next = listed.back();
  }
  listed.resize(std::min<std::size_t>(listed.size(), at(44).next<std::uint32_t>()));
  for (const std::uint32_t number : listed) append(links_, words_in(sector(number)));
  directory_ = chain(sectors_, links_, at(48).next<std::uint32_t>());
}

std::string CompoundFile::chain(const Sectors& sectors, const Links& links, std::uint32_t first) const {
  std::string bytes;
  for (std::uint32_t number = first; number <= last_sector; number = links[number]) {
    const bool is_outside = number >= links.size() || number * sectors.size >= sectors.bytes.size();
    if (is_outside || bytes.size() > sectors.bytes.size()) refuse_damaged_workbook(file_);
    bytes += sectors.bytes.substr(number * sectors.size, sectors.size);
  }
  return bytes;
}

std::optional<std::string> CompoundFile::stream(std::string_view name) const {
  constexpr std::size_t smallest_in_sectors = 4096;
  constexpr std::size_t mini_sector_bytes = 64;
  constexpr std::size_t first_sector_offset = 116;
  std::string wide;
  for (const char letter : ascii_lower(name)) wide += {letter, '\0'};
  wide += {'\0', '\0'};
  for (std::size_t entry = 0; entry < directory_.size(); entry += directory_entry_bytes) {
    if (ascii_lower(directory_.substr(entry, wide.size())) != wide) continue;
    ByteCursor place = ByteCursor(directory_, file_).skip(entry + first_sector_offset);
    const auto first = place.next<std::uint32_t>();
    const auto size = place.next<std::uint32_t>();
    std::string bytes;
    if (size >= smallest_in_sectors) {
      bytes = chain(sectors_, links_, first);
    } else {
      const std::string root =
          chain(sectors_, links_, ByteCursor(directory_, file_).skip(first_sector_offset).next<std::uint32_t>());
      const Links links = words_in(chain(sectors_, links_, ByteCursor(bytes_, file_).skip(60).next<std::uint32_t>()));
      bytes = chain({root, mini_sector_bytes}, links, first);
    }
    if (bytes.size() < size) refuse_damaged_workbook(file_);
    bytes.resize(size);
    return bytes;
  }
  return std::nullopt;
}

}  // namespace assay::reading
