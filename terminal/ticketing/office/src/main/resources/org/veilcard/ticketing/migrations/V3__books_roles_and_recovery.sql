-- Single values that every instance shares.
CREATE TABLE setting (name TEXT PRIMARY KEY, value TEXT NOT NULL);

-- What a backup brings back may have been shut out since, so it is suspended until confirmed.
ALTER TABLE gate ADD COLUMN suspended BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE staff ADD COLUMN suspended BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE staff ADD COLUMN role TEXT NOT NULL DEFAULT 'ADMINISTRATOR';

-- Digests of gate keys, accounts and riders that are gone for good. Gates keep a copy.
CREATE TABLE revocation (digest TEXT PRIMARY KEY);

-- The public side of each season, so that copies of the pilot's folder cannot disagree unnoticed.
CREATE TABLE season (
  number INTEGER PRIMARY KEY,
  fingerprint TEXT NOT NULL,
  last_day TEXT NOT NULL,
  public_keys TEXT NOT NULL
);

CREATE TABLE trail (
  number BIGINT NOT NULL, -- only orders the entries; two instances may draw the same
  time BIGINT NOT NULL, -- cut to the hour where a rider is named
  actor TEXT NOT NULL,
  action TEXT NOT NULL,
  rider TEXT NOT NULL,
  detail TEXT NOT NULL
);
CREATE INDEX trail_in_order ON trail (number);
CREATE INDEX trail_by_rider ON trail (rider);

ALTER TABLE card ADD COLUMN attempt INTEGER NOT NULL DEFAULT 0; -- counts the blanks that were tried
ALTER TABLE card ADD COLUMN desk_secret TEXT NOT NULL DEFAULT ''; -- empty until the card has one
ALTER TABLE card ADD COLUMN note TEXT NOT NULL DEFAULT ''; -- the card's desk note, as last seen
ALTER TABLE card ADD COLUMN pass TEXT NOT NULL DEFAULT ''; -- the pass on it; empty if unknown

CREATE TABLE shift (
  id TEXT PRIMARY KEY,
  clerk TEXT NOT NULL,
  opened BIGINT NOT NULL,
  closed BIGINT NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX shift_in_progress ON shift (clerk) WHERE closed = 0;

CREATE TABLE shift_count (
  shift TEXT NOT NULL REFERENCES shift (id),
  payment TEXT NOT NULL,
  currency TEXT NOT NULL,
  counted BIGINT NOT NULL,
  PRIMARY KEY (shift, payment, currency)
);

-- The next migration works out name, line, first_day and card for the sales that exist.
ALTER TABLE sale ADD COLUMN name TEXT NOT NULL DEFAULT ''; -- the product's, when it was sold
ALTER TABLE sale ADD COLUMN quantity INTEGER NOT NULL DEFAULT 1;
ALTER TABLE sale ADD COLUMN line INTEGER NOT NULL DEFAULT 0; -- counts the rider's sales
ALTER TABLE sale ADD COLUMN first_day TEXT NOT NULL DEFAULT '';
ALTER TABLE sale ADD COLUMN dated BOOLEAN NOT NULL DEFAULT FALSE; -- a pass that shows its first day
ALTER TABLE sale ADD COLUMN card INTEGER NOT NULL DEFAULT 0; -- its number, or 0 if unknown
ALTER TABLE sale ADD COLUMN clerk TEXT NOT NULL DEFAULT '';
ALTER TABLE sale ADD COLUMN payment TEXT NOT NULL DEFAULT '';
ALTER TABLE sale ADD COLUMN shift TEXT NOT NULL DEFAULT '';
CREATE INDEX sale_by_shift ON sale (shift);

-- A correction takes back all that is left of its sale, so a sale has at most one.
CREATE TABLE correction (
  sale TEXT PRIMARY KEY REFERENCES sale (reference) ON UPDATE CASCADE,
  kind TEXT NOT NULL CHECK (kind IN ('VOID', 'REFUND', 'EXCHANGE')),
  unused INTEGER NOT NULL, -- rides, or days of a pass
  amount BIGINT NOT NULL, -- given back, in the sale's currency
  reason TEXT NOT NULL,
  day TEXT NOT NULL,
  clerk TEXT NOT NULL,
  payment TEXT NOT NULL,
  shift TEXT NOT NULL
);
CREATE INDEX correction_by_shift ON correction (shift);

-- Rides that a desk took off a card, and that it puts back for as long as they are valid.
CREATE TABLE removed_rides (
  reference TEXT PRIMARY KEY,
  rider TEXT NOT NULL REFERENCES rider (id) ON DELETE CASCADE,
  season INTEGER NOT NULL,
  zones TEXT NOT NULL,
  rides INTEGER NOT NULL,
  expiry TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('COUNTED', 'OWED', 'RETURNED'))
);
CREATE INDEX removed_rides_by_rider ON removed_rides (rider);

-- How many rides all desks together have signed for each delivery, which is named by a digest.
CREATE TABLE signed_rides (sale TEXT PRIMARY KEY, tally INTEGER NOT NULL);

-- Every movement of money. Passes that were only reissued or found on a card moved none.
CREATE VIEW book AS
SELECT reference, reference AS sale, 'SALE' AS kind, day, product, name, quantity, price AS amount,
  currency, clerk, payment, shift, NOT delivered AS unfinished
FROM sale WHERE product NOT IN ('(reissued pass)', '(pass found on the card)')
UNION ALL
SELECT s.reference || '/correction', s.reference, c.kind, c.day, s.product, s.name, s.quantity,
  -c.amount, s.currency, c.clerk, c.payment, c.shift, FALSE
FROM correction c JOIN sale s ON s.reference = c.sale;
