//! The names of entrants and of their files, as people type them.

use rectangles_base::{printable, shortened};

use crate::limits::{MAX_ENTRANTS, MAX_NAME_CHARS};

const MAX_FILENAME_CHARS: usize = 80;
/// A pasted column often starts with its heading.
const HEADINGS: [&str; 8] = ["name", "names", "full name", "first name", "last name", "surname", "student", "students"];

/// With single spaces, and nothing that cannot be seen.
pub fn clean_name(typed: &str) -> Result<String, String> {
    let is_invisible = |letter: char| matches!(letter, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}');
    let visible = typed.replace(is_invisible, "");
    let name = visible.split_whitespace().collect::<Vec<_>>().join(" ");
    let shown = shortened(&name, MAX_NAME_CHARS);
    if name.is_empty() {
        Err("a name cannot be empty".to_owned())
    } else if name.chars().count() > MAX_NAME_CHARS {
        Err(format!("the name `{shown}` has more than the limit of {MAX_NAME_CHARS} characters"))
    } else if printable(&name) != name {
        Err(format!("the name `{shown}` has a control character"))
    } else {
        Ok(name)
    }
}

/// No two entrants have the same.
pub fn name_key(name: &str) -> String {
    name.to_lowercase()
}

/// A name on each line. Columns that were copied from a spreadsheet are joined.
pub fn class_list(text: &str) -> Result<Vec<String>, String> {
    let mut names: Vec<(usize, String)> = Vec::new();
    let text = text.replace("\r\n", "\n");
    for (line, typed) in (1..).zip(text.split(['\n', '\r'])) {
        let typed = typed.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
        let unquoted = typed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let typed = unquoted.filter(|inner| !inner.contains('"')).unwrap_or(typed);
        let is_heading = |column: &str| HEADINGS.contains(&&*name_key(column.trim()));
        if typed.is_empty() || (line == 1 && typed.split(['\t', ',', ';']).any(is_heading)) {
            continue;
        }

        let name = only_a_name(without_bullet(typed)).and_then(clean_name);
        let name = name.map_err(|cause| format!("line {line}: {cause}"))?;
        if let Some((earlier, _)) = names.iter().find(|(_, other)| name_key(other) == name_key(&name)) {
            return Err(format!("lines {earlier} and {line} are both `{name}`; tell the two apart"));
        }
        names.push((line, name));
        if names.len() > MAX_ENTRANTS as usize {
            return Err(format!("it has more than the limit of {MAX_ENTRANTS} names"));
        }
    }
    Ok(names.into_iter().map(|(_, name)| name).collect())
}

/// Such as `1. ` or `- `.
fn without_bullet(line: &str) -> &str {
    let is_number = |word: &str| word.strip_suffix(['.', ')']).is_some_and(|digits| digits.parse::<u32>().is_ok());
    match line.split_once(char::is_whitespace) {
        Some((first, rest)) if matches!(first, "-" | "*" | "•") || is_number(first) => rest,
        _ => line,
    }
}

/// Names are public, so what else a class list may hold must not become part of one.
fn only_a_name(line: &str) -> Result<&str, String> {
    let is_student_number = |word: &str| word.len() >= 5 && word.chars().all(|letter| letter.is_ascii_digit());
    let shown = shortened(line, 80);
    if line.contains('@') || line.split(['\t', ' ', ',', ';']).any(is_student_number) {
        Err(format!("`{shown}` has an e-mail address or a long number; everyone sees the names, so paste those alone"))
    } else if line.contains(';') || line.matches(',').count() > 1 {
        Err(format!("`{shown}` looks like several names; put each on a line of its own"))
    } else {
        Ok(line)
    }
}

/// One plain part of a path, which no system hides or takes for a flag.
pub fn safe_filename(given: &str) -> String {
    let last_part = given.trim().rsplit(['/', '\\']).next().unwrap_or_default();
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_' | '.');
    let plain: String = last_part.chars().map(|letter| if is_plain(letter) { letter } else { '_' }).collect();
    // The end is kept, since it says what kind of file this is.
    let end = plain[plain.len().saturating_sub(MAX_FILENAME_CHARS)..].trim_end_matches('.');
    if end.starts_with(|letter: char| letter.is_ascii_alphanumeric()) { end.to_owned() } else { format!("bot{end}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_from_a_spreadsheet_reads_like_a_typed_one() {
        let pasted = "\u{feff}Name\r\nAda\tLovelace\r\n\r\n\"Turing, Alan\"\r  Émile\u{a0} Borel\u{200b} \n";

        assert_eq!(class_list(pasted).unwrap(), ["Ada Lovelace", "Turing, Alan", "Émile Borel"]);
    }

    #[test]
    fn only_names_become_names() {
        assert_eq!(class_list("First name\tLast name\n1. Carl\tGauss\n- Team 7").unwrap(), ["Carl Gauss", "Team 7"]);
        for line in ["Eve\teve@example.org", "Alan Turing\t12345", "Fay; Gus", "Ian, Jo, Kim"] {
            assert!(class_list(&format!("Ann\n{line}")).unwrap_err().starts_with("line 2: `"), "{line}");
        }
    }

    #[test]
    fn a_mistake_in_a_list_is_named_with_its_line() {
        assert!(class_list("Ann\nBob\n ann").unwrap_err().starts_with("lines 1 and 3 are both"));
        assert!(class_list("Ann\nB\u{1b}[2Job").unwrap_err().starts_with("line 2: the name"));
    }

    #[test]
    fn a_filename_leads_nowhere() {
        for (given, safe) in [
            ("../../etc/x.py", "x.py"),
            (r"C:\Users\ann\My Bot (2).zip", "My_Bot__2_.zip"),
            ("cmd:touch x", "cmd_touch_x"),
            (".hidden.py", "bot.hidden.py"),
            ("-rf", "bot-rf"),
            ("..", "bot"),
        ] {
            assert_eq!(safe_filename(given), safe);
        }
    }
}
