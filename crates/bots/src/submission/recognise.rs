//! Works out how to build and run a submission from the files in it. The file that starts a bot is the bot.

use std::path::{Path, PathBuf};

use super::entry_point::{is_a_test, know_the_game, plays, starts_a_bot};
use super::kinds::wrong_kind;
use super::{compile, files, java, node_packages};
use crate::folder::is_ron;
use crate::program::{Builder, Home, Program, extension, is_kit, is_script, without_copy_number};
use crate::sources::{language, quoted_in, reached_from, source_text, tidy};

const C_AND_CPP: [&str; 4] = ["c", "cc", "cpp", "cxx"];
const USUAL_STEMS: [&str; 2] = ["main", "bot"];
/// What tools build is in these.
const BUILT: [&str; 4] = ["build", "target", "out", "dist"];
const NO_BOT: &str = "has no bot in it";

/// One way to read a folder as a bot.
struct Reading {
    /// The file that says so.
    entry: PathBuf,
    program: Program,
}

/// How sure it is that a file starts a bot.
#[derive(Clone, Copy, PartialEq)]
enum Evidence {
    /// It hands a bot to the kit, or it speaks the protocol.
    Plays,
    /// It is a program, and code that it uses knows the game.
    KnowsTheGame,
    /// It is a program.
    Runs,
}

/// Whether a file is source that the arena knows how to compile.
pub fn is_compiled(file: &Path) -> bool {
    let extension = extension(file);
    C_AND_CPP.contains(&extension.as_str()) || extension == "java" || extension == "rs"
}

pub fn has_usual_name(file: &Path) -> bool {
    USUAL_STEMS.iter().any(|usual| file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(usual)))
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
        "java" => java::program(folder, &sources, &name),
        "rs" => compile::rustc(&name),
        _ => compile::c_or_cpp(&translation_units(folder, &sources), &[]),
    };
    Ok(Program { folder: folder.to_owned(), home: Home::shared(folder), sources, ..program })
}

pub fn of_folder(folder: &Path) -> Result<Program, String> {
    let files = files::list(folder)?;
    let mut readings = best_readings(folder, &files, &[Evidence::Plays, Evidence::KnowsTheGame, Evidence::Runs]);
    if readings.len() > 1 {
        let entries: Vec<String> = readings.iter().map(|reading| reading.entry.display().to_string()).collect();
        return Err(format!(
            "could be more than one bot: {}. Keep one of them, or say which it is in a bot.ron",
            entries.join(", ")
        ));
    }
    let Reading { program, .. } = readings.pop().ok_or_else(|| why_there_is_no_bot(&files))?;
    Ok(Program { folder: tidy_join(folder, &program.folder), home: Home::own(folder), ..program })
}

/// Whether some of these files of a folder surely are a bot.
pub fn has_a_bot(folder: &Path, files: &[PathBuf]) -> bool {
    files.iter().any(|file| is_ron(file))
        || !best_readings(folder, files, &[Evidence::Plays, Evidence::KnowsTheGame]).is_empty()
}

fn tidy_join(folder: &Path, inner: &Path) -> PathBuf {
    if inner.as_os_str().is_empty() { folder.to_owned() } else { folder.join(inner) }
}

fn why_there_is_no_bot(files: &[PathBuf]) -> String {
    // A notebook or an archive is more likely to hold the bot than a report is.
    let mut wrong: Vec<&PathBuf> = files.iter().filter(|file| wrong_kind(file).is_some()).collect();
    wrong.sort_by_key(|file| !["ipynb", "rar", "7z", "txt", "ts"].contains(&extension(file).as_str()));
    match wrong.first() {
        Some(file) => format!("{NO_BOT}: {} {}", file.display(), wrong_kind(file).unwrap_or_default()),
        None if files.is_empty() => format!("{NO_BOT}, since it has no files. Hand in the bot's source file"),
        None => format!(
            "{NO_BOT}. Hand in a Python or JavaScript file that calls the kit's `run`, or a C, C++, Java or Rust file with `main`"
        ),
    }
}

/// Those with the best evidence that there is. Tests and what tools have built count only if nothing else does.
fn best_readings(folder: &Path, files: &[PathBuf], kinds_of_evidence: &[Evidence]) -> Vec<Reading> {
    let own: Vec<PathBuf> = files.iter().filter(|file| !node_packages::is_installed(file)).cloned().collect();
    let is_built = |file: &Path| file.parent().into_iter().flatten().any(|part| BUILT.iter().any(|name| part == *name));
    let main: Vec<PathBuf> = own.iter().filter(|file| !is_a_test(file) && !is_built(file)).cloned().collect();

    let (sure, unsure): (Vec<Evidence>, _) =
        kinds_of_evidence.iter().partition(|&&evidence| evidence != Evidence::Runs);
    for kinds in [sure, unsure] {
        for candidates in [&main, &own] {
            for &evidence in &kinds {
                let readings = Project { folder, files: &own, candidates, evidence }.readings();
                if !readings.is_empty() {
                    return readings;
                }
            }
        }
    }
    Vec::new()
}

struct Project<'a> {
    folder: &'a Path,
    files: &'a [PathBuf],
    /// The files that may be the one that starts it.
    candidates: &'a [PathBuf],
    evidence: Evidence,
}

impl Project<'_> {
    fn readings(&self) -> Vec<Reading> {
        let named = |name: &str| self.files.iter().find(|file| file.as_os_str().eq_ignore_ascii_case(name)).cloned();
        let is_by_cmake = |file: &PathBuf| source_text(&self.folder.join(file)).starts_with("# CMAKE generated");
        let makefile = named("makefile").or(named("gnumakefile")).filter(|file| !is_by_cmake(file));
        let mut readings = Vec::new();

        let c_mains = self.mains(&C_AND_CPP);
        if let Some(entry) = named("cargo.toml") {
            readings.push(Reading { entry, program: compile::cargo(&[]) });
        } else if let Some(entry) = makefile.clone().filter(|_| !c_mains.is_empty()) {
            readings.push(Reading { entry, program: compile::make() });
        } else {
            for entry in c_mains {
                let sources = self.sources_with(&entry);
                let includes = compile::include_folders(self.folder, &sources);
                readings.push(Reading {
                    entry,
                    program: compile::c_or_cpp(&translation_units(self.folder, &sources), &includes),
                });
            }
            for entry in self.mains(&["rs"]) {
                readings.push(Reading { program: compile::rustc(&entry), entry });
            }
        }
        for entry in self.mains(&["java"]) {
            readings.push(Reading { program: java::program(self.folder, &self.sources_with(&entry), &entry), entry });
        }
        for entry in self.main_scripts() {
            readings.push(Reading { program: self.script(&entry), entry });
        }

        // Beside a script or Java, a Makefile is only its author's convenience.
        if readings.is_empty() && self.evidence == Evidence::Runs {
            readings.extend(makefile.map(|entry| Reading { entry, program: compile::make() }));
        }
        readings
    }

    /// The files with a `main` that are written in one of these languages.
    fn mains(&self, extensions: &[&str]) -> Vec<PathBuf> {
        let mut mains = with_extensions(self.candidates, extensions);
        mains.retain(|file| {
            let path = self.folder.join(file);
            starts_a_bot(&path)
                && match self.evidence {
                    Evidence::Plays => plays(&path),
                    Evidence::KnowsTheGame => self.reaches_the_game(file),
                    Evidence::Runs => true,
                }
        });
        mains
    }

    /// What is built with `main`: all but other programs, and tests that it does not use.
    fn sources_with(&self, main: &Path) -> Vec<PathBuf> {
        let used = self.reached_from(main);
        let is_another_program =
            |file: &Path| starts_a_bot(&self.folder.join(file)) && !used.contains(&file.to_owned());
        let is_a_c_program = |file: &Path| language(file) == "c" && starts_a_bot(&self.folder.join(file));
        let belongs = |file: &&PathBuf| {
            let is_aside = !self.candidates.contains(file) && !used.contains(file) && extension(file) != "jar";
            *file == main || !(is_aside || is_another_program(file) || is_a_c_program(file))
        };
        self.files.iter().filter(belongs).cloned().collect()
    }

    /// Those nearest the top, with a usual name if there are any, and of them those that no other imports.
    fn main_scripts(&self) -> Vec<PathBuf> {
        let mut scripts: Vec<&PathBuf> =
            self.candidates.iter().filter(|file| is_script(file) && !is_kit(file)).collect();
        let starts = |file: &Path| starts_a_bot(&self.folder.join(file));
        match self.evidence {
            // A bot.py that forgets to call `run` is still meant, and not an example that lies beside it.
            Evidence::Plays => {
                scripts.retain(|file| starts(file) || (has_usual_name(file) && self.reaches_the_game(file)))
            }
            Evidence::KnowsTheGame => scripts.retain(|file| self.reaches_the_game(file)),
            Evidence::Runs => {}
        }
        let is_imported = |file: &PathBuf, scripts: &[&PathBuf]| {
            scripts.iter().any(|other| *other != file && self.reached_from(other).contains(file))
        };
        let all = scripts.clone();
        keep_if_any(&mut scripts, |file| self.evidence != Evidence::Plays || starts(file) || !is_imported(file, &all));
        keep_if_any(&mut scripts, |file| file.components().count() == 1);
        if scripts.iter().all(|file| file.parent() == scripts[0].parent()) {
            // Nothing says whether `bot.py` or `bot (1).py` is the newer.
            keep_if_any(&mut scripts, |file| has_usual_name(&without_copy_number(file)));
        }
        let all = scripts.clone();
        keep_if_any(&mut scripts, |file| !is_imported(file, &all));
        scripts.into_iter().cloned().collect()
    }

    /// A script in a subfolder runs there, as in PyCharm, unless the files that it names are found from the top.
    fn script(&self, entry: &Path) -> Program {
        let command = |name: &Path| vec![Path::new(".").join(name).display().to_string()];
        let Some(own_folder) = entry.parent().filter(|folder| *folder != Path::new("")) else {
            return Program { words: command(entry), ..Program::default() };
        };
        let code = self.reached_from(entry);
        let names: Vec<String> =
            code.iter().flat_map(|file| quoted_in(&source_text(&self.folder.join(file)))).collect();
        let found_from = |folder: &Path| {
            let data = names.iter().map(|name| tidy(&folder.join(name))).filter(|file| !is_script(file));
            data.filter(|file| self.files.contains(file)).count()
        };
        let folder = if found_from(Path::new("")) > found_from(own_folder) { Path::new("") } else { own_folder };
        let words = command(entry.strip_prefix(folder).unwrap_or(entry));
        Program { words, folder: folder.to_owned(), builder: Builder::Nobody, ..Program::default() }
    }

    fn reaches_the_game(&self, file: &Path) -> bool {
        know_the_game(self.reached_from(file).iter().map(|file| self.folder.join(file)))
    }

    fn reached_from(&self, file: &Path) -> Vec<PathBuf> {
        let top = tidy(self.folder);
        // A header may lie anywhere, since a project's settings say where to look.
        let included = compile::included_by(&self.folder.join(file));
        let headers = self.files.iter().filter(|header| included.iter().any(|name| header.ends_with(name)));
        let first = headers.map(PathBuf::as_path).chain([file]).map(|file| self.folder.join(file));
        let reached = reached_from(first.collect(), self.folder);
        reached.iter().filter_map(|file| Some(file.strip_prefix(&top).ok()?.to_owned())).collect()
    }
}

/// Keeps those that fit, unless none does.
fn keep_if_any(files: &mut Vec<&PathBuf>, fits: impl Fn(&PathBuf) -> bool) {
    let fitting: Vec<&PathBuf> = files.iter().copied().filter(|file| fits(file)).collect();
    if !fitting.is_empty() {
        *files = fitting;
    }
}

/// The C and C++ files to compile: all but those that another includes.
fn translation_units(folder: &Path, files: &[PathBuf]) -> Vec<PathBuf> {
    let mut units = with_extensions(files, &C_AND_CPP);
    let included: Vec<String> = units.iter().flat_map(|unit| compile::included_by(&folder.join(unit))).collect();
    units.retain(|unit| !included.iter().any(|name| Path::new(name).file_name() == unit.file_name()));
    units
}

fn with_extensions(files: &[PathBuf], extensions: &[&str]) -> Vec<PathBuf> {
    files.iter().filter(|file| extensions.contains(&extension(file).as_str())).cloned().collect()
}
