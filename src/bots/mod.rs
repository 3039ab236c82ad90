//! From a name or a file to a player.

mod catalogue;
mod conditions;
mod overrides;
mod recipe;
mod seating;

#[cfg(test)]
pub mod tests;

use std::path::PathBuf;
use std::sync::Arc;

pub use catalogue::{Catalogue, shipped_source};
pub use overrides::{Knob, split_overrides};
pub use seating::{Seating, name_repeats};

use crate::sim::Recipe;

/// A player that is ready to be seated.
#[derive(Clone)]
pub struct Bot {
    /// What tables call it.
    pub name: String,
    /// The word that enters it on a command line in the current folder.
    pub spec: String,
    pub about: String,
    /// The recipe, manifest or script, unless it is built in.
    pub file: Option<PathBuf>,
    pub brain: Brain,
}

#[derive(Clone)]
pub enum Brain {
    Recipe(Arc<Recipe>),
}

impl Bot {
    /// The bot as a file that plays the same, with every parameter spelled out.
    pub fn to_ron(&self) -> String {
        match &self.brain {
            Brain::Recipe(recipe) => recipe::write(recipe, &self.about),
        }
    }
}
