#pragma once

#include <chrono>

#include "core/server/connection.h"

/// Each sort of connection, and what they share.
namespace assay::server {

inline constexpr std::chrono::seconds connecting_patience{15};
inline constexpr std::chrono::milliseconds time_between_checks{50};

std::unique_ptr<Connection> connect_to_postgresql(const Address& address, const std::string& password,
                                                  const Progress& progress);
std::unique_ptr<Connection> connect_to_trino(const Address& address, const std::string& password);
std::unique_ptr<Connection> connect_by_odbc(const Address& address, const std::string& password);

[[noreturn]] void refuse_connection(const Address& address, std::string_view cause);
[[noreturn]] void refuse_reading(const Address& address, std::string_view cause);
[[noreturn]] void refuse_writing();

}  // namespace assay::server
