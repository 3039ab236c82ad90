//! What goes into the copy of a bot: its files, the kits that it lacks, and the mending that a compiler needs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::files::{self, Room};
use super::{java, neighbours};
use crate::data_files::DataFiles;
use crate::program::{Builder, Kit, Program, extension, is_kit, without_copy_number};
use crate::sources::{decoded, is_code, language, named_files, source_text, tidy, used_files};

/// By their paths in the copy.
pub type Contents = BTreeMap<PathBuf, File>;

#[derive(Clone)]
pub struct File {
    pub bytes: Vec<u8>,
    pub is_executable: bool,
    /// Whether it is a kit that the arena adds.
    pub is_supplied: bool,
}

/// `inner_folder` is where in its home the bot runs.
pub fn read(program: &Program, inner_folder: &Path) -> Result<Contents, String> {
    let home = &program.home.folder;
    let names = if program.home.is_own { files::list(home)? } else { own_files_in_shared_folder(program)? };

    let mut contents = Contents::new();
    let mut room = Room::FOR_A_BOT;
    for name in names {
        let real = files::real_file(home, &name)?;
        let unreadable = |error| format!("`{}` cannot be read: {error}", name.display());
        room.take(1, real.metadata().map_err(unreadable)?.len())?;
        let bytes = std::fs::read(&real).map_err(unreadable)?;
        contents.insert(name, File { bytes, is_executable: files::is_executable(&real), is_supplied: false });
    }

    let paths: Vec<PathBuf> = contents.keys().map(|name| home.join(name)).collect();
    for kit in missing_kits(program, paths.iter()) {
        for (name, text) in places_for(kit, &contents, inner_folder) {
            contents.insert(name, File { bytes: text.into(), is_executable: false, is_supplied: true });
        }
    }
    Ok(contents)
}

/// The kits that these files mention and do not include.
pub fn missing_kits<'a>(program: &Program, files: impl Iterator<Item = &'a PathBuf> + Clone) -> Vec<Kit> {
    let is_missing = |kit: &&Kit| {
        let mut in_its_language = files.clone().filter(|file| language(file) == language(kit.name.as_ref()));
        !in_its_language.clone().any(|file| is_kit(file))
            && in_its_language.any(|file| source_text(file).contains(stem_of(**kit)))
    };
    program.kits.iter().filter(is_missing).copied().collect()
}

/// The files as interpreters and compilers need them: source as UTF-8, and under the names by which it is imported.
pub fn mended(contents: &Contents, program: &Program) -> Contents {
    let mut mended = Contents::new();
    for (name, file) in contents {
        let mut name = name.clone();
        let mut file = file.clone();
        if ["py", "js", "c", "java"].contains(&language(&name).as_str()) && !declares_its_encoding(&file.bytes) {
            file.bytes = decoded(&file.bytes).into_bytes();
        }
        if extension(&name) == "java" && program.builder == Builder::Compiler {
            if java::is_module_declaration(&name) {
                continue;
            }
            name = java::proper_name(&name, &String::from_utf8_lossy(&file.bytes));
        }
        let original = without_copy_number(&name);
        if !contents.contains_key(&original) && original != name && (is_code(&name) || file.bytes.len() < 1 << 20) {
            mended.insert(original, file.clone());
        }
        mended.insert(name, file);
    }
    mended
}

/// Python reads such a file in the encoding that it names.
fn declares_its_encoding(bytes: &[u8]) -> bool {
    let mut first_lines = bytes.split(|&byte| byte == b'\n').take(2).map(String::from_utf8_lossy);
    first_lines.any(|line| line.starts_with('#') && (line.contains("coding:") || line.contains("coding=")))
}

fn stem_of(kit: Kit) -> &'static str {
    kit.name.split('.').next().unwrap_or_default()
}

/// Where the code looks for a kit, with the kit's text for that place.
fn places_for(kit: Kit, contents: &Contents, inner_folder: &Path) -> Vec<(PathBuf, String)> {
    let in_its_language = contents.iter().filter(|(name, _)| language(name) == language(kit.name.as_ref()));
    let (names, texts): (Vec<&PathBuf>, Vec<String>) =
        in_its_language.map(|(name, file)| (name, decoded(&file.bytes))).unzip();
    if let Some(package) = java::package_for_the_kit(&texts).filter(|_| kit.name.ends_with(".java")) {
        // It goes on the kit's first line, so that a traceback's line numbers hold.
        let folder = inner_folder.join(package.replace('.', "/"));
        return vec![(folder.join(kit.name), format!("package {package}; {}", kit.text))];
    }

    let mut places = vec![inner_folder.join(kit.name)];
    for (name, text) in names.into_iter().zip(&texts) {
        for (path, levels) in [("./", 1), ("../", 2), ("../../", 3)] {
            if ['"', '\''].iter().any(|quote| text.contains(&format!("{quote}{path}{}", stem_of(kit)))) {
                places.extend(name.ancestors().nth(levels).map(|folder| folder.join(kit.name)));
            }
        }
    }
    places.into_iter().map(|place| (place, kit.text.to_owned())).collect()
}

/// Its code and what it names. Only a bot that is not confined brings data that its code names, which may be anyone's.
fn own_files_in_shared_folder(program: &Program) -> Result<Vec<PathBuf>, String> {
    for source in program.sources.iter().map(|source| program.folder.join(source)) {
        if source.is_dir() && files::real_path(&program.home.folder)?.starts_with(files::real_path(&source)?) {
            return Err("its `sources` take in a whole folder that it may share; name the manifest bot.ron".to_owned());
        }
    }
    let files = if program.conditions.sandbox_memory_mb.is_some() {
        neighbours::own_files(program)?
    } else {
        let code = used_files(program);
        DataFiles::of(program, &code).list().into_iter().chain(named_files(program)).chain(code).collect()
    };

    let home = tidy(&program.home.folder);
    let inside = |file: &PathBuf| Some(file.strip_prefix(&home).ok()?.to_owned());
    let is_below = |name: &PathBuf| name.components().all(|part| matches!(part, std::path::Component::Normal(_)));
    Ok(files.iter().filter_map(inside).filter(is_below).collect())
}
