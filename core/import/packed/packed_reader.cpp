#include "core/import/packed/packed_reader.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/csv/csv_reader.h"
#include "core/import/packed/archive.h"
#include "core/import/packed/like_files.h"
#include "core/import/sheet/named_part.h"
#include "core/import/workbook/compound_file.h"
#include "core/import/workbook/workbook_reader.h"

namespace assay::reading {
namespace {

constexpr auto all_files = "(all files as one table)";
constexpr std::size_t signature_bytes = 512;

RawTable read_any_file(const InputFile& file, const ReadRequest& request, int depth, const Progress& progress);

Names members_to_choose(const Archive& archive) {
  Names names = archive.names().size() == 1 ? archive.names() : table_files_among(archive.names());
  if (names.empty()) refuse("{} holds no text file or workbook.", archive.file().path.string());
  if (names.size() > 1) names.emplace_back(all_files);
  return names;
}

RawTable read_member(const Archive& archive, const std::string& name, const ReadRequest& request, int depth,
                     const Progress& progress) {
  constexpr std::size_t bytes_in_preview = 1 << 22;
  const std::filesystem::path path = archive.file().path.string() + "/" + name;
  std::string bytes = archive.unpack(name, progress.part(0, 0.4),
                                     request.extent == Extent::Start ? bytes_in_preview : std::string::npos);
  if (bytes.starts_with("SQLite format 3"))
    refuse("{} is a database, which must be unpacked before it is opened.", path.string());
  // A preview of text needs only its start, but a workbook or an archive opens only whole.
  const bool is_cut = request.extent == Extent::Start && bytes.size() >= bytes_in_preview;
  const bool is_text = !is_packed(bytes) && !bytes.starts_with(compound_signature);
  if (is_cut && !is_text) bytes = archive.unpack(name, progress.silent());
  if (is_cut && is_text && marked_encoding(bytes).empty()) bytes.resize(bytes.find_last_of("\r\n") + 1);
  RawTable raw = read_any_file({path, bytes}, request, depth + 1, progress.part(0.4, 1));
  raw.origin.file = archive.file().path.string();
  return raw;
}

RawTable read_archive(const InputFile& file, const ReadRequest& request, int depth, const Progress& progress) {
  constexpr int deepest = 3;
  if (depth > deepest)
    refuse("{} is packed too many times over. Unpack it, and open the file inside.", file.path.string());
  const Archive archive(file, progress);
  const Names names = members_to_choose(archive);
  const auto read = [&](const std::string& name, const ReadRequest& within, const Progress& part) {
    return read_member(archive, name, within, depth, part);
  };
  // A lone file needs no name, so that the next one may have another.
  if (names.size() == 1) {
    ReadRequest whole = request;
    if (whole.options.table == names.front()) whole.values["table"] = whole.options.table = std::string();
    RawTable raw = read(names.front(), whole, progress);
    if (whole.options.table != request.options.table) raw.decided.try_emplace("table", std::string());
    return raw;
  }
  const NamedPart part = choose_part(names, names.size(), request.options.table, file.path.string(), "file");
  return read_part(part, request, [&](const ReadRequest& within) {
    return part.name == all_files ? stack_files({names.begin(), names.end() - 1}, within, read, progress)
                                  : read(part.name, within, progress);
  });
}

RawTable read_any_file(const InputFile& file, const ReadRequest& request, int depth, const Progress& progress) {
  if (is_workbook(file)) return read_workbook(file, request, progress);
  return is_packed(file.start(signature_bytes)) ? read_archive(file, request, depth, progress)
                                                : read_csv(file, request, progress);
}

RawTable read_folder(const ReadRequest& request, const Progress& progress) {
  const std::filesystem::path& folder = request.locator;
  Names present;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with('.') && (!entry.is_regular_file() || entry.file_size() > 0))
      present.push_back(entry.is_regular_file() ? name : name + "/");
  }
  std::ranges::sort(present);
  Names files = table_files_among(present);
  if (files.empty()) refuse("The folder {} holds no text file or workbook.", folder.string());
  const auto read = [&](const std::string& name, const ReadRequest& within, const Progress& part) {
    return read_any_file({folder / name}, within, 0, part);
  };
  RawTable raw = stack_files(files, request, read, progress);
  Names unread;
  std::ranges::set_difference(present, files, std::back_inserter(unread));
  if (!unread.empty())
    raw.notes.push_back(fmt::format("The folder also holds {}, which played no part.", quoted_list(unread)));
  return raw;
}

}  // namespace

Reader packed_reader() {
  const auto tables = [](const std::filesystem::path& path) {
    std::vector<TableEntry> entries;
    for (const std::string& name : members_to_choose(Archive({path}))) entries.push_back({name});
    return entries.size() > 1 ? entries : std::vector<TableEntry>();
  };
  return {.recognises = [](const std::filesystem::path& path) { return is_packed(first_bytes(path, signature_bytes)); },
          .tables = tables,
          .read = [](const ReadRequest& request,
                     const Progress& progress) { return read_archive({request.locator}, request, 0, progress); },
          .own_fields = stacking_fields(),
          .reads_sheets = true};
}

Reader folder_reader() {
  const auto recognises = [](const std::filesystem::path& path) {
    std::error_code unreadable;
    return std::filesystem::is_directory(path, unreadable);
  };
  return {.recognises = recognises, .read = read_folder, .own_fields = stacking_fields(), .reads_sheets = true};
}

}  // namespace assay::reading
