#pragma once

#include <functional>
#include <string>

#include "core/base/progress.h"
#include "core/server/address.h"

/// The servers that the user has asked for in this run of the program, and their passwords. No other is ever contacted,
/// whatever a project names. All are safe on any thread.
namespace assay::server {

void permit(const Locator& locator);

/// For what the user typed as a file: permits a server, and returns its address without the password.
std::string permitted(const std::string& locator);

/// `address` is as Address::text() gives it.
bool is_permitted(const std::string& address);

/// Called on the working thread for a server that is not permitted. It returns once the user has answered.
using PermissionPrompt = std::function<void(const Address&, const Progress&)>;
void set_permission_prompt(PermissionPrompt prompt);

/// The one that came with the permission, which may be empty. Refuses a server that is not permitted.
std::string password_for(const Address& address, const Progress& progress);

}  // namespace assay::server
