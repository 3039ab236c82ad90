//! Names as people type them, and text that is safe to show.

/// A longer list of choices would bury the message.
const MAX_LISTED_CHOICES: usize = 12;

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| !matches!(letter, '-' | '_' | ' ')).flat_map(char::to_lowercase)
}

/// Whether two names differ only in letter case and word breaks, as `BigSquare` and `big-square` do.
pub fn same_name(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

/// Smaller for names that are more alike.
fn distance(a: &str, b: &str) -> i32 {
    let a: String = letters(a).collect();
    let b: String = letters(b).collect();
    let similarity = strsim::normalized_damerau_levenshtein(&a, &b) + strsim::jaro_winkler(&a, &b);
    (-1000.0 * similarity) as i32
}

/// The message for a name that is none of `choices`. It offers the nearest, and a short list in full.
pub fn unknown<S: AsRef<str>>(what: &str, name: &str, choices: impl IntoIterator<Item = S>) -> String {
    let choices: Vec<S> = choices.into_iter().collect();
    let choices: Vec<&str> = choices.iter().map(AsRef::as_ref).collect();
    let name = shortened(name, 60);
    let Some(nearest) = choices.iter().min_by_key(|choice| distance(&name, choice)) else {
        return format!("unknown {what} `{name}`: there are none here");
    };

    let mut message = format!("unknown {what} `{name}`; did you mean `{nearest}`?");
    if (2..=MAX_LISTED_CHOICES).contains(&choices.len()) {
        message += &format!(" (choices: {})", choices.join(", "));
    }
    message
}

/// One line of someone else's text with its control characters spelled out, so that it cannot drive a terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        let reorders_text = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        match letter {
            '\t' => safe.push_str("    "),
            _ if letter.is_control() || reorders_text => safe.extend(letter.escape_default()),
            _ => safe.push(letter),
        }
    }
    safe
}

/// As [`printable`], and cut to a length.
pub fn shortened(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offers_the_nearest_name() {
        let message = unknown("bot", "Mondrain", ["diamond", "mondrian", "wary-mondrian"]);
        assert!(message.starts_with("unknown bot `Mondrain`; did you mean `mondrian`?"), "{message}");
    }

    #[test]
    fn escape_codes_are_spelled_out() {
        assert_eq!(printable("é\u{1b}[2J\r\u{9b}\u{202e}"), r"é\u{1b}[2J\r\u{9b}\u{202e}");
    }
}
