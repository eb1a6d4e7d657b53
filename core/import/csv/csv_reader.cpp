#include "core/import/csv/csv_reader.h"

#include "core/import/csv/csv_sheet.h"
#include "core/import/csv/split.h"
#include "core/import/signature.h"

namespace assay::reading {
namespace {

enum class Separator { Automatic, Comma, Semicolon, Tab, Bar, None };

constexpr std::pair<Separator, char> separator_characters[] = {{Separator::Comma, ','},
                                                               {Separator::Semicolon, ';'},
                                                               {Separator::Tab, '\t'},
                                                               {Separator::Bar, '|'},
                                                               {Separator::None, no_separator}};

struct CsvOptions {
  Separator separator = Separator::Automatic;
  std::string encoding;  ///< any name that iconv knows
};

const Schema<CsvOptions>& csv_schema() {
  static const Schema<CsvOptions> schema =
      Schema<CsvOptions>()
          .add(&CsvOptions::separator, {.key = "separator",
                                        .label = "Separator",
                                        .help = "What stands between the columns of a text file.",
                                        .kind = FieldKind::Choice,
                                        .choices = {{"auto", "Automatic", Separator::Automatic},
                                                    {"comma", "Comma", Separator::Comma},
                                                    {"semicolon", "Semicolon", Separator::Semicolon},
                                                    {"tab", "Tab", Separator::Tab},
                                                    {"bar", "Bar", Separator::Bar},
                                                    {"none", "None (one column)", Separator::None}}})
          .add(&CsvOptions::encoding,
               {.key = "encoding",
                .label = "Encoding",
                .help = "How letters are stored, such as UTF-8, WINDOWS-1252 or SHIFT_JIS. Change it "
                        "if accented letters look wrong.",
                .unset = "automatic"});
  return schema;
}

RawTable read_in_encoding(const TextFile& file, Separator chosen, Chunking chunking, const ReadRequest& request,
                          const Progress& progress) {
  std::optional<char> separator;
  for (const auto& [choice, character] : separator_characters) {
    if (choice == chosen) separator = character;
  }
  const CsvSheet sheet(file, separator, request.options.given_header_line(), chunking);
  RawTable raw = read_sheet(sheet, request, progress);
  CsvOptions decided{.encoding = file.encoding};
  for (const auto& [choice, character] : separator_characters) {
    if (character == sheet.separator()) decided.separator = choice;
  }
  raw.decided.merge(csv_schema().write(decided));
  return raw;
}

[[noreturn]] void refuse_encoding(const TextFile& file, std::size_t line) {
  const std::string trouble =
      fmt::format("{}, line {}: the text is not valid {}", file.path.string(), line, file.encoding);
  if (!marked_encoding(file.start).empty()) refuse("{}, although the file starts with that encoding's mark.", trouble);
  const std::string western = file.encoding == "WINDOWS-1252" ? "ISO-8859-1" : "WINDOWS-1252";
  throw Refusal(trouble + ". Which encoding is it in?", "encoding",
                {{"Read it as " + western, {{"encoding", western}}}});
}

}  // namespace

RawTable read_csv(const InputFile& input, const ReadRequest& request, const Progress& progress, Chunking chunking) {
  constexpr std::size_t kept_bytes = 5 << 18;  // covers the head, the first chunk and the short search for tables
  const CsvOptions options = csv_schema().read(request.values);
  const std::string kept = input.unpacked ? std::string() : input.start(kept_bytes);
  const std::string_view start = input.unpacked.value_or(kept);
  const std::string_view signature = start.substr(0, 4096);
  refuse_other_formats(input.path, signature);
  TextFile file{input.path, start, std::string(marked_encoding(start)), input.unpacked.has_value()};
  if (file.encoding.empty()) file.encoding = options.encoding;
  bool is_known = !file.encoding.empty();
  if (!is_known) {
    refuse_binary(input.path, signature);
    file.encoding = utf8;
  }
  for (;; is_known = true) {
    try {
      return read_in_encoding(file, options.separator, chunking, request, progress);
    } catch (const Undecodable& fault) {
      const std::string detected = is_known ? "" : detect_encoding(file, progress);
      if (detected.empty()) refuse_encoding(file, fault.line);
      file.encoding = detected;
    }
  }
}

Reader csv_reader(Chunking chunking) {
  return {
      .recognises = [](const std::filesystem::path& /*path*/) { return true; },
      .read = [chunking](const ReadRequest& request,
                         const Progress& progress) { return read_csv({request.locator}, request, progress, chunking); },
      .own_fields = csv_schema().fields(),
      .reads_sheets = true};
}

}  // namespace assay::reading
