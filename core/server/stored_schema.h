#pragma once

#include "core/server/link.h"
#include "core/table/stored_schema.h"

/// The quoted names are the file format. docs/reference/project-files.md says how to change it.
namespace assay {

constexpr auto stored_schema(stored::Type<LinkedColumn>) {
  return stored::Record{
      "server.column",
      stored::Member{"name", &LinkedColumn::name},
      stored::Member{"type", &LinkedColumn::type},
  };
}

constexpr auto stored_schema(stored::Type<ServerLink>) {
  return stored::Record{
      "server.link",
      stored::Member{"address", &ServerLink::address},
      stored::Member{"query", &ServerLink::query},
      stored::Member{"columns", &ServerLink::columns},
      stored::Member{"rows", &ServerLink::rows},
      stored::Member{"read_at", &ServerLink::read_at},
      stored::Member{"sample", &ServerLink::sample},
      stored::Member{"seed", &ServerLink::seed},
      stored::Member{"steps_here", &ServerLink::steps_here},
      stored::Member{"is_sample", &ServerLink::is_sample},
  };
}

}  // namespace assay
