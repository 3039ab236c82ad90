-- Version 1 of a league's folder. Times are seconds since 1970.

CREATE TABLE league (
    settings TEXT NOT NULL,  -- JSON
    replay_bytes INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE entrants (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    token_hash TEXT UNIQUE,
    house_spec TEXT,  -- The BOT of a house bot, which has no token
    is_withdrawn INTEGER NOT NULL DEFAULT 0,
    version INTEGER  -- The one that plays
);

CREATE TABLE uploads (
    id INTEGER PRIMARY KEY,
    entrant INTEGER NOT NULL,
    time INTEGER NOT NULL,
    filename TEXT NOT NULL,
    size INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'waiting',
    version INTEGER,
    trial INTEGER,  -- A match
    log TEXT NOT NULL DEFAULT ''
);
CREATE INDEX uploads_by_entrant ON uploads (entrant);
CREATE INDEX waiting_uploads ON uploads (id) WHERE status = 'waiting';

CREATE TABLE files (
    upload INTEGER PRIMARY KEY,
    bytes BLOB NOT NULL
);

-- A row never changes.
CREATE TABLE versions (
    id INTEGER PRIMARY KEY,
    entrant INTEGER NOT NULL,
    number INTEGER NOT NULL,  -- From 1 for each entrant
    time INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,
    upload INTEGER,
    UNIQUE (entrant, fingerprint)
);

CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,  -- rated, unrated, trial or final
    time INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    rounds INTEGER NOT NULL
);

CREATE TABLE seats (
    match INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    entrant INTEGER,  -- None for a stand-in
    version INTEGER,  -- None for a stand-in, or an upload on trial
    score INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    fault TEXT,
    PRIMARY KEY (match, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_entrant ON seats (entrant, match);

CREATE TABLE replays (
    match INTEGER PRIMARY KEY,
    is_kept INTEGER NOT NULL,  -- Never pruned
    bytes BLOB NOT NULL  -- A replay file with every seat's log, compressed by zlib
);

-- What the ladder said at the time, for the charts.
CREATE TABLE ratings (
    entrant INTEGER NOT NULL,
    time INTEGER NOT NULL,
    version INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    elo REAL NOT NULL,
    margin REAL
);
CREATE INDEX ratings_by_entrant ON ratings (entrant);

CREATE TABLE challenges (
    id INTEGER PRIMARY KEY,
    entrant INTEGER NOT NULL,
    time INTEGER NOT NULL,
    rivals TEXT NOT NULL,  -- A JSON list of entrants
    is_done INTEGER NOT NULL DEFAULT 0,
    match INTEGER  -- None if it could not be played
);
CREATE INDEX challenges_by_entrant ON challenges (entrant);
CREATE INDEX waiting_challenges ON challenges (id) WHERE NOT is_done;

CREATE TABLE finals (
    id INTEGER PRIMARY KEY,
    time INTEGER NOT NULL,
    games INTEGER NOT NULL,  -- In each tie
    finalists TEXT NOT NULL,  -- A JSON list of versions, the ladder's best first
    is_published INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE final_games (
    final INTEGER NOT NULL,
    tie INTEGER NOT NULL,
    game INTEGER NOT NULL,
    match INTEGER NOT NULL UNIQUE,
    PRIMARY KEY (final, tie, game)
) WITHOUT ROWID;
