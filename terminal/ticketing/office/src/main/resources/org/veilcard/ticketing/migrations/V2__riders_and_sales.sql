CREATE TABLE rider (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  category TEXT NOT NULL,
  category_until TEXT NOT NULL
);

CREATE TABLE card (
  rider TEXT NOT NULL REFERENCES rider (id),
  number INTEGER NOT NULL, -- counts the rider's cards; the card does not hold it
  state TEXT NOT NULL CHECK (state IN ('NEW', 'ACTIVE', 'LOST')),
  admin_pin TEXT NOT NULL, -- of no use without the desks' private key
  first_pin TEXT NOT NULL, -- this and the next are erased once the rider has claimed the card
  first_holder_code TEXT NOT NULL,
  loss_hash TEXT UNIQUE,
  PRIMARY KEY (rider, number)
);
CREATE UNIQUE INDEX card_in_use ON card (rider) WHERE state <> 'LOST';

CREATE TABLE lost_code (code TEXT PRIMARY KEY);

CREATE TABLE sale (
  reference TEXT PRIMARY KEY,
  rider TEXT NOT NULL REFERENCES rider (id),
  product TEXT NOT NULL,
  rides INTEGER NOT NULL, -- 0 for a pass
  zones TEXT NOT NULL,
  season INTEGER NOT NULL,
  expiry TEXT NOT NULL,
  price BIGINT NOT NULL, -- in minor units
  currency TEXT NOT NULL,
  day TEXT NOT NULL,
  delivered BOOLEAN NOT NULL
);
CREATE INDEX sale_by_rider ON sale (rider);
CREATE INDEX sale_by_ticket ON sale (expiry, zones);

-- Lets a batch resume. It has no time, and nothing that was read from the card.
CREATE TABLE served (
  batch TEXT NOT NULL,
  rider TEXT NOT NULL REFERENCES rider (id),
  PRIMARY KEY (batch, rider)
);
