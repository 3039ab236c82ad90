//! The commands that build a submission, and how its program is found afterwards.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::files::is_executable;
use crate::program::{Builder, Program, extension};
use crate::sources::{language, source_text};

/// A name that no submission's own file has, since hidden files are not copied.
pub const BUILT_PROGRAM: &str = if cfg!(windows) { "./.built.exe" } else { "./.built" };
const CARGO_OUTPUT: &str = ".target";

pub fn words(fixed: &[&str]) -> Vec<String> {
    fixed.iter().map(|&word| word.to_owned()).collect()
}

/// No file's name can then be taken for an option.
pub fn as_argument(file: &Path) -> String {
    Path::new(".").join(file).display().to_string()
}

pub fn built(builder: Builder, build: Vec<String>, command: Vec<String>) -> Program {
    Program { words: command, build: Some(build), builder, ..Program::default() }
}

pub fn c_or_cpp(files: &[PathBuf], include_folders: &[PathBuf]) -> Program {
    let is_c = |file: &PathBuf| extension(file) == "c";
    let mut build = if files.iter().all(is_c) { words(&["cc"]) } else { words(&["c++", "-std=gnu++2a"]) };
    build.extend(words(&["-O2", "-I.", "-Iinclude", "-o", BUILT_PROGRAM]));
    build.extend(include_folders.iter().map(|folder| format!("-I{}", as_argument(folder))));
    for file in files {
        build.extend(words(&["-x", if is_c(file) { "c" } else { "c++" }]));
        build.push(as_argument(file));
    }
    build.extend(words(&["-lm", "-pthread"]));
    built(Builder::Compiler, build, words(&[BUILT_PROGRAM]))
}

/// The names in a file's `#include` lines.
pub fn included_by(file: &Path) -> Vec<String> {
    let text = source_text(file);
    let lines = text.lines().filter(|line| line.trim_start().starts_with("#include"));
    lines.filter_map(|line| line.split(['"', '<', '>']).nth(1)).map(str::to_owned).collect()
}

/// The further folders in which the compiler must look for the headers among these files, as a project's settings
/// would tell it.
pub fn include_folders(folder: &Path, files: &[PathBuf]) -> Vec<PathBuf> {
    let mut folders = BTreeSet::new();
    for file in files.iter().filter(|file| language(file) == "c") {
        let usual = [file.parent().unwrap_or(file), Path::new(""), Path::new("include")];
        for name in included_by(&folder.join(file)) {
            if !usual.iter().any(|place| folder.join(place).join(&name).is_file()) {
                let header = files.iter().find(|header| header.ends_with(&name));
                folders.extend(header.and_then(|header| header.ancestors().nth(Path::new(&name).iter().count())));
            }
        }
    }
    folders.into_iter().map(Path::to_owned).collect()
}

/// Everything is made anew, since a submission may hold a program from its author's machine.
pub fn make() -> Program {
    built(Builder::Make, words(&["make", "-B"]), words(&[BUILT_PROGRAM]))
}

pub fn cargo(arguments: &[String]) -> Program {
    let build = words(&["cargo", "build", "--release", "--target-dir", CARGO_OUTPUT]);
    built(Builder::Cargo, build, [&words(&[BUILT_PROGRAM]), arguments].concat())
}

pub fn rustc(file: &Path) -> Program {
    let build =
        words(&["rustc", "--edition", "2021", "-O", "--crate-name", "bot", "-o", BUILT_PROGRAM, &as_argument(file)]);
    built(Builder::Compiler, build, words(&[BUILT_PROGRAM]))
}

/// Which of the `files` that a build left in `folder` is the bot, if its command does not say.
pub fn find_program(
    builder: Builder,
    folder: &Path,
    files: &[PathBuf],
    date_of_sources: SystemTime,
) -> Result<Option<PathBuf>, String> {
    let is_new =
        |file: &Path| file.metadata().is_ok_and(|file| file.modified().is_ok_and(|time| time > date_of_sources));
    let is_library = |file: &Path| ["so", "dylib", "dll"].contains(&extension(file).as_str());
    let mut programs = files.to_vec();
    match builder {
        Builder::Author | Builder::Nobody | Builder::Compiler => return Ok(None),
        Builder::Make => programs.retain(|file| is_new(file)),
        Builder::Cargo => programs.retain(|file| file.parent() == Some(&intermediates(folder).join("release"))),
    }
    programs.retain(|file| is_executable(file) && !is_library(file));
    programs.sort();

    let has_usual_name = |file: &&PathBuf| file.file_stem().is_some_and(|stem| stem == "bot" || stem == "main");
    match (&programs[..], programs.iter().find(has_usual_name)) {
        ([], _) => Err("its build made no program".to_owned()),
        ([only], _) | (_, Some(only)) => Ok(Some(only.clone())),
        _ => {
            let names: Vec<_> =
                programs.iter().map(|file| file.file_name().unwrap_or_default().to_string_lossy()).collect();
            Err(format!("its build made several programs ({}); call the bot's `bot`", names.join(", ")))
        }
    }
}

/// The folder of what is of no use once the program is found.
pub fn intermediates(folder: &Path) -> PathBuf {
    folder.join(CARGO_OUTPUT)
}
