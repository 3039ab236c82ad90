//! What the organiser has chosen. It is stored as one JSON object.

use std::path::{Path, PathBuf};

use axum::http::Uri;
use rectangles_base::plural;
use rectangles_bots::{Clock, HostOptions, Limits, Sandbox};
use rectangles_core::{Collisions, Rules};
use serde::{Deserialize, Serialize};

use crate::recipes::Recipes;
use crate::time::{Time, now};
use crate::tokens::new_token;

#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    /// Browsers share cookies between the ports of a host, so each league's have this in their names.
    pub id: String,
    pub title: String,
    /// The first start sets it for good, since results under other rules would not compare.
    pub game: Option<Game>,
    pub allowances: Allowances,
    /// From `--url`.
    pub public_url: Option<String>,
    /// Where it last listened.
    pub listening_url: String,
    pub organiser_hash: Option<String>,
    pub join_code: Option<JoinCode>,
    pub deadline: Option<Time>,
    pub is_paused: bool,
    /// The interpreter that the bots were accepted with.
    #[serde(default)]
    pub python: Option<PathBuf>,
    #[serde(default)]
    pub recipes: Recipes,
    /// Markdown.
    #[serde(default)]
    pub front_text: String,
    /// The folder of the league from which this one took its people.
    #[serde(default)]
    pub phase_of: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct JoinCode {
    pub hash: String,
    /// With the organiser's token this gives the code, so that their page can show it.
    pub nonce: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub rules: Rules,
    pub players: usize,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Allowances {
    pub start_ms: u32,
    pub move_ms: u32,
    pub total_ms: u32,
    pub memory_mb: u32,
    pub build_seconds: u32,
    pub upload_mb: u32,
    pub replay_mb: u32,
}

impl Settings {
    pub fn new() -> Self {
        let usual = Limits::default();
        let allowances = Allowances {
            start_ms: usual.start_ms,
            move_ms: usual.move_ms,
            total_ms: 60_000,
            memory_mb: HostOptions::DEFAULT_MEMORY_MB,
            build_seconds: 600,
            upload_mb: 16,
            replay_mb: 2_048,
        };
        Self {
            id: new_token()[..8].to_owned(),
            title: "Rectangles league".to_owned(),
            game: None,
            allowances,
            public_url: None,
            listening_url: "http://127.0.0.1:8080".to_owned(),
            organiser_hash: None,
            join_code: None,
            deadline: None,
            is_paused: false,
            python: None,
            recipes: Recipes::default(),
            front_text: String::new(),
            phase_of: None,
        }
    }

    pub fn url(&self) -> &str {
        self.public_url.as_deref().unwrap_or(&self.listening_url)
    }

    pub fn is_closed(&self) -> bool {
        self.deadline.is_some_and(|deadline| now() >= deadline)
    }
}

impl Game {
    /// In whole sentences.
    pub fn in_words(&self) -> String {
        let Rules { width, height, robots, collisions, vision, wet, .. } = self.rules;
        let robots = plural(robots, "robot");
        let mut text = format!("{} players, with {robots} each, on a {width} × {height} board.", self.players);
        if wet > 0 {
            text += &format!(" Paint stays wet for {}.", plural(wet, "round"));
        }
        if let Some(moves) = vision {
            text += &format!(" Robots see enemies up to {} away.", plural(moves, "move"));
        }
        if collisions == Collisions::Any {
            text += " Teammates that share a cell blank it.";
        }
        text
    }
}

impl JoinCode {
    /// Empty if there is no code.
    pub fn hash_of(code: &Option<Self>) -> &str {
        code.as_ref().map_or("", |code| &code.hash)
    }
}

impl Allowances {
    /// There is no other way to run a bot in a league: always confined, and on the processor clock.
    pub fn limits(&self) -> Limits {
        let host = HostOptions {
            sandbox: Sandbox::All,
            memory_mb: Some(self.memory_mb),
            clock: Some(Clock::Cpu),
            build_seconds: Some(self.build_seconds),
            ..HostOptions::default()
        };
        Limits { start_ms: self.start_ms, move_ms: self.move_ms, total_ms: self.total_ms, host }
    }

    pub fn upload_bytes(&self) -> usize {
        (self.upload_mb as usize) << 20
    }
}

/// What to tell the organiser, if the league's Python is gone.
pub fn missing_python(python: Option<&Path>) -> Option<String> {
    let gone = python.filter(|python| !python.is_file())?.display();
    Some(format!(
        "the bots were accepted with the Python at {gone}, which is gone, so Python bots wait. Put it back, or restart \
         the league with `--python PATH`"
    ))
}

pub fn link(url: &str, token: &str) -> String {
    format!("{url}/enter/{token}")
}

/// The address at which people reach a league, with no slash at its end.
pub fn public_url(typed: &str) -> Result<String, String> {
    let uri: Uri = typed.trim().parse().unwrap_or_default();
    match (uri.scheme_str(), uri.authority(), uri.path()) {
        (Some(scheme @ ("http" | "https")), Some(host), "/") => Ok(format!("{scheme}://{host}")),
        _ => Err("expected an address with no path, such as https://league.example.org".to_owned()),
    }
}
