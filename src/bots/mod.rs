//! From a name or a file to a player.

mod catalogue;
mod conditions;
mod folder;
mod outside;
mod overrides;
mod recipe;
mod scaffold;
mod seating;
mod sources;
mod trial;

#[cfg(test)]
pub mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use catalogue::Catalogue;
pub use folder::expand_folders;
#[cfg(test)]
pub use outside::protocol::Reply;
pub use outside::{Limits, Program, serve, write_transcript};
pub use overrides::{Knob, split_overrides, with_override};
pub use scaffold::{Language, scaffold};
pub use seating::{Seating, name_repeats};
pub use trial::{Trial, TrialReport};

use crate::files::{Error, Result, seen_from};
use crate::sim::Recipe;

/// A player that is ready to be seated.
#[derive(Clone)]
pub struct Bot {
    /// What tables call it.
    pub name: String,
    /// The word that enters it on a command line in the current folder.
    pub spec: String,
    pub about: String,
    /// Its recipe or manifest, unless it is built in or has none.
    pub file: Option<PathBuf>,
    pub brain: Brain,
}

#[derive(Clone)]
pub enum Brain {
    Recipe(Arc<Recipe>),
    Program(Arc<Program>),
}

impl Bot {
    pub fn program(&self) -> Option<&Arc<Program>> {
        match &self.brain {
            Brain::Recipe(_) => None,
            Brain::Program(program) => Some(program),
        }
    }

    /// Builds an outside bot, and makes sure that there is something to start.
    pub fn prepare(&self) -> Result<()> {
        let prepared = self.program().map_or(Ok(()), |program| program.prepare());
        prepared.map_err(|cause| Error::Input(format!("{} cannot be started: {cause}", self.name)))
    }

    /// The text of a file in `folder` that plays the same, with every parameter spelled out.
    pub fn to_ron(&self, folder: &Path) -> String {
        match &self.brain {
            Brain::Recipe(recipe) => recipe::write(recipe, &self.about),
            Brain::Program(program) => {
                let runs_in = seen_from(folder, &program.folder).unwrap_or_else(|| program.folder.clone());
                outside::manifest::write(program, &self.about, &runs_in)
            }
        }
    }
}
