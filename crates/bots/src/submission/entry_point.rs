//! Tells a file that starts a bot from one that only serves another, by its text and without running it.

use std::path::{Path, PathBuf};

use crate::program::{KIT_STEM, extension, is_kit};
use crate::sources::source_text;

const TEST_FOLDERS: [&str; 3] = ["test", "tests", "__tests__"];
/// Other things than the kit that have a `run`.
const OTHER_RUNNERS: [&str; 7] = ["subprocess.", "asyncio.", "self.", "this.", "cProfile.", "def ", "function "];

/// Whether a file is a program: compiled code with a `main`, or a script that runs a bot.
pub fn starts_a_bot(file: &Path) -> bool {
    if is_kit(file) {
        return false;
    }
    let text = source_text(file);
    match extension(file).as_str() {
        "c" | "cc" | "cpp" | "cxx" | "java" | "rs" => defines_main(&text),
        "py" | "js" | "cjs" | "mjs" => runs_a_bot(&text),
        _ => false,
    }
}

/// Whether these files use the kit, or together speak the protocol.
pub fn know_the_game(files: impl Iterator<Item = PathBuf>) -> bool {
    let text: String = files.map(|file| source_text(&file)).collect();
    uses_the_kit(&text) || speaks_the_protocol(&text)
}

/// Whether a file hands a bot to the kit, or speaks the protocol itself.
pub fn plays(file: &Path) -> bool {
    let text = source_text(file);
    if uses_the_kit(&text) { calls_run(&text) } else { speaks_the_protocol(&text) }
}

/// Whether a file has the name or the place that test runners look for. `name` starts at the project's folder.
pub fn is_a_test(name: &Path) -> bool {
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    let words: Vec<String> = stem.split(['_', '.', '-']).map(str::to_lowercase).collect();
    let is_the_word = |word: &String| ["test", "tests", "spec", "conftest"].contains(&word.as_str());
    let mut folders = name.parent().into_iter().flatten();
    words.first().is_some_and(is_the_word)
        || words.last().is_some_and(is_the_word)
        || stem.ends_with("Test")
        || stem.ends_with("Tests")
        || folders.any(|folder| TEST_FOLDERS.iter().any(|usual| folder.eq_ignore_ascii_case(usual)))
}

fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim_start).filter(|line| !line.starts_with(['*', '/', '#']))
}

fn defines_main(text: &str) -> bool {
    let code = code_lines(text).collect::<Vec<_>>().join(" ").replace('(', " ( ");
    let words: Vec<&str> = code.split_whitespace().collect();
    words.windows(3).any(|words| matches!(words, ["int" | "void" | "auto" | "signed" | "fn", "main", "("]))
}

/// It hands a bot to the kit, or it speaks the protocol and does something when it is run.
fn runs_a_bot(text: &str) -> bool {
    const STARTS: [&str; 7] = ["if __name__", "if (require.main", "for ", "while ", "main(", "require(", "readline"];
    if uses_the_kit(text) {
        return calls_run(text);
    }
    speaks_the_protocol(text)
        && text.lines().any(|line| STARTS.iter().any(|start| line.starts_with(start)) || line.contains(".on("))
}

fn uses_the_kit(text: &str) -> bool {
    text.contains(KIT_STEM) || text.contains("RectanglesKit")
}

fn speaks_the_protocol(text: &str) -> bool {
    text.contains("place") && text.contains("moves")
}

fn calls_run(text: &str) -> bool {
    let is_a_call = |line: &str, (at, _): (usize, &str)| {
        let (before, after) = (&line[..at], &line[at + "run".len()..]);
        let ends_a_name = before.ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
        after.starts_with(['(', '<']) && !ends_a_name && !OTHER_RUNNERS.iter().any(|other| before.ends_with(other))
    };
    code_lines(text).any(|line| line.match_indices("run").any(|found| is_a_call(line, found)))
}

#[test]
fn a_script_runs_a_bot_however_it_calls_the_kit() {
    let with_the_kit = |line: &str| runs_a_bot(&format!("import rectangles_kit as rk\n{line}"));
    for line in
        ["run(Mine)", "rk.run(Mine)", "if __name__ == '__main__': run(Mine)", "require('./kit').run(() => bot);"]
    {
        assert!(with_the_kit(line), "{line}");
    }
    for line in ["# run(Mine)", "def run(self):", "subprocess.run(['ls'])", "dry_run(Mine)", "from kit import run"] {
        assert!(!with_the_kit(line), "{line}");
    }
}
