//! The commands that build a submission, and how its program is found afterwards.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::files::is_executable;
use crate::program::{Builder, Program, extension};
use crate::sources::source_text;

/// A name that no submission's own file has, since hidden files are not copied.
pub const BUILT_PROGRAM: &str = if cfg!(windows) { "./.built.exe" } else { "./.built" };
const CLASSES: &str = ".classes";
const CARGO_OUTPUT: &str = ".target";

fn words(fixed: &[&str]) -> Vec<String> {
    fixed.iter().map(|&word| word.to_owned()).collect()
}

/// No file's name can then be taken for an option.
fn as_argument(file: &Path) -> String {
    Path::new(".").join(file).display().to_string()
}

fn built(builder: Builder, build: Vec<String>, command: Vec<String>) -> Program {
    Program { words: command, build: Some(build), builder, ..Program::default() }
}

pub fn c_or_cpp(files: &[PathBuf]) -> Program {
    let is_c = |file: &PathBuf| extension(file) == "c";
    let mut build = if files.iter().all(is_c) { words(&["cc"]) } else { words(&["c++", "-std=gnu++2a"]) };
    build.extend(words(&["-O2", "-I.", "-Iinclude", "-o", BUILT_PROGRAM]));
    for file in files {
        build.extend(words(&["-x", if is_c(file) { "c" } else { "c++" }]));
        build.push(as_argument(file));
    }
    build.extend(words(&["-lm", "-pthread"]));
    built(Builder::Compiler, build, words(&[BUILT_PROGRAM]))
}

pub fn java(folder: &Path, files: &[PathBuf], main: &Path) -> Program {
    let text = source_text(&folder.join(main));
    let package = text.lines().find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
    let class = main.file_stem().unwrap_or_default().to_string_lossy();
    let class = package.map_or(class.to_string(), |package| format!("{}.{class}", package.trim()));

    // The source path finds a kit that was supplied.
    let mut build = words(&["javac", "-encoding", "UTF-8", "-sourcepath", ".", "-d", CLASSES]);
    build.extend(files.iter().map(|file| as_argument(file)));
    built(Builder::Compiler, build, words(&["java", "-cp", CLASSES, &class]))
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
        Builder::Author | Builder::Compiler => return Ok(None),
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
