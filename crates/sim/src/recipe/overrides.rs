//! The part of a BOT that changes its parameters: `jitter=0,localized.riskiness=0.5`.

use std::fmt::{self, Display};

use rectangles_base::same_name;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Overrides(String);

impl Overrides {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    /// Splits `NAME:KEY=VALUE,…` at the colon before the first key.
    pub fn split_from(text: &str) -> (&str, Option<Self>) {
        let Some((before_value, _)) = text.split_once('=') else { return (text, None) };
        match before_value.rfind(':') {
            Some(colon) => (&text[..colon], Some(Self::new(&text[colon + 1..]))),
            None => (text, None),
        }
    }

    /// These with one more, in place of any for that key.
    pub fn with(&self, key: &str, value: &str) -> Self {
        let sets_key = |assignment: &str| assignment.split_once('=').is_some_and(|(old, _)| same_name(old, key));
        let new = format!("{key}={value}");
        let mut assignments = self.assignments();
        assignments.retain(|assignment| !sets_key(assignment));
        assignments.push(&new);
        Self(assignments.join(","))
    }

    /// The value of a key, and the other overrides.
    pub fn take(&self, key: &str) -> (Option<&str>, Self) {
        let value_in = |assignment| str::split_once(assignment, '=').filter(|(own, _)| same_name(own, key));
        let (taken, rest): (Vec<&str>, Vec<&str>) =
            self.assignments().into_iter().partition(|&it| value_in(it).is_some());
        (taken.last().and_then(|&assignment| value_in(assignment)).map(|(_, value)| value.trim()), Self(rest.join(",")))
    }

    /// Each `KEY=VALUE`. A comma in brackets belongs to its value, as in `until=Any(Round(5),Leading)`.
    pub(super) fn assignments(&self) -> Vec<&str> {
        let mut depth = 0;
        let is_separator = |letter| {
            match letter {
                '(' | '[' => depth += 1,
                ')' | ']' => depth -= 1,
                _ => {}
            }
            letter == ',' && depth == 0
        };
        self.0.split(is_separator).filter(|assignment| !assignment.trim().is_empty()).collect()
    }
}

impl Display for Overrides {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
