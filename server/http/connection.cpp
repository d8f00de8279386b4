#include "server/http/connection.h"

#include "core/date.h"
#include "core/text.h"
#include "server/http/framing.h"

namespace blaswatch {
namespace {

constexpr size_t kMostHeadBytes = size_t{32} << 10U;
constexpr std::chrono::seconds kLongestIdle(30);

// `date -Iseconds` ends in +02:00, and a query reads a bare + as a space.
std::string with_zone_mended(const std::string& value) {
  std::string mended = value;
  std::ranges::replace(mended, ' ', '+');
  return value.find('T') != std::string::npos && parse_date(mended) ? mended : value;
}

// cpp-httplib parses a request's head and writes the answer's. It never sees a body: it would read
// one after a refusal too, its readers of chunked and unframed ones have had faults, and it copies
// those that it sends.
class Connection : private httplib::Server {
 public:
  Connection(Accepted accepted, const Responder& responder)
      : stream_(std::move(accepted.socket), accepted.tls.get(), accepted.patience),
        client_(std::move(accepted.client)),
        patience_(accepted.patience),
        stop_(accepted.stop) {
    set_keep_alive_timeout(kLongestIdle.count());
    set_pre_routing_handler([&](const httplib::Request& /*head*/, httplib::Response& answer) {
      send(responder(incoming_), answer);
      return HandlerResponse::Handled;
    });
    set_error_handler([&](const httplib::Request& /*head*/, httplib::Response& answer) {
      if (!answer.has_header("Content-Type")) {
        incoming_ = {.request = {.method = "-"}, .client = client_, .malformed = answer.status};
        send(responder(incoming_), answer);
      }
    });
  }

  void run() {
    for (auto wait = patience_; !is_last_ && stream_.await_request(wait, stop_);
         wait = kLongestIdle) {
      stream_.allow(kMostHeadBytes);
      if (!process_request(stream_, client_, 0, "", 0, false, is_last_,
                           [this](httplib::Request& head) { receive(head); }) ||
          !stream_.write_all(std::exchange(body_, {}))) {
        return;
      }
      if (!is_reusable_) {
        stream_.linger();
        return;
      }
    }
  }

 private:
  void receive(httplib::Request& head) {
    incoming_ = {.request = {.method = head.method, .path = head.path}, .client = client_};
    Request& request = incoming_.request;
    for (const auto& [name, value] : head.params) {
      if (!request.query.emplace(name, with_zone_mended(value)).second) {
        incoming_.repeated = name;
      }
    }
    // cpp-httplib has checked these, but would also decode any %41 in them, as in a token.
    for (const std::string_view line : stream_.take_header_lines()) {
      if (const size_t colon = line.find(':');
          colon != std::string_view::npos && line.ends_with("\r\n")) {
        std::string& joined = request.headers[to_lower(line.substr(0, colon))];
        joined.append(joined.empty() ? "" : ", ").append(trim(line.substr(colon + 1)));
      }
    }
    incoming_.read_body = [this](size_t most, const Incoming::Take& sink) {
      read_body(stream_, incoming_.request.headers, most, sink);
      is_body_pending_ = false;
    };
    is_body_pending_ = has_body(request.headers);

    head.headers = {{"Content-Length", "0"}};
    if (is_last_) {  // or the answer would offer to keep a connection that then closes
      head.headers.emplace("Connection", "close");
    }
  }

  void send(Response response, httplib::Response& answer) {
    const bool is_head = incoming_.request.method == "HEAD";
    incoming_ = {};
    // cpp-httplib tells the client to close after an error.
    is_reusable_ = !is_body_pending_ && response.status < 400;
    answer.status = response.status;
    if (!response.body.empty()) {
      answer.set_header("Content-Type", response.content_type);
      answer.set_header("Content-Length", std::to_string(response.body.size()));
    }
    if (!is_head) {
      body_ = std::move(response.body);
    }
    answer.set_header("Accept-Ranges", "none");
    answer.set_header("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : response.headers) {
      answer.set_header(name, value);
    }
    stream_.allow(0);
  }

  ClientStream stream_;
  std::string client_;
  std::chrono::milliseconds patience_;
  int stop_;
  Incoming incoming_;
  std::string body_;  // of the answer whose head is being written
  bool is_body_pending_ = false;
  bool is_reusable_ = true;
  bool is_last_ = false;  // as the client asked
};

}  // namespace

void serve_connection(Accepted accepted, const Responder& responder) {
  Connection(std::move(accepted), responder).run();
}

}  // namespace blaswatch
