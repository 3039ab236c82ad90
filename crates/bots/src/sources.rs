//! The code that an outside bot is made of.
//!
//! From the files that a bot's command and build name, imports are followed through its folder. That is done by words, the same for every language: a line that imports
//! something reaches the files whose names it has. It may take in a file too many, which only makes a result stale.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::program::{Program, extension, is_kit, is_script};

const CODE: [&str; 32] = [
    "c", "cc", "cjs", "cpp", "cs", "cxx", "go", "h", "hh", "hpp", "hs", "inc", "jar", "java", "jl", "js", "kt", "lua",
    "mjs", "ml", "php", "pl", "pm", "py", "pyx", "r", "rb", "rs", "scala", "sh", "ts", "zig",
];
/// Languages whose files use one another with no import.
const WITHOUT_IMPORTS: [&str; 6] = ["cs", "go", "java", "kt", "ml", "scala"];
const BUILD_FILES: [&str; 6] = ["makefile", "gnumakefile", "cmakelists.txt", "cargo.toml", "go.mod", "pom.xml"];
const IMPORT_WORDS: [&str; 13] = [
    "import",
    "from",
    "require",
    "require_relative",
    "include",
    "mod",
    "use",
    "source",
    "load",
    "dofile",
    "import_module",
    "__import__",
    "exec",
];
pub const BUILT_OR_FETCHED: [&str; 6] = ["target", "build", "node_modules", "__pycache__", "venv", "site-packages"];
pub const MAX_NAME_BYTES: usize = 255;
const MAX_DEPTH: usize = 7;
/// A larger file is generated or is data, and is not searched for imports.
pub const MAX_SOURCE_BYTES: u64 = 1 << 20;

/// The files whose edit changes how the bot plays.
pub fn used_files(program: &Program) -> BTreeSet<PathBuf> {
    let has_own_folder = program.home.is_own;
    let folder = &program.folder;
    let mut files = named_code(folder, &program.words[1..]);
    if program.build.is_none() {
        files.push(folder.join(&program.words[0]));
    }
    if let Some(build) = &program.build {
        let named = named_code(folder, build);
        // A build that names no source, or only a script, finds its sources by itself.
        if named.iter().all(|file| is_interpreted(file)) {
            files.extend(buildable_files(folder, has_own_folder));
        }
        files.extend(named);
        // A jar holds the time at which it was built.
        files.retain(|file| extension(file) != "jar");
    }
    let starts_a_script = program.words.iter().any(|word| is_script(Path::new(word)));
    if has_own_folder && !starts_a_script {
        files.extend(code_in(folder));
    }
    for source in &program.sources {
        files.extend(code_in(&folder.join(source)));
        files.push(folder.join(source));
    }
    reached_from(files, folder)
}

/// The files that its command, its build and its `sources` name, in that order. What its build makes is left out.
pub fn named_files(program: &Program) -> Vec<PathBuf> {
    let in_folder = |name: &Path| tidy(&program.folder.join(name));
    let words = program.words.iter().chain(program.build.iter().flatten());
    let mut files: Vec<PathBuf> =
        words.flat_map(|word| word.split(' ').chain([&**word])).map(|word| in_folder(word.as_ref())).collect();
    for source in &program.sources {
        let walk = WalkDir::new(in_folder(source)).follow_root_links(false).sort_by_file_name();
        files.extend(walk.into_iter().flatten().map(|found| tidy(found.path())));
    }
    let is_built =
        |file: &Path| program.build.is_some() && file == in_folder(program.words[0].as_ref()) && !is_code(file);
    files.retain(|file| file.is_file() && !is_built(file));
    files
}

/// These files, and all that they import in a bot's folder.
pub fn reached_from(mut files: Vec<PathBuf>, folder: &Path) -> BTreeSet<PathBuf> {
    let mut used = BTreeSet::new();
    while let Some(file) = files.pop() {
        let file = tidy(&file);
        // A kit's imports are never its neighbours, whatever those are called.
        if file.is_file() && used.insert(file.clone()) && !is_kit(&file) {
            files.extend(imported_by(&file, folder));
        }
    }
    used
}

/// All code in a folder and below it.
pub fn code_in(folder: &Path) -> Vec<PathBuf> {
    files_in(folder).filter(|file| is_code(file)).collect()
}

/// Without `.` parts, so that one file has one path.
pub fn tidy(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != std::path::Component::CurDir).collect()
}

pub fn is_code(path: &Path) -> bool {
    CODE.contains(&extension(path).as_str())
}

/// Whether a path inside a bot's folder is code or a recipe of its author's, and not a kit or what a tool has made.
pub fn is_own_source(path: &Path) -> bool {
    let is_foreign = |part: &std::ffi::OsStr| {
        let name = part.to_string_lossy();
        name.starts_with('.') || name == "__MACOSX" || BUILT_OR_FETCHED.contains(&&*name)
    };
    let is_text = (is_code(path) && extension(path) != "jar") || extension(path) == "ron";
    is_text && !is_kit(path) && !tidy(path).iter().any(is_foreign)
}

pub fn is_build_file(file: &Path) -> bool {
    BUILD_FILES.contains(&file.file_name().unwrap_or_default().to_string_lossy().to_lowercase().as_str())
}

fn is_interpreted(file: &Path) -> bool {
    is_script(file) || extension(file) == "sh"
}

/// All files in a folder and below it, but for what tools have built or fetched.
pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_own = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_virtual_environment = entry.file_type().is_dir() && entry.path().join("pyvenv.cfg").exists();
        !name.starts_with('.') && !BUILT_OR_FETCHED.contains(&&*name) && !is_virtual_environment
    };
    let walk = WalkDir::new(Path::new(".").join(folder)).follow_links(true).min_depth(1).max_depth(MAX_DEPTH);
    let files = walk.into_iter().filter_entry(is_own).flatten().filter(|entry| entry.file_type().is_file());
    files.map(|entry| tidy(entry.path()))
}

/// In a shared folder, scripts are other bots.
fn buildable_files(folder: &Path, has_own_folder: bool) -> Vec<PathBuf> {
    let is_source = |file: &Path| is_code(file) && (has_own_folder || !is_interpreted(file));
    files_in(folder).filter(|file| is_source(file) || is_build_file(file)).collect()
}

/// The code that a command names: as a word, inside a line for a shell, or as a module for `python -m`.
fn named_code(folder: &Path, words: &[String]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for word in words {
        let parts = word.split(|letter: char| letter.is_whitespace() || "'\";&|=".contains(letter));
        files.extend(parts.chain([word.as_str()]).map(|part| folder.join(part)).filter(|file| is_code(file)));
    }
    for [flag, module] in words.array_windows() {
        if flag == "-m" {
            files.extend(files_named(folder, &module.replace('.', "/")));
        }
    }
    files.retain(|file| file.is_file());
    files
}

/// Empty for a file that cannot be read, or is too large to be source.
pub fn source_text(file: &Path) -> String {
    let is_source = file.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() <= MAX_SOURCE_BYTES);
    let bytes = if is_source { std::fs::read(file).unwrap_or_default() } else { Vec::new() };
    decoded(&bytes)
}

/// Source as editors save it. A byte that is not UTF-8, such as an accent in a comment, becomes a stand-in.
pub fn decoded(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// What stands between quotes in some code, as far as it could be the name of a file.
pub fn quoted_in(text: &str) -> Vec<String> {
    let pieces = text
        .lines()
        .flat_map(|line| ['"', '\'', '`'].into_iter().flat_map(move |quote| line.split(quote).skip(1).step_by(2)));
    pieces.filter(|piece| piece.len() <= MAX_NAME_BYTES).map(str::to_owned).collect()
}

fn imported_by(file: &Path, bot_folder: &Path) -> Vec<PathBuf> {
    let text = source_text(file);
    let is_shell = extension(file) == "sh" || (text.starts_with("#!") && !is_code(file));
    let every_line_counts = is_shell || WITHOUT_IMPORTS.contains(&extension(file).as_str());

    let mut names = BTreeSet::new();
    for line in text.lines() {
        let words = line.split(|letter: char| !letter.is_alphanumeric() && !"_-./".contains(letter));
        if every_line_counts || words.clone().flat_map(|word| word.split('.')).any(|word| IMPORT_WORDS.contains(&word))
        {
            names.extend(words.filter(|word| word.contains(char::is_alphanumeric)));
        }
    }

    let mut files = Vec::new();
    for folder in BTreeSet::from([file.parent().unwrap_or(bot_folder), bot_folder]) {
        for name in &names {
            if name.contains('/') {
                files.extend(files_named(folder, name));
            } else {
                // In `helpers.grid` or `helpers.py`, the first part is the file or the package.
                let first_part = name.split('.').find(|part| !part.is_empty()).unwrap_or(name);
                files.extend(files_named(folder, first_part));
            }
        }
    }
    // A name such as `grid` stands for grid.h and grid.cpp, but not for somebody's grid.py.
    let is_related = |other: &PathBuf| is_shell || language(other) == language(file) || extension(other) == "json";
    files.retain(is_related);
    files
}

/// The same for all kinds of file that one program mixes.
pub fn language(file: &Path) -> String {
    let extension = extension(file);
    let family = match extension.as_str() {
        "js" | "cjs" | "mjs" | "ts" => "js",
        "c" | "cc" | "cpp" | "cxx" | "h" | "hh" | "hpp" | "inc" => "c",
        "pl" | "pm" => "pl",
        "py" | "pyx" => "py",
        "java" | "kt" | "scala" => "java",
        other => other,
    };
    family.to_owned()
}

/// The code that a name stands for: that file, that name with an extension, or all code in the folder of that name.
fn files_named(folder: &Path, name: &str) -> Vec<PathBuf> {
    let path = folder.join(name);
    if Path::new(name).is_absolute() || BUILT_OR_FETCHED.contains(&name) {
        return Vec::new();
    }
    if path.is_dir() {
        return code_in(&path);
    }
    let with_extensions = CODE.iter().map(|extension| folder.join(format!("{name}.{extension}")));
    let is_json = extension(&path) == "json";
    let as_named = (is_code(&path) || is_json).then_some(path);
    as_named.into_iter().chain(with_extensions).filter(|file| file.is_file()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::split;

    fn used(command: &str, build: Option<&str>, files: &[(&str, &str)]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let build = build.map(|line| split(line).unwrap());
        let program = Program { folder: folder.path().into(), build, ..Program::of_command(command).unwrap() };
        let names = used_files(&program).into_iter().map(|file| file.strip_prefix(&folder).unwrap().to_owned());
        names.map(|name| name.to_string_lossy().replace('\\', "/")).collect()
    }

    #[test]
    fn imports_are_followed_and_neighbours_are_left_out() {
        let python = [
            ("ann.py", "import json, maths as m\nfrom lib.grid import near\nprint('bob', file=open('log.py', 'w'))"),
            ("maths.py", "from deep import thought"),
            ("deep.py", ""),
            ("lib/grid.py", ""),
            ("bob.py", ""),
            ("log.py", ""),
        ];
        assert_eq!(used("ann.py", None, &python), ["ann.py", "deep.py", "lib/grid.py", "maths.py"]);
        assert_eq!(used("python3 -m maths", None, &python), ["deep.py", "maths.py"]);

        let with_kit =
            [("a.py", "import rectangles_kit"), ("rectangles_kit.py", "import rectangles"), ("rectangles.py", "")];
        assert_eq!(used("a.py", None, &with_kit), ["a.py", "rectangles_kit.py"]);

        let javascript =
            [("a.js", "const w = require('./w.json'), u = require(\"./u\");"), ("w.json", ""), ("u.js", "")];
        assert_eq!(used("node a.js", None, &javascript), ["a.js", "u.js", "w.json"]);
    }

    #[test]
    fn a_build_brings_the_sources_that_it_names_or_finds() {
        let files =
            [("a.c", "#include \"a.h\""), ("a.h", ""), ("b.c", ""), ("Makefile", ""), ("ann.py", ""), ("a", "")];
        assert_eq!(used("./a", Some("cc -o a a.c"), &files), ["a.c", "a.h"]);
        assert_eq!(used("./a", Some("sh -c 'cc -o a a.c && strip a'"), &files), ["a.c", "a.h"]);
        assert_eq!(used("./a", Some("make"), &files), ["Makefile", "a.c", "a.h", "b.c"]);
    }
}
