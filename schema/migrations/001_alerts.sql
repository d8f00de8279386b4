-- What the judge of history knew after a run: a cache, which the runs can rebuild. A stream keeps
-- its newest, and a few older ones to go back to when a run comes late or is excluded.
CREATE TABLE saved_histories (
  stream INTEGER NOT NULL REFERENCES streams,
  date INTEGER NOT NULL,
  run INTEGER NOT NULL,
  runs INTEGER NOT NULL,          -- how many that extend the track it has judged
  milestone INTEGER NOT NULL,     -- 1 for those few
  history BLOB NOT NULL,          -- see analysis/change/history.h
  UNIQUE (stream, date, run)
) STRICT;

-- One finding. Alerts outlive their runs, so they keep what they show of them.
CREATE TABLE alerts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  stream INTEGER NOT NULL REFERENCES streams,
  metric TEXT NOT NULL,           -- time, host_time or first_call; a fault's is time
  -- What the runs say, and what a person said. `alert_states` makes one state of the two.
  condition TEXT NOT NULL CHECK (condition IN ('suspect', 'open', 'fixed', 'cleared')),
  triage TEXT CHECK (triage IN ('acknowledged', 'accepted', 'muted')),
  muted_until INTEGER,
  link TEXT NOT NULL DEFAULT '',
  raised INTEGER NOT NULL,
  updated INTEGER NOT NULL
) STRICT;

CREATE VIEW alert_states AS
SELECT *, CASE
    WHEN triage = 'accepted' THEN triage
    WHEN condition IN ('fixed', 'cleared') OR muted_until <= unixepoch() THEN condition
    ELSE coalesce(triage, condition)
  END AS state
FROM alerts;

CREATE TABLE alert_cases (
  id INTEGER PRIMARY KEY,
  alert INTEGER NOT NULL REFERENCES alerts,
  stream INTEGER NOT NULL,
  case_id INTEGER NOT NULL REFERENCES cases,
  condition TEXT NOT NULL CHECK (condition IN ('suspect', 'open', 'fixed', 'cleared')),
  kind TEXT NOT NULL,             -- jump, step, drift, wrong or failure
  base_us REAL,                   -- both NULL if it fails
  new_us REAL,
  first_bad INTEGER NOT NULL,     -- a run
  -- The rest is filled in when the change is explained.
  onset INTEGER REFERENCES alert_onsets,
  cause TEXT NOT NULL DEFAULT '',
  finding TEXT NOT NULL DEFAULT '', -- the same for cases that are one problem
  detail TEXT NOT NULL DEFAULT '',
  failure TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX alert_cases_by_alert ON alert_cases (alert);
CREATE INDEX alert_cases_by_case ON alert_cases (case_id, first_bad);
CREATE INDEX live_alert_cases ON alert_cases (stream, finding)
  WHERE condition IN ('suspect', 'open');

-- The two parts between which cases changed.
CREATE TABLE alert_onsets (
  id INTEGER PRIMARY KEY,
  good_part INTEGER NOT NULL,     -- 0 if they never worked
  bad_part INTEGER NOT NULL,
  last_good INTEGER,              -- a run
  last_good_date INTEGER,
  date INTEGER NOT NULL,
  libraries TEXT NOT NULL,        -- the flags with which `blaswatch run` measures them again
  UNIQUE (good_part, bad_part)
) STRICT;

-- What differs between an onset's two contexts.
CREATE TABLE alert_changes (
  id INTEGER PRIMARY KEY,
  onset INTEGER NOT NULL REFERENCES alert_onsets,
  key TEXT NOT NULL,
  base TEXT NOT NULL,
  new TEXT NOT NULL,
  UNIQUE (onset, key)
) STRICT;

CREATE TABLE alert_events (
  id INTEGER PRIMARY KEY,
  alert INTEGER NOT NULL REFERENCES alerts,
  date INTEGER NOT NULL,
  author TEXT NOT NULL,           -- a token's name; '' for the server
  state TEXT NOT NULL,
  note TEXT NOT NULL
) STRICT;
CREATE INDEX alert_events_by_alert ON alert_events (alert);

CREATE TABLE thresholds (
  pattern TEXT PRIMARY KEY,
  threshold REAL NOT NULL
) STRICT;

CREATE TABLE webhooks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  format TEXT NOT NULL CHECK (format IN ('json', 'slack')),
  origin TEXT NOT NULL,
  path TEXT NOT NULL,             -- often a secret, so it is never shown
  secret TEXT NOT NULL,
  dashboard TEXT NOT NULL,        -- for links
  last_outcome TEXT NOT NULL DEFAULT ''
) STRICT;

-- Written with the change that it tells of, and deleted once it is delivered.
CREATE TABLE outbox (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  webhook INTEGER NOT NULL REFERENCES webhooks ON DELETE CASCADE,
  body TEXT NOT NULL,
  created INTEGER NOT NULL,
  attempts INTEGER NOT NULL DEFAULT 0,
  due INTEGER NOT NULL
) STRICT;
CREATE INDEX outbox_by_webhook ON outbox (webhook);
