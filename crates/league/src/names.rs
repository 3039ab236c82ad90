//! The names of entrants and of their files, as people type them.

use std::sync::LazyLock;

use rectangles_base::{printable, same_name, shortened};
use rectangles_sim::recipe::Registry;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::limits::{MAX_ENTRANTS, MAX_NAME_CHARS};

const MAX_FILENAME_CHARS: usize = 80;
/// What matches call a seat that no entrant has.
pub const STAND_IN_NAME: &str = "stand-in";
/// A pasted list often has headings. They are made of these words.
const HEADING_WORDS: &str = "name names full first last given family middle preferred display sortable user username \
    surname forename firstname lastname student students pupil pupils participant participants entrant entrants team \
    teams group groups member members class list roster of and id number email mail e address \
    vorname nachname nom prénom nombre apellido apellidos naam voornaam achternaam";

/// The names in a pasted list, and the lines that were taken for its headings.
#[derive(Debug, Default)]
pub struct ClassList {
    pub names: Vec<String>,
    pub headings: Vec<String>,
}

/// Unicode's default ignorable code points, and the blank of Braille.
fn is_invisible(letter: char) -> bool {
    matches!(u32::from(letter),
        0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f | 0x200b..=0x200f | 0x202a..=0x202e
        | 0x2060..=0x206f | 0x2800 | 0x3164 | 0xfe00..=0xfe0f | 0xfeff | 0xffa0 | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3
        | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}

fn with_single_spaces(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// With single spaces, each accent spelled in one way, and nothing that cannot be seen.
pub fn clean_name(typed: &str) -> Result<String, String> {
    // Persian, the scripts of India and emoji need these to shape their neighbours.
    let shapes_others = |letter: char| matches!(letter, '\u{200c}' | '\u{200d}' | '\u{fe0f}');
    let visible: String =
        typed.chars().filter(|&letter| !is_invisible(letter) || shapes_others(letter)).nfc().collect();
    let name = with_single_spaces(&visible);
    let shown = shortened(&name, MAX_NAME_CHARS);
    if name_key(&name).chars().all(|letter| letter == ' ' || is_combining_mark(letter)) {
        Err("a name cannot be empty or invisible".to_owned())
    } else if name.chars().count() > MAX_NAME_CHARS {
        Err(format!("the name `{shown}` has more than the limit of {MAX_NAME_CHARS} characters"))
    } else if printable(&name) != name {
        Err(format!("the name `{shown}` has a control character"))
    } else {
        Ok(name)
    }
}

/// No two entrants have the same. It leaves out letter case, and the differences that Unicode counts as only of form.
pub fn name_key(name: &str) -> String {
    let visible: String = name.chars().filter(|&letter| !is_invisible(letter)).nfkc().collect();
    with_single_spaces(&visible.to_lowercase()).nfc().collect()
}

/// Whether a bot that comes with Rectangles has this name, so that it may be wanted as a house bot.
pub fn is_reserved(name: &str) -> bool {
    static SHIPPED: LazyLock<Vec<&str>> = LazyLock::new(|| Vec::from_iter(Registry::default().built_in_names()));
    let key = name_key(name);
    SHIPPED.iter().chain([&STAND_IN_NAME]).any(|reserved| same_name(reserved, &key))
}

fn is_heading(line: &str) -> bool {
    let key = name_key(line);
    let mut words = key.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).peekable();
    let is_a_rule = words.peek().is_none() && key.is_ascii();
    let is_known = |word: &str| HEADING_WORDS.split(' ').any(|known| known == word);
    // `Team E` is a name, but `E-mail` is not.
    is_a_rule || key.ends_with(':') || (words.peek().is_some() && words.all(is_known) && !key.ends_with(" e"))
}

/// A name on each line. Columns that were copied from a spreadsheet are joined.
pub fn class_list(text: &str) -> Result<ClassList, String> {
    let mut headings = Vec::new();
    let mut names: Vec<(usize, String, String)> = Vec::new();
    let text = text.replace("\r\n", "\n");
    for (line, typed) in (1..).zip(text.split(['\n', '\r'])) {
        let typed = typed.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
        let unquoted = typed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let typed = unquoted.filter(|inner| !inner.contains('"')).unwrap_or(typed);
        if name_key(typed).is_empty() {
            continue;
        }
        if is_heading(typed)
            || (line == 1 && typed.split(['\t', ',', ';']).any(|column| column.len() > 3 && is_heading(column)))
        {
            headings.push(shortened(&with_single_spaces(typed), 80));
            continue;
        }

        let name = only_a_name(without_bullet(typed)).and_then(clean_name);
        let name = name.map_err(|cause| format!("line {line}: {cause}"))?;
        let key = name_key(&name);
        if let Some((earlier, ..)) = names.iter().find(|(.., other)| *other == key) {
            return Err(format!("lines {earlier} and {line} are both `{name}`; tell the two apart"));
        }
        names.push((line, name, key));
        if names.len() > MAX_ENTRANTS as usize {
            return Err(format!("it has more than the limit of {MAX_ENTRANTS} names"));
        }
    }
    Ok(ClassList { names: names.into_iter().map(|(_, name, _)| name).collect(), headings })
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

        assert_eq!(class_list(pasted).unwrap().names, ["Ada Lovelace", "Turing, Alan", "Émile Borel"]);
    }

    #[test]
    fn only_names_become_names() {
        assert_eq!(
            class_list("First name\tLast name\n1. Carl\tGauss\n- Team 7").unwrap().names,
            ["Carl Gauss", "Team 7"]
        );
        for line in ["Eve\teve@example.org", "Alan Turing\t12345", "Fay; Gus", "Ian, Jo, Kim"] {
            assert!(class_list(&format!("Ann\n{line}")).unwrap_err().starts_with("line 2: `"), "{line}");
        }
    }

    #[test]
    fn headings_are_left_out_wherever_they_stand() {
        let list =
            class_list("Class list\n\nStudent Name\n-----\nAnn\nGroup B:\nLast name, First name\nTeam E\n🦀").unwrap();

        assert_eq!(list.names, ["Ann", "Team E", "🦀"]);
        assert_eq!(list.headings.len(), 5);
    }

    #[test]
    fn names_that_look_the_same_are_the_same() {
        for other in ["Rene\u{301}e", "RENÉE", "Ｒenée", "Re\u{200d}née\u{3164}", "\u{200e}Renée\u{fe0f}"] {
            assert_eq!(name_key(&clean_name(other).unwrap()), name_key("Renée"), "{other:?}");
        }
        for invisible in ["\u{3164}", "\u{2800} \u{200d}", "\u{301}", "\u{e0041}"] {
            assert!(clean_name(invisible).unwrap_err().contains("invisible"), "{invisible:?}");
        }
        assert!(
            ["Champion", "Big Square", "ｄiamond", "Stand In"].map(is_reserved) == [true; 4] && !is_reserved("Ann")
        );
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
