#include "core/import/workbook/xml.h"

#include <expat.h>
#include <charconv>
#include <exception>
#include <memory>

#include "core/base/parallel.h"
#include "core/import/limits.h"
#include "core/import/workbook/workbook.h"

namespace assay::reading {
namespace {

/// Names are so short that one loop beats the library's two searches.
std::string_view local_name(const char* name) {
  const char* end = name;
  for (; *end != '\0'; ++end) {
    if (*end == ':') name = end + 1;
  }
  return {name, end};
}

struct XmlParsing {
  XML_Parser parser;
  const XmlHandler& handler;
  bool has_stopped = false;
  std::exception_ptr failure;
  std::size_t bytes_since_element = 0;

  /// An exception must not pass through the C library.
  template <class Work>
  static void run(void* self, Work work) {
    auto& parsing = *static_cast<XmlParsing*>(self);
    if (parsing.has_stopped) return;
    try {
      work(parsing);
    } catch (...) {
      parsing.failure = std::current_exception();
      parsing.has_stopped = true;
    }
    if (parsing.has_stopped) XML_StopParser(parsing.parser, XML_FALSE);
  }

  static void on_open(void* self, const char* name, const char** attributes) {
    run(self, [&](XmlParsing& parsing) {
      parsing.bytes_since_element = 0;
      if (parsing.handler.open) parsing.handler.open({local_name(name), attributes});
    });
  }

  static void on_close(void* self, const char* name) {
    run(self, [&](XmlParsing& parsing) {
      if (parsing.handler.close) parsing.handler.close(local_name(name));
      parsing.has_stopped = parsing.handler.has_enough && parsing.handler.has_enough();
    });
  }

  static void on_text(void* self, const char* text, int length) {
    run(self, [&](XmlParsing& parsing) {
      if (parsing.handler.text) parsing.handler.text({text, static_cast<std::size_t>(length)});
    });
  }
};

}  // namespace

std::string_view XmlElement::operator[](std::string_view attribute) const {
  for (const char** pair = attributes_; *pair; pair += 2) {
    if (local_name(pair[0]) == attribute) return pair[1];
  }
  return {};
}

std::uint32_t XmlElement::number(std::string_view attribute, std::uint32_t otherwise) const {
  const std::string_view text = (*this)[attribute];
  std::from_chars(text.data(), text.data() + text.size(), otherwise);
  return otherwise;
}

void parse_xml(const Archive& zip, const std::string& member, const XmlHandler& handler, const Progress& progress) {
  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate(nullptr), XML_ParserFree);
  XmlParsing parsing{parser.get(), handler};
  XML_SetUserData(parser.get(), &parsing);
  XML_SetElementHandler(parser.get(), XmlParsing::on_open, XmlParsing::on_close);
  XML_SetCharacterDataHandler(parser.get(), XmlParsing::on_text);
  const auto parse = [&](std::string_view piece) {
    parsing.bytes_since_element += piece.size();
    const std::function<void()> meanwhile = handler.hand_over ? handler.hand_over() : nullptr;
    XML_Status status = XML_STATUS_OK;
    parallel_for(meanwhile ? 2 : 1, [&](std::size_t task) {
      if (task == 1) return meanwhile();
      status = XML_Parse(parser.get(), piece.data(), static_cast<int>(piece.size()), piece.empty());
    });
    if (parsing.failure) std::rethrow_exception(parsing.failure);
    if (parsing.has_stopped) return false;
    if (status != XML_STATUS_OK || parsing.bytes_since_element > longest_row_bytes) refuse_damaged_workbook(zip.file());
    return true;
  };
  zip.stream(member, parse, progress);
  if (!parsing.has_stopped) parse("");
}

}  // namespace assay::reading
