//! The tests by which a recipe opens and closes its stages, and their text in `when` and `until`.

use std::fmt::{self, Display};

use rectangles_base::{Node, Result, decimal};
use rectangles_core::{Game, PLAYERS, Seat};

const NAMES: [&str; 10] =
    ["Round", "Claimed", "Quiet", "Players", "PlayersAtLeast", "Leading", "Trailing", "Not", "All", "Any"];

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// The round to be played is at least this.
    Round(u32),
    /// The scores add up to at least this share of the claimable cells.
    Claimed(f64),
    /// Nobody has claimed a cell for this many rounds.
    Quiet(u32),
    /// There are exactly this many players.
    Players(usize),
    PlayersAtLeast(usize),
    /// The player is ahead of every other by at least this many cells.
    Leading(u32),
    /// Another player is ahead by at least this many cells.
    Trailing(u32),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub fn holds(&self, game: &Game, seat: Seat, round: u32) -> bool {
        match self {
            Self::Round(first) => round >= *first,
            Self::Claimed(share) => f64::from(game.claimed()) >= share * f64::from(game.rules().claimable()),
            Self::Quiet(rounds) => game.rounds_since_claim() >= *rounds,
            Self::Players(count) => game.players() == *count,
            Self::PlayersAtLeast(count) => game.players() >= *count,
            Self::Leading(cells) => lead(game, seat) >= i64::from(*cells),
            Self::Trailing(cells) => -lead(game, seat) >= i64::from(*cells),
            Self::Not(inner) => !inner.holds(game, seat, round),
            Self::All(parts) => parts.iter().all(|part| part.holds(game, seat, round)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(game, seat, round)),
        }
    }

    pub fn read(node: Node) -> Result<Self> {
        let name = NAMES[node.choice("condition", &NAMES)?];
        let arguments = node.arguments();
        let argument = |example: &str| match arguments[..] {
            [only] => Ok(only),
            _ => Err(node.error(format!("`{name}` takes one value, as in `{name}({example})`"))),
        };
        let margin = || if arguments.is_empty() { Ok(1) } else { argument("50")?.whole("the margin", 0..=u32::MAX) };
        let parts = || arguments.iter().flat_map(|argument| argument.list()).map(Self::read).collect::<Result<_>>();

        Ok(match name {
            "Round" => Self::Round(argument("100")?.whole("the round", 0..=u32::MAX)?),
            "Claimed" => Self::Claimed(argument("0.7")?.number("the share", 0.0..=1.0)?),
            "Quiet" => Self::Quiet(argument("50")?.whole("the number of rounds", 0..=u32::MAX)?),
            "Players" => Self::Players(argument("2")?.whole("the number of players", PLAYERS)?),
            "PlayersAtLeast" => Self::PlayersAtLeast(argument("3")?.whole("the number of players", PLAYERS)?),
            "Leading" => Self::Leading(margin()?),
            "Trailing" => Self::Trailing(margin()?),
            "Not" => Self::Not(Box::new(Self::read(argument("Leading")?)?)),
            "All" => Self::All(parts()?),
            _ => Self::Any(parts()?),
        })
    }
}

/// As a recipe has it.
impl Display for Condition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let list = |parts: &[Self]| parts.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
        match self {
            Self::Round(round) => write!(formatter, "Round({round})"),
            Self::Claimed(share) => write!(formatter, "Claimed({})", decimal(*share)),
            Self::Quiet(rounds) => write!(formatter, "Quiet({rounds})"),
            Self::Players(count) => write!(formatter, "Players({count})"),
            Self::PlayersAtLeast(count) => write!(formatter, "PlayersAtLeast({count})"),
            Self::Leading(cells) => write!(formatter, "Leading({cells})"),
            Self::Trailing(cells) => write!(formatter, "Trailing({cells})"),
            Self::Not(inner) => write!(formatter, "Not({inner})"),
            Self::All(parts) => write!(formatter, "All([{}])", list(parts)),
            Self::Any(parts) => write!(formatter, "Any([{}])", list(parts)),
        }
    }
}

/// How far a seat is ahead of the best other one. It is negative for a seat that is behind.
fn lead(game: &Game, seat: Seat) -> i64 {
    let rivals = game.scores().iter().enumerate().filter(|&(other, _)| other != seat);
    let best_rival = rivals.map(|(_, &score)| score).max().unwrap_or(0);
    i64::from(game.scores()[seat]) - i64::from(best_rival)
}
