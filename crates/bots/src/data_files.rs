//! Which files beside a bot's code may be its data, such as trained weights: those that the code or the command names.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use super::program::{Program, extension, is_kit};
use super::sources::{MAX_NAME_BYTES, files_in, is_code, quoted_in, source_text, tidy};
use super::submission::is_ignored;

/// Settings files, which may name further data.
const SETTINGS: [&str; 6] = ["json", "yaml", "yml", "toml", "ini", "cfg"];
const BUILT: [&str; 7] = ["class", "jar", "o", "a", "so", "dll", "exe"];
const MAX_FILES: usize = 5_000;

pub struct DataFiles {
    folder: PathBuf,
    has_own_folder: bool,
    /// `None` if there is no code to read, so that any file may be meant.
    names: Option<BTreeSet<String>>,
    code: BTreeSet<PathBuf>,
    /// The program that its build makes, if it has a build.
    built: Option<PathBuf>,
}

impl DataFiles {
    /// `code` has the files that the program uses.
    pub fn of(program: &Program, code: &BTreeSet<PathBuf>) -> Self {
        let mut names: BTreeSet<String> = program.words.iter().flat_map(|word| words_in(word)).collect();
        for file in code.iter().filter(|file| !is_kit(file)) {
            let text = source_text(file);
            names.extend(if extension(file) == "sh" { words_in(&text) } else { quoted_in(&text) });
        }
        let is_readable = code.iter().any(|file| is_code(file) && extension(file) != "jar");
        let mut data = Self {
            folder: tidy(&program.folder),
            has_own_folder: program.home.is_own,
            names: (is_readable || !program.home.is_own).then_some(names),
            code: code.clone(),
            built: program.build.as_ref().map(|_| tidy(&program.folder.join(&program.words[0]))),
        };

        let settings = data.list().into_iter().filter(|file| SETTINGS.contains(&extension(file).as_str()));
        let further: Vec<String> = settings.flat_map(|file| words_in(&source_text(&file))).collect();
        if let Some(names) = &mut data.names {
            names.extend(further);
        }
        data
    }

    /// Those that exist now. In a folder of the bot's own, all code counts too.
    pub fn list(&self) -> BTreeSet<PathBuf> {
        let mut files = Vec::new();
        for name in self.names.iter().flatten().filter(|name| names_something(name)) {
            // `__dirname + "/weights.json"` names a file beside the code.
            let beside = tidy(&self.folder.join(name.trim_start_matches('/')));
            if beside.is_dir() {
                files.extend(files_in(&beside).take(MAX_FILES));
            } else if beside.is_file() {
                files.push(beside);
            } else if Path::new(name).is_absolute() && is_on_a_disk(Path::new(name)) {
                files.push(name.into());
            }
        }
        if self.has_own_folder {
            let all = files_in(&self.folder).take(MAX_FILES);
            files.extend(all.filter(|file| is_code(file) || self.may_be_meant(file)));
        }
        files.retain(|file| !self.code.contains(file) && !self.is_built(file) && !is_ignored(file) && !is_ours(file));
        files.into_iter().collect()
    }

    /// Code can put a name together, as in `f"weights{n}.npz"`, so a part of it is enough.
    fn may_be_meant(&self, file: &Path) -> bool {
        let Some(names) = &self.names else { return true };
        let inside = file.strip_prefix(&self.folder).unwrap_or(file);
        let mut parts = inside.iter().chain(file.file_stem());
        let ending = format!(".{}", extension(file));
        parts.any(|part| names.contains(&*part.to_string_lossy()))
            || (ending != "." && names.iter().any(|name| name.to_lowercase().ends_with(&ending)))
    }

    fn is_built(&self, file: &Path) -> bool {
        self.built.as_ref().is_some_and(|built| built == file || BUILT.contains(&extension(file).as_str()))
    }
}

fn words_in(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| letter.is_whitespace() || "\"'=,:;<>|&()[]{}".contains(letter));
    let names = words.chain([text]).filter(|word| word.len() <= MAX_NAME_BYTES && word.contains(char::is_alphabetic));
    names.map(str::to_owned).collect()
}

/// Whether a name leads to something, and not to the folder itself or one above it.
fn names_something(name: &str) -> bool {
    matches!(Path::new(name.trim()).components().next_back(), Some(Component::Normal(_)))
}

/// The system's own files, such as those in `/proc`, take no room there.
fn is_on_a_disk(file: &Path) -> bool {
    !file.starts_with("/sys") && file.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// Replays and the states of searches are often saved beside a bot.
fn is_ours(file: &Path) -> bool {
    let mut head = Vec::new();
    _ = std::fs::File::open(file).and_then(|file| file.take(32).read_to_end(&mut head));
    String::from_utf8_lossy(&head).replace(' ', "").starts_with("{\"format\":\"rectangles-")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::Home;
    use crate::sources::used_files;

    fn data_of(command: &str, code: &str, has_own_folder: bool) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("models")).unwrap();
        let replay = r#"{"format":"rectangles-replay"}"#;
        let settings = r#"{"net": "w2.npz"}"#;
        let files = [("a.py", code), ("match.json", replay), ("settings.json", settings)];
        let plain = ["README.md", "w1.npz", "w2.npz", "models/best.pt"].map(|name| (name, ""));
        for (name, text) in files.into_iter().chain(plain) {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        let home = Home { folder: folder.path().into(), is_own: has_own_folder };
        let program = Program { folder: folder.path().into(), home, ..Program::of_command(command).unwrap() };
        let files = DataFiles::of(&program, &used_files(&program)).list();
        files.iter().map(|file| file.file_name().unwrap().display().to_string()).collect()
    }

    #[test]
    fn data_is_what_the_code_the_command_or_a_settings_file_names() {
        assert_eq!(data_of("a.py", "load('w1.npz'); open('.')", false), ["w1.npz"]);
        assert_eq!(data_of("a.py --net=w2.npz", "", false), ["w2.npz"]);
        assert_eq!(data_of("a.py", "listdir(\"models\")", false), ["best.pt"]);
        assert_eq!(data_of("a.py", "open('settings.json')", false), ["settings.json", "w2.npz"]);
    }

    #[test]
    fn in_its_own_folder_a_part_of_the_name_is_enough() {
        assert_eq!(data_of("a.py", "load(f'w{n}.npz')", true), ["w1.npz", "w2.npz"]);
        assert_eq!(data_of("a.py", "load(f'w{n}.npz')", false), [""; 0]);
        assert!(!data_of("a.py", "glob('*.json')", true).contains(&"match.json".to_owned()));
    }
}
