//! Results to standard output and everything else to standard error. Colour is dropped for pipes and under `NO_COLOR`.

use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, Table, presets};
use serde::Serialize;

use rectangles_base::{Error, Result, printable};
use rectangles_core::Fault;

use super::progress;

pub const BOLD: Style = Style::new().bold();

pub fn say(text: impl Display) -> Result<()> {
    let line = format!("{text}\n");
    Ok(progress::hidden(|| anstream::stdout().lock().write_all(line.as_bytes()))?)
}

pub fn json(value: &impl Serialize) -> Result<()> {
    let line = serde_json::to_string(value).map_err(|error| Error::Failed(error.to_string()))?;
    Ok(progress::hidden(|| writeln!(std::io::stdout().lock(), "{line}"))?)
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

/// Messages quote file names and logs, so every line is made safe.
fn tell(style: Style, label: &str, text: &dyn Display) {
    let lines: Vec<String> = text.to_string().lines().map(printable).collect();
    _ = progress::hidden(|| writeln!(anstream::stderr().lock(), "{style}{label}{style:#}{}", lines.join("\n")));
}

pub fn fault(name: &str, fault: &Fault) -> String {
    format!("{}: {}", printable(name), fault.to_string().lines().map(printable).collect::<Vec<_>>().join("\n"))
}

/// Rows under a heading. A heading that ends in `>` is for a column of numbers, which is set flush right.
pub fn table<H: AsRef<str>>(
    headings: impl IntoIterator<Item = H>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let headings: Vec<H> = headings.into_iter().collect();
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header(
        headings.iter().map(|heading| printable(heading.as_ref().strip_suffix('>').unwrap_or(heading.as_ref()))),
    );
    table.add_rows(rows.into_iter().map(|row| row.iter().map(|cell| printable(cell)).collect::<Vec<_>>()));
    for (column, heading) in table.column_iter_mut().zip(&headings) {
        column.set_padding((0, 2));
        if heading.as_ref().ends_with('>') {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    let text = table.trim_fmt();
    let (head, body) = text.split_once('\n').unwrap_or((&text, ""));
    format!("{BOLD}{head}{BOLD:#}\n{body}")
}
