-- Tables that a version 1 file may lack. A program that does not know them still reads the rest.
CREATE TABLE IF NOT EXISTS options (
    name TEXT PRIMARY KEY,       -- adjudicate, chained_sample, cpu_clock or sandbox_memory_mb
    value INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS left_out (
    path TEXT NOT NULL,          -- something that was entered, and does not play
    reason TEXT NOT NULL
);
