#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "collector/server_address.h"
#include "core/error.h"
#include "core/report.h"

namespace httplib {
class Client;
}

namespace blaswatch {

// A request that got no good answer. The message is one line, with the server's own reason.
class RequestFailed : public Error {
 public:
  RequestFailed(int status, std::string_view message) : Error("{}", message), status_(status) {}

  [[nodiscard]] int status() const { return status_; }  // 0 if the server did not answer
  // Whether the fault is in what was sent, so that it will never work.
  [[nodiscard]] bool is_bad_input() const {
    return status_ == 400 || status_ == 409 || status_ == 413 || status_ == 422;
  }

 private:
  int status_;
};

using Query = std::vector<std::pair<std::string, std::string>>;

struct Pushed {
  std::string id;
  // "stored"; "known" if the server already had it; "retried" if it has another try at this shard.
  std::string outcome;

  [[nodiscard]] bool is_spare_try() const { return outcome == "retried"; }
};

// The REST API of one server. Paths start after /api/v1: "/runs". Every request gives the answer's
// body or throws RequestFailed, after retrying where that is safe. For one thread at a time.
class RestClient {
 public:
  explicit RestClient(ServerAddress address);  // throws Error
  ~RestClient();
  RestClient(const RestClient&) = delete;
  RestClient& operator=(const RestClient&) = delete;

  [[nodiscard]] std::string url() const { return url_.text(); }

  std::string get(std::string_view path, const Query& query = {});
  // `method` is POST, PUT, PATCH or DELETE.
  std::string send(std::string_view method, std::string_view path, std::string body = {},
                   std::string_view content_type = "application/json", const Query& query = {});

  // Sends a report file's bytes, gzipped. `settings` override its context.
  Pushed push(std::string_view bytes, const Context& settings = {});

  // `text` as one segment of a path.
  static std::string escape(std::string_view text);

 private:
  ServerAddress address_;
  ServerUrl url_;
  std::unique_ptr<httplib::Client> http_;
};

}  // namespace blaswatch
