#include "server/alerts/courier.h"

#include <httplib.h>
#include <openssl/hmac.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>

#include "core/date.h"
#include "core/trust.h"
#include "server/store/sha256.h"

namespace blaswatch {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::seconds kTimeout = 5s;
constexpr std::chrono::seconds kLongestWait = 15min;
constexpr std::chrono::seconds kGiveUpAfter = 72h;
// A message that is refused for what it is must not hold up those behind it for days.
constexpr int kAttemptsIfRefused = 6;

struct Letter {
  Id id = 0;
  Id webhook = 0;
  std::string origin;
  std::string path;
  std::string secret;
  std::string body;
  Time created;
  int attempts = 0;
  Time due;
};

// Of each webhook's oldest, the one that is due first.
std::optional<Letter> next_letter(Db& db) {
  using Text = std::string;
  for (auto row : db.rows<Id, Id, Text, Text, Text, Text, Time, int, Time>(
           "SELECT o.id, w.id, origin, path, secret, body, created, attempts, due FROM webhooks w"
           " JOIN outbox o ON o.id = (SELECT min(id) FROM outbox WHERE webhook = w.id)"
           " ORDER BY due, o.id LIMIT 1")) {
    return std::make_from_tuple<Letter>(std::move(row));
  }
  return std::nullopt;
}

std::string signature_of(const Letter& letter) {
  std::array<unsigned char, 32> digest{};
  HMAC(EVP_sha256(), letter.secret.data(), static_cast<int>(letter.secret.size()),
       reinterpret_cast<const unsigned char*>(letter.body.data()), letter.body.size(),
       digest.data(), nullptr);
  return "sha256=" + to_hex(std::string(digest.begin(), digest.end()));
}

struct Receipt {
  int status = 0;  // 0 for no answer
  std::string text;
};

// Follows no redirect, and keeps nothing of the answer but its status.
Receipt send(const Letter& letter) {
  httplib::Client client(letter.origin);
  client.set_ca_cert_path(system_ca_file());
  client.set_connection_timeout(kTimeout);
  client.set_max_timeout(kTimeout);
  client.set_path_encode(false);
  httplib::Request request;
  request.start_time_ = std::chrono::steady_clock::now();  // send() counts the timeout from this
  request.method = "POST";
  request.path = letter.path;
  request.body = letter.body;
  request.headers = {{"Content-Type", "application/json"},
                     {"User-Agent", "blaswatch/" BLASWATCH_VERSION},
                     {"X-Blaswatch-Delivery", std::to_string(letter.id)},
                     {"X-Blaswatch-Signature", signature_of(letter)}};
  int status = 0;
  request.response_handler = [&status](const httplib::Response& response) {
    status = response.status;
    return false;
  };
  const httplib::Result result = client.send(request);
  status = result ? result->status : status;  // an answer without a body skips the handler
  return {.status = status,
          .text = status == 0 ? to_string(result.error()) : fmt::format("HTTP {}", status)};
}

void note_receipt(Db& db, const Letter& letter, const Receipt& receipt) {
  const Time now = current_time();
  const bool delivered = receipt.status / 100 == 2;
  const bool refused = receipt.status / 100 == 4 && receipt.status != 408 && receipt.status != 429;
  const bool given_up =
      (refused && letter.attempts + 1 >= kAttemptsIfRefused) || now - letter.created > kGiveUpAfter;
  std::string outcome = "delivered";
  if (delivered || given_up) {
    db.execute("DELETE FROM outbox WHERE id = ?", letter.id);
  } else {
    const auto wait = std::min(kLongestWait, 1s * (1 << std::min(letter.attempts, 16)));
    db.execute("UPDATE outbox SET attempts = attempts + 1, due = ? WHERE id = ?", now + wait,
               letter.id);
  }
  if (!delivered) {
    outcome = fmt::format("{}; {}", receipt.text, given_up ? "given up" : "will try again");
    spdlog::warn("Webhook {}, message {}: {}", letter.webhook, letter.id, outcome);
  }
  db.execute("UPDATE webhooks SET last_outcome = ? WHERE id = ?",
             fmt::format("{}: {}", format_date(now), outcome), letter.webhook);
}

// Delivers a letter if one is due. Gives how long until the next may be.
std::chrono::seconds deliver_next(Store& store) {
  const std::optional<Letter> letter = store.read(next_letter);
  if (!letter) {
    return kLongestWait;
  }
  if (const auto early = letter->due - current_time(); early > 0s) {
    return std::min(early, kLongestWait);
  }
  const Receipt receipt = send(*letter);
  store.write([&](Db& db) { note_receipt(db, *letter, receipt); });
  return 0s;
}

}  // namespace

void Doorbell::ring() {
  const std::scoped_lock lock(mutex);
  is_ringing = true;
  rung.notify_one();
}

Courier::Courier(Store& store, std::shared_ptr<Doorbell> doorbell)
    : store_(&store),
      doorbell_(std::move(doorbell)),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

void Courier::work(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    std::chrono::seconds wait = kLongestWait;
    try {
      wait = deliver_next(*store_);
    } catch (const std::exception& problem) {  // such as a full disk
      spdlog::warn("Webhooks are held up: {}", problem.what());
    }
    std::unique_lock lock(doorbell_->mutex);
    doorbell_->rung.wait_for(lock, stop, wait, [this] { return doorbell_->is_ringing; });
    doorbell_->is_ringing = false;
  }
}

}  // namespace blaswatch
