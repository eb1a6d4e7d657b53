#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/base/values.h"
#include "core/import/signature.h"

namespace assay::reading {

/// The files in a zip or tar archive, or the one inside a gzip, zstd, xz or bzip2 file.
class Archive {
 public:
  /// Takes each piece in turn, and returns false once it has enough.
  using Sink = std::function<bool(std::string_view piece)>;

  /// Refuses an archive that is cut off or damaged.
  explicit Archive(InputFile file, const Progress& progress = {});

  const InputFile& file() const { return file_; }

  /// In the archive's order, and without folders.
  const Names& names() const { return names_; }

  /// Refuses a member that is missing, encrypted or damaged, or that would unpack past the limit on memory.
  void stream(const std::string& name, const Sink& sink, const Progress& progress) const;

  /// All of a member, or at least its first `most` bytes.
  std::string unpack(const std::string& name, const Progress& progress, std::size_t most = std::string::npos) const;

 private:
  InputFile file_;
  Names names_;
};

/// Whether these first bytes are those of such an archive. A workbook may be one too.
bool is_packed(std::string_view start);

}  // namespace assay::reading
