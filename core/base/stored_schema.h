#pragma once

#include "core/base/statistics.h"
#include "core/base/stored.h"
#include "core/base/values.h"

/// The quoted names are the file format. docs/reference/project-files.md says how to change it.
namespace assay {

constexpr auto stored_schema(stored::Type<Estimate>) {
  return stored::Record{
      "base.estimate",
      stored::Member{"value", &Estimate::value},
      stored::Member{"low", &Estimate::low},
      stored::Member{"high", &Estimate::high},
  };
}

}  // namespace assay

// Value is an alias of standard types, so its schema is found only beside Type.
namespace assay::stored {

constexpr auto stored_schema(Type<Value>) {
  return Variant{
      "base.value",
      Alternative<std::monostate>{"unset"},
      Alternative<bool>{"flag"},
      Alternative<double>{"number"},
      Alternative<std::string>{"text"},
      Alternative<Names>{"names"},
      Alternative<Grid>{"grid"},
  };
}

}  // namespace assay::stored
