//! A BOT as the user typed it, parsed once.

use std::convert::Infallible;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use rectangles_sim::recipe::Overrides;

use super::class::Person;
use super::program::has_an_archives_name;

const COMMAND_PREFIX: &str = "cmd:";

/// A name, a path or a command, with overrides. It is only data: [`Resolver`](super::Resolver) finds what it names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BotSpec {
    target: Target,
    overrides: Option<Overrides>,
    /// Whether it was found in a folder of entrants, which its text does not say.
    is_from_a_list: bool,
    /// Whose it is, if it was found in a download.
    person: Option<Arc<Person>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// One word with no folder in it: a bot in `./bots`, a built-in one, or else a file or folder here.
    Name(String),
    Path(PathBuf),
    /// A command line, not yet split into words.
    Command(String),
}

/// Whose bot it is: the same however its path is spelled, and across edits of its code and of its name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Entrant(BotSpec);

impl BotSpec {
    pub fn entrant(&self) -> Entrant {
        let Some(path) = self.as_path() else { return Entrant(self.clone()) };
        let mut path = path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_default();
        // A folder and its manifest are one bot.
        if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("bot.ron")) {
            path.pop();
        }
        Entrant(self.moved_to(&path))
    }

    /// The override that gives a bot another name.
    pub const NAME_KEY: &str = "name";

    pub fn parse(text: &str) -> Self {
        if let Some(line) = text.strip_prefix(COMMAND_PREFIX) {
            return Self {
                target: Target::Command(line.to_owned()),
                overrides: None,
                is_from_a_list: false,
                person: None,
            };
        }
        // A file's own name may look as if it ended in overrides.
        let (word, overrides) = if Path::new(text).exists() { (text, None) } else { Overrides::split_from(text) };
        let target = match word.contains(std::path::is_separator) {
            true => Target::Path(word.into()),
            false => Target::Name(word.to_owned()),
        };
        Self { target, overrides, is_from_a_list: false, person: None }
    }

    pub fn of_path(path: &Path) -> Self {
        Self { target: Target::Path(path.to_owned()), overrides: None, is_from_a_list: false, person: None }
    }

    #[must_use]
    pub fn listed(self, is_from_a_list: bool) -> Self {
        Self { is_from_a_list, ..self }
    }

    #[must_use]
    pub fn of_person(self, person: Person) -> Self {
        Self { person: Some(Arc::new(person)), ..self }
    }

    pub fn person(&self) -> Option<&Person> {
        self.person.as_deref()
    }

    /// What tables call it, if it has no name of its own.
    pub fn title(&self) -> String {
        self.person().map_or_else(|| self.to_string(), |person| person.name.clone())
    }

    pub fn is_from_a_list(&self) -> bool {
        self.is_from_a_list
    }

    /// Whether it is taken for someone else's code, and so is confined unless the user says otherwise.
    pub fn is_handed_in(&self) -> bool {
        self.is_from_a_list || self.as_path().is_some_and(has_an_archives_name)
    }

    pub fn target(&self) -> &Target {
        &self.target
    }

    pub fn overrides(&self) -> Option<&Overrides> {
        self.overrides.as_ref()
    }

    /// The name or path as a path, whether or not there is such a file.
    pub fn as_path(&self) -> Option<&Path> {
        match &self.target {
            Target::Name(name) => Some(Path::new(name)),
            Target::Path(path) => Some(path),
            Target::Command(_) => None,
        }
    }

    /// The same overrides for the bot at another path.
    pub fn moved_to(&self, path: &Path) -> Self {
        Self { overrides: self.overrides.clone(), ..Self::of_path(path) }
    }

    /// This spec with one more override, in place of any that it has for that key.
    pub fn with_override(&self, key: &str, value: &str) -> Self {
        let overrides = self.overrides.clone().unwrap_or_default().with(key, value);
        Self { overrides: Some(overrides), ..self.clone() }
    }
}

impl Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name(name) => formatter.write_str(name),
            Self::Path(path) => path.display().fmt(formatter),
            Self::Command(line) => write!(formatter, "{COMMAND_PREFIX}{line}"),
        }
    }
}

/// As it was typed.
impl Display for BotSpec {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.overrides {
            Some(overrides) => write!(formatter, "{}:{overrides}", self.target),
            None => self.target.fmt(formatter),
        }
    }
}

impl From<&str> for BotSpec {
    fn from(text: &str) -> Self {
        Self::parse(text)
    }
}

impl FromStr for BotSpec {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self::parse(text))
    }
}

impl PartialEq<str> for BotSpec {
    fn eq(&self, text: &str) -> bool {
        *self == Self::parse(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spec_is_told_apart_from_its_overrides_and_prints_as_it_was_typed() {
        for (text, target, overrides) in [
            ("mondrian", Target::Name("mondrian".into()), None),
            ("mondrian:jitter=0,rim=false", Target::Name("mondrian".into()), Some("jitter=0,rim=false")),
            ("a:b/c.ron:side=4", Target::Path("a:b/c.ron".into()), Some("side=4")),
            ("cmd:run --set a:b=c", Target::Command("run --set a:b=c".into()), None),
        ] {
            let spec = BotSpec::parse(text);
            assert_eq!(
                spec,
                BotSpec { target, overrides: overrides.map(Overrides::new), is_from_a_list: false, person: None }
            );
            assert_eq!(spec.to_string(), text);
        }
    }
}
