//! A bot that has been found and read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rectangles_base::{Error, Notice, Result, seen_from};
use rectangles_sim::recipe::{Recipe, Slot, Tunables};

use super::external::{build, launcher};
use super::limits::HostOptions;
use super::manifest;
use super::program::Program;
use super::sources::{code_in, used_files};
use super::spec::BotSpec;
use super::version::{Snapshot, program_fingerprint, recipe_fingerprint};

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
    /// An outside bot has one once it is prepared.
    pub(super) version: Option<Arc<Version>>,
}

/// An outside bot as it was before it first ran.
pub(super) struct Version {
    fingerprint: String,
    snapshot: Snapshot,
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

    /// Builds an outside bot, makes sure that there is something to start, and notes which version it is.
    pub fn prepare(&mut self, host: HostOptions) -> Result<()> {
        let Some(program) = self.program().cloned() else { return Ok(()) };
        let take_snapshot = || Snapshot::of(used_files(&program, self.has_own_folder()));
        let mut snapshot = take_snapshot();
        if let Some(words) = program.build.as_ref().filter(|_| !host.is_already_built) {
            Notice::Note.tell(format!("Building {}.", self.name));
            let run_build = || build(&self.name, &program, words, host).map_err(|error| error.about(&self.name));
            run_build()?;
            // The compiler may have read a source before it was saved.
            if snapshot.check().is_err() {
                run_build()?;
            }
            snapshot = take_snapshot();
        }
        launcher::check(&program).map_err(|error| error.about(&self.name))?;
        let fingerprint = program_fingerprint(&program, self.has_own_folder(), Some(&snapshot));
        self.version = Some(Arc::new(Version { fingerprint, snapshot }));
        Ok(())
    }

    /// Fails if an outside bot's code is no longer what was prepared. Otherwise it gives a count that rises whenever
    /// one of its files is saved, so two equal counts show that only the prepared version ran in between.
    pub fn check_unchanged(&self) -> Result<u64> {
        let Some(version) = &self.version else { return Ok(0) };
        version.snapshot.check().map_err(|file| {
            Error::Failed(format!(
                "{} changed while it was playing ({} was saved), so the run stops here. \
                 Every match that was counted is of the version from before",
                self.name,
                file.display()
            ))
        })
    }

    /// A hash of all that decides how it plays.
    pub fn fingerprint(&self) -> String {
        self.version.as_ref().map_or_else(|| self.fingerprint_with_output(), |version| version.fingerprint.clone())
    }

    /// The fingerprint that the next run will find, now that the bot may have written code files in its own folder.
    pub fn fingerprint_with_output(&self) -> String {
        let snapshot = self.version.as_ref().map(|version| &version.snapshot);
        match &self.kind {
            BotKind::Recipe(recipe) => recipe_fingerprint(recipe),
            BotKind::Program(program) => program_fingerprint(program, self.has_own_folder(), snapshot),
        }
    }

    /// Its recipe or manifest, and its code.
    pub fn own_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::from_iter(self.file.clone());
        if let Some(program) = self.program() {
            files.extend(used_files(program, self.has_own_folder()));
            if self.has_own_folder() {
                files.extend(code_in(&program.folder));
            }
        }
        files
    }

    /// A folder with a `bot.ron` holds nothing but that bot.
    pub(super) fn has_own_folder(&self) -> bool {
        let stem = self.file.as_deref().and_then(Path::file_stem);
        stem.is_some_and(|stem| stem.eq_ignore_ascii_case("bot"))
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
