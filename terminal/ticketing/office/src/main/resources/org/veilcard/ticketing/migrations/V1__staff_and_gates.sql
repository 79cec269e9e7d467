-- Every migration runs unchanged on SQLite and PostgreSQL.
-- Times are seconds since 1970; days are ISO dates in the operator's time zone.

CREATE TABLE staff (
  name TEXT PRIMARY KEY,
  password_hash TEXT NOT NULL,
  tries INTEGER NOT NULL DEFAULT 0,
  last_try BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE staff_session (
  token_hash TEXT PRIMARY KEY,
  staff TEXT NOT NULL REFERENCES staff (name) ON DELETE CASCADE,
  csrf TEXT NOT NULL,
  expires BIGINT NOT NULL
);

CREATE TABLE gate (
  name TEXT PRIMARY KEY,
  station TEXT NOT NULL,
  key_hash TEXT UNIQUE, -- null once revoked
  last_sync BIGINT NOT NULL DEFAULT 0,
  backlog BIGINT NOT NULL DEFAULT 0,
  clock_offset BIGINT NOT NULL DEFAULT 0
);

-- A tap has no column that names a rider, a card or a sale, or that could be matched with one.
CREATE TABLE tap (
  gate TEXT NOT NULL REFERENCES gate (name),
  run BIGINT NOT NULL,
  number BIGINT NOT NULL,
  day TEXT NOT NULL,
  hour INTEGER NOT NULL,
  minute INTEGER NOT NULL,
  outcome TEXT NOT NULL,
  held INTEGER NOT NULL,
  token TEXT, -- of a ride: a digest of a value that the desk never saw
  PRIMARY KEY (gate, run, number)
);
CREATE INDEX tap_by_day ON tap (day);
CREATE INDEX tap_by_token ON tap (token) WHERE token IS NOT NULL;
