//! The replay file: a [`Record`] as JSON.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::Path;

use rectangles_base::{Error, Move, Pos, Result, plural, printable, read_text};
use serde::{Deserialize, Serialize};

use super::match_record::{Keep, Record};
use super::seat_log::SeatLog;
use crate::fault::Fault;
use crate::game::{End, Game, RULES, Rule, Rules, Seat};

const FORMAT: &str = "rectangles-replay";
const MAX_BYTES: u64 = 1 << 30;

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
    /// A string for each robot, with a letter for each round.
    moves: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fault: Option<Fault>,
    #[serde(rename = "diary", default, skip_serializing_if = "SeatLog::is_empty")]
    log: SeatLog,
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
}

impl Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let end = self.end.map_or("null", End::name);
        let scores: Vec<String> = self.scores.iter().map(u32::to_string).collect();
        write!(formatter, "round {}, end {end}, scores [{}]", self.round, scores.join(", "))
    }
}

impl Record {
    pub fn load(path: &Path) -> Result<Self> {
        let text = read_text(path, MAX_BYTES)?;
        Self::from_json(&text).map_err(|cause| Error::in_file(path, printable(&cause)))
    }

    pub fn from_json(text: &str) -> Result<Self, String> {
        let header: Header = serde_json::from_str(text).map_err(|error| format!("not a replay: {error}"))?;
        if !header.format.is_some_and(|format| format.trim().eq_ignore_ascii_case(FORMAT)) {
            return Err(format!("not a replay: it lacks \"format\": \"{FORMAT}\""));
        }
        let newest = newest_version();
        match header.version {
            Some(version) if (1..=newest).contains(&version) => {}
            Some(newer) if newer > newest => {
                return Err(format!("replay version {newer} is newer than this program, which reads version {newest}"));
            }
            _ => return Err("it lacks \"version\": 1".to_owned()),
        }

        let file: ReplayFile = serde_json::from_str(text).map_err(|error| error.to_string())?;
        file.into_record()
    }

    /// `game` is the game after the last recorded round.
    pub fn write_json(&self, game: &Game, out: &mut dyn Write) -> io::Result<()> {
        let file = ReplayFile {
            format: FORMAT.to_owned(),
            version: newest_rule(&self.rules).map_or(1, |rule| rule.since),
            rules: self.rules,
            seed: self.seed,
            result: Some(Summary::of(game)),
            seats: (0..self.names.len()).map(|seat| self.seat_entry(seat)).collect(),
        };
        serde_json::to_writer(&mut *out, &file)?;
        out.write_all(b"\n")
    }

    fn seat_entry(&self, seat: Seat) -> SeatEntry {
        let team = seat * self.rules.robots..(seat + 1) * self.rules.robots;
        let letters = |robot: usize| {
            let own_moves = self.moves.iter().skip(robot).step_by(self.places.len());
            own_moves.map(|step| step.letter()).collect()
        };
        SeatEntry {
            name: self.names[seat].clone(),
            place: self.places[team.clone()].to_vec(),
            moves: team.map(letters).collect(),
            fault: self.faults[seat].clone(),
            log: self.logs[seat].clone(),
        }
    }
}

impl ReplayFile {
    fn into_record(self) -> Result<Record, String> {
        let rules = self.rules;
        rules.check(self.seats.len())?;
        if let Some(Rule { name, since, .. }) = newest_rule(&rules).filter(|rule| rule.since > self.version) {
            return Err(format!(
                "the rule `{name}` needs \"version\": {since}, or an older program would play it wrongly"
            ));
        }

        let names = self.seats.iter().map(|seat| seat.name.clone()).collect();
        let mut record = Record::new(rules, self.seed, names, Keep::Moves);
        let mut tracks: Vec<Vec<Move>> = Vec::new();
        for (seat, entry) in self.seats.into_iter().enumerate() {
            entry.check(&rules).map_err(|cause| format!("seats[{seat}].{cause}"))?;
            for (robot, letters) in entry.moves.iter().enumerate() {
                let track = read_track(letters, tracks.first().map(Vec::len));
                tracks.push(track.map_err(|cause| format!("seats[{seat}].moves[{robot}] {cause}"))?);
            }
            record.places.extend(entry.place);
            record.faults[seat] = entry.fault;
            record.logs[seat] = entry.log;
        }
        for round in 0..tracks[0].len() {
            record.moves.extend(tracks.iter().map(|track| track[round]));
        }

        let rounds = record.rounds();
        let played = Summary::of(&record.game_at(rounds));
        if played.round < rounds {
            return Err(format!("the moves run to round {rounds}, but the game ends in round {}", played.round));
        }
        match self.result {
            Some(result) if result != played => Err(format!("the result says {result}, but the moves give {played}")),
            _ => Ok(record),
        }
    }
}

impl SeatEntry {
    /// An error starts with the key that is wrong.
    fn check(&self, rules: &Rules) -> Result<(), String> {
        for (key, count) in [("place", self.place.len()), ("moves", self.moves.len())] {
            if count != rules.robots {
                return Err(format!("{key} is for {}, but the rules give {}", plural(count, "robot"), rules.robots));
            }
        }
        match self.place.iter().position(|&pos| !rules.bounds().contains(pos)) {
            Some(robot) => Err(format!("place[{robot}] is off the {} × {} board", rules.width, rules.height)),
            None => Ok(()),
        }
    }
}

/// Version 1 is the course's game, which other people's scripts and referees read. A later one has further rules.
fn newest_version() -> u64 {
    RULES.iter().map(|rule| rule.since).max().unwrap_or(1)
}

/// The latest of the rules that are not at their defaults.
fn newest_rule(rules: &Rules) -> Option<&'static Rule> {
    RULES.iter().filter(|rule| rule.chosen_in(rules).is_some()).max_by_key(|rule| rule.since)
}

/// One robot's moves. `rounds` is how many the robots before it have.
fn read_track(letters: &str, rounds: Option<usize>) -> Result<Vec<Move>, String> {
    let mut track = Vec::new();
    for (round, letter) in (1..).zip(letters.trim().chars()) {
        let Some(step) = Move::from_letter(letter) else {
            return Err(format!("has {letter:?} in round {round}; a move is N, E, S, W or ."));
        };
        track.push(step);
    }
    match rounds {
        Some(rounds) if rounds != track.len() => {
            Err(format!("has {}, but the first robot has {rounds}", plural(track.len(), "round")))
        }
        _ => Ok(track),
    }
}
