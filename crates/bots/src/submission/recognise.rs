//! Works out how to build and run a submission from the files in it.

use std::path::{Path, PathBuf};

use super::entry_point::starts_a_bot;
use super::{compile, files};
use crate::program::{Home, Program, extension, is_kit, is_script};
use crate::sources::{reached_from, source_text, tidy};

const C_AND_CPP: [&str; 4] = ["c", "cc", "cpp", "cxx"];
const USUAL_STEMS: [&str; 2] = ["main", "bot"];
/// Code in these is not what a submission is written in.
const OTHER_PEOPLES_OR_TESTS: [&str; 4] = ["node_modules", "test", "tests", "build"];
const NO_BOT: &str = "has no bot in it: no main.py, bot.py, main.js or bot.js, no single script, no C, C++ or Java file \
    with `main`, no Makefile, no Cargo.toml and no manifest";

/// One way to read a folder as a bot.
struct Reading {
    /// The file that says so.
    entry: PathBuf,
    program: Program,
}

/// Whether a file is source that the arena knows how to compile.
pub fn is_compiled(file: &Path) -> bool {
    let extension = extension(file);
    C_AND_CPP.contains(&extension.as_str()) || extension == "java" || extension == "rs"
}

/// One file that is to be compiled. What it includes or uses beside it comes along, unless that is another bot.
pub fn of_source_file(path: &Path) -> Result<Program, String> {
    if !starts_a_bot(path) {
        return Err("has no `main`, so it is no bot by itself".to_owned());
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let name = PathBuf::from(path.file_name().unwrap_or_default());

    let mut used: Vec<PathBuf> = reached_from(vec![path.to_owned()], folder).into_iter().collect();
    used.retain(|file| !starts_a_bot(file));
    let mut sources = vec![name.clone()];
    sources.extend(used.iter().filter_map(|file| Some(file.strip_prefix(tidy(folder)).ok()?.to_owned())));

    let program = match extension(path).as_str() {
        "java" => compile::java(folder, &with_extensions(&sources, &["java"]), &name),
        "rs" => compile::rustc(&name),
        _ => compile::c_or_cpp(&translation_units(folder, &sources)),
    };
    Ok(Program { folder: folder.to_owned(), home: Home::shared(folder), sources, ..program })
}

pub fn of_folder(folder: &Path) -> Result<Program, String> {
    let mut files = files::list(folder)?;
    files.retain(|file| {
        let folders = file.parent().unwrap_or(file);
        !folders.iter().any(|part| OTHER_PEOPLES_OR_TESTS.iter().any(|name| part.eq_ignore_ascii_case(name)))
    });

    let mut readings = readings(folder, &files);
    if readings.len() > 1 {
        let entries: Vec<String> = readings.iter().map(|reading| reading.entry.display().to_string()).collect();
        return Err(format!(
            "could be more than one bot: {}. Keep one of them, or say which it is in a bot.ron",
            entries.join(", ")
        ));
    }
    let reading = readings.pop().ok_or(NO_BOT)?;
    Ok(Program { folder: folder.to_owned(), home: Home::own(folder), ..reading.program })
}

fn readings(folder: &Path, files: &[PathBuf]) -> Vec<Reading> {
    let named = |name: &str| files.iter().find(|file| file.as_os_str().eq_ignore_ascii_case(name)).cloned();
    let with_main = |files: &[PathBuf]| -> Vec<PathBuf> {
        files.iter().filter(|file| starts_a_bot(&folder.join(file))).cloned().collect()
    };
    let mut readings = Vec::new();

    let units = translation_units(folder, files);
    let makefile = named("makefile").or(named("gnumakefile"));
    if let Some(entry) = named("cargo.toml") {
        readings.push(Reading { entry, program: compile::cargo(&[]) });
    } else if let Some(entry) = makefile.clone().filter(|_| !units.is_empty()) {
        readings.push(Reading { entry, program: compile::make() });
    } else {
        for entry in with_main(&units) {
            readings.push(Reading { entry, program: compile::c_or_cpp(&units) });
        }
        for entry in with_main(&with_extensions(files, &["rs"])) {
            readings.push(Reading { program: compile::rustc(&entry), entry });
        }
    }

    let classes = with_extensions(files, &["java"]);
    for entry in with_main(&classes) {
        readings.push(Reading { program: compile::java(folder, &classes, &entry), entry });
    }
    for entry in main_scripts(folder, files) {
        let words = vec![Path::new(".").join(&entry).display().to_string()];
        readings.push(Reading { entry, program: Program { words, ..Program::default() } });
    }

    // Beside a script or Java, a Makefile is only its author's convenience.
    if readings.is_empty() {
        readings.extend(makefile.map(|entry| Reading { entry, program: compile::make() }));
    }
    readings
}

/// Those with a usual name if there are any, and of them those that no other imports.
fn main_scripts(folder: &Path, files: &[PathBuf]) -> Vec<PathBuf> {
    let is_at_the_top = |file: &Path| file.components().count() == 1;
    let mut scripts: Vec<&PathBuf> =
        files.iter().filter(|file| is_script(file) && !is_kit(file) && is_at_the_top(file)).collect();
    let has_usual_name = |file: &&PathBuf| {
        USUAL_STEMS.iter().any(|usual| file.with_extension("").as_os_str().eq_ignore_ascii_case(usual))
    };
    if scripts.iter().any(has_usual_name) {
        scripts.retain(has_usual_name);
    }

    let mut imported = Vec::new();
    for script in &scripts {
        let path = tidy(&folder.join(script));
        imported.extend(reached_from(vec![path.clone()], folder).into_iter().filter(|file| *file != path));
    }
    let unimported: Vec<PathBuf> = scripts
        .iter()
        .filter(|script| !imported.contains(&tidy(&folder.join(script))))
        .map(|&script| script.clone())
        .collect();
    if unimported.is_empty() { scripts.into_iter().cloned().collect() } else { unimported }
}

/// The C and C++ files to compile: all but those that another includes.
fn translation_units(folder: &Path, files: &[PathBuf]) -> Vec<PathBuf> {
    let mut units = with_extensions(files, &C_AND_CPP);
    let mut includes = String::new();
    for unit in &units {
        let text = source_text(&folder.join(unit));
        includes.extend(text.lines().filter(|line| line.trim_start().starts_with("#include")));
    }
    units.retain(|unit| {
        let name = unit.file_name().unwrap_or_default().display();
        !includes.contains(&format!("\"{name}\"")) && !includes.contains(&format!("/{name}\""))
    });
    units
}

fn with_extensions(files: &[PathBuf], extensions: &[&str]) -> Vec<PathBuf> {
    files.iter().filter(|file| extensions.contains(&extension(file).as_str())).cloned().collect()
}
