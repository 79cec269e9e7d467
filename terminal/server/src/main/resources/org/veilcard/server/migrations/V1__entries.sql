-- Offers, requests, codes, nonces, results, spent tokens, counts of sales and turns at a key.
-- Codes and access tokens are kept only as hashes.
CREATE TABLE server_entries (
  name TEXT PRIMARY KEY,
  content TEXT NOT NULL,
  tally BIGINT NOT NULL,
  ends_ms BIGINT NOT NULL
);

CREATE INDEX server_entries_by_end ON server_entries (ends_ms);
