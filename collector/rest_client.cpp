#include "collector/rest_client.h"

#include <httplib.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <chrono>
#include <csignal>
#include <thread>

#include "core/gzip.h"
#include "core/text.h"
#include "core/trust.h"

namespace blaswatch {
namespace {

using namespace std::chrono_literals;

constexpr auto kConnectTimeout = 10s;
constexpr auto kSilenceTimeout = 120s;
constexpr size_t kMostAnswerBytes = size_t{1} << 30;
// Long enough for a server to restart, and short enough for someone who mistyped its port.
constexpr std::array kPauses{250ms, 1000ms};

// A server that hangs up in the middle of an upload must give an error, not end the process.
class IgnoreBrokenPipes {
 public:
  IgnoreBrokenPipes() : before_(std::signal(SIGPIPE, SIG_IGN)) {}
  ~IgnoreBrokenPipes() { static_cast<void>(std::signal(SIGPIPE, before_)); }
  IgnoreBrokenPipes(const IgnoreBrokenPipes&) = delete;
  IgnoreBrokenPipes& operator=(const IgnoreBrokenPipes&) = delete;

 private:
  void (*before_)(int);
};

std::string text_field(const std::string& json, const char* name) {
  const auto object = nlohmann::json::parse(json, nullptr, false);
  const auto field = object.find(name);
  return field != object.end() && field->is_string() ? field->get<std::string>() : "";
}

// `repeatable` says that the request does no harm if it arrives twice.
bool is_worth_retrying(const httplib::Result& result, bool repeatable) {
  using enum httplib::Error;
  if (result) {
    return result->status == 429 || (repeatable && result->status >= 502 && result->status <= 504);
  }
  const auto error = result.error();
  return error == Connection ||
         (repeatable && (error == Read || error == Write || error == ConnectionClosed ||
                         error == SSLPeerCouldBeClosed_));
}

std::string why_no_answer(httplib::Error error, const std::string& url) {
  using enum httplib::Error;
  switch (error) {
    case SSLServerVerification:
      return fmt::format("the certificate of {} is not trusted: pass its issuer's with --ca-file",
                         url);
    case SSLServerHostnameVerification:
      return fmt::format("the certificate of {} is for another host: use the name in it", url);
    case SSLLoadingCerts:
      return "--ca-file holds no certificate: give it a PEM file";
    case SSLConnection:
      return fmt::format("{} does not speak TLS: check the port, or use http://", url);
    case Connection:
    case ConnectionTimeout:
      return fmt::format("cannot connect to {}: check the address, and that the server runs", url);
    default:
      return fmt::format("{} gave no answer ({}): check http or https, and the server's log", url,
                         to_lower(httplib::to_string(error)));
  }
}

std::string why_refused(const httplib::Response& response, const std::string& url, bool has_token) {
  if (response.status == 401) {
    return url + (has_token
                      ? " does not accept the token in BLASWATCH_TOKEN: get one from its admin"
                      : " needs a token: put it in BLASWATCH_TOKEN");
  }
  // Following it would hand the token to whatever it names.
  if (response.has_header("Location")) {
    return fmt::format("{} redirects to {}: if that is the server, name it with --server", url,
                       response.get_header_value("Location"));
  }
  if (std::string detail = text_field(response.body, "detail"); !detail.empty()) {
    return detail;
  }
  return fmt::format("{} answered {} {}: check that a blaswatch server runs there", url,
                     response.status, httplib::status_message(response.status));
}

}  // namespace

RestClient::RestClient(ServerAddress address)
    : address_(std::move(address)),
      url_(ServerUrl::parse(address_.url)),
      http_(std::make_unique<httplib::Client>(url_.origin)) {
  const std::string token(trim(address_.token));
  if (!std::ranges::all_of(token, [](unsigned char c) { return std::isprint(c) != 0; })) {
    throw Error("BLASWATCH_TOKEN has a character that no token has: copy the token again");
  }
  http_->set_bearer_token_auth(token);
  http_->set_ca_cert_path(address_.ca_file.empty() ? system_ca_file() : address_.ca_file);
  http_->set_connection_timeout(kConnectTimeout);
  http_->set_read_timeout(kSilenceTimeout);
  http_->set_write_timeout(kSilenceTimeout);
  http_->set_payload_max_length(kMostAnswerBytes);
  http_->set_keep_alive(true);
  http_->set_tcp_nodelay(true);
  http_->set_path_encode(false);  // escape() has done it
}

RestClient::~RestClient() = default;

std::string RestClient::get(std::string_view path, const Query& query) {
  return send("GET", path, {}, {}, query);
}

Pushed RestClient::push(std::string_view bytes, const Context& settings) {
  const std::string answer =
      send("POST", "/runs", is_gzip(bytes) ? std::string(bytes) : gzip(bytes, 1),
           "application/gzip", {settings.begin(), settings.end()});
  Pushed pushed{.id = text_field(answer, "id"), .outcome = text_field(answer, "outcome")};
  if (pushed.id.empty()) {
    throw RequestFailed(0, url() + " gave no run id: check that it is a blaswatch server");
  }
  return pushed;
}

std::string RestClient::escape(std::string_view text) {
  return httplib::encode_uri_component(std::string(text));
}

std::string RestClient::send(std::string_view method, std::string_view path, std::string body,
                             std::string_view content_type, const Query& query) {
  httplib::Request request;
  request.method = method;
  request.path = fmt::format("{}/api/v1{}", url_.prefix, path);
  request.params = {query.begin(), query.end()};
  request.set_header("User-Agent", "blaswatch/" BLASWATCH_VERSION);
  if (!body.empty()) {
    request.set_header("Content-Type", std::string(content_type));
  }
  request.body = std::move(body);

  // The server knows a report that it already has.
  const bool repeatable = method == "GET" || method == "PUT" || path == "/runs";
  const IgnoreBrokenPipes guard;
  httplib::Result result = http_->send(request);
  for (const auto pause : kPauses) {
    if (is_worth_retrying(result, repeatable)) {
      std::this_thread::sleep_for(pause);
      result = http_->send(request);
    }
  }
  if (!result) {
    throw RequestFailed(0, why_no_answer(result.error(), url()));
  }
  if (result->status / 100 != 2) {
    throw RequestFailed(result->status, why_refused(*result, url(), !address_.token.empty()));
  }
  return std::move(result->body);
}

}  // namespace blaswatch
