#include "server/alerts/life_cycle.h"

#include <algorithm>

#include "core/date.h"
#include "core/text.h"
#include "server/alerts/state.h"
#include "server/alerts/web_address.h"
#include "server/alerts/webhooks.h"
#include "server/http/message.h"

namespace blaswatch {
namespace {

constexpr size_t kLongestNote = 4000;

void add_event(Db& db, Id alert, const AlertEvent& event) {
  db.execute("INSERT INTO alert_events VALUES (NULL, ?, ?, ?, ?, ?)", alert, event.date,
             event.author, event.state, event.note);
  db.execute("UPDATE alerts SET updated = ? WHERE id = ?", event.date, alert);
}

void set_state(Db& db, const Alert& alert, std::string_view to, std::optional<Time> until) {
  if (to != state::kOpen && to != state::kAcknowledged && to != state::kAccepted &&
      to != state::kMuted) {
    throw Error("an alert cannot be made '{}': give acknowledged, accepted, muted or open", to);
  }
  if (state::is_closed(alert.condition)) {
    throw Refusal(409, "alert {} is {} already: it takes only a note or a link", alert.id,
                  alert.condition);
  }
  if (to == state::kMuted && until.value_or(Time()) <= current_time()) {
    throw Error("muting needs a day when it ends: give `until` a date in the future");
  }
  db.execute("UPDATE alerts SET triage = nullif(?, 'open'), muted_until = ? WHERE id = ?", to,
             until, alert.id);
}

}  // namespace

void follow_cases(Db& db, Id alert) {
  const auto was = db.value<std::string>("SELECT condition FROM alerts WHERE id = ?", alert);
  const std::string is =
      db.value<std::string>(
            "SELECT condition FROM alert_cases WHERE alert = ? ORDER BY condition = 'open' DESC,"
            " condition = 'suspect' DESC, condition = 'fixed' DESC",
            alert)
          .value_or("");
  if (was == is) {
    return;
  }
  db.execute("UPDATE alerts SET condition = ? WHERE id = ?", is, alert);
  add_event(db, alert, {.date = current_time(), .state = is});
  const bool is_quiet =
      db.value<bool>("SELECT triage = 'accepted' OR muted_until > ? FROM alerts WHERE id = ?",
                     current_time(), alert)
          .value_or(false);
  if (!is_quiet && (is == state::kOpen || (was == state::kOpen && state::is_closed(is)))) {
    notify_of(db, alert);
  }
}

void triage_alert(Db& db, const Alert& alert, const Triage& triage) {
  const std::string note(trim(triage.note.value_or("")));
  if (triage.until && triage.state != state::kMuted) {
    throw Error("`until` goes with muting: give the state muted too");
  }
  if (!triage.state && note.empty() && !triage.link) {
    throw Error("there is nothing to change: give a state, a note or a link");
  }
  if (note.size() > kLongestNote) {
    throw Error("the note is over {} bytes long: link to the rest", kLongestNote);
  }
  if (triage.state) {
    set_state(db, alert, *triage.state, triage.until);
  }
  if (triage.link) {
    const std::string link =
        triage.link->empty() ? "" : WebAddress::parse(*triage.link, "the link").text();
    db.execute("UPDATE alerts SET link = ?, updated = ? WHERE id = ?", link, current_time(),
               alert.id);
  }
  if (triage.state || !note.empty()) {
    add_event(db, alert.id,
              {.date = current_time(),
               .author = triage.author,
               .state = triage.state.value_or(""),
               .note = note});
  }
}

}  // namespace blaswatch
