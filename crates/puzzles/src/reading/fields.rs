//! The parts of a row: its fields, as a spreadsheet or a table parts them, and what a word in one may be.

use super::block::Row;

const COLOUR_NAMES: [&str; 20] = [
    "red", "green", "blue", "yellow", "orange", "purple", "violet", "pink", "white", "black", "brown", "cyan",
    "magenta", "grey", "gray", "teal", "lime", "indigo", "gold", "aqua",
];
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

pub fn is_bar(sign: char) -> bool {
    matches!(sign, '|' | '│' | '┃' | '║')
}

pub fn is_delimiter(sign: char) -> bool {
    matches!(sign, ',' | ';' | '，' | '；' | '、') || is_bar(sign)
}

/// What parts the fields of a board's rows.
#[derive(Clone, Copy, PartialEq)]
pub enum Delimiters {
    None,
    /// Commas, semicolons or bars.
    Signs,
    Tabs,
}

impl Delimiters {
    /// One at the end of a row, or a tab at its start, parts nothing.
    pub fn of(rows: &[Row]) -> Self {
        let is_padding = |sign: char| is_delimiter(sign) || sign.is_whitespace();
        let any_row_has = |test: fn(char) -> bool| {
            rows.iter().any(|row| row.text.trim_end_matches(is_padding).trim_start().contains(test))
        };
        if any_row_has(is_delimiter) {
            Self::Signs
        } else if any_row_has(|sign| sign == '\t') {
            Self::Tabs
        } else {
            Self::None
        }
    }

    /// Each without its quotes and the spaces round it.
    pub fn fields(self, row: &str) -> impl Iterator<Item = &str> {
        let fields = row.split(move |sign| is_delimiter(sign) || (self == Self::Tabs && sign == '\t'));
        fields.map(|field| unquoted(field.trim()).trim())
    }
}

/// What stands between spaces, delimiters and double quotes.
pub fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|sign: char| sign.is_whitespace() || is_delimiter(sign) || sign == '"').filter(|word| !word.is_empty())
}

/// Text without the quotes round it, if it is one quotation.
pub fn unquoted(text: &str) -> &str {
    let inside =
        |(open, close): (char, char)| text.strip_prefix(open)?.strip_suffix(close).filter(|t| !t.contains(close));
    QUOTES.into_iter().find_map(inside).unwrap_or(text)
}

/// Also as spreadsheets and NumPy write them: `3.0`, `3.` or `3e+00`.
pub fn whole_number(word: &str) -> Option<usize> {
    if !word.starts_with(|sign: char| sign.is_ascii_digit()) {
        return None;
    }
    let value: f64 = word.parse().ok()?;
    (value.fract() == 0.0).then_some(value as usize)
}

/// Such as `red` or `#ff0000`.
pub fn is_colour_name(word: &str) -> bool {
    is_hex_colour(word) || COLOUR_NAMES.iter().any(|name| name.eq_ignore_ascii_case(word))
}

pub fn is_hex_colour(word: &str) -> bool {
    word.strip_prefix('#').is_some_and(|digits| digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_hexdigit()))
}

/// Such as `P5`.
pub fn is_letter_and_digit(word: &str) -> bool {
    matches!(word.as_bytes(), [letter, digit] if letter.is_ascii_alphabetic() && digit.is_ascii_digit())
}
