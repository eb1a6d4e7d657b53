#include <cstdint>
#include <cstdlib>

#include "core/base/refusal.h"
#include "core/prepare/expressions/tokens.h"
#include "core/prepare/expressions/translation.h"

/// Whatever the text, its tokens end, and it is refused or becomes SQL over the table's own columns.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace assay;
  using namespace assay::expressions;
  static const Table table({Column::of_numbers("age", {31, 47}), Column::of_texts("home town", {"Ayr", ""}),
                            Column::of_times("joined", {0, 1.7e9})});
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  if (tokens_of(text).back().kind != TokenKind::End) std::abort();
  for (const Wanted wanted : {Wanted::Value, Wanted::Condition}) {
    try {
      const Translation translation = translate(table, text, wanted);
      if (translation.sql.empty()) std::abort();
      for (const Column& input : translation.inputs) {
        if (!table.find(input.name())) std::abort();
      }
    } catch (const Refusal&) {
      continue;
    }
  }
  return 0;
}
