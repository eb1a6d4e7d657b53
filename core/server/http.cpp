#include "core/server/http.h"

#include <fmt/format.h>

#include <array>

#include "core/base/text.h"
#include "core/server/drivers.h"

namespace assay::server {
namespace {

constexpr std::chrono::seconds reply_patience{300};
constexpr std::size_t longest_reply = std::size_t{1} << 28;

std::size_t keep_reply(char* data, std::size_t /*size*/, std::size_t count, void* reply) {
  std::string& body = *static_cast<std::string*>(reply);
  if (body.size() > longest_reply) return 0;
  body.append(data, count);
  return count;
}

int wants_to_stop(void* progress, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return static_cast<const Progress*>(progress)->is_stopped() ? 1 : 0;
}

/// Its scheme, host and port.
Names origin_parts(const std::string& url) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
  curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0);
  Names parts;
  for (const CURLUPart part : {CURLUPART_SCHEME, CURLUPART_HOST, CURLUPART_PORT}) {
    char* text = nullptr;
    if (curl_url_get(parsed.get(), part, &text, CURLU_DEFAULT_PORT) == CURLUE_OK) parts.push_back(ascii_lower(text));
    curl_free(text);
  }
  return parts;
}

}  // namespace

HttpSession::HttpSession(const Address& address, const std::string& password, const Names& headers) {
  const Encryption encryption = address.encryption_in_force();
  const bool is_plain = encryption == Encryption::Off;
  if (is_plain && !password.empty() && !address.is_on_this_computer()) {
    refuse_connection(address, "without encryption, anyone on the network could read the password.");
  }
  const int usual_port = is_plain ? 8080 : 443;
  origin_ = fmt::format("{}://{}:{}", is_plain ? "http" : "https",
                        address.host.find(':') == std::string::npos ? address.host : "[" + address.host + "]",
                        address.port == 0 ? usual_port : address.port);
  for (const std::string& header : headers) headers_.reset(curl_slist_append(headers_.release(), header.c_str()));
  CURL* curl = handle_.get();
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers_.get());
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(curl, CURLOPT_COOKIEFILE, "");  // by which a gateway finds the query's cluster
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, static_cast<long>(connecting_patience.count()));
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, keep_reply);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, wants_to_stop);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  if (address.is_on_this_computer()) curl_easy_setopt(curl, CURLOPT_NOPROXY, "*");
  if (!address.authority_file.empty()) curl_easy_setopt(curl, CURLOPT_CAINFO, address.authority_file.c_str());
  if (encryption == Encryption::Unchecked) {
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, 0L);
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, 0L);
  }
  if (!password.empty() && !is_plain) {  // Trino rejects a password that comes over plain HTTP
    curl_easy_setopt(curl, CURLOPT_USERNAME, address.user.c_str());
    curl_easy_setopt(curl, CURLOPT_PASSWORD, password.c_str());
  }
}

bool HttpSession::is_at_origin(const std::string& url) const { return origin_parts(url) == origin_parts(origin_); }

HttpReply HttpSession::post(const std::string& url, const std::string& body, const Progress& progress) {
  curl_easy_setopt(handle_.get(), CURLOPT_COPYPOSTFIELDS, body.c_str());
  return perform("POST", url, reply_patience, progress);
}

HttpReply HttpSession::get(const std::string& url, const Progress& progress) {
  curl_easy_setopt(handle_.get(), CURLOPT_HTTPGET, 1L);
  return perform("GET", url, reply_patience, progress);
}

void HttpSession::remove(const std::string& url) {
  curl_easy_setopt(handle_.get(), CURLOPT_HTTPGET, 1L);
  perform("DELETE", url, std::chrono::seconds(3), {});
}

HttpReply HttpSession::perform(const char* method, const std::string& url, std::chrono::seconds patience,
                               const Progress& progress) {
  HttpReply reply;
  std::array<char, CURL_ERROR_SIZE> error{};
  CURL* curl = handle_.get();
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, method);
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, static_cast<long>(patience.count()));
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &reply.body);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &progress);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, error.data());
  reply.failure = curl_easy_perform(curl);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, nullptr);
  if (reply.failure != CURLE_OK) reply.body = error[0] != 0 ? error.data() : curl_easy_strerror(reply.failure);
  curl_off_t seconds = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply.status);
  curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &seconds);
  reply.retry_after = std::chrono::seconds(seconds);
  return reply;
}

}  // namespace assay::server
