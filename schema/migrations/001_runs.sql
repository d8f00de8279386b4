-- Dates are seconds since 1970, in UTC. What a report does not say is ''.
-- `contexts` and `results` hold the reports whole; the rest of a run is derived from them.

-- A series is one metric of one case in one stream.
CREATE TABLE streams (
  id INTEGER PRIMARY KEY,
  library TEXT NOT NULL,
  gpu TEXT NOT NULL,
  timer TEXT NOT NULL,
  track TEXT NOT NULL,
  program TEXT NOT NULL,          -- whose benchmarks these are, if a user's own
  revision INTEGER NOT NULL DEFAULT 0, -- goes up with each change to its runs
  UNIQUE (library, gpu, timer, track, program)
) STRICT;

CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  stream INTEGER NOT NULL REFERENCES streams,
  date INTEGER NOT NULL,          -- of the earliest part that it has had
  block INTEGER NOT NULL,         -- see `points`
  extends_track INTEGER NOT NULL, -- 0 for a session's later libraries, and for a re-measurement
  excluded TEXT                   -- why it counts for nothing; NULL if it counts
) STRICT;
CREATE INDEX runs_by_date ON runs (date);
CREATE INDEX runs_by_stream ON runs (stream, date);
CREATE INDEX runs_by_block ON runs (stream, block);

-- Parts of one setup measure the same thing, so the newest can answer for them all.
CREATE TABLE setups (
  id INTEGER PRIMARY KEY,
  stream INTEGER NOT NULL REFERENCES streams,
  blas_version TEXT NOT NULL,
  cuda_version TEXT NOT NULL,
  driver_version TEXT NOT NULL,
  card TEXT NOT NULL,             -- its gpu_id, or else its host's name
  session_index TEXT NOT NULL,
  case_set INTEGER NOT NULL,      -- a hash of its cases' names; 0 for re-measurements
  remeasurement INTEGER NOT NULL,
  UNIQUE (stream, remeasurement, blas_version, cuda_version, driver_version, card,
          session_index, case_set)
) STRICT;

-- One report as it was pushed: a whole run, or a shard of one.
CREATE TABLE parts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  run INTEGER NOT NULL REFERENCES runs,
  setup INTEGER NOT NULL REFERENCES setups,
  date INTEGER NOT NULL,          -- the report's, or else `received`
  received INTEGER NOT NULL,
  gpu_id TEXT NOT NULL,
  host_name TEXT NOT NULL,        -- a container has a new one each time
  shard TEXT NOT NULL,            -- '2/8'; '' for a whole run, and for a spare try
  shard_part TEXT NOT NULL,       -- '1/4', where a shard is split over cards
  interrupted INTEGER NOT NULL,
  cases INTEGER NOT NULL,
  failures INTEGER NOT NULL
) STRICT;
CREATE INDEX parts_by_run ON parts (run);
CREATE INDEX parts_by_setup ON parts (setup, date);

-- Apart from `parts`, so that a history reads few pages.
CREATE TABLE contexts (
  part INTEGER PRIMARY KEY REFERENCES parts ON DELETE CASCADE,
  digest BLOB NOT NULL UNIQUE,    -- SHA-256 of what the report says, however it was spelt
  context TEXT NOT NULL           -- a JSON object of strings
) STRICT;

CREATE TABLE results (
  part INTEGER PRIMARY KEY REFERENCES parts ON DELETE CASCADE,
  packed BLOB NOT NULL            -- every round of every case: see server/store/packing.h
) STRICT;

-- Finds parts by card, and by any context key that their stream and setup do not hold.
CREATE TABLE tags (
  key TEXT NOT NULL,
  value TEXT NOT NULL,
  setup INTEGER NOT NULL,
  date INTEGER NOT NULL,
  part INTEGER NOT NULL,
  PRIMARY KEY (key, value, setup, date, part)
) STRICT, WITHOUT ROWID;

CREATE TABLE cases (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE
) STRICT;
CREATE INDEX cases_with_alias ON cases (name) WHERE instr(name, '/alias:');

-- Each launch list once. They are long, so the index holds only their CRC-32.
CREATE TABLE labels (
  id INTEGER PRIMARY KEY,
  crc INTEGER NOT NULL,
  text TEXT NOT NULL
) STRICT;
CREATE INDEX labels_by_crc ON labels (crc);

-- Each set of the counters that give a launch list's registers and occupancy, once.
CREATE TABLE resources (
  id INTEGER PRIMARY KEY,
  packed BLOB NOT NULL UNIQUE
) STRICT;

-- Each result in a few numbers. A block is 16 runs of one stream, in order of arrival: a push
-- writes one block's pages, and a case's history reads one page of each block.
CREATE TABLE points (
  block INTEGER NOT NULL,
  case_id INTEGER NOT NULL,
  part INTEGER NOT NULL,
  label INTEGER NOT NULL,         -- 0 for none
  failure INTEGER,                -- wrong, crashed, timeout, unsupported, out_of_memory, error: 0 to 5
  rounds INTEGER NOT NULL,        -- 0 if it has no time
  time_us REAL,
  noise REAL,                     -- from round to round, as a share of the time
  host_us REAL,
  first_call_us REAL,
  gflops REAL,
  resources INTEGER NOT NULL,     -- 0 for none
  details BLOB,                   -- packed: its failure, and rounds with a naive or rested time
  PRIMARY KEY (block, case_id, part)
) STRICT, WITHOUT ROWID;
CREATE INDEX failed_points ON points (part, case_id, failure) WHERE failure IS NOT NULL;

CREATE TABLE workloads (
  name TEXT PRIMARY KEY,
  text TEXT NOT NULL,
  cases INTEGER NOT NULL,
  updated INTEGER NOT NULL
) STRICT;

CREATE TABLE tokens (
  name TEXT PRIMARY KEY,
  role TEXT NOT NULL CHECK (role IN ('read', 'write', 'admin')),
  hash BLOB NOT NULL UNIQUE,      -- SHA-256; the token itself is kept nowhere
  created INTEGER NOT NULL
) STRICT;
