//! A game of any puzzle as a file, and the words that open one.

use std::path::Path;

use super::boxoff::BoxOff;
use super::micro::MicroRobots;
use super::peg::Peg;
use super::virus::Virus;
use super::{Puzzle, Session, Sheet, short_seed};
use rectangles_base::{Error, Node, Result, Source, quoted, same_name, unknown};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    BoxOff,
    Peg,
    Virus,
    MicroRobots,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::BoxOff, Self::Peg, Self::Virus, Self::MicroRobots];

    pub fn name(self) -> &'static str {
        match self {
            Self::BoxOff => "boxoff",
            Self::Peg => "peg",
            Self::Virus => "virus",
            Self::MicroRobots => "micro-robots",
        }
    }

    pub fn title(self) -> &'static str {
        ["BoxOff", "Peg solitaire", "Virus 2", "Micro Robots"][self as usize]
    }

    fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| same_name(kind.name(), name))
    }
}

/// A game that has been checked.
pub enum Saved {
    BoxOff(Session<BoxOff>),
    Peg(Session<Peg>),
    Virus(Session<Virus>),
    MicroRobots(Session<MicroRobots>),
}

/// Where a game comes from.
enum Origin<'a> {
    /// Options and a seed, either of which may be missing.
    Id(Option<&'a str>, Option<&'a str>),
    Board(&'a Path, Option<&'a str>),
    File(Node<'a>),
}

impl Saved {
    /// The puzzle that these words name, if they do: `boxoff`, `boxoff:8x6c3:42`, `virus FILE`, a saved game, or a
    /// board file whose name or first comment says which puzzle it is for.
    pub fn find(words: &[String]) -> Result<Option<Self>> {
        let Some(first) = words.first() else { return Ok(None) };
        let (mut parts, path) = (first.splitn(3, ':'), Path::new(first));
        let has_ending = |ending: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
        match (parts.next().and_then(Kind::named), &words[1..]) {
            (Some(_), []) => Self::of_id(first).map(Some),
            (Some(kind), [file]) => Self::open(kind, Origin::Board(Path::new(file), parts.next())).map(Some),
            (None, []) if has_ending("ron") && path.is_file() => {
                let source = Source::read(path)?;
                let root = source.root()?;
                if !same_name(root.word(), "Puzzle") {
                    return Ok(None);
                }
                let kind = root.file_fields(&FIELDS)?.require("kind")?.choice("puzzle", &Kind::ALL.map(Kind::name))?;
                Self::open(Kind::ALL[kind], Origin::File(root)).map(Some)
            }
            (None, []) if has_ending("txt") || (!path.exists() && Sheet::text_of(path).is_ok()) => {
                let text = Sheet::text_of(path)?;
                let header = text
                    .lines()
                    .next()
                    .and_then(|line| line.trim().strip_prefix('#')?.split_whitespace().next())
                    .unwrap_or_default()
                    .to_lowercase();
                let mut header = header.split(':');
                let by_name = || {
                    Kind::ALL
                        .into_iter()
                        .find(|kind| first.to_lowercase().contains(kind.name()))
                        .map(|kind| (kind, None))
                };
                let (kind, options) = header.next().and_then(Kind::named).map(|kind| (kind, header.next())).or_else(by_name).ok_or_else(|| {
                    Error::in_file(path, "which puzzle is it for? Start it with a line such as `# boxoff`, or use `rectangles watch boxoff FILE`")
                })?;
                Self::open(kind, Origin::Board(path, options.filter(|options| !options.is_empty()))).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// The game that an ID such as `boxoff:8x6c3:42` deals.
    pub fn of_id(id: &str) -> Result<Self> {
        let mut parts = id.splitn(3, ':');
        let name = parts.next().unwrap_or_default();
        let kind = Kind::named(name).ok_or_else(|| Error::Input(unknown("puzzle", name, Kind::ALL.map(Kind::name))))?;
        Self::open(kind, Origin::Id(parts.next(), parts.next()))
    }

    fn open(kind: Kind, origin: Origin) -> Result<Self> {
        match kind {
            Kind::BoxOff => Session::open(origin).map(Self::BoxOff),
            Kind::Peg => Session::open(origin).map(Self::Peg),
            Kind::Virus => Session::open(origin).map(Self::Virus),
            Kind::MicroRobots => Session::open(origin).map(Self::MicroRobots),
        }
    }
}

const FIELDS: [&str; 6] = ["kind", "options", "seed", "board", "moves", "played"];

impl<P: Puzzle> Session<P> {
    pub fn to_ron(&self) -> String {
        let rows: String = self.start().rows().iter().map(|row| format!("        {},\n", quoted(row))).collect();
        let moves: Vec<String> = self.moves().iter().map(|step| quoted(&step.to_string())).collect();
        let seed = self.seed.map(|seed| format!("    seed: {seed},\n")).unwrap_or_default();
        let (kind, options, moves, played) = (P::KIND.name(), self.start().options(), moves.join(", "), self.played());
        format!(
            "Puzzle(\n    version: 1,\n    kind: \"{kind}\",\n    options: \"{options}\",\n{seed}    board: [\n{rows}    ],\n    moves: [{moves}],\n    played: {played},\n)\n"
        )
    }

    fn open(origin: Origin) -> Result<Self> {
        let parse = |options: &str| {
            options
                .trim()
                .to_lowercase()
                .parse()
                .map_err(|cause| Error::Input(format!("{}:{options}: {cause}", P::KIND.name())))
        };
        match origin {
            Origin::Id(options, seed) => {
                let seed = seed
                    .map(|seed| {
                        seed.trim()
                            .parse()
                            .map_err(|_| Error::Input(format!("`{seed}` is not a seed, which is a whole number")))
                    })
                    .transpose()?;
                Ok(Self::deal(parse(options.unwrap_or(P::PRESETS[0].1))?, seed.unwrap_or_else(short_seed)))
            }
            Origin::Board(path, options) => Ok(Self::new(
                P::read(&path.display().to_string(), &Sheet::text_of(path)?, options.map(parse).transpose()?)?,
                None,
            )),
            Origin::File(root) => {
                let fields = root.file_fields(&FIELDS)?;
                let options =
                    fields.read("options", |node| parse(&node.string()?).map_err(|error| node.error(error)))?;
                let board = fields.require("board")?;
                let rows = board.list().into_iter().map(Node::string).collect::<Result<Vec<_>>>()?;
                let start = P::read("the board", &rows.join("\n"), options);
                let mut session = Self::new(
                    start.map_err(|error| board.error(error))?,
                    fields.read("seed", |node| node.whole("seed", 0..=u64::MAX))?,
                );
                for node in fields.get("moves").map(Node::list).unwrap_or_default() {
                    let step = node.string()?.trim().parse().map_err(|_| node.expected("a move"))?;
                    session.play(step).map_err(|cause| node.error(cause))?;
                }
                let played = fields.read("played", |node| node.whole("played", 0..=session.played()))?;
                session.go_to(played.unwrap_or(usize::MAX));
                Ok(session)
            }
        }
    }
}
