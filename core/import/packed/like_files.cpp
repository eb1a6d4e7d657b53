#include "core/import/packed/like_files.h"

#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/csv/csv_reader.h"
#include "core/import/limits.h"
#include "core/import/typing/dictionary.h"

namespace assay::reading {
namespace {

constexpr auto file_column_key = "file-column";

bool may_hold_table(const std::filesystem::path& path) {
  for (const std::filesystem::path& step : path.lexically_normal()) {
    const std::string name = step.string();
    if (name.starts_with('.') || name.starts_with("~$") || name == "__MACOSX") return false;
  }
  const std::string extension = ascii_lower(path.extension().string());
  const std::string stem = ascii_lower(path.stem().string());
  if (is_one_of(stem, {"readme", "license", "licence", "_success"})) return false;
  return is_one_of(extension, {".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".psv", ".xlsx", ".xlsm", ".xls",
                               ".ods", ".gz", ".zst", ".xz", ".bz2", ".zip"}) ||
         (extension.empty() && has_digit(stem));
}

/// One column of the stack. Numbers that a workbook stored stay apart from text that is spelt the same.
class StackedColumn {
 public:
  explicit StackedColumn(std::string name) : name_(std::move(name)) {}

  const std::string& name() const { return name_; }
  std::size_t rows() const { return texts_.codes.size(); }
  std::size_t bytes() const { return texts_.codes.capacity() * sizeof(Code) + dictionary_.bytes(); }

  void add(const Texts& more, std::size_t first_row) {
    std::vector<Code> codes;
    for (std::size_t level = 0; level < more.levels.size(); ++level) {
      const double stored = more.stored.empty() ? blank : more.stored[level];
      codes.push_back(dictionary_.code_of((is_blank(stored) ? " " : "#") + more.levels[level]));
      if (codes.back() == std::ssize(texts_.stored)) texts_.stored.push_back(stored);
    }
    texts_.codes.resize(first_row, blank_code);
    for (const Code code : more.codes)
      texts_.codes.push_back(code == blank_code ? code : codes[static_cast<std::size_t>(code)]);
  }

  RawColumn finish(std::size_t rows) && {
    texts_.codes.resize(rows, blank_code);
    texts_.levels = dictionary_.take_levels();
    for (std::string& level : texts_.levels) level.erase(0, 1);
    if (std::ranges::all_of(texts_.stored, is_blank)) texts_.stored.clear();
    return {.name = name_, .texts = std::move(texts_)};
  }

 private:
  std::string name_;
  Texts texts_;
  Dictionary dictionary_;
};

std::size_t fingerprint_of(const RawTable& table) {
  std::size_t hash = 0;
  const auto mix = [&](std::string_view bytes) { hash = hash * 1'000'003 + std::hash<std::string_view>()(bytes); };
  for (const RawColumn& column : table.columns) {
    mix(column.name);
    for (const std::string& level : column.texts->levels) mix(level);
    mix({reinterpret_cast<const char*>(column.texts->codes.data()), column.texts->codes.size() * sizeof(Code)});
  }
  return hash;
}

class FileStack {
 public:
  explicit FileStack(std::string source) : source_(std::move(source)) {}

  void add(const std::string& file, RawTable table) {
    constexpr std::size_t fewest_rows_of_a_copy = 10;  // fewer may be alike by chance
    const std::size_t rows = table.columns.front().size();
    const auto [twin, is_new] = by_fingerprint_.try_emplace(fingerprint_of(table), file);
    if (!is_new && rows >= fewest_rows_of_a_copy) {
      return notes_.push_back(
          fmt::format("{} is a copy of {}, and is left out.", in_quotes(file), in_quotes(twin->second)));
    }
    add_columns(file, table);
    for (const std::string& note : table.notes) {
      if (!files_with_note_.contains(note)) file_notes_.push_back(note);
      files_with_note_[note].push_back(file);
    }
    if (files_.empty()) decided_ = table.decided;
    // What differs from file to file, such as the line of the header, is no decision about them all.
    std::erase_if(decided_, [&](const auto& choice) { return table.decided[choice.first] != choice.second; });
    is_whole_ &= table.is_whole;
    files_.push_back({file, rows_, std::move(table.origin)});
    rows_ += rows;
    TableSize size{rows_, columns_.size()};
    for (const StackedColumn& column : columns_) size.bytes += column.bytes();
    check_limits(source_, size);
  }

  RawTable finish(bool names_files) && {
    RawTable raw{.origin = origin(), .decided = decided_, .is_whole = is_whole_};
    Names names;
    Texts of_rows;
    for (const File& file : files_) {
      of_rows.codes.resize(file.first_row, static_cast<Code>(names.size()) - 1);
      names.push_back(file.name);
    }
    raw.notes.push_back(
        fmt::format("{} read as one table: {}.", counted(names.size(), "file is", "files are"), quoted_list(names)));
    append(raw.notes, notes_);
    for (const std::string& note : file_notes_) {
      const Names& files = files_with_note_[note];
      raw.notes.push_back(files.size() == names.size() ? note : fmt::format("In {}: {}", quoted_list(files, 3), note));
    }
    Names header;
    for (StackedColumn& column : columns_)
      header.push_back(raw.columns.emplace_back(std::move(column).finish(rows_)).name);
    if (!names_files) return raw;
    header.emplace_back("file");
    of_rows.codes.resize(rows_, static_cast<Code>(names.size()) - 1);
    of_rows.levels = std::move(names);
    raw.columns.push_back({.name = distinct_names(header, raw.notes).back(), .texts = std::move(of_rows)});
    return raw;
  }

 private:
  struct File {
    std::string name;
    std::size_t first_row;
    Origin origin;
  };

  void add_columns(const std::string& file, const RawTable& table) {
    const auto spelling = [](const std::string& name) { return joined(words_of(case_folded(name)), ""); };
    Names unshared;
    for (const RawColumn& column : table.columns) {
      std::size_t place = by_name_.try_emplace(column.name, columns_.size()).first->second;
      if (place == columns_.size()) place = by_spelling_.try_emplace(spelling(column.name), place).first->second;
      const bool is_taken =
          place < columns_.size() &&
          (columns_[place].rows() > rows_ || (columns_[place].name() != column.name &&
                                              contains(table.columns, columns_[place].name(), &RawColumn::name)));
      if (is_taken || place == columns_.size()) {
        place = columns_.size();
        unshared.push_back(columns_.emplace_back(column.name).name());
      }
      by_name_[column.name] = place;
      columns_[place].add(*column.texts, rows_);
    }
    for (const StackedColumn& column : columns_) {
      if (column.rows() <= rows_) unshared.push_back(column.name());
    }
    if (files_.empty() || unshared.empty()) return;
    if (2 * unshared.size() > columns_.size()) {
      refuse(
          "The files in {} are not alike, so they make no one table: {} and {} do not share {}. Open one of them, or "
          "move the others away.",
          source_, in_quotes(files_.front().name), in_quotes(file), quoted_list(unshared));
    }
    notes_.push_back(fmt::format("{} and the files before it do not share {}, which is blank where a file lacks it.",
                                 in_quotes(file), quoted_list(unshared)));
  }

  /// A decimal mark is presumed only where every file presumes it.
  Origin origin() const {
    Origin all{.file = source_, .comma_is_thousands = true};
    for (const File& file : files_) {
      all.point_is_decimal &= file.origin.point_is_decimal;
      all.comma_is_thousands &= file.origin.comma_is_thousands;
    }
    all.place = [files = files_](std::size_t row) {
      const File& file = *std::prev(std::ranges::upper_bound(files, row, {}, &File::first_row));
      return fmt::format("{} of {}", file.origin.place(row - file.first_row), in_quotes(file.name));
    };
    return all;
  }

  std::string source_;
  std::vector<File> files_;
  std::vector<StackedColumn> columns_;
  std::map<std::string, std::size_t> by_name_;
  std::map<std::string, std::size_t> by_spelling_;
  std::map<std::size_t, std::string> by_fingerprint_;
  std::size_t rows_ = 0;
  bool is_whole_ = true;
  Values decided_;
  Names notes_;
  Names file_notes_;
  std::map<std::string, Names> files_with_note_;
};

}  // namespace

Names table_files_among(Names paths) {
  std::erase_if(paths, [](const std::string& path) { return !may_hold_table(path); });
  std::ranges::sort(paths);
  return paths;
}

RawTable stack_files(const Names& files, ReadRequest request, const FileReading& read, const Progress& progress) {
  request.take_batch = nullptr;  // the files are matched up whole
  constexpr std::size_t files_in_preview = 5;
  request.keeps_text = true;
  const std::size_t count = request.extent == Extent::Start ? std::min(files.size(), files_in_preview) : files.size();
  FileStack stack(request.locator.string());
  for (std::size_t i = 0; i < count; ++i) {
    const double share = 1 / static_cast<double>(count);
    RawTable table =
        read(files[i], request, progress.part(share * static_cast<double>(i), share * static_cast<double>(i + 1)));
    if (table.question) return table;
    stack.add(files[i], std::move(table));
  }
  RawTable raw = std::move(stack).finish(value_of<bool>(request.values, file_column_key));
  raw.is_whole &= count == files.size();
  return raw;
}

std::vector<Field> stacking_fields() {
  std::vector<Field> fields = csv_reader().own_fields;
  fields.push_back(
      {.key = file_column_key,
       .label = "Add each row's file",
       .help = "Where several files are read as one table, adds a column with the name of each row's file.",
       .kind = FieldKind::Flag,
       .initial = false});
  return fields;
}

}  // namespace assay::reading
