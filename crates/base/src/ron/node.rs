//! A RON file, and the values in it.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;

use ron::value::RawValue;
use serde::Deserialize;

use super::shape::Shape;
use crate::error::{Error, Result};
use crate::names::{printable, same_name, shortened, unknown};
use crate::numbers::check_range;
use crate::text::read_text;

const MAX_BYTES: u64 = 256 << 10;
const MAX_DEPTH: usize = 64;
const MAX_QUOTED_LINE_BYTES: usize = 200;
const VERSION: u64 = 1;

/// RON text, with the name that errors give it.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        // Word processors and web pages leave no-break spaces behind.
        Self { name: name.into(), text: text.into().replace('\u{a0}', " ") + "\n" }
    }

    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::new(path.display().to_string(), read_text(path, MAX_BYTES)?))
    }

    /// The file's one value, once the syntax of all of it is checked.
    pub fn root(&self) -> Result<Node<'_>> {
        let options = ron::Options::default().with_recursion_limit(2 * MAX_DEPTH);
        let raw: &RawValue = options.from_str(&self.text).map_err(|error| {
            let cause = match error.code {
                ron::Error::ExceededRecursionLimit => format!("nested more than {MAX_DEPTH} deep"),
                code => code.to_string(),
            };
            self.error_at(error.span.end.line, error.span.end.col, &cause)
        })?;
        Ok(Node { source: self, text: raw.trim().get_ron() })
    }

    fn error_at(&self, line: usize, column: usize, cause: &dyn Display) -> Error {
        let mut message = format!("{}:{line}:{column}: {cause}", self.name);
        let text = self.text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        if (1..MAX_QUOTED_LINE_BYTES).contains(&text.len()) {
            let before: String = text.chars().take(column.saturating_sub(1)).collect();
            let indent = printable(&before).chars().count();
            message += &format!("\n  | {}\n  | {:indent$}^", printable(text), "");
        }
        Error::Input(message)
    }
}

/// One value of a [`Source`].
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    source: &'a Source,
    text: &'a str,
}

impl<'a> Node<'a> {
    pub fn error(self, cause: impl Display) -> Error {
        let before = &self.source.text[..self.offset()];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = before.matches('\n').count() + 1;
        let column = before[line_start..].chars().count() + 1;
        self.source.error_at(line, column, &cause)
    }

    /// The name that errors give its file.
    pub fn file(self) -> &'a str {
        &self.source.name
    }

    /// The name in front of a value, or the whole of a bare or quoted word: `Tail` in `Tail(rounds: 3)`.
    pub fn word(self) -> &'a str {
        self.split_word().0
    }

    /// The [word](Self::word), and what follows it.
    fn split_word(self) -> (&'a str, &'a str) {
        // Raw strings are `r"…"` or `r#"…"#`, and raw names `r#name`.
        let text = match self.text.strip_prefix('r') {
            Some(raw) if raw.starts_with(['"', '#']) => raw.trim_matches('#'),
            _ => self.text,
        };
        if let Some(quoted) = text.strip_prefix('"') {
            return (quoted.trim_end_matches('"'), "");
        }
        let end = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
        text.split_at(end.unwrap_or(text.len()))
    }

    /// Which of `choices` this value's [word](Self::word) is.
    pub fn choice(self, what: &str, choices: &[&str]) -> Result<usize> {
        let word = if self.word().is_empty() { self.text } else { self.word() };
        choices
            .iter()
            .position(|choice| same_name(choice, word))
            .ok_or_else(|| self.error(unknown(what, word, choices)))
    }

    /// The fields of `Name(field: value, …)`, all of which must be `known`. A bare `Name` has none.
    pub fn fields(self, known: &[&str]) -> Result<Fields<'a>> {
        let mut fields: Vec<(String, Node)> = Vec::new();
        for (name, value) in self.entries()? {
            if !known.iter().any(|field| same_name(field, &name)) {
                return Err(value.key(&name).error(unknown("field", &name, known)));
            }
            if fields.iter().any(|(earlier, _)| same_name(earlier, &name)) {
                return Err(value.key(&name).error(format!("`{name}` is given twice")));
            }
            fields.push((name, value));
        }
        Ok(Fields { owner: self, fields })
    }

    /// As [`Self::fields`] for the value that is a whole file. `version` is checked first, as it may explain the rest.
    pub fn file_fields(self, known: &[&str]) -> Result<Fields<'a>> {
        if let Some((_, version)) = self.entries()?.into_iter().find(|(name, _)| same_name(name, "version"))
            && version.whole("version", 1..=u64::MAX)? > VERSION
        {
            return Err(version.error(format!("this file is newer than this program, which reads version {VERSION}")));
        }
        self.fields(&[known, &["version"]].concat())
    }

    /// The names and values of a struct or a map, whatever the names are.
    pub fn entries(self) -> Result<Vec<(String, Node<'a>)>> {
        match self.shape() {
            Shape::Named(fields) => Ok(fields.into_iter().map(|(name, raw)| (name, self.child(raw))).collect()),
            Shape::Listed(items) if items.is_empty() => Ok(Vec::new()),
            Shape::Plain if !self.word().is_empty() => Ok(Vec::new()),
            _ => Err(self.expected("named fields, such as `(name: value)`")),
        }
    }

    /// The values in `Name(a, b)` or `[a, b]`.
    pub fn arguments(self) -> Vec<Node<'a>> {
        match self.shape() {
            Shape::Listed(items) => items.into_iter().map(|raw| self.child(raw)).collect(),
            _ => Vec::new(),
        }
    }

    /// The items of `[a, b]`. Any other value counts as a list of one.
    pub fn list(self) -> Vec<Node<'a>> {
        if self.text.starts_with('[') { self.arguments() } else { vec![self] }
    }

    /// As [`Self::list`], for a list that must have from 1 to `max` items.
    pub fn list_of(self, what: &str, max: usize) -> Result<Vec<Node<'a>>> {
        let items = self.list();
        check_range(&format!("the number of {what}"), items.len(), 1..=max).map_err(|cause| self.error(cause))?;
        Ok(items)
    }

    /// The value without any `Some(…)` round it, or nothing for `None`.
    pub fn optional(self) -> Option<Node<'a>> {
        match self.arguments()[..] {
            [inner] if same_name(self.word(), "Some") => Some(inner),
            _ => (!same_name(self.text, "None")).then_some(self),
        }
    }

    pub fn is_string(self) -> bool {
        self.string().is_ok()
    }

    pub fn string(self) -> Result<String> {
        ron::from_str(self.text).map_err(|_| self.expected("text in double quotes"))
    }

    pub fn flag(self) -> Result<bool> {
        self.word().to_lowercase().parse().map_err(|_| self.expected("`true` or `false`"))
    }

    pub fn number(self, what: &str, range: RangeInclusive<f64>) -> Result<f64> {
        // Only a whole number may be in another base.
        let in_another_base = |_| ron::from_str::<i64>(self.written()).map(|whole| whole as f64);
        let number = ron::from_str(self.written()).or_else(in_another_base).map_err(|_| self.expected("a number"))?;
        check_range(what, number, range).map_err(|cause| self.error(cause))
    }

    pub fn whole<T>(self, what: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: Copy + Display + PartialOrd + for<'de> Deserialize<'de>,
    {
        if let Ok(number) = ron::from_str(self.written())
            && range.contains(&number)
        {
            return Ok(number);
        }
        let (min, max) = range.into_inner();
        Err(self.error(format!("{what} must be a whole number from {min} to {max}, not {}", self.excerpt())))
    }

    /// The value as it is written, but a number without its type: `8` for `8u32`.
    pub fn written(self) -> &'a str {
        let digits = self.text.trim_start_matches(['+', '-', '.']);
        if !digits.starts_with(|letter: char| letter.is_ascii_digit()) {
            return self.text;
        }
        // The syntax has been checked, so these letters can only start a suffix.
        let suffix_starts: &[char] = if digits.starts_with("0x") { &['i', 'u'] } else { &['i', 'u', 'f'] };
        self.text.split(suffix_starts).next().unwrap_or(self.text)
    }

    pub fn expected(self, what: &str) -> Error {
        self.error(format!("expected {what}, found {}", self.excerpt()))
    }

    fn excerpt(self) -> String {
        shortened(self.text.lines().next().unwrap_or_default(), 40)
    }

    /// Where this value starts in the file, of whose text it is a slice.
    fn offset(self) -> usize {
        let file = &self.source.text;
        self.text.as_ptr().addr().saturating_sub(file.as_ptr().addr()).min(file.len())
    }

    /// The place of the field name that stands before this value.
    fn key(self, name: &str) -> Self {
        match self.source.text[..self.offset()].rfind(name) {
            Some(start) => Self { source: self.source, text: &self.source.text[start..start + name.len()] },
            None => self,
        }
    }

    fn child(self, raw: &'a RawValue) -> Self {
        Self { source: self.source, text: raw.trim().get_ron() }
    }

    fn shape(self) -> Shape<'a> {
        // Without its name, `Some(x)` is a tuple like any other.
        let (_, body) = self.split_word();
        ron::from_str(body).unwrap_or(Shape::Plain)
    }
}

/// The checked fields of one value.
pub struct Fields<'a> {
    owner: Node<'a>,
    fields: Vec<(String, Node<'a>)>,
}

impl<'a> Fields<'a> {
    /// A field's value. `None` in the file is the same as leaving the field out.
    pub fn get(&self, name: &str) -> Option<Node<'a>> {
        let (_, value) = self.fields.iter().find(|(field, _)| same_name(field, name))?;
        value.optional()
    }

    pub fn require(&self, name: &str) -> Result<Node<'a>> {
        self.get(name).ok_or_else(|| self.owner.error(format!("the field `{name}` is missing")))
    }

    /// Reads a field if it is there.
    pub fn read<T>(&self, name: &str, read: impl FnOnce(Node<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(name).map(read).transpose()
    }
}

/// Text as a RON string.
pub fn quoted(text: &str) -> String {
    ron::to_string(text).expect("every string can be written")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn raw_strings_and_names_read_like_plain_ones() {
        for text in ["any", r#""any""#, r#"r"any""#, r###"r##"any"##"###, "r#any", "r#any(a: 1)"] {
            assert_eq!(Source::new("f", text).root().unwrap().choice("rule", &["rivals", "any"]), Ok(1), "{text}");
        }
        let source = Source::new("f", r##"r#Bot(about: r#"a "b" \n"#)"##);
        let about = source.root().unwrap().fields(&["about"]).unwrap().require("about").unwrap();
        assert_eq!(about.string().unwrap(), r#"a "b" \n"#);
    }

    #[test]
    fn a_number_may_have_any_suffix_or_base() {
        for text in ["31", "31u8", "+31i64", "3_1u32", "0x1f", "0x1fu16", "0b11111i8"] {
            let source = Source::new("f", text);
            assert_eq!(source.root().unwrap().whole("n", 0..=99_usize), Ok(31), "{text}");
            assert_eq!(source.root().unwrap().number("n", 0.0..=99.0), Ok(31.0), "{text}");
        }
        for text in ["0.1f32", "1e-1f64", ".1f32"] {
            let source = Source::new("f", text);
            assert_eq!(source.root().unwrap().number("n", 0.0..=1.0), Ok(0.1), "{text}");
            assert!(source.root().unwrap().whole("n", 0..=1).is_err(), "{text}");
        }
    }
}
