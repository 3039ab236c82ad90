//! A bot that has been found and read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rectangles_base::{Error, Result, seen_from};
use rectangles_sim::recipe::{Recipe, Slot, Tunables};

use super::external::launcher;
use super::manifest;
use super::program::Program;
use super::spec::BotSpec;

#[derive(Clone)]
pub struct Bot {
    /// What tables call it.
    pub name: String,
    /// What enters it on a command line in the current folder.
    pub spec: BotSpec,
    pub about: String,
    /// Its recipe or manifest, unless it is built in or has none.
    pub file: Option<PathBuf>,
    pub kind: BotKind,
}

#[derive(Clone)]
pub enum BotKind {
    Recipe(Arc<Recipe>),
    Program(Arc<Program>),
}

impl Bot {
    pub fn program(&self) -> Option<&Arc<Program>> {
        match &self.kind {
            BotKind::Recipe(_) => None,
            BotKind::Program(program) => Some(program),
        }
    }

    /// Builds an outside bot, and makes sure that there is something to start.
    pub fn prepare(&self) -> Result<()> {
        let Some(program) = self.program() else { return Ok(()) };
        launcher::prepare(program).map_err(|cause| Error::Input(format!("{} cannot be started: {cause}", self.name)))
    }

    /// The text of a file in `folder` that plays the same, with every parameter spelled out.
    pub fn to_ron(&self, folder: &Path) -> String {
        match &self.kind {
            BotKind::Recipe(recipe) => recipe.to_ron(&self.about),
            BotKind::Program(program) => {
                let runs_in = seen_from(folder, &program.folder).unwrap_or_else(|| program.folder.clone());
                manifest::write(program, &self.about, &runs_in)
            }
        }
    }
}

impl Tunables for Bot {
    fn slots(&mut self) -> Vec<Slot<'_>> {
        match &mut self.kind {
            BotKind::Recipe(recipe) => Arc::make_mut(recipe).slots(),
            BotKind::Program(program) => {
                let params = Arc::make_mut(program).params.iter_mut();
                params.map(|param| Slot::number(&param.name, param.spec, &mut param.value)).collect()
            }
        }
    }
}

/// Makes names unique: the second `mondrian` becomes `mondrian#2`.
pub fn name_repeats(bots: &mut [Bot]) {
    let mut taken = HashSet::new();
    for bot in bots {
        let plain_name = bot.name.clone();
        let mut number = 1;
        while !taken.insert(bot.name.clone()) {
            number += 1;
            bot.name = format!("{plain_name}#{number}");
        }
    }
}
