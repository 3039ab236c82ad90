//! RON values that remember their place in the file.
//!
//! The `ron` crate does the parsing, one level at a time. Derived `Deserialize` would not do: stages and their
//! parameters are only known at run time, names match in any letter case, and a value out of range needs its line.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::path::Path;

use ron::value::RawValue;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Error, Result, printable, read_text, same_name, shortened, unknown};
use crate::game::check_range;

const MOST_BYTES: u64 = 256 << 10;
const MOST_DEPTH: usize = 64;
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
        Ok(Self::new(path.display().to_string(), read_text(path, MOST_BYTES)?))
    }

    /// The file's one value, once the syntax of all of it is checked.
    pub fn root(&self) -> Result<Node<'_>> {
        let options = ron::Options::default().with_recursion_limit(2 * MOST_DEPTH);
        let raw: &RawValue = options.from_str(&self.text).map_err(|error| {
            let cause = match error.code {
                ron::Error::ExceededRecursionLimit => format!("nested more than {MOST_DEPTH} deep"),
                code => code.to_string(),
            };
            self.error_at(error.span.end.line, error.span.end.col, &cause)
        })?;
        Ok(Node { source: self, text: raw.trim().get_ron() })
    }

    fn error_at(&self, line: usize, column: usize, cause: &dyn Display) -> Error {
        let mut message = format!("{}:{line}:{column}: {cause}", self.name);
        if let Some(text) = self.text.lines().nth(line.saturating_sub(1)).filter(|text| (1..200).contains(&text.len()))
        {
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
        self.source.error_at(before.matches('\n').count() + 1, before[line_start..].chars().count() + 1, &cause)
    }

    /// The name in front of a value, or the whole of a bare or quoted word: `Tail` in `Tail(rounds: 3)`.
    pub fn word(self) -> &'a str {
        if let Some(quoted) = self.text.strip_prefix('"') {
            return quoted.trim_end_matches('"');
        }
        let end = self.text.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
        &self.text[..end.unwrap_or(self.text.len())]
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

    /// As [`Self::list`], for a list that must have from 1 to `most` items.
    pub fn list_of(self, what: &str, most: usize) -> Result<Vec<Node<'a>>> {
        let items = self.list();
        check_range(&format!("the number of {what}"), items.len(), 1..=most).map_err(|cause| self.error(cause))?;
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
        let number = ron::from_str(self.text).map_err(|_| self.expected("a number"))?;
        check_range(what, number, range).map_err(|cause| self.error(cause))
    }

    pub fn whole<T>(self, what: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: Copy + Display + PartialOrd + for<'de> Deserialize<'de>,
    {
        ron::from_str(self.text).ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = (range.start(), range.end());
            self.error(format!("{what} must be a whole number from {least} to {most}, not {}", self.excerpt()))
        })
    }

    /// The value as it is written.
    pub fn written(self) -> &'a str {
        self.text
    }

    pub fn expected(self, what: &str) -> Error {
        self.error(format!("expected {what}, found {}", self.excerpt()))
    }

    fn excerpt(self) -> String {
        shortened(self.text.lines().next().unwrap_or_default(), 40)
    }

    fn offset(self) -> usize {
        (self.text.as_ptr() as usize).saturating_sub(self.source.text.as_ptr() as usize).min(self.source.text.len())
    }

    /// The place of the field name that stands before this value.
    fn key(self, name: &str) -> Self {
        let start = self.source.text[..self.offset()].rfind(name);
        start.map_or(self, |start| Self { source: self.source, text: &self.source.text[start..start + name.len()] })
    }

    fn child(self, raw: &'a RawValue) -> Self {
        Self { source: self.source, text: raw.trim().get_ron() }
    }

    fn shape(self) -> Shape<'a> {
        // Without its name, `Some(x)` is a tuple like any other.
        let body = if self.text.starts_with('"') { self.text } else { &self.text[self.word().len()..] };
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
        self.fields.iter().find(|(field, _)| same_name(field, name)).and_then(|(_, value)| value.optional())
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

/// One level of a value.
enum Shape<'a> {
    Named(Vec<(String, &'a RawValue)>),
    Listed(Vec<&'a RawValue>),
    Plain,
}

impl<'de> Deserialize<'de> for Shape<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ShapeVisitor)
    }
}

struct ShapeVisitor;

impl<'de> Visitor<'de> for ShapeVisitor {
    type Value = Shape<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a struct, a map, a tuple or a list")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Shape::Listed(Vec::new()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Shape::Listed)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| fields.next_entry().transpose()).collect::<Result<_, _>>().map(Shape::Named)
    }
}
