-- Tables that a file of an earlier version may lack.
CREATE TABLE IF NOT EXISTS options (
    name TEXT PRIMARY KEY,       -- adjudicate, chained_sample, common_seeds, cpu_clock, default_clock, sandbox_memory_mb or handed_in_memory_mb
    value INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS left_out (
    path TEXT NOT NULL,          -- something that was entered, and does not play
    reason TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS admissions (
    bot INTEGER PRIMARY KEY,
    is_listed INTEGER NOT NULL,  -- whether it came from a folder of entrants
    passed_trial INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS people (
    path TEXT PRIMARY KEY,       -- of a bot, or of something left out, that came from a course system
    name TEXT NOT NULL,
    id TEXT,
    late INTEGER
) WITHOUT ROWID;
