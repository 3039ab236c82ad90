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

-- The people of a roster. The members of a team share an entrant.
CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    student_id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    team TEXT,  -- The key of its name on the roster, which stays when the entrant is renamed
    entrant INTEGER,  -- None once they have left the course
    token_hash TEXT UNIQUE
);
CREATE INDEX people_by_entrant ON people (entrant);
ALTER TABLE uploads ADD COLUMN sender INTEGER;  -- A person

CREATE TABLE assistants (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    token_hash TEXT NOT NULL UNIQUE
);

CREATE TABLE comments (
    id INTEGER PRIMARY KEY,
    entrant INTEGER NOT NULL,
    time INTEGER NOT NULL,
    author TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX comments_by_entrant ON comments (entrant);

-- What staff and the organiser have changed.
CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    time INTEGER NOT NULL,
    author TEXT NOT NULL,
    text TEXT NOT NULL
);

-- Whom milestones are played against. A row never changes, so that a mark can be repeated.
CREATE TABLE opponents (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,  -- A shipped bot with its overrides, or what entrants are told of a file
    filename TEXT,
    bytes BLOB
);

CREATE TABLE milestones (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    is_step INTEGER NOT NULL,  -- One of the editor's, which is not graded
    opponent INTEGER NOT NULL,
    games INTEGER NOT NULL,
    need INTEGER NOT NULL,  -- In percent
    due INTEGER,
    points REAL NOT NULL,
    seed INTEGER NOT NULL
);

CREATE TABLE extensions (
    entrant INTEGER NOT NULL,
    milestone INTEGER NOT NULL,  -- 0 for the league's deadline
    until INTEGER NOT NULL,
    PRIMARY KEY (entrant, milestone)
) WITHOUT ROWID;

CREATE TABLE attempts (
    entrant INTEGER NOT NULL,
    milestone INTEGER NOT NULL,
    version INTEGER NOT NULL,
    results TEXT NOT NULL,  -- A letter for each match so far: w(on), l(ost or level) or f(ault)
    PRIMARY KEY (entrant, milestone, version)
) WITHOUT ROWID;

-- Passes from before a milestone or an extension was changed, or a person was moved.
CREATE TABLE kept_passes (
    entrant INTEGER NOT NULL,  -- 0 if it is a person's
    person INTEGER NOT NULL,  -- 0 if it is an entrant's
    milestone INTEGER NOT NULL,
    version INTEGER NOT NULL,
    uploaded INTEGER NOT NULL,
    opponent INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    played INTEGER NOT NULL,
    PRIMARY KEY (entrant, person, milestone)
) WITHOUT ROWID;
-- Private test runs. They are kept apart from the matches, so that no list can show them.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    entrant INTEGER NOT NULL,
    time INTEGER NOT NULL,
    plan TEXT NOT NULL,  -- JSON: the rival, the first seed and the number of matches
    status TEXT NOT NULL DEFAULT 'waiting',
    log TEXT NOT NULL DEFAULT '',
    filename TEXT NOT NULL,
    bytes BLOB NOT NULL  -- Emptied once the run is over
);
CREATE INDEX runs_by_entrant ON runs (entrant);
CREATE INDEX waiting_runs ON runs (id) WHERE status = 'waiting';

CREATE TABLE run_matches (
    run INTEGER NOT NULL,
    number INTEGER NOT NULL,  -- From 0
    result TEXT NOT NULL,  -- JSON
    replay BLOB,  -- As in `replays`. None once it is pruned
    PRIMARY KEY (run, number)
);

-- What is typed in the editor. Each page that is opened writes a row of its own, so no tab overwrites another.
CREATE TABLE drafts (
    entrant INTEGER NOT NULL,
    id TEXT NOT NULL,  -- Chosen by the page
    revision INTEGER NOT NULL,
    time INTEGER NOT NULL,
    language TEXT NOT NULL,  -- A file's extension
    code TEXT NOT NULL,
    UNIQUE (entrant, id)
);
