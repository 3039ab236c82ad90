//! The fingerprints that earlier releases stored. A run that finds one replaces it, so its results file still resumes.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::bot::{Bot, BotKind};
use super::hashing::{THIS_PROGRAM, fingerprint, hash_of};
use super::program::{Kit, Program, extension};
use super::sources::{code_in, is_code, tidy, used_files};
use super::submission::fingerprint_with_kits;

/// The second release hashed the text of a kit that it supplied.
static KITS_THEN: LazyLock<Vec<Kit>> = LazyLock::new(|| {
    let mut zip = zip::ZipArchive::new(Cursor::new(include_bytes!("earlier_kits.zip"))).expect("it is a zip");
    let read = |index| {
        let mut file = zip.by_index(index).expect("it is whole");
        let mut text = String::new();
        file.read_to_string(&mut text).expect("it holds text");
        Kit { name: String::from_utf8_lossy(file.name_raw()).into_owned().leak(), text: text.leak() }
    };
    (0..4).map(read).collect()
});

const NOT_CODE_THEN: [&str; 5] = ["cxx", "hh", "inc", "pm", "pyx"];
const REWRITTEN_SINCE: [&str; 1] = ["champion"];

impl Bot {
    /// Whether a stored fingerprint is of this bot as it is now.
    pub fn is_version(&self, stored: &str) -> bool {
        let earlier = [Self::first_fingerprint, Self::second_fingerprint];
        self.fingerprint() == stored || earlier.iter().any(|of_then| of_then(self).is_some_and(|then| then == stored))
    }

    /// Whether it is that version but for its data, which only the machine that plays it can tell from its own logs.
    pub fn has_the_code_of(&self, stored: &str) -> bool {
        self.fingerprint().split('-').next() == stored.split('-').next()
    }

    fn second_fingerprint(&self) -> Option<String> {
        let found = self.program_as_found()?;
        let now = self.program()?;
        if now.copy.is_some() {
            return fingerprint_with_kits(found, now.conditions, &KITS_THEN);
        }
        let mut files = used_files(found);
        if found.home.is_own {
            let is_built_jar = |file: &PathBuf| found.build.is_some() && extension(file) == "jar";
            files.extend(code_in(&found.folder).into_iter().filter(|file| !is_built_jar(file)));
        }
        let mut hash = Sha256::new().chain_update(json!([found.words, found.build, found.params_json()]).to_string());
        for file in files {
            hash.update(hash_of(&file));
        }
        Some(fingerprint(hash))
    }

    /// There is none for a bot that plays otherwise than it did then.
    fn first_fingerprint(&self) -> Option<String> {
        let mut hash = Sha256::new();
        match &self.kind {
            BotKind::Recipe(recipe) => {
                if recipe.parts().any(|part| part.strategy.is_shipped && REWRITTEN_SINCE.contains(&part.strategy.name))
                {
                    return None;
                }
                hash.update(recipe.to_ron("") + "0.1.0" + &rectangles_sim::version::changes_since_release(recipe));
                if recipe.parts().any(|part| !part.strategy.is_shipped) {
                    hash.update(*THIS_PROGRAM);
                }
            }
            BotKind::Program(program) => {
                let words: Vec<String> = program.words.iter().map(|word| Value::from(&**word).to_string()).collect();
                hash.update(format!("[{}] {}", words.join(", "), Value::from(program.params_json())));
                for file in files_of(program, self.has_named_manifest()) {
                    hash.update(hash_of(&file));
                }
            }
        }
        Some(fingerprint(hash))
    }
}

/// What its command names, what `sources` lists and, if the folder is its own, all code there.
fn files_of(program: &Program, has_own_folder: bool) -> Vec<PathBuf> {
    let was_code = |path: &Path| is_code(path) && !NOT_CODE_THEN.contains(&extension(path).as_str());
    // Paths kept their leading `./`, which decided their order.
    let code_under = |folder: &Path| -> Vec<PathBuf> {
        let inside = |file: PathBuf| Some(folder.join(file.strip_prefix(tidy(folder)).ok()?));
        code_in(folder).into_iter().filter(|file| was_code(file)).filter_map(inside).collect()
    };

    let mut files = Vec::new();
    if program.build.is_none() {
        files.push(program.folder.join(&program.words[0]));
    }
    let named_code = program.words[1..].iter().filter(|word| was_code(Path::new(word)));
    files.extend(named_code.map(|word| program.folder.join(word)));
    for source in &program.sources {
        let source = program.folder.join(source);
        files.extend(code_under(&source));
        files.push(source);
    }
    if has_own_folder {
        files.extend(code_under(&program.folder));
    }

    files.retain(|file| file.is_file());
    files.sort();
    files.dedup();
    files
}
