#pragma once

#include <httplib.h>
#include <openssl/ssl.h>

#include <array>
#include <chrono>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "server/descriptor.h"

namespace blaswatch {

// A client's socket, plain or TLS, that limits how much it may send and how slowly. cpp-httplib's
// own streams time each read alone, so a byte now and then would hold a thread for ever.
class ClientStream final : public httplib::Stream {
 public:
  // The socket does not block. `tls` may be null.
  ClientStream(Descriptor socket, SSL_CTX* tls, std::chrono::milliseconds patience);

  // False if the client leaves or stays silent, or if the descriptor `stop` becomes readable.
  bool await_request(std::chrono::milliseconds most, int stop);
  // Restarts the clock. After `bytes` more, reading fails.
  void allow(size_t bytes);
  // Up to `most` bytes, valid until the next call. Empty if none are allowed or none come in time.
  std::string_view take(size_t most);
  bool write_all(std::string_view bytes);
  // Lets the client read its answer, which closing on unread bytes would discard.
  void linger();

  // The header lines that read() has passed since the last call, as they were sent.
  std::vector<std::string> take_header_lines();

  // For a request's head alone. It withholds the headers that cpp-httplib would refuse a request
  // for, though nothing here reads them.
  ssize_t read(char* data, size_t size) override;
  ssize_t write(const char* data, size_t size) override;

  // The rest of the interface, which parsing a request does not use.
  [[nodiscard]] bool is_readable() const override { return !unread_.empty(); }
  [[nodiscard]] bool wait_readable() const override { return true; }
  [[nodiscard]] bool wait_writable() const override { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  [[nodiscard]] socket_t socket() const override { return socket_.get(); }
  [[nodiscard]] time_t duration() const override { return 0; }

 private:
  using Clock = std::chrono::steady_clock;
  bool wait_for(short events, int stop = -1);
  template <typename Move>
  int transfer(Move move);

  Descriptor socket_;
  std::unique_ptr<BIO, decltype(&BIO_free_all)> bio_;
  std::chrono::milliseconds patience_;
  Clock::time_point deadline_;
  size_t allowed_ = 0;
  std::array<char, 16384> buffer_{};  // one TLS record
  std::string_view unread_;
  std::vector<std::string> head_;  // its lines so far
  std::string_view line_left_;     // of the last
};

}  // namespace blaswatch
