//! The replay file: a [`Record`] as JSON.

use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Diary, Fault, Keep, Record};
use crate::files::{Error, Result, plural, printable, read_text, write_whole};
use crate::game::{End, Game, Move, Pos, Rules};

const FORMAT: &str = "rectangles-replay";
const VERSION: u64 = 1;
const MOST_BYTES: u64 = 1 << 30;

/// Read first, since another format or a newer version explains any other error.
#[derive(Deserialize)]
#[serde(expecting = "a replay, which is a JSON object")]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct ReplayFile {
    format: String,
    version: u64,
    rules: Rules,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(default)]
    result: Option<Summary>,
    seats: Vec<SeatEntry>,
}

#[derive(Serialize, Deserialize)]
struct SeatEntry {
    name: String,
    place: Vec<Pos>,
    moves: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fault: Option<Fault>,
    #[serde(default, skip_serializing_if = "Diary::is_empty")]
    diary: Diary,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Summary {
    round: u32,
    end: Option<End>,
    scores: Vec<u32>,
}

impl Summary {
    fn of(game: &Game) -> Self {
        Self { round: game.round(), end: game.end(), scores: game.scores().to_vec() }
    }

    fn describe(&self) -> String {
        format!("round {}, end {}, scores {:?}", self.round, self.end.map_or("null", End::name), self.scores)
    }
}

impl Record {
    pub fn load(path: &Path) -> Result<Self> {
        Self::from_json(&read_text(path, MOST_BYTES)?).map_err(|cause| Error::in_file(path, printable(&cause)))
    }

    /// `game` is the game after the last recorded round.
    pub fn save(&self, game: &Game, path: &Path) -> Result<()> {
        write_whole(path, |out| self.write_json(game, out))
    }

    pub fn from_json(text: &str) -> Result<Self, String> {
        let header: Header = serde_json::from_str(text).map_err(|error| format!("not a replay: {error}"))?;
        if !header.format.is_some_and(|format| format.trim().eq_ignore_ascii_case(FORMAT)) {
            return Err(format!("not a replay: it lacks \"format\": \"{FORMAT}\""));
        }
        match header.version {
            Some(VERSION) => serde_json::from_str::<ReplayFile>(text).map_err(|error| error.to_string())?.check(),
            Some(newer) if newer > VERSION => {
                Err(format!("replay version {newer} is newer than this program, which reads version {VERSION}"))
            }
            _ => Err(format!("it lacks \"version\": {VERSION}")),
        }
    }

    pub fn write_json(&self, game: &Game, out: &mut dyn Write) -> io::Result<()> {
        let (team, robots) = (self.rules.robots, self.places.len());
        let letters = |id: usize| self.moves.iter().skip(id).step_by(robots).map(|step| step.letter()).collect();
        let seats = self.names.iter().enumerate().map(|(seat, name)| SeatEntry {
            name: name.clone(),
            place: self.places[seat * team..][..team].to_vec(),
            moves: (seat * team..(seat + 1) * team).map(letters).collect(),
            fault: self.faults[seat].clone(),
            diary: self.diaries[seat].clone(),
        });
        let file = ReplayFile {
            format: FORMAT.to_owned(),
            version: VERSION,
            rules: self.rules,
            seed: self.seed,
            result: Some(Summary::of(game)),
            seats: seats.collect(),
        };
        serde_json::to_writer(&mut *out, &file)?;
        out.write_all(b"\n")
    }
}

impl ReplayFile {
    fn check(self) -> Result<Record, String> {
        let rules = self.rules;
        rules.check(self.seats.len())?;
        let mut record =
            Record::new(rules, self.seed, self.seats.iter().map(|seat| seat.name.clone()).collect(), Keep::Moves);
        let mut tracks: Vec<Vec<Move>> = Vec::new();
        for (seat, entry) in self.seats.into_iter().enumerate() {
            for (key, count) in [("place", entry.place.len()), ("moves", entry.moves.len())] {
                if count != rules.robots {
                    return Err(format!(
                        "seats[{seat}].{key} is for {}, but the rules give {}",
                        plural(count, "robot"),
                        rules.robots
                    ));
                }
            }
            if let Some(robot) = entry.place.iter().position(|&pos| !rules.bounds().contains(pos)) {
                return Err(format!(
                    "seats[{seat}].place[{robot}] is off the {} × {} board",
                    rules.width, rules.height
                ));
            }
            for (robot, letters) in entry.moves.iter().enumerate() {
                let track = read_track(letters, tracks.first().map(Vec::len));
                tracks.push(track.map_err(|cause| format!("seats[{seat}].moves[{robot}] {cause}"))?);
            }
            record.places.extend(entry.place);
            record.faults[seat] = entry.fault;
            record.diaries[seat] = entry.diary;
        }
        record.moves = (0..tracks[0].len()).flat_map(|round| tracks.iter().map(move |track| track[round])).collect();

        let played = Summary::of(&record.game_at(record.rounds()));
        if played.round < record.rounds() {
            return Err(format!(
                "the moves run to round {}, but the game ends in round {}",
                record.rounds(),
                played.round
            ));
        }
        match self.result {
            Some(result) if result != played => {
                Err(format!("the result says {}, but the moves give {}", result.describe(), played.describe()))
            }
            _ => Ok(record),
        }
    }
}

fn read_track(letters: &str, rounds: Option<usize>) -> Result<Vec<Move>, String> {
    let read = |(index, letter)| {
        Move::from_letter(letter)
            .ok_or_else(|| format!("has {letter:?} in round {}; a move is N, E, S, W or .", index + 1))
    };
    let track: Vec<Move> = letters.trim().chars().enumerate().map(read).collect::<Result<_, _>>()?;
    match rounds {
        Some(rounds) if rounds != track.len() => {
            Err(format!("has {}, but the first robot has {rounds}", plural(track.len(), "round")))
        }
        _ => Ok(track),
    }
}
