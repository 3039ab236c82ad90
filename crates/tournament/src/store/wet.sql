-- What a file of version 2 gains if one of its settings has the rule `wet`.
ALTER TABLE settings ADD COLUMN wet INTEGER NOT NULL DEFAULT 0;
DROP VIEW results;
CREATE VIEW results AS
SELECT match_id, game, seed, players, width, height, robots, collisions, vision, rounds, ending,
       seat, name, score, rank, thinking_us, fault_kind, wet
FROM seats
JOIN matches ON matches.id = match_id
JOIN bots ON bots.id = bot
JOIN settings ON settings.id = setting;
