#include "core/server/access.h"

#include <map>
#include <mutex>

#include "core/base/refusal.h"

namespace assay::server {
namespace {

struct Permissions {
  std::mutex mutex;
  std::map<std::string, std::string> passwords;  ///< by address
  PermissionPrompt prompt;
};

Permissions& permissions() {
  static Permissions all;
  return all;
}

PermissionPrompt current_prompt() {
  const std::lock_guard lock(permissions().mutex);
  return permissions().prompt;
}

}  // namespace

void permit(const Locator& locator) {
  const std::lock_guard lock(permissions().mutex);
  permissions().passwords[locator.address.text()] = locator.password;
}

std::string permitted(const std::string& locator) {
  if (names_a_server(locator)) permit(parse_locator(locator));
  return without_password(locator);
}

bool is_permitted(const std::string& address) {
  const std::lock_guard lock(permissions().mutex);
  return permissions().passwords.contains(address);
}

void set_permission_prompt(PermissionPrompt prompt) {
  const std::lock_guard lock(permissions().mutex);
  permissions().prompt = std::move(prompt);
}

std::string password_for(const Address& address, const Progress& progress) {
  if (const PermissionPrompt prompt = current_prompt(); prompt && !is_permitted(address.text()))
    prompt(address, progress);
  const std::lock_guard lock(permissions().mutex);
  const auto found = permissions().passwords.find(address.text());
  if (found == permissions().passwords.end()) {
    refuse("This needs the server {}, and Assay connects only to those that you ask for.", address.text());
  }
  return found->second;
}

}  // namespace assay::server
