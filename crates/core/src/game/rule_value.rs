//! The kinds of value that a rule can have, and how they are written.

use std::fmt;
use std::ops::RangeInclusive;

use rectangles_base::{same_name, shortened, unknown};
use serde::{Deserialize, Serialize};

use super::size::Size;

/// Who blanks a cell by sharing it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Collisions {
    /// Robots of different players: the 2003 rule.
    #[default]
    Rivals,
    /// Any two robots, teammates too: the 2002 rule.
    Any,
}

impl Collisions {
    #[doc(hidden)]
    pub const ALL: [Self; 2] = [Self::Rivals, Self::Any];

    #[doc(hidden)]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rivals => "rivals",
            Self::Any => "any",
        }
    }
}

pub enum RuleKind {
    Size,
    Number(RangeInclusive<u32>),
    /// Any number, or `none`.
    Limit,
    Choice(&'static [&'static str]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RuleValue {
    Size(Size),
    Number(u32),
    NoLimit,
    Choice(&'static str),
}

impl RuleKind {
    /// `name` is the rule's, for the error.
    pub fn parse(&self, name: &str, text: &str) -> Result<RuleValue, String> {
        let number = |range: &RangeInclusive<u32>| {
            let number = text.trim().parse().ok().filter(|number| range.contains(number));
            let (min, max) = (range.start(), range.end());
            number
                .map(RuleValue::Number)
                .ok_or_else(|| format!("{name} must be from {min} to {max}, not `{}`", shortened(text, 40)))
        };
        match self {
            Self::Size => text.parse().map(RuleValue::Size),
            Self::Number(range) => number(range),
            Self::Limit if same_name(text, "none") => Ok(RuleValue::NoLimit),
            Self::Limit => number(&(0..=u32::MAX)),
            Self::Choice(words) => match words.iter().find(|word| same_name(word, text)) {
                Some(word) => Ok(RuleValue::Choice(word)),
                None => Err(unknown(&format!("value of {name}"), text, *words)),
            },
        }
    }
}

/// As [`RuleKind::parse`] reads it.
impl fmt::Display for RuleValue {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Size(size) => size.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::NoLimit => formatter.write_str("none"),
            Self::Choice(word) => formatter.write_str(word),
        }
    }
}

/// The type of a field of [`Rules`](super::Rules).
pub trait RuleField: Sized {
    fn to_value(self) -> RuleValue;
    /// `None` for a value of another kind.
    fn from_value(value: RuleValue) -> Option<Self>;
}

impl RuleField for u32 {
    fn to_value(self) -> RuleValue {
        RuleValue::Number(self)
    }

    fn from_value(value: RuleValue) -> Option<Self> {
        if let RuleValue::Number(number) = value { Some(number) } else { None }
    }
}

impl RuleField for usize {
    fn to_value(self) -> RuleValue {
        RuleValue::Number(self.try_into().unwrap_or(u32::MAX))
    }

    fn from_value(value: RuleValue) -> Option<Self> {
        u32::from_value(value).map(|number| number as usize)
    }
}

impl RuleField for Option<u32> {
    fn to_value(self) -> RuleValue {
        self.map_or(RuleValue::NoLimit, RuleValue::Number)
    }

    fn from_value(value: RuleValue) -> Option<Self> {
        Some(u32::from_value(value))
    }
}

impl RuleField for Collisions {
    fn to_value(self) -> RuleValue {
        RuleValue::Choice(self.name())
    }

    fn from_value(value: RuleValue) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.to_value() == value)
    }
}
