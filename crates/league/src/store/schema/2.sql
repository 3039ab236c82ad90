-- What version 2 adds to a league's folder.

-- The row stays, so that its id never comes to mean someone else.
ALTER TABLE entrants ADD COLUMN is_deleted INTEGER NOT NULL DEFAULT 0;

-- Its entrant has chosen a version since sending it, so it does not start to play when it is accepted.
ALTER TABLE uploads ADD COLUMN is_overtaken INTEGER NOT NULL DEFAULT 0;

-- The final with the highest number here is the one that counts.
ALTER TABLE finals ADD COLUMN precedence INTEGER NOT NULL DEFAULT 0;
UPDATE finals SET precedence = id;
-- In version 1, a new final hid all earlier ones.
UPDATE finals SET is_published = 0 WHERE id < (SELECT max(id) FROM finals);

-- Ties that were not played to the end, because a finalist was withdrawn.
CREATE TABLE walkovers (
    final INTEGER NOT NULL,
    tie INTEGER NOT NULL,
    winner INTEGER NOT NULL,  -- A place in the final's list of finalists
    PRIMARY KEY (final, tie)
) WITHOUT ROWID;

-- Spans of time whose rated matches do not count.
CREATE TABLE voids (
    id INTEGER PRIMARY KEY,
    time INTEGER NOT NULL,
    since INTEGER NOT NULL,
    until INTEGER NOT NULL,  -- The first second that is not in the span
    last_match INTEGER NOT NULL,  -- Matches that were played after the voiding count, whatever their time
    matches INTEGER NOT NULL,  -- How many it made void
    is_undone INTEGER NOT NULL DEFAULT 0
);

-- What each request made, so that sending it again makes nothing more.
CREATE TABLE receipts (
    request TEXT PRIMARY KEY,  -- A hash
    made INTEGER NOT NULL  -- An upload, a challenge or a final
) WITHOUT ROWID;
