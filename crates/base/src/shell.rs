//! Words as a POSIX shell takes them.

use crate::names::printable;

/// A word that a shell passes on unchanged.
pub fn shell_word(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_./:=,+@".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// A command to show, which can be pasted into a shell.
pub fn shell_line(words: &[String]) -> String {
    let words: Vec<String> = words.iter().map(|word| printable(&shell_word(word))).collect();
    words.join(" ")
}
