//! What a search has learnt so far, as a file from which it goes on.

use std::io::{self, Write};
use std::path::Path;

use rectangles_base::{Error, Result, printable, read_text};
use rectangles_bots::Bot;
use serde::{Deserialize, Serialize};

use super::model::Sample;

const FORMAT: &str = "rectangles-tuning";
const VERSION: u64 = 1;
const MAX_BYTES: u64 = 64 << 20;
/// Far beyond any real search, and small enough that no sum overflows.
const MAX_COUNT: u64 = 1 << 32;
const MAX_FITNESS: f64 = 100.0;

/// Read first, since another format or a newer version explains any other error.
#[derive(Deserialize)]
#[serde(expecting = "the state of a search, which is a JSON object")]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TuningState {
    format: String,
    version: u64,
    pub seed: u64,
    /// All else that must stay the same for the samples to hold, in words.
    terms: Vec<String>,
    /// A hash of each bot's code.
    fingerprints: Vec<String>,
    pub(super) samples: Vec<Sample>,
}

impl TuningState {
    pub(super) fn new(seed: u64, terms: Vec<String>, fingerprints: Vec<String>) -> Self {
        Self { format: FORMAT.to_owned(), version: VERSION, seed, terms, fingerprints, samples: Vec::new() }
    }

    pub fn load(path: &Path) -> Result<Self> {
        Self::from_json(&read_text(path, MAX_BYTES)?).map_err(|cause| Error::in_file(path, printable(&cause)))
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        out.write_all(b"\n")
    }

    pub fn generations(&self) -> u64 {
        self.samples.last().map_or(0, |sample| sample.generation + 1)
    }

    pub fn matches(&self) -> u64 {
        self.samples.iter().map(|sample| sample.matches).sum()
    }

    /// Why this stored search cannot go on as the wanted one, which has these bots and so many axes.
    pub(super) fn obstacle_to(&self, wanted: &Self, bots: &[&Bot], axes: usize) -> Option<String> {
        if let Some((own, other)) = self.terms.iter().zip(&wanted.terms).find(|(own, other)| own != other) {
            return Some(format!("it has {}, not {other}", printable(own)));
        }
        let are_the_same = bots.iter().zip(&self.fingerprints).all(|(bot, stored)| bot.is_version(stored));
        if self.fingerprints.len() != bots.len() || !are_the_same {
            return Some("the code of one of its bots has changed".to_owned());
        }
        let fits = self.terms == wanted.terms && self.samples.iter().all(|sample| sample.point.len() == axes);
        (!fits).then(|| "its terms or its samples do not fit these parameters".to_owned())
    }

    fn from_json(text: &str) -> Result<Self, String> {
        let not_a_state = |cause: &dyn std::fmt::Display| format!("not the state of a search: {cause}");
        let header: Header = serde_json::from_str(text).map_err(|error| not_a_state(&error))?;
        if header.format.as_deref() != Some(FORMAT) {
            return Err(not_a_state(&format!("it lacks \"format\": \"{FORMAT}\"")));
        }
        match header.version {
            Some(VERSION) => {}
            Some(newer) if newer > VERSION => {
                return Err(format!("version {newer} is newer than this program, which reads version {VERSION}"));
            }
            _ => return Err(format!("it lacks \"version\": {VERSION}")),
        }

        let state: Self = serde_json::from_str(text).map_err(|error| error.to_string())?;
        match state.samples.iter().position(|sample| !is_possible(sample)) {
            Some(index) => Err(format!("samples[{index}] has a number that is out of range")),
            None => Ok(state),
        }
    }
}

fn is_possible(Sample { point, fitness, matches, generation, .. }: &Sample) -> bool {
    point.iter().all(|position| (0.0..=1.0).contains(position))
        && fitness.abs() <= MAX_FITNESS
        && (1..MAX_COUNT).contains(matches)
        && *generation < MAX_COUNT
}
