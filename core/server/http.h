#pragma once

#include <curl/curl.h>

#include <chrono>
#include <memory>
#include <string>

#include "core/base/progress.h"
#include "core/base/values.h"
#include "core/server/address.h"

namespace assay::server {

struct HttpReply {
  CURLcode failure = CURLE_OK;
  long status = 0;
  std::string body;  ///< or the failure in words
  std::chrono::seconds retry_after{};
};

/// Requests to one server, over one connection. It follows no redirection.
class HttpSession {
 public:
  HttpSession(const Address& address, const std::string& password, const Names& headers);

  /// Such as https://host:443
  const std::string& origin() const { return origin_; }
  bool is_at_origin(const std::string& url) const;

  HttpReply post(const std::string& url, const std::string& body, const Progress& progress);
  HttpReply get(const std::string& url, const Progress& progress);

  /// Waits only briefly, and cannot be cancelled.
  void remove(const std::string& url);

 private:
  HttpReply perform(const char* method, const std::string& url, std::chrono::seconds patience,
                    const Progress& progress);

  std::string origin_;
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers_{nullptr, curl_slist_free_all};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle_{curl_easy_init(), curl_easy_cleanup};
};

}  // namespace assay::server
