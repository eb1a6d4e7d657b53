#pragma once

#include "core/import/import.h"

/// Reading a file that resembles an earlier one.
namespace assay {

/// The earlier choices that suit this file, the types of `model`'s columns, and over them all `options`.
Values options_like(const Source& earlier, const Table& model, const std::filesystem::path& path,
                    const Values& options);

/// Calls `read(options)`. What was `decided` before, such as whether days come first, answers a question about
/// this one; it is not imposed, for a file that speaks for itself may differ.
template <class Read>
auto answering_like(const Values& decided, Values& options, Read read) {
  for (;;) {
    try {
      return read(options);
    } catch (const Refusal& question) {
      const auto settled = decided.find(question.setting());
      if (settled == decided.end() || options[settled->first] == settled->second) throw;
      const auto is_answer = [&](const Remedy& remedy) { return remedy.changes == Values{*settled}; };
      if (std::ranges::none_of(question.remedies(), is_answer)) throw;
      options[settled->first] = settled->second;
    }
  }
}

/// Imports the file with the types and spellings of `model`.
Source import_matching(const Source& earlier, const Table& model, const std::filesystem::path& path,
                       const Values& options, const Progress& progress);

}  // namespace assay
