-- Every tariff that has been in force, as the text of its files. The highest version is in force.
CREATE TABLE tariff (
  version INTEGER PRIMARY KEY,
  digest TEXT NOT NULL,
  since BIGINT NOT NULL,
  stations TEXT NOT NULL,
  products TEXT NOT NULL,
  transfers TEXT NOT NULL
);

-- A digest of what a list said of a rider when they were served, by which a later edit shows.
CREATE TABLE served_row (
  batch TEXT NOT NULL,
  rider TEXT NOT NULL REFERENCES rider (id) ON DELETE CASCADE,
  details TEXT NOT NULL,
  PRIMARY KEY (batch, rider)
);
