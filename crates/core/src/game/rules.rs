//! The settings of a game. Each is declared here, once: flags, scenario keys, forms, stored columns and Python's
//! keywords are all made from [`RULES`].

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use rectangles_base::{Rect, check_range, plural};
use serde::{Deserialize, Serialize};

use super::rule_value::{Collisions, RuleField, RuleKind, RuleValue};
use super::size::{SIDE, Size};

pub const PLAYERS: RangeInclusive<usize> = 1..=26;
pub const ROBOTS: RangeInclusive<usize> = 1..=256;
/// So many of [`RULES`] are part of every game: the size, the robots and the collisions.
pub const BASIC_RULES: usize = 3;

pub struct Rule {
    /// Its key in files. Its flag has hyphens in place of underscores.
    pub name: &'static str,
    /// What a form calls it.
    pub title: &'static str,
    help: &'static str,
    pub kind: RuleKind,
    /// The first version of the replay format that has it.
    pub since: u64,
    pub get: fn(&Rules) -> RuleValue,
    /// Setting the size gives every other rule its default, so that comes first.
    pub set: fn(&mut Rules, RuleValue),
}

const SIZE: Rule = Rule {
    name: "size",
    title: "Board",
    help: "The board's columns and rows, each from 3 to 2048.",
    kind: RuleKind::Size,
    since: 1,
    get: |rules| RuleValue::Size(Size { width: rules.width, height: rules.height }),
    set: |rules, value| {
        if let RuleValue::Size(size) = value {
            *rules = Rules::sized(size.width, size.height)
        }
    },
};

/// Makes [`Rules`] with its defaults and its `with_` methods, and [`RULES`].
macro_rules! declare_rules {
    ($(
        #[doc = $help:literal]
        $(#[$attribute:meta])*
        $name:ident: $type:ty {
            title: $title:literal, with: $with:ident, since: $since:literal, kind: $kind:expr, default: $default:expr $(,)?
        }
    )*) => {
        /// The settings of a game.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub struct Rules {
            /// The number of columns, 3 to 2048.
            pub width: i32,
            /// The number of rows, 3 to 2048.
            pub height: i32,
            $(#[doc = $help] $(#[$attribute])* pub $name: $type,)*
        }

        impl Rules {
            /// The default rules on a board of this size.
            pub fn sized(width: i32, height: i32) -> Self {
                let sides = [width, height].map(i32::unsigned_abs);
                Self { width, height, $($name: ($default as fn([u32; 2]) -> $type)(sides),)* }
            }

            $(
                #[doc = concat!("These rules with another [`", stringify!($name), "`](Self::", stringify!($name), ").")]
                pub fn $with(self, $name: $type) -> Self {
                    Self { $name, ..self }
                }
            )*
        }

        pub const RULES: &[Rule] = &[SIZE, $(Rule {
            name: stringify!($name),
            title: $title,
            help: $help,
            kind: $kind,
            since: $since,
            get: |rules| rules.$name.to_value(),
            set: |rules, value| rules.$name = RuleField::from_value(value).unwrap_or(rules.$name),
        },)*];
    };
}

// The order decides the seeds of a grid of settings, so a new rule goes last. Like `wet`, it is left out of files at its
// default, which must be the game without it. A default is worked out from the board's width and height.
declare_rules! {
    /// Robots for each player, from 1 to 256.
    robots: usize {
        title: "Robots", with: with_robots, since: 1,
        kind: RuleKind::Number(*ROBOTS.start() as u32..=*ROBOTS.end() as u32), default: |_| 8,
    }
    /// Who blanks a cell by sharing it: robots of rivals, or any two robots.
    collisions: Collisions {
        title: "Collisions", with: with_collisions, since: 1,
        kind: RuleKind::Choice(&[Collisions::Rivals.name(), Collisions::Any.name()]), default: |_| Collisions::Rivals,
    }
    /// An enemy robot is seen only within this many moves of one of your own.
    vision: Option<u32> {
        title: "Vision", with: with_vision, since: 1,
        kind: RuleKind::Limit, default: |_| None,
    }
    /// Fresh paint cannot be painted over or blanked for this many rounds.
    #[serde(default, skip_serializing_if = "is_default")]
    wet: u32 {
        title: "Wet paint", with: with_wet, since: 2,
        kind: RuleKind::Number(0..=u32::MAX), default: |_| 0,
    }
    /// The game ends after this many rounds without a claim. The default is 2 × (width + height).
    stall_rounds: u32 {
        title: "Stall after", with: with_stall_rounds, since: 1,
        kind: RuleKind::Number(1..=u32::MAX), default: |[width, height]| width.saturating_add(height).saturating_mul(2),
    }
    /// The game ends after this round at the latest. The default is 4 × width × height.
    max_rounds: u32 {
        title: "Round limit", with: with_max_rounds, since: 1,
        kind: RuleKind::Number(1..=u32::MAX), default: |[width, height]| width.saturating_mul(height).saturating_mul(4),
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Rule {
    pub fn help(&self) -> &'static str {
        self.help.trim_start()
    }

    pub fn parse(&self, text: &str) -> Result<RuleValue, String> {
        self.kind.parse(self.name, text)
    }

    /// Its default on the board that these rules have.
    pub fn default_for(&self, rules: &Rules) -> RuleValue {
        let is_size = matches!(self.kind, RuleKind::Size);
        (self.get)(&if is_size { Rules::default() } else { Rules::sized(rules.width, rules.height) })
    }

    /// Its value in these rules, unless that is the default.
    pub fn chosen_in(&self, rules: &Rules) -> Option<RuleValue> {
        Some((self.get)(rules)).filter(|&value| value != self.default_for(rules))
    }

    /// Whether its default depends on the board. Such a rule takes one value, where the others take a list.
    pub fn follows_size(&self) -> bool {
        self.default_for(&Rules::sized(3, 3)) != self.default_for(&Rules::default())
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::sized(50, 50)
    }
}

/// The settings in a few words, without the round limits. The states of searches have stored this text.
impl Display for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} × {}, {}", self.width, self.height, plural(self.robots, "robot"))?;
        for (Rule { name, .. }, value) in self.variations() {
            write!(formatter, ", {name} {value}")?;
        }
        if self.collisions == Collisions::Any {
            write!(formatter, ", any collisions")?;
        }
        Ok(())
    }
}

impl Rules {
    /// The whole board.
    pub fn bounds(&self) -> Rect {
        Rect { left: 0, top: 0, right: self.width - 1, bottom: self.height - 1 }
    }

    /// How many cells can be claimed: all but the outer ring.
    pub fn claimable(&self) -> u32 {
        self.bounds().inside().area() as u32
    }

    /// These rules with the wet paint and the earlier end that are recommended for contests.
    pub fn for_a_contest(self) -> Self {
        // The time to fill a board grows with the distance between a team's robots. It is 350 rounds by default.
        let spacing = (f64::from(self.bounds().area()) / self.robots as f64).sqrt();
        let rounds = (20.0 * spacing) as u32 / 10 * 10;
        self.with_wet(16).with_max_rounds(rounds.max(100))
    }

    /// The rules in use that a game usually lacks, such as vision, with their values.
    #[doc(hidden)]
    pub fn variations(&self) -> impl Iterator<Item = (&'static Rule, RuleValue)> {
        let optional = RULES[BASIC_RULES..].iter().filter(|rule| !rule.follows_size());
        optional.filter_map(|rule| Some((rule, rule.chosen_in(self)?)))
    }

    /// Says what is wrong, if a game of `players` cannot be played by these rules.
    #[doc(hidden)]
    pub fn check(&self, players: usize) -> Result<(), String> {
        check_range("width", self.width, SIDE)?;
        check_range("height", self.height, SIDE)?;
        check_range("the number of players", players, PLAYERS)?;
        for rule in RULES {
            if let (RuleKind::Number(range), RuleValue::Number(number)) = (&rule.kind, (rule.get)(self)) {
                check_range(rule.name, number, range.clone())?;
            }
        }
        Ok(())
    }
}
