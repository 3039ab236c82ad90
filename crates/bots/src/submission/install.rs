//! Makes a version of a bot: a copy of its files, with its kit, built once and kept under a hash of what went in.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use rectangles_base::{Error, Notice, Result};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::compile::{self, BUILT_PROGRAM};
use super::contents::{self, Contents, missing_kits};
use super::files::{self, Room, everything_in, real_path};
use super::toolchain;
use crate::cache::{Cache, Entry};
use crate::external::build;
use crate::hashing::{fingerprint, hash_of};
use crate::limits::{Conditions, HostOptions};
use crate::program::{Builder, Kit, Program};
use crate::rust_source;
use crate::sources::{is_code, used_files};
use crate::this_program::RUNNING_FILE;

/// A build may leave twice as much as a submission may hold.
const MAX_BUILT_BYTES: u64 = 2 * Room::FOR_A_BOT.bytes;

pub struct Installed {
    /// It runs the copy.
    pub program: Program,
    pub fingerprint: String,
}

/// Whether a bot cannot play where it is, even unconfined.
pub fn needs_a_copy(program: &Program) -> bool {
    program.builder != Builder::Author || !missing_kits(program, used_files(program).iter()).is_empty()
}

/// What goes into a version.
struct Draft {
    program: Program,
    /// Where in the copy it runs.
    inner_folder: PathBuf,
    contents: Contents,
}

impl Draft {
    fn read(program: &Program) -> Result<Self, String> {
        let program = without_cargo_run(program);
        let inner_folder = folder_within_home(&program)?;
        let mut contents = contents::read(&program, &inner_folder)?;
        if program.conditions.sandbox_memory_mb.is_some() {
            use_local_crates(&mut contents, &inner_folder);
        }
        Ok(Self { program, inner_folder, contents })
    }

    /// Of what is built. Bots that differ only in their parameters share it.
    fn hash(&self, with_supplied_kits: bool) -> Sha256 {
        let commands = json!([self.program.words, self.program.build, self.inner_folder.to_string_lossy()]);
        let mut hash = Sha256::new().chain_update(commands.to_string());
        for (path, file) in self.contents.iter().filter(|(_, file)| with_supplied_kits || !file.is_supplied) {
            hash.update(json!([path.to_string_lossy(), file.is_executable, file.bytes.len()]).to_string());
            hash.update(&file.bytes);
        }
        hash
    }

    fn fingerprint(&self, with_supplied_kits: bool) -> String {
        let mut hash = self.hash(with_supplied_kits).chain_update(json!(self.program.params_json()).to_string());
        // A program that is not among the files, as in `cmd:/opt/bot`, is part of what plays.
        let first_word = Path::new(&self.program.words[0]);
        if first_word.is_absolute() && first_word.is_file() && first_word != Path::new(RUNNING_FILE) {
            hash.update(hash_of(first_word));
        }
        fingerprint(hash)
    }

    /// An unconfined build or match may have changed its copy, so a confined one never uses that.
    fn name_in_the_cache(&self) -> String {
        let kind = if self.program.conditions.sandbox_memory_mb.is_some() { "confined" } else { "plain" };
        let hash =
            self.hash(true).chain_update(env!("CARGO_PKG_VERSION")).chain_update(toolchain::description(&self.program));
        format!("{kind}-{}-{}", std::env::consts::ARCH, fingerprint(hash))
    }

    fn program_in(&self, copy: Entry) -> Program {
        Program {
            folder: copy.folder.join(&self.inner_folder),
            copy: Some(Arc::new(copy)),
            // A process that lived on could remember a match.
            keep_alive: self.program.keep_alive && self.program.conditions.sandbox_memory_mb.is_none(),
            ..self.program.clone()
        }
    }
}

/// A kit that the arena supplies is no part of it, so that an upgrade makes no bot a new version.
pub fn fingerprint_of_copy(program: &Program, conditions: Conditions) -> Option<String> {
    Some(Draft::read(&Program { conditions, ..program.clone() }).ok()?.fingerprint(false))
}

pub fn fingerprint_with_kits(program: &Program, conditions: Conditions, kits: &'static [Kit]) -> Option<String> {
    Some(Draft::read(&Program { conditions, kits, ..program.clone() }).ok()?.fingerprint(true))
}

/// `name` is the bot's, for messages.
pub fn install(name: &str, program: &Program, host: HostOptions, cache: &Cache) -> Result<Installed> {
    let draft = Draft::read(program).map_err(|cause| Error::Input(format!("{name} cannot be started: {cause}")))?;
    let is_confined = program.conditions.sandbox_memory_mb.is_some();
    let is_fixed = |file: &Path| is_confined || is_code(file) || files::is_executable(file);
    let copy = cache.entry(&draft.name_in_the_cache(), is_fixed, |copy| {
        write_contents(&contents::mended(&draft.contents, &draft.program), copy)
            .map_err(|error| unwritable(copy, error))?;
        let unbuilt = cache.draft(copy).map_err(|error| unwritable(copy, error))?;
        build_in(name, &draft.program_in(unbuilt), copy, host)
    })?;
    Ok(Installed { program: draft.program_in(copy), fingerprint: draft.fingerprint(false) })
}

fn unwritable(copy: &Path, error: std::io::Error) -> Error {
    Error::Machine(Error::writing(copy, error).to_string())
}

/// `cargo run` needs a compiler and a folder to write in, so the program that it would run is used instead.
fn without_cargo_run(program: &Program) -> Program {
    let [cargo, run, rest @ ..] = &program.words[..] else { return program.clone() };
    if cargo != "cargo" || run != "run" {
        return program.clone();
    }
    let arguments = rest.iter().position(|word| word == "--").map_or(&[][..], |dashes| &rest[dashes + 1..]);
    let Program { words, build, builder, .. } = compile::cargo(arguments);
    Program { words, build, builder, ..program.clone() }
}

/// A confined build has no network, and sees no source of Rectangles but this program's own.
fn use_local_crates(contents: &mut Contents, inner_folder: &Path) {
    let Some(manifest) = contents.get_mut(&inner_folder.join("Cargo.toml")) else { return };
    let sim = Path::new(rectangles_sim::SOURCE_FOLDER);
    if let Some(rewritten) = rust_source::with_source_at(&String::from_utf8_lossy(&manifest.bytes), sim) {
        manifest.bytes = rewritten.into_bytes();
        // It may pin versions that were never fetched here.
        contents.remove(&inner_folder.join("Cargo.lock"));
    }
}

fn folder_within_home(program: &Program) -> Result<PathBuf, String> {
    match real_path(&program.folder)?.strip_prefix(real_path(&program.home.folder)?) {
        Ok(inner) => Ok(inner.to_owned()),
        Err(_) => Err(format!("its folder {} is outside the one that its manifest is in", program.folder.display())),
    }
}

/// The files are dated long ago, so that whatever a build makes is newer.
fn write_contents(contents: &Contents, copy: &Path) -> std::io::Result<()> {
    files::write(copy, Path::new(".version"), &mut std::io::empty(), false)?;
    for (name, file) in contents {
        files::write(copy, name, &mut &file.bytes[..], file.is_executable)?;
        std::fs::File::options().write(true).open(copy.join(name))?.set_modified(date_of_sources())?;
    }
    Ok(())
}

fn date_of_sources() -> SystemTime {
    SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000_000)
}

fn build_in(name: &str, program: &Program, copy: &Path, host: HostOptions) -> Result<()> {
    let Some(words) = &program.build else { return Ok(()) };
    let refuse = |cause: String| Error::Input(format!("{name} cannot be started: {cause}"));
    Notice::Note.tell(format!("Building {name}."));
    let output = build(name, program, words, host).map_err(|error| error.about(name))?;

    // A confined build worked on a copy of its own, from which only plain files are taken.
    let built = output.folder().unwrap_or_else(|| copy.to_owned());
    let inner_folder = program.folder.strip_prefix(copy).unwrap_or(Path::new(""));
    let inside = |file: &Path| file.strip_prefix(&built).expect("the walk stays below its root").to_owned();
    let files: Vec<PathBuf> = everything_in(&built).map(walkdir::DirEntry::into_path).collect();

    let mut to_keep = Vec::new();
    let runs_in = built.join(inner_folder);
    if let Some(made) = compile::find_program(program.builder, &runs_in, &files, date_of_sources()).map_err(refuse)? {
        to_keep.push((made, inner_folder.join(BUILT_PROGRAM)));
    }
    if built != copy {
        let wanted = files.into_iter().filter(|file| !file.starts_with(compile::intermediates(&runs_in)));
        to_keep.extend(wanted.map(|file| (file.clone(), inside(&file))));
    }

    // A file with holes is larger than the space that it took.
    let bytes =
        to_keep.iter().filter_map(|(file, _)| file.metadata().ok()).map(|file| file.len()).fold(0, u64::saturating_add);
    if bytes > MAX_BUILT_BYTES {
        return Err(refuse(format!("its build left more than {} MiB", MAX_BUILT_BYTES >> 20)));
    }
    for (file, inside) in to_keep {
        let mut source = std::fs::File::open(&file)
            .map_err(|error| refuse(format!("`{}` cannot be read: {error}", inside.display())))?;
        files::write(copy, &inside, &mut source, files::is_executable(&file))
            .map_err(|error| unwritable(copy, error))?;
    }
    _ = std::fs::remove_dir_all(compile::intermediates(&program.folder));
    Ok(())
}
