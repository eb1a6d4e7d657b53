#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "core/base/values.h"

namespace assay {

/// One answer to a question: a button in the window, and flags on the command line.
struct Remedy {
  std::string label;
  Values changes;
};

/// Input or a setting that Assay will not work with. The message names the cause, in whole sentences, and names no
/// flag or button: each front end words the remedies its own way.
class Refusal : public std::runtime_error {
 public:
  explicit Refusal(const std::string& message, std::string setting = {}, std::vector<Remedy> remedies = {})
      : std::runtime_error(message), setting_(std::move(setting)), remedies_(std::move(remedies)) {}

  /// The key of the setting at fault, if there is one.
  const std::string& setting() const { return setting_; }
  const std::vector<Remedy>& remedies() const { return remedies_; }

 private:
  std::string setting_;
  std::vector<Remedy> remedies_;
};

/// Inside a catch block, the exception as a message for the user.
Refusal current_refusal();

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  throw Refusal(fmt::format(message, std::forward<Arguments>(arguments)...));
}

template <class... Arguments>
[[noreturn]] void refuse_setting(std::string key, fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  throw Refusal(fmt::format(message, std::forward<Arguments>(arguments)...), std::move(key));
}

}  // namespace assay
