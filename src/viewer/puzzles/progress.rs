//! What outlasts the window, for each puzzle: the game in progress, as an ordinary saved game, and the best times.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rectangles_base::{Error, Result, read_text, write_whole};
use rectangles_puzzles::{AnySession, Kind, Puzzle};
use serde::{Deserialize, Serialize};

use super::game::{Effort, Game};
use crate::shipped::puzzle_example;

const VERSION: u32 = 1;
const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_SECONDS: f64 = 1e9;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    version: u32,
    /// Of the game in progress.
    pub effort: Effort,
    /// By [`Game::category`].
    pub best_seconds: BTreeMap<String, f64>,
}

pub struct ProgressFiles {
    game: PathBuf,
    progress: PathBuf,
}

impl ProgressFiles {
    pub fn new(folder: &Path, kind: Kind) -> Self {
        let file = |ending: &str| folder.join(format!("{}{ending}.ron", kind.name()));
        Self { game: file(""), progress: file("-progress") }
    }

    pub fn read_game(&self) -> Result<Option<AnySession>> {
        if !self.game.exists() {
            return Ok(None);
        }
        let game = AnySession::find(&[self.game.display().to_string()], puzzle_example)?;
        game.map(Some).ok_or_else(|| Error::in_file(&self.game, "is not a saved game"))
    }

    pub fn read_progress(&self) -> Result<Progress> {
        if !self.progress.exists() {
            return Ok(Progress::default());
        }
        let text = read_text(&self.progress, MAX_FILE_BYTES)?;
        let progress: Progress = ron::from_str(&text).map_err(|cause| Error::in_file(&self.progress, cause))?;
        if progress.version > VERSION {
            return Err(Error::in_file(&self.progress, "is from a newer version of Rectangles"));
        }
        let mut times = progress.best_seconds.values().chain(Some(&progress.effort.seconds));
        if let Some(seconds) = times.find(|seconds| !(0.0..MAX_SECONDS).contains(seconds)) {
            return Err(Error::in_file(&self.progress, format!("{seconds:?} is not a time in seconds")));
        }
        Ok(progress)
    }

    /// The best times of the file are kept where they are better, since another window may have set them.
    pub fn write<P: Puzzle>(&self, game: &Game<P>, best_seconds: &BTreeMap<String, f64>) -> Result<()> {
        let mut progress = Progress { version: VERSION, effort: game.effort, ..self.read_progress()? };
        for (category, &seconds) in best_seconds {
            let best = progress.best_seconds.entry(category.clone()).or_insert(seconds);
            *best = best.min(seconds);
        }
        let text = ron::ser::to_string_pretty(&progress, Default::default()).expect("numbers and text can be written");

        if let Some(folder) = self.game.parent() {
            std::fs::create_dir_all(folder).map_err(|cause| Error::in_file(folder, cause))?;
        }
        write_whole(&self.game, |out| out.write_all(game.session.to_ron().as_bytes()))?;
        write_whole(&self.progress, |out| writeln!(out, "{text}"))
    }
}
