#include "server/http/client_stream.h"

#include <openssl/err.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <utility>

#include "core/text.h"

namespace blaswatch {
namespace {

using namespace std::chrono_literals;

// A client that is slower than this, 16 kB a second, runs out of patience.
constexpr auto kTimeForByte = 62'500ns;
constexpr auto kLinger = 2s;

}  // namespace

ClientStream::ClientStream(Descriptor socket, SSL_CTX* tls, std::chrono::milliseconds patience)
    : socket_(std::move(socket)),
      bio_(BIO_new_socket(socket_.get(), BIO_NOCLOSE), BIO_free_all),
      patience_(patience) {
  if (tls != nullptr) {
    bio_.reset(BIO_push(BIO_new_ssl(tls, /*client=*/0), bio_.release()));
  }
}

bool ClientStream::await_request(std::chrono::milliseconds most, int stop) {
  deadline_ = Clock::now() + most;
  return !unread_.empty() || BIO_pending(bio_.get()) > 0 || wait_for(POLLIN, stop);
}

void ClientStream::allow(size_t bytes) {
  allowed_ = bytes;
  deadline_ = Clock::now() + patience_;
}

void ClientStream::linger() {
  ::shutdown(socket_.get(), SHUT_WR);
  deadline_ = Clock::now() + kLinger;
  while (wait_for(POLLIN) && ::recv(socket_.get(), buffer_.data(), buffer_.size(), 0) > 0) {
  }
}

std::string_view ClientStream::take(size_t most) {
  if (unread_.empty() && allowed_ > 0) {
    const int got = transfer(
        [&] { return BIO_read(bio_.get(), buffer_.data(), static_cast<int>(buffer_.size())); });
    unread_ = {buffer_.data(), static_cast<size_t>(std::max(got, 0))};
  }
  const std::string_view piece = unread_.substr(0, std::min(most, allowed_));
  unread_.remove_prefix(piece.size());
  allowed_ -= piece.size();
  return piece;
}

std::vector<std::string> ClientStream::take_header_lines() {
  std::vector<std::string> lines = std::exchange(head_, {});
  line_left_ = {};
  lines.erase(lines.begin());
  return lines;
}

ssize_t ClientStream::read(char* data, size_t size) {
  while (line_left_.empty()) {
    std::string line;
    while (!line.ends_with('\n')) {
      const std::string_view byte = take(1);
      if (byte.empty()) {
        return -1;
      }
      line += byte;
    }
    const std::string name = to_lower(line.substr(0, line.find(':')));
    if (head_.empty() || (name != "accept" && name != "range")) {
      line_left_ = head_.emplace_back(std::move(line));
    }
  }
  const size_t given = line_left_.copy(data, size);
  line_left_.remove_prefix(given);
  return static_cast<ssize_t>(given);
}

ssize_t ClientStream::write(const char* data, size_t size) {
  // In pieces, each of which earns the client more time.
  const auto piece = static_cast<int>(std::min(size, size_t{64} << 10U));
  return transfer([&] { return BIO_write(bio_.get(), data, piece); });
}

bool ClientStream::write_all(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = write(bytes.data(), bytes.size());
    if (sent < 0) {
      return false;
    }
    bytes.remove_prefix(sent);
  }
  return true;
}

bool ClientStream::wait_for(short events, int stop) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline_ - Clock::now());
  std::array watched{pollfd{.fd = socket_.get(), .events = events},
                     pollfd{.fd = stop, .events = POLLIN}};
  return left > 0ms && ::poll(watched.data(), watched.size(), static_cast<int>(left.count())) > 0 &&
         watched[1].revents == 0;
}

template <typename Move>
int ClientStream::transfer(Move move) {
  while (true) {
    ERR_clear_error();
    const int moved = move();
    if (moved > 0) {
      deadline_ = std::min(deadline_ + (moved * kTimeForByte), Clock::now() + patience_);
      return moved;
    }
    if (!BIO_should_retry(bio_.get()) ||
        !wait_for(BIO_should_write(bio_.get()) ? POLLOUT : POLLIN)) {
      return -1;
    }
  }
}

}  // namespace blaswatch
