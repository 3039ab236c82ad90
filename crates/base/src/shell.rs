//! Words as a POSIX shell takes them.

use crate::names::printable;

/// A word that a shell passes on unchanged.
pub fn shell_word(word: &str) -> String {
    // To zsh, a leading = asks for a program's path.
    if !word.is_empty() && !word.starts_with('=') && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// A command to show, which can be pasted into a shell.
pub fn shell_line(words: &[String]) -> String {
    let shown = |word: &String| if printable(word) == *word { shell_word(word) } else { spelled_out(word) };
    words.iter().map(shown).collect::<Vec<_>>().join(" ")
}

fn is_plain(letter: char) -> bool {
    letter.is_alphanumeric() || "-_./:=,+@".contains(letter)
}

/// A word with characters that cannot be shown. Every shell has `printf`, but not every one has `$'…'`.
fn spelled_out(word: &str) -> String {
    let body = word.trim_end_matches('\n');
    let mut format = String::new();
    for letter in body.chars() {
        let looks_like_an_option = format.is_empty() && letter == '-';
        if (is_plain(letter) || letter == ' ') && !looks_like_an_option {
            format.push(letter);
            continue;
        }
        for byte in letter.to_string().bytes() {
            format += &format!("\\{byte:03o}");
        }
    }

    // `$(…)` drops line ends at the end.
    let line_ends = r"$'\n'".repeat(word.len() - body.len());
    format!("\"$(printf '{format}')\"{line_ends}")
}

#[cfg(all(test, unix))]
#[test]
fn a_shell_gets_back_every_word() {
    let words = ["a\tb.py", "-\u{1b}[2J", "50%\r\\n!", "it's\n$HOME", "\u{202e}é\u{9b}1", "two words", "", "=ls"];
    let line = shell_line(&words.map(str::to_owned));
    assert_eq!(printable(&line), line);

    let output = std::process::Command::new("sh").arg("-c").arg(format!(r"printf '%s\0' {line}")).output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), words.join("\0") + "\0");
}
