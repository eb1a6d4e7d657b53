#include <cstdint>
#include <cstdlib>
#include <sstream>

#include "core/attribution/attribution.h"
#include "core/base/refusal.h"

/// Each line is a path. Whatever the text, the result is a refusal or credit that adds up.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace assay;
  using namespace std::string_literals;
  Names paths;
  std::vector<double> converted;
  std::istringstream text(std::string(reinterpret_cast<const char*>(data), size));
  for (std::string line; std::getline(text, line);) {
    paths.push_back(line);
    converted.push_back(static_cast<double>(paths.size() % 2));
  }
  const Table table({Column::of_texts("path", paths), Column::of_numbers("converted", converted)});
  try {
    const ResultPointer result = run_analysis(attribution::kind(), table,
                                              {{"path", "path"s}, {"conversions", "converted"s}, {"bootstrap", 0.0}});
    result->findings(table, {});
    const Json summary = result->summary();
    for (const Json& model : summary["models"]) {
      double sum = summary["unattributed"]["conversions"];
      if (model.contains("baseline")) sum += model["baseline"]["conversions"].get<double>();
      for (const Json& channel : model["channels"]) sum += channel["conversions"].get<double>();
      if (!(std::abs(sum - summary["conversions"].get<double>()) < 1e-6)) std::abort();
    }
  } catch (const Refusal&) {
    return 0;
  }
  return 0;
}
