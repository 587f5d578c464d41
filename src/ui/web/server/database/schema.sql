-- Format 1. Positions are FEN, moves are separated by spaces, and dates are UTC.
CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    date TEXT NOT NULL,
    start TEXT NOT NULL,
    -- These three are null for two people.
    computer TEXT,
    level TEXT,
    seed INTEGER,
    is_daily INTEGER NOT NULL,
    -- The fingerprint of a Daily game's engine; null once a second engine has moved in it.
    engine TEXT,
    moves TEXT NOT NULL,
    -- JSON, once the game is over.
    ending TEXT
) STRICT;

CREATE TABLE entries (
    number INTEGER PRIMARY KEY,
    game INTEGER NOT NULL UNIQUE REFERENCES games,
    date TEXT NOT NULL,
    engine TEXT NOT NULL,
    name TEXT NOT NULL,
    score INTEGER NOT NULL
) STRICT;

CREATE INDEX boards ON entries (date, engine, score DESC);
