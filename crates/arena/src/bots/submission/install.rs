//! Makes a version of a bot: a copy of its files, with its kit, built once and kept under a hash of what went in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rectangles_base::{Error, Notice, Result};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::cache;
use super::compile::{self, BUILT_PROGRAM};
use super::entry_point::starts_a_bot;
use super::files::{self, MAX_BYTES, MAX_FILES, everything_in};
use crate::bots::external::build;
use crate::bots::limits::HostOptions;
use crate::bots::program::{Builder, Confinement, Kit, Program, is_kit};
use crate::bots::rust_source;
use crate::bots::sources::{is_code, language, source_text, tidy, used_files};
use crate::bots::version::{fingerprint, hash_of};

/// A file of a version, by its path in it.
type Contents = BTreeMap<PathBuf, File>;

struct File {
    bytes: Vec<u8>,
    is_executable: bool,
}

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
    fn read(program: &Program, host: HostOptions) -> Result<Self, String> {
        let program = without_cargo_run(program);
        let inner_folder = folder_within_home(&program)?;
        let mut contents = read_contents(&program, &inner_folder, host)?;
        if host.sandbox_memory_mb.is_some() {
            use_local_crates(&mut contents, &inner_folder);
        }
        Ok(Self { program, inner_folder, contents })
    }

    /// Of what is built. Bots that differ only in their parameters share it.
    fn hash(&self) -> Sha256 {
        let commands = json!([self.program.words, self.program.build, self.inner_folder.to_string_lossy()]);
        let mut hash = Sha256::new().chain_update(commands.to_string());
        for (path, file) in &self.contents {
            hash.update(json!([path.to_string_lossy(), file.is_executable, file.bytes.len()]).to_string());
            hash.update(&file.bytes);
        }
        hash
    }

    fn fingerprint(&self) -> String {
        let mut hash = self.hash().chain_update(json!(self.program.params_json()).to_string());
        // A program that is not among the files, as in `cmd:/opt/bot`, is part of what plays.
        let first_word = Path::new(&self.program.words[0]);
        if first_word.is_absolute() && first_word.is_file() {
            hash.update(hash_of(first_word));
        }
        fingerprint(hash)
    }
}

pub fn fingerprint_of_copy(program: &Program, host: HostOptions) -> Result<String, String> {
    Draft::read(program, host).map(|draft| draft.fingerprint())
}

/// `name` is the bot's, for messages.
pub fn install(name: &str, program: &Program, host: HostOptions) -> Result<Installed> {
    let draft =
        Draft::read(program, host).map_err(|cause| Error::Input(format!("{name} cannot be started: {cause}")))?;
    let Draft { program, inner_folder, contents } = &draft;
    let in_copy = |copy: &Path| Program {
        folder: copy.join(inner_folder),
        confinement: host.sandbox_memory_mb.map(|memory_mb| Confinement {
            version: copy.to_owned(),
            bytes: everything_in(copy).filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum(),
            memory_mb,
        }),
        // A process that lived on could remember a match.
        keep_alive: program.keep_alive && host.sandbox_memory_mb.is_none(),
        ..program.clone()
    };
    // An unconfined build or match may have changed its copy, so a confined one never uses that.
    let kind = if host.sandbox_memory_mb.is_some() { "confined" } else { "plain" };
    let copy = cache::entry(&format!("{kind}-{}-{}", std::env::consts::ARCH, fingerprint(draft.hash())), |copy| {
        write_contents(contents, copy).map_err(|error| Error::writing(copy, error))?;
        build_in(name, &in_copy(copy), copy, host)
    })?;
    Ok(Installed { program: in_copy(&copy), fingerprint: draft.fingerprint() })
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

fn real_path(path: &Path) -> Result<PathBuf, String> {
    Path::new(".").join(path).canonicalize().map_err(|error| format!("{} cannot be read: {error}", path.display()))
}

fn folder_within_home(program: &Program) -> Result<PathBuf, String> {
    match real_path(&program.folder)?.strip_prefix(real_path(&program.home.folder)?) {
        Ok(inner) => Ok(inner.to_owned()),
        Err(_) => Err(format!("its folder {} is outside the one that its manifest is in", program.folder.display())),
    }
}

fn read_contents(program: &Program, inner_folder: &Path, host: HostOptions) -> Result<Contents, String> {
    let home = &program.home.folder;
    let real_home = real_path(home)?;
    let names = if program.home.is_own { files::list(home)? } else { own_files_in_shared_folder(program, host)? };
    if names.len() > MAX_FILES {
        return Err(files::too_many_files());
    }

    let mut contents = Contents::new();
    let mut room = MAX_BYTES;
    for name in names {
        let real = real_path(&home.join(&name))?;
        if !real.starts_with(&real_home) || !real.is_file() {
            return Err(format!("`{}` is a link to something that is not one of its files", name.display()));
        }
        let unreadable = |error| format!("`{}` cannot be read: {error}", name.display());
        room = room.checked_sub(real.metadata().map_err(unreadable)?.len()).ok_or_else(files::too_many_bytes)?;
        let bytes = std::fs::read(&real).map_err(unreadable)?;
        contents.insert(name, File { bytes, is_executable: files::is_executable(&real) });
    }

    let paths: Vec<PathBuf> = contents.keys().map(|name| home.join(name)).collect();
    for kit in missing_kits(program, paths.iter()) {
        contents.insert(inner_folder.join(kit.name), File { bytes: kit.text.into(), is_executable: false });
    }
    Ok(contents)
}

/// What its command names, what that imports, and its `sources`. Other bots' code is left out even if it is imported.
fn own_files_in_shared_folder(program: &Program, host: HostOptions) -> Result<Vec<PathBuf>, String> {
    let mut named: Vec<PathBuf> = Vec::new();
    for word in
        program.words.iter().chain(program.build.iter().flatten()).flat_map(|word| word.split(' ').chain([&**word]))
    {
        named.push(tidy(&program.folder.join(word)));
    }
    for source in &program.sources {
        let source = tidy(&program.folder.join(source));
        if source.is_dir() && real_path(&program.home.folder)?.starts_with(real_path(&source)?) {
            return Err("its `sources` take in a whole folder that it may share; name the manifest bot.ron".to_owned());
        }
        named.extend(everything_in(&source).map(|file| tidy(file.path())));
    }

    let is_confined = host.sandbox_memory_mb.is_some();
    let finds_its_sources = program.builder == Builder::Author && program.build.is_some();
    let mut files: Vec<PathBuf> = used_files(program).into_iter().collect();
    files.retain(|file| !is_confined || finds_its_sources || named.contains(file) || !is_in_another_bot(file, program));
    files.extend(named.into_iter().filter(|file| file.is_file() && !(finds_its_sources && is_built(file, program))));

    let home = tidy(&program.home.folder);
    let inside = |file: &PathBuf| Some(file.strip_prefix(&home).ok()?.to_owned());
    let is_below = |name: &PathBuf| name.components().all(|part| matches!(part, std::path::Component::Normal(_)));
    Ok(files.iter().filter_map(inside).filter(is_below).collect())
}

fn is_built(file: &Path, program: &Program) -> bool {
    file == tidy(&program.folder.join(&program.words[0])) && !is_code(file)
}

/// Whether a file starts a bot, or lies in a subfolder that holds one.
fn is_in_another_bot(file: &Path, program: &Program) -> bool {
    let home = tidy(&program.home.folder);
    let first_part = file.strip_prefix(&home).ok().and_then(|inside| inside.iter().next());
    let top = first_part.map_or(file.to_owned(), |first| home.join(first));
    everything_in(&top).any(|file| starts_a_bot(file.path()))
}

/// The kits that these files mention and do not include.
fn missing_kits<'a>(program: &Program, files: impl Iterator<Item = &'a PathBuf> + Clone) -> Vec<Kit> {
    let is_missing = |kit: &&Kit| {
        let kit_file = Path::new(kit.name);
        let stem = kit_file.file_stem().unwrap_or_default().to_string_lossy();
        let mut in_its_language = files.clone().filter(|file| language(file) == language(kit_file));
        !in_its_language.clone().any(|file| is_kit(file))
            && in_its_language.any(|file| source_text(file).contains(&*stem))
    };
    program.kits.iter().filter(is_missing).copied().collect()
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
    if bytes > 2 * MAX_BYTES {
        return Err(refuse(format!("its build left more than {} MiB", (2 * MAX_BYTES) >> 20)));
    }
    for (file, inside) in to_keep {
        let mut source = std::fs::File::open(&file)
            .map_err(|error| refuse(format!("`{}` cannot be read: {error}", inside.display())))?;
        files::write(copy, &inside, &mut source, files::is_executable(&file))
            .map_err(|error| Error::writing(copy, error))?;
    }
    _ = std::fs::remove_dir_all(compile::intermediates(&program.folder));
    Ok(())
}
