-- The results file, versions 1 and 2. Every id counts from 0.
CREATE TABLE tournament (
    seed TEXT NOT NULL,          -- decimal, since it may not fit SQLite's integers
    games INTEGER NOT NULL,      -- matches for each line-up
    gauntlet INTEGER NOT NULL,   -- how many bots, from bot 0, are in every match
    sample INTEGER,              -- the most line-ups of a setting, or NULL for all
    start_ms INTEGER NOT NULL,
    move_ms INTEGER NOT NULL,
    total_ms INTEGER NOT NULL,
    shard INTEGER NOT NULL,      -- this file is shard `shard` of `shards`, from 1
    shards INTEGER NOT NULL
);
CREATE TABLE bots (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    spec TEXT NOT NULL,          -- the BOT as it was typed
    fingerprint TEXT NOT NULL    -- a hash of its recipe or code
);
CREATE TABLE settings (
    id INTEGER PRIMARY KEY,
    players INTEGER NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    robots INTEGER NOT NULL,
    collisions TEXT NOT NULL,
    vision INTEGER,
    stall_rounds INTEGER NOT NULL,
    max_rounds INTEGER NOT NULL
);
CREATE TABLE matches (
    id INTEGER PRIMARY KEY,      -- its index in the plan
    game INTEGER NOT NULL,
    setting INTEGER NOT NULL,    -- settings.id
    seed INTEGER NOT NULL,       -- `play` repeats the match with this
    rounds INTEGER NOT NULL,
    ending TEXT NOT NULL,        -- full, stalled, max_rounds or (in version 2) adjudicated
    digest INTEGER NOT NULL      -- equal for identical games
);
CREATE TABLE seats (
    match_id INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    bot INTEGER NOT NULL,        -- bots.id
    score INTEGER NOT NULL,
    rank INTEGER NOT NULL,       -- from 1
    thinking_us INTEGER NOT NULL,
    fault_kind TEXT,             -- crash, timeout, bad_reply or NULL
    fault_round INTEGER,
    fault_message TEXT,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
CREATE TABLE replays (
    match_id INTEGER PRIMARY KEY,
    data BLOB NOT NULL           -- a replay file, compressed with zlib
);
-- `setting_rows.rs` adds the view `results`, and a column of `settings` for each later rule that is in use, such as `wet`.
