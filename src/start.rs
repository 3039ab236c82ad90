//! What `watch` and the window can open. It is checked here, so that a bad file is reported with or without a display.

use std::path::Path;

use crate::bots::Catalogue;
use crate::files::Result;
use crate::scenario::Scenario;
use crate::sim::Record;

pub enum Start {
    Match(Scenario),
    Replay(Record),
}

impl Start {
    /// Whether a word names a file of matches that were played, rather than a bot or a scenario.
    pub fn is_stored(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
    }

    pub fn stored(path: &Path) -> Result<Self> {
        Record::load(path).map(Self::Replay)
    }

    pub fn checked(scenario: Scenario, catalogue: &Catalogue) -> Result<Self> {
        scenario.match_rules()?;
        catalogue.find_all(&scenario.bots)?;
        Ok(Self::Match(scenario))
    }
}
