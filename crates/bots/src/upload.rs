//! A bot as one file that travels to a league: packed by its author, and read there as a stranger's.

use std::io::{Cursor, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use rectangles_base::{Error, Result, shortened};
use zip::write::SimpleFileOptions;

use super::bot::{Bot, BotKind};
use super::program::{Home, Program, is_kit};
use super::resolver::Resolver;
use super::sources::tidy;
use super::spec::{BotSpec, Target};
use super::submission::{self, is_archive};
use crate::this_program;

/// The only places outside its own files from which an upload may name a program by its path.
const SYSTEM_PROGRAMS: [&str; 2] = ["/usr", "/bin"];
const SERVED_RECIPE: &str = "recipe.ron";

pub struct Packed {
    pub filename: String,
    pub bytes: Vec<u8>,
}

impl Resolver {
    /// Reads `file`, which is alone in its folder. The bot is always a program, so that it can be confined, and it
    /// names nothing of this machine but the system's programs.
    pub fn find_upload(&self, file: &Path) -> Result<Bot> {
        let folder = file.parent().unwrap_or(file);
        let mut bot = self.find(&BotSpec::of_path(if is_archive(file) { file } else { folder }))?;
        match &bot.kind {
            BotKind::Program(program) => check_paths(program).map_err(|cause| Error::in_file(file, cause))?,
            BotKind::Recipe(recipe) => {
                bot.served_recipe = Some(recipe.clone());
                bot.kind = served(&recipe.to_ron(""), &folder.join("served"))?;
            }
        }
        Ok(bot)
    }

    /// A lone file as it is, and anything more as a zip.
    pub fn pack(&self, spec: &BotSpec, max_bytes: u64) -> Result<Packed> {
        let path = match spec.target() {
            _ if spec.overrides().is_some() => None,
            Target::Command(_) => None,
            Target::Name(_) | Target::Path(_) => spec.as_path().filter(|path| path.exists()),
        };
        let Some(path) = path else {
            return Err(Error::Input(format!("{spec}: there is no such file or folder; a league takes only those")));
        };

        let (folder, names) = self.parts_of(path)?;
        let sizes = names.iter().filter_map(|name| folder.join(name).metadata().ok()).map(|file| file.len());
        if sizes.sum::<u64>() > max_bytes {
            return Err(Error::in_file(path, format!("is larger than the limit of {} MiB", max_bytes >> 20)));
        }
        if path.is_file() && names.len() == 1 {
            let filename = path.file_name().unwrap_or_default().display().to_string();
            return Ok(Packed { filename, bytes: read(path)? });
        }

        let whole_path = path.canonicalize().unwrap_or_default();
        let filename = format!("{}.zip", whole_path.file_stem().unwrap_or("bot".as_ref()).display());
        Ok(Packed { filename, bytes: zip_of(&folder, &names)? })
    }

    /// A folder, and the names in it of the files that make up the bot at a path.
    fn parts_of(&self, path: &Path) -> Result<(PathBuf, Vec<PathBuf>)> {
        if path.is_dir() {
            return Ok((path.to_owned(), submission::list(path).map_err(|cause| Error::in_file(path, cause))?));
        }
        let folder = tidy(path.parent().unwrap_or(path));
        let mut files = vec![tidy(path)];
        if !is_archive(path) {
            files.extend(self.files_of(&BotSpec::of_path(path)).iter().map(|file| tidy(file)));
        }
        files.sort();
        files.dedup();
        files.retain(|file| !self.is_unchanged_kit(file));

        let outside =
            |file: &Path| Error::in_file(path, format!("it needs {}, which is not beside it", file.display()));
        let name_of = |file: &PathBuf| {
            let name = file.strip_prefix(&folder).ok().filter(|name| stays_inside(name));
            name.map(Path::to_owned).ok_or_else(|| outside(file))
        };
        let names = files.iter().map(name_of).collect::<Result<_>>()?;
        Ok((folder, names))
    }

    /// The league supplies such a kit itself.
    fn is_unchanged_kit(&self, file: &Path) -> bool {
        is_kit(file) && read(file).is_ok_and(|bytes| self.kits.iter().any(|kit| kit.text.as_bytes() == bytes))
    }
}

fn check_paths(program: &Program) -> Result<(), String> {
    if !program.folder.strip_prefix(&program.home.folder).is_ok_and(stays_inside) {
        return Err("its manifest's `folder` is outside the upload".to_owned());
    }
    for words in program.build.iter().chain([&program.words]) {
        let path = Path::new(&words[0]);
        let in_system = SYSTEM_PROGRAMS.iter().find_map(|folder| path.strip_prefix(folder).ok());
        if !stays_inside(in_system.unwrap_or(path)) {
            let word = shortened(&words[0], 100);
            return Err(format!(
                "its manifest starts `{word}`, which is outside the upload; use a name such as `python3`"
            ));
        }
    }
    Ok(())
}

fn stays_inside(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// A recipe would otherwise run inside the arena, with no sandbox and no clock.
fn served(recipe: &str, folder: &Path) -> Result<BotKind> {
    let file = folder.join(SERVED_RECIPE);
    let written = std::fs::create_dir_all(folder).and_then(|()| std::fs::write(&file, recipe));
    written.map_err(|error| Error::writing(&file, error))?;

    let mut words = this_program::command_for_the_sandbox()?;
    words.extend(["serve".to_owned(), format!("./{SERVED_RECIPE}")]);
    let program = Program { words, folder: folder.to_owned(), home: Home::own(folder), ..Program::default() };
    Ok(BotKind::Program(Arc::new(program)))
}

fn read(file: &Path) -> Result<Vec<u8>> {
    std::fs::read(file).map_err(|error| Error::in_file(file, format!("cannot be read: {error}")))
}

fn zip_of(folder: &Path, names: &[PathBuf]) -> Result<Vec<u8>> {
    let failed = |error: &dyn std::error::Error| Error::Failed(format!("cannot make a zip: {error}"));
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        let file = folder.join(name);
        let mode = if submission::is_executable(&file) { 0o755 } else { 0o644 };
        let options = SimpleFileOptions::default().unix_permissions(mode);
        zip.start_file(name.to_string_lossy().replace('\\', "/"), options).map_err(|error| failed(&error))?;
        zip.write_all(&read(&file)?).map_err(|error| failed(&error))?;
    }
    Ok(zip.finish().map_err(|error| failed(&error))?.into_inner())
}
