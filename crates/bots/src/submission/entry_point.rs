//! Tells a file that starts a bot from one that only serves another, by its text and without running it.

use std::path::Path;

use crate::program::{KIT_STEM, extension, is_kit};
use crate::sources::source_text;

/// For a script this is a guess, which matters only if another script imports it.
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

fn defines_main(text: &str) -> bool {
    let code =
        text.lines().map(str::trim_start).filter(|line| !line.starts_with("//") && !line.starts_with(['*', '/']));
    let code = code.collect::<Vec<_>>().join(" ").replace('(', " ( ");
    let words: Vec<&str> = code.split_whitespace().collect();
    words.windows(3).any(|words| matches!(words, ["int" | "void" | "auto" | "signed" | "fn", "main", "("]))
}

/// It hands a bot to the kit, or it speaks the protocol and does something when it is run.
fn runs_a_bot(text: &str) -> bool {
    const STARTS: [&str; 7] = ["if __name__", "if (require.main", "for ", "while ", "main(", "require(", "readline"];
    if text.contains(KIT_STEM) {
        let calls_run = |line: &str| line.trim_start().starts_with("run(") || line.contains("kit.run(");
        return text.lines().any(calls_run);
    }
    let speaks_the_protocol = text.contains("place") && text.contains("moves");
    speaks_the_protocol
        && text.lines().any(|line| STARTS.iter().any(|start| line.starts_with(start)) || line.contains(".on("))
}
