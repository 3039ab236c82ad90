//! The fingerprints that version 0.1.0 stored. A run that finds one replaces it, so its results file still resumes.

use std::path::{Path, PathBuf};

use serde_json::Value;
use sha2::{Digest, Sha256};

use super::bot::{Bot, BotKind};
use super::program::{Program, extension};
use super::sources::{code_in, is_code, tidy};
use super::version::{THIS_PROGRAM, fingerprint, hash_of};

const NOT_CODE_THEN: [&str; 5] = ["cxx", "hh", "inc", "pm", "pyx"];
const REWRITTEN_SINCE: [&str; 1] = ["champion"];

impl Bot {
    /// There is none for a bot that plays otherwise than it did then.
    pub fn first_fingerprint(&self) -> Option<String> {
        let mut hash = Sha256::new();
        match &self.kind {
            BotKind::Recipe(recipe) => {
                if recipe.parts().any(|part| part.strategy.is_shipped && REWRITTEN_SINCE.contains(&part.strategy.name))
                {
                    return None;
                }
                hash.update(recipe.to_ron("") + "0.1.0");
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
