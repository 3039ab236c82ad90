//! The one check between a path that a user names for output and whatever is there already.
//!
//! A command lists what it reads, asks for each file that it will write, and only then starts its work.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use rectangles_base::{Error, Result, Source, check_writable, is_same_file, same_name, write_whole};
use rectangles_bots::{BotSpec, Resolver};
use rectangles_puzzles::peg::Format;
use rectangles_render::SITE_MARK;
use rectangles_tournament::Store;

/// How much of a file is read to tell its kind.
pub const MESSAGE_START: &str = "Rectangles has checked the bot of";
const HEAD_BYTES: u64 = 4096;

/// What is written. It replaces only an empty file, or one of the same kind.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Replay,
    Png,
    Gif,
    Svg,
    Html,
    /// A page, style sheet or script of a site. No page but one of an earlier site is replaced by it.
    SiteFile,
    StandingsCsv,
    /// What `check` says to one person.
    Message,
    Graph(Format),
    Scenario,
    SavedGame,
    TuningState,
    /// A bot or an export. It never replaces another, which may have been edited or be needed as it is.
    New,
}

/// The files that one command reads and writes.
#[derive(Default)]
pub struct Outputs {
    inputs: Vec<PathBuf>,
    claimed: Vec<PathBuf>,
}

/// A path that has passed the check.
pub struct OutputFile {
    path: PathBuf,
    kind: Kind,
}

impl Outputs {
    /// For a command that reads one file.
    pub fn reading(input: &Path) -> Self {
        Self { inputs: vec![input.to_owned()], claimed: Vec::new() }
    }

    /// For a command that plays these bots, or folders of bots.
    pub fn playing(resolver: &Resolver, specs: &[BotSpec]) -> Self {
        // A spec that leads nowhere is reported when it is played.
        let entrants = resolver.expand(specs).unwrap_or_default().into_iter();
        let inputs =
            entrants.filter(|item| item.is_entered()).flat_map(|entrant| resolver.files_of(&entrant.spec)).collect();
        Self { inputs, claimed: Vec::new() }
    }

    pub fn file(&mut self, path: &Path, kind: Kind) -> Result<OutputFile> {
        let is_pipe_or_device = path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir());
        if !is_pipe_or_device {
            if self.inputs.iter().any(|input| is_same_file(input, path)) {
                return Err(refusal(path, "is one of the files that are being read"));
            }
            if self.claimed.iter().any(|other| is_same_file(other, path)) {
                return Err(Error::in_file(path, "is named for two outputs; give each a file of its own"));
            }
        }
        check_contents(path, kind)?;
        check_writable(path)?;

        self.claimed.push(path.to_owned());
        Ok(OutputFile { path: path.to_owned(), kind })
    }

    /// As [`Self::file`], for a flag that may be absent.
    pub fn optional(&mut self, path: &Option<PathBuf>, kind: Kind) -> Result<Option<OutputFile>> {
        path.as_deref().map(|path| self.file(path, kind)).transpose()
    }
}

impl OutputFile {
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        // The work may have taken hours, in which something else may have been saved there.
        check_contents(&self.path, self.kind)?;
        write_whole(&self.path, write)
    }
}

fn check_contents(path: &Path, kind: Kind) -> Result<()> {
    if !has_contents(path) {
        return Ok(());
    }
    // This comes before any reading, because closing a results file drops the locks that this process has on it.
    if Store::is_ours(path) {
        return Err(refusal(path, "is a results file"));
    }

    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
    read.map_err(|error| Error::writing(path, error))?;
    if kind.describes(path, &head) { Ok(()) } else { Err(refusal(path, kind.mismatch())) }
}

fn has_contents(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0)
}

fn refusal(path: &Path, reason: &str) -> Error {
    Error::in_file(path, format!("{reason}, so it is left as it is; choose another name"))
}

impl Kind {
    /// Whether there is a file of this kind.
    pub fn is_kind_of(self, path: &Path) -> bool {
        has_contents(path) && check_contents(path, self).is_ok()
    }

    /// Whether a file that starts with `head` is of this kind.
    fn describes(self, path: &Path, head: &[u8]) -> bool {
        let text = String::from_utf8_lossy(head).to_lowercase();
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let first_line = text.lines().next().unwrap_or_default();
        match self {
            Self::Replay => text.starts_with('{') && text.contains("\"rectangles-replay\""),
            Self::TuningState => text.starts_with('{') && text.contains("\"rectangles-tuning\""),
            Self::Png => head.starts_with(b"\x89PNG"),
            Self::Gif => head.starts_with(b"GIF87a") || head.starts_with(b"GIF89a"),
            Self::Svg | Self::Graph(Format::Svg) => text.starts_with("<svg"),
            Self::Html => text.starts_with("<!doctype html"),
            Self::SiteFile => {
                text.contains(&format!("content=\"{SITE_MARK}\"")) || first_line == format!("/* {SITE_MARK} */")
            }
            Self::StandingsCsv => first_line.starts_with("name,") && first_line.contains(",rating,low,high,"),
            Self::Message => first_line.starts_with(&MESSAGE_START.to_lowercase()),
            Self::Graph(Format::Dot) => text.starts_with("digraph pegs"),
            Self::Graph(Format::Json) => text.starts_with(r#"{"version":1,"nodes":"#),
            Self::Scenario => is_ron_of_kind(path, "Scenario"),
            Self::SavedGame => is_ron_of_kind(path, "Puzzle"),
            Self::New => false,
        }
    }

    fn mismatch(self) -> &'static str {
        match self {
            Self::Replay => "already exists and is not a replay",
            Self::TuningState => "already exists and is not the state of a search",
            Self::Png => "already exists and is not a PNG",
            Self::Gif => "already exists and is not a GIF",
            Self::Svg | Self::Graph(Format::Svg) => "already exists and is not an SVG from this program",
            Self::Html => "already exists and is not an HTML page",
            Self::SiteFile => "already exists and is not part of a site from this program",
            Self::StandingsCsv => "already exists and is not a CSV of standings",
            Self::Message => "already exists and is not a message from `check`",
            Self::Graph(Format::Dot) => "already exists and is not a peg graph in DOT",
            Self::Graph(Format::Json) => "already exists and is not a peg graph in JSON",
            Self::Scenario => "already exists and is not a scenario",
            Self::SavedGame => "already exists and is not a saved game",
            Self::New => "already exists",
        }
    }
}

fn is_ron_of_kind(path: &Path, kind: &str) -> bool {
    Source::read(path).is_ok_and(|source| source.root().is_ok_and(|root| same_name(root.word(), kind)))
}
