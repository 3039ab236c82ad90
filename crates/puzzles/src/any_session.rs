//! A game of whichever puzzle, and the words that open one.

use std::path::Path;

use rectangles_base::{Error, Node, Result, Source, unknown};

use crate::boxoff::BoxOff;
use crate::micro::MicroRobots;
use crate::notation::parse_options;
use crate::peg::Peg;
use crate::puzzle::{Kind, Puzzle};
use crate::reading::{Examples, read_board_file};
use crate::saved_game;
use crate::session::{Session, short_seed};
use crate::virus::Virus;

pub enum AnySession {
    BoxOff(Session<BoxOff>),
    Peg(Session<Peg>),
    Virus(Session<Virus>),
    MicroRobots(Session<MicroRobots>),
}

/// Where a game comes from.
enum Origin<'a> {
    Id { options: Option<&'a str>, seed: Option<&'a str> },
    BoardFile { path: &'a Path, options: Option<&'a str>, examples: Examples },
    SavedGame(Node<'a>),
}

impl AnySession {
    /// The game that these words name, if they do: `boxoff`, `boxoff:8x6c3:42`, `virus FILE`, a saved game, or a board
    /// file whose name or first comment says which puzzle it is for.
    pub fn find(words: &[String], examples: Examples) -> Result<Option<Self>> {
        let Some((first, rest)) = words.split_first() else { return Ok(None) };
        let mut parts = first.split(':');
        let kind = parts.next().and_then(Kind::named);
        let options = parts.next();

        match (kind, rest) {
            (Some(_), []) => Self::from_id(first).map(Some),
            (Some(kind), [file]) => {
                let origin = Origin::BoardFile { path: Path::new(file), options, examples };
                Self::open(kind, origin).map(Some)
            }
            (None, []) => Self::from_file(Path::new(first), examples),
            _ => Ok(None),
        }
    }

    /// The game that an ID such as `boxoff:8x6c3:42` deals.
    pub fn from_id(id: &str) -> Result<Self> {
        let mut parts = id.splitn(3, ':');
        let name = parts.next().unwrap_or_default();
        let options = parts.next();
        let seed = parts.next();

        let Some(kind) = Kind::named(name) else {
            return Err(Error::Input(unknown("puzzle", name, Kind::ALL.map(Kind::name))));
        };
        Self::open(kind, Origin::Id { options, seed })
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::BoxOff(_) => Kind::BoxOff,
            Self::Peg(_) => Kind::Peg,
            Self::Virus(_) => Kind::Virus,
            Self::MicroRobots(_) => Kind::MicroRobots,
        }
    }

    fn from_file(path: &Path, examples: Examples) -> Result<Option<Self>> {
        let has_extension = |wanted: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted));
        if has_extension("ron") && path.is_file() {
            let source = Source::read(path)?;
            let root = source.root()?;
            let Some(kind) = saved_game::kind_of(root)? else { return Ok(None) };
            return Self::open(kind, Origin::SavedGame(root)).map(Some);
        }

        let is_example = !path.exists() && read_board_file(path, examples).is_ok();
        if has_extension("txt") || is_example {
            return Self::from_board_file(path, examples).map(Some);
        }
        Ok(None)
    }

    /// A first line such as `# boxoff` or `# virus:14x14c6s25` says which puzzle it is for, or else the file's name
    /// does.
    fn from_board_file(path: &Path, examples: Examples) -> Result<Self> {
        let text = read_board_file(path, examples)?;
        let header = first_word_of_comment(&text).unwrap_or_default().to_lowercase();
        let mut parts = header.split(':');
        if let Some(kind) = parts.next().and_then(Kind::named) {
            let options = parts.next().filter(|options| !options.is_empty());
            return Self::open(kind, Origin::BoardFile { path, options, examples });
        }

        let name = path.to_string_lossy().to_lowercase();
        let Some(kind) = Kind::ALL.into_iter().find(|kind| name.contains(kind.name())) else {
            let advice = "Start it with a line such as `# boxoff`, or use `rectangles watch boxoff FILE`";
            return Err(Error::in_file(path, format!("which puzzle is it for? {advice}")));
        };
        Self::open(kind, Origin::BoardFile { path, options: None, examples })
    }

    fn open(kind: Kind, origin: Origin) -> Result<Self> {
        match kind {
            Kind::BoxOff => origin.open().map(Self::BoxOff),
            Kind::Peg => origin.open().map(Self::Peg),
            Kind::Virus => origin.open().map(Self::Virus),
            Kind::MicroRobots => origin.open().map(Self::MicroRobots),
        }
    }
}

impl Origin<'_> {
    fn open<P: Puzzle>(self) -> Result<Session<P>> {
        match self {
            Self::Id { options, seed } => {
                let seed = match seed {
                    Some(seed) => parse_seed(seed)?,
                    None => short_seed(),
                };
                let (_, default_options) = P::PRESETS[0];
                let options = parse_options::<P>(options.unwrap_or(default_options))?;
                Ok(Session::deal(options, seed))
            }
            Self::BoardFile { path, options, examples } => {
                let text = read_board_file(path, examples)?;
                let options = options.map(parse_options::<P>).transpose()?;
                let start = P::read(&path.display().to_string(), &text, options)?;
                Ok(Session::new(start, None))
            }
            Self::SavedGame(root) => Session::from_ron(root),
        }
    }
}

fn first_word_of_comment(text: &str) -> Option<&str> {
    let comment = text.lines().next()?.trim().strip_prefix('#')?;
    comment.split_whitespace().next()
}

fn parse_seed(text: &str) -> Result<u64> {
    text.trim().parse().map_err(|_| Error::Input(format!("`{text}` is not a seed, which is a whole number")))
}
