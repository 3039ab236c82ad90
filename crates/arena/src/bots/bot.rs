//! A bot that has been found and read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rectangles_base::{Error, Notice, Result, seen_from};
use rectangles_sim::recipe::{Recipe, Slot, Tunables};

use super::external::{build, launcher, usage};
use super::folder::is_ron;
use super::limits::{Clock, HostOptions};
use super::manifest;
use super::program::Program;
use super::sources::{code_in, used_files};
use super::spec::BotSpec;
use super::submission::{Installed, fingerprint_of_copy, install, needs_a_copy};
use super::version::{Snapshot, program_fingerprint, recipe_fingerprint};

#[derive(Clone)]
pub struct Bot {
    /// What tables call it.
    pub name: String,
    /// What enters it on a command line in the current folder.
    pub spec: BotSpec,
    pub about: String,
    /// Its recipe, manifest or zip, unless it is built in or has none.
    pub file: Option<PathBuf>,
    pub kind: BotKind,
    /// An outside bot has one once it is prepared.
    pub(super) version: Option<Arc<Version>>,
}

/// An outside bot as it was before it first ran.
pub(super) struct Version {
    fingerprint: String,
    /// Of its files, if it runs where they are. `None` if it runs from a copy.
    snapshot: Option<Snapshot>,
    /// As it was found, which a copy has since replaced.
    found: Arc<Program>,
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
    pub(super) fn prepare(&mut self, host: HostOptions) -> Result<()> {
        let Some(found) = self.program().cloned() else { return Ok(()) };
        if host.clock == Clock::Cpu && !usage::is_available() {
            return Err(Error::Failed(
                "--clock cpu needs Linux, with its list of a process's children in /proc".to_owned(),
            ));
        }

        let version = if host.sandbox_memory_mb.is_some() || needs_a_copy(&found) {
            let Installed { program, fingerprint } = install(&self.name, &found, host)?;
            self.kind = BotKind::Program(Arc::new(program));
            Version { fingerprint, snapshot: None, found }
        } else {
            let snapshot = self.build_in_place(&found, host)?;
            Version { fingerprint: program_fingerprint(&found, Some(&snapshot)), snapshot: Some(snapshot), found }
        };
        self.version = Some(Arc::new(version));
        self.program().map_or(Ok(()), |program| launcher::check(program)).map_err(|error| error.about(&self.name))
    }

    /// Returns its files as they were built.
    fn build_in_place(&self, program: &Program, host: HostOptions) -> Result<Snapshot> {
        let before = Snapshot::of(used_files(program));
        let Some(words) = program.build.as_ref().filter(|_| !host.is_already_built) else { return Ok(before) };
        Notice::Note.tell(format!("Building {}.", self.name));
        let run_build = || build(&self.name, program, words, host).map_err(|error| error.about(&self.name));
        run_build()?;
        // The compiler may have read a source before it was saved.
        if before.check().is_err() {
            run_build()?;
        }
        Ok(Snapshot::of(used_files(program)))
    }

    /// Whether preparing this bot ran the other's build too, and its files have not been saved since.
    pub(super) fn has_built(&self, other: &Self) -> bool {
        let (Some(own), Some(others), Some(snapshot)) = (self.program(), other.program(), self.snapshot()) else {
            return false;
        };
        own.folder == others.folder && own.build == others.build && snapshot.check() == Ok(0)
    }

    /// Fails if an outside bot's code is no longer what was prepared. Otherwise it gives a count that rises whenever
    /// one of its files is saved, so two equal counts show that only the prepared version ran in between.
    pub fn check_unchanged(&self) -> Result<u64> {
        let Some(snapshot) = self.snapshot() else { return Ok(0) };
        snapshot.check().map_err(|file| {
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
        match (&self.kind, &self.version) {
            (BotKind::Recipe(recipe), _) => recipe_fingerprint(recipe),
            (BotKind::Program(_), Some(version)) if version.snapshot.is_none() => version.fingerprint.clone(),
            (BotKind::Program(program), _) => program_fingerprint(program, self.snapshot()),
        }
    }

    /// Whether it plays from a copy or from memory, and its files now say something else.
    pub fn differs_from(&self, found_now: &Self, host: HostOptions) -> bool {
        match (&self.version, found_now.program()) {
            (Some(version), Some(program)) if version.snapshot.is_none() => {
                !fingerprint_of_copy(program, host).is_ok_and(|now| now == version.fingerprint)
            }
            (Some(version), Some(program)) => *program != version.found,
            _ => self.fingerprint() != found_now.fingerprint(),
        }
    }

    /// Its recipe, manifest or zip, and its code.
    pub fn own_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::from_iter(self.file.clone());
        if let Some(program) = self.program_as_found() {
            files.extend(used_files(program));
            if program.home.is_own {
                files.extend(code_in(&program.folder));
            }
        }
        files
    }

    /// A folder with a `bot.ron` holds nothing but that bot.
    pub(super) fn has_named_manifest(&self) -> bool {
        let file = self.file.as_deref().filter(|file| is_ron(file));
        file.and_then(Path::file_stem).is_some_and(|stem| stem.eq_ignore_ascii_case("bot"))
    }

    fn snapshot(&self) -> Option<&Snapshot> {
        self.version.as_ref()?.snapshot.as_ref()
    }

    fn program_as_found(&self) -> Option<&Arc<Program>> {
        self.version.as_ref().map(|version| &version.found).or(self.program())
    }

    /// The text of a file in `folder` that plays the same, with every parameter spelled out.
    pub fn to_ron(&self, folder: &Path) -> String {
        match &self.kind {
            BotKind::Recipe(recipe) => recipe.to_ron(&self.about),
            BotKind::Program(program) => {
                let found = self.program_as_found().unwrap_or(program);
                let runs_in = seen_from(folder, &found.folder).unwrap_or_else(|| found.folder.clone());
                manifest::write(
                    &Program { params: program.params.clone(), ..Program::clone(found) },
                    &self.about,
                    &runs_in,
                )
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
