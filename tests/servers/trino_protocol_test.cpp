#include <netinet/in.h>
#include <unistd.h>

#include <mutex>
#include <thread>

#include "core/import/import.h"
#include "core/server/access.h"
#include "tests/servers/support.h"

namespace assay::test {
namespace {

struct MockReply {
  int status = 200;  ///< zero hangs up
  std::string body;  ///< in which HERE stands for the mock's own address
  bool cancels = false;
};

/// Gives its replies in order, and notes each request's method and path.
class MockTrino {
 public:
  explicit MockTrino(std::vector<MockReply> replies) : replies_(std::move(replies)), bound_(bind_free_port()) {
    listen(bound_.socket, 4);
    thread_ = std::jthread([this] {
      for (int client = 0; (client = accept(bound_.socket, nullptr, nullptr)) >= 0; close(client)) answer(client);
    });
  }
  ~MockTrino() {
    shutdown(bound_.socket, SHUT_RDWR);
    thread_.join();
    close(bound_.socket);
  }

  Table read(const std::string& query = "SELECT 1") const {
    const std::string address = server::permitted(fmt::format("trino://ann@127.0.0.1:{}/lake", bound_.port));
    return import_file(address, {{"query", query}, {"server-rows", std::string("copy")}}, {{}, stop_.get_token()})
        .table;
  }

  std::string failure() const {
    return refusal_of([this] { read(); }).what();
  }

  Names requests() const {
    const std::lock_guard lock(mutex_);
    return requests_;
  }

 private:
  void answer(int client) {
    std::string request;
    for (char c = 0;
         !request.ends_with(request.starts_with("POST") ? "SELECT 1\n" : "\r\n\r\n") && ::read(client, &c, 1) == 1;)
      request += c;
    const std::lock_guard lock(mutex_);
    MockReply reply = requests_.size() < replies_.size() ? replies_[requests_.size()] : MockReply{0};
    requests_.push_back(request.substr(0, request.find(" HTTP")));
    if (reply.cancels) stop_.request_stop();
    if (reply.status == 0) return;
    if (const std::size_t at = reply.body.find("HERE"); at != std::string::npos) {
      reply.body.replace(at, 4, fmt::format("http://127.0.0.1:{}", bound_.port));
    }
    const std::string text = fmt::format("HTTP/1.1 {} X\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{}",
                                         reply.status, reply.body.size(), reply.body);
    send(client, text.data(), text.size(), MSG_NOSIGNAL);
  }

  std::vector<MockReply> replies_;
  BoundPort bound_;
  std::stop_source stop_;
  mutable std::mutex mutex_;
  Names requests_;
  std::jthread thread_;
};

const MockReply queued{.body = R"({"nextUri": "HERE/1"})"};
const MockReply first_page{.body = R"json({"nextUri": "HERE/2", "columns": [{"name": "n", "type": "decimal(4,2)"},
  {"name": "at", "type": "timestamp(3) with time zone"}], "data": [["1.10", "2024-07-01 09:30:00.000 Europe/Paris"]]})json"};
const MockReply last_page{
    .body = R"({"data": [[null, "2024-07-01 09:30:00.000 -01:00"]], "stats": {"state": "FINISHED"}})"};

}  // namespace

TEST_CASE("Trino's pages are followed, and asked for again after a busy gateway or a break") {
  const MockTrino trino({{503}, queued, {429}, first_page, {0}, last_page});
  const Table table = trino.read();
  CHECK(trino.requests() == Names{"POST /v1/statement", "POST /v1/statement", "GET /1", "GET /1", "GET /2", "GET /2"});
  REQUIRE(table.rows() == 2);
  CHECK(table.column("n").numbers()[0] == 1.1);
  CHECK(table.column("at").numbers()[0] == 1'719'819'000);
  CHECK(table.column("at").numbers()[1] == 1'719'829'800);
}

TEST_CASE("Rows from Trino that break off are an error") {
  CHECK_THAT(MockTrino({queued, first_page}).failure(), mentions("connection was lost"));
  CHECK_THAT(MockTrino({queued, first_page, {410}}).failure(), mentions("410"));
  CHECK_THAT(MockTrino({queued, first_page, {200, R"({"data": [[nu)"}}).failure(), mentions("as Trino does"));
  CHECK_THAT(MockTrino({queued, first_page, {200, "{}"}}).failure(), mentions("as Trino does"));
  CHECK_THAT(MockTrino({queued, first_page, {200, R"({"error": {"message": "A worker died"}})"}}).failure(),
             mentions("A worker died"));
  CHECK_THAT(MockTrino(std::vector{MockReply{401}}).failure(), mentions("password"));
}

TEST_CASE("Trino is not followed to another server") {
  const BoundPort elsewhere = bind_free_port();
  CHECK_THAT(MockTrino({{200, fmt::format(R"({{"nextUri": "http://127.0.0.1:{}/1"}})", elsewhere.port)}}).failure(),
             mentions("another server"));
  close(elsewhere.socket);
}

TEST_CASE("Cancelling stops the query on Trino") {
  const MockTrino trino({queued, {.status = 503, .cancels = true}, {204}});
  CHECK_THROWS_AS(trino.read(), Cancelled);
  CHECK(trino.requests().back() == "DELETE /1");
}

TEST_CASE("Only a query is sent to Trino") {
  const MockTrino trino({});
  for (const char* statement : {"DROP TABLE t", "-- SELECT\nINSERT INTO t VALUES 1", "/* SELECT */ CALL f()",
                                "EXPLAIN ANALYZE DELETE FROM t"}) {
    CHECK(refusal_of([&] { trino.read(statement); }).setting() == "query");
  }
  CHECK(trino.requests().empty());
}

}  // namespace assay::test
