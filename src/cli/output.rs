//! Results to standard output and everything else to standard error. Colour is dropped for pipes and under `NO_COLOR`.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, Table, presets};
use rectangles_base::{Error, Result, printable};
use rectangles_core::Fault;
use serde::Serialize;

use super::progress;

pub const BOLD: Style = Style::new().bold();
/// One cell sets the width of its whole column, so a longer one is cut.
const MAX_CELL_CHARS: usize = 80;

pub fn say(text: impl Display) -> Result<()> {
    let line = format!("{text}\n");
    Ok(progress::beside_output(|| anstream::stdout().lock().write_all(line.as_bytes()))?)
}

pub fn json(value: &impl Serialize) -> Result<()> {
    let line = serde_json::to_string(value).map_err(|error| Error::Failed(error.to_string()))?;
    Ok(progress::beside_output(|| writeln!(io::stdout().lock(), "{line}"))?)
}

/// Standard output, for a result that is written as it is made. Flush it at the end.
pub fn stream() -> impl Write {
    BufWriter::new(BesideProgress)
}

struct BesideProgress;

impl Write for BesideProgress {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::beside_output(|| io::stdout().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        progress::beside_output(|| io::stdout().flush())
    }
}

pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never
}

pub fn note(text: impl Display) {
    tell(Style::new(), "", &text);
}

pub fn warn(text: impl Display) {
    tell(AnsiColor::Yellow.on_default().bold(), "warning: ", &text);
}

pub fn error(text: impl Display) {
    tell(AnsiColor::Red.on_default().bold(), "error: ", &text);
}

fn tell(style: Style, label: &str, text: &dyn Display) {
    let text = printable_lines(text);
    _ = progress::hidden(|| writeln!(anstream::stderr().lock(), "{style}{label}{style:#}{text}"));
}

pub fn fault(name: &str, fault: &Fault) -> String {
    format!("{}: {}", printable(name), printable_lines(fault))
}

/// Messages quote file names and logs, so every line is made safe.
fn printable_lines(text: &dyn Display) -> String {
    let lines: Vec<String> = text.to_string().lines().map(printable).collect();
    lines.join("\n")
}

/// Rows under a heading. A heading that ends in `>` is for a column of numbers, which is set flush right.
pub fn table<H: AsRef<str>>(
    headings: impl IntoIterator<Item = H>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let mut titles = Vec::new();
    let mut alignments = Vec::new();
    for heading in headings {
        let of_numbers = heading.as_ref().strip_suffix('>');
        titles.push(fitted(of_numbers.unwrap_or(heading.as_ref())));
        alignments.push(if of_numbers.is_some() { CellAlignment::Right } else { CellAlignment::Left });
    }

    // Text at the end of a line pads no other row.
    let open_column = (alignments.last() == Some(&CellAlignment::Left)).then(|| alignments.len() - 1);
    let cell =
        |(column, text): (usize, &String)| if Some(column) == open_column { printable(text) } else { fitted(text) };

    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header(titles);
    for row in rows {
        table.add_row(row.iter().enumerate().map(cell));
    }
    for (column, alignment) in table.column_iter_mut().zip(&alignments) {
        column.set_padding((0, 2));
        column.set_cell_alignment(*alignment);
    }

    let text = table.trim_fmt();
    let (head, body) = text.split_once('\n').unwrap_or((&text, ""));
    format!("{BOLD}{head}{BOLD:#}\n{body}")
}

/// Long text loses its middle, since paths and overrides often differ only at their ends.
fn fitted(text: &str) -> String {
    let letters: Vec<char> = printable(text).chars().collect();
    if letters.len() <= MAX_CELL_CHARS {
        return letters.into_iter().collect();
    }
    let kept = MAX_CELL_CHARS / 2;
    let start = &letters[..kept - 1];
    let end = &letters[letters.len() - kept..];
    start.iter().chain(&['…']).chain(end).collect()
}
