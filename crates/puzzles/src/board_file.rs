//! What the readers of all board files share: finding the text, skipping comments, limits and errors.

use std::fmt::Display;
use std::path::Path;

use rectangles_base::{Error, Result, plural, read_text};

const MAX_BYTES: u64 = 16 << 20;
const MAX_BOARDS: usize = 100_000;
/// No puzzle takes this many rows, and holding more would only cost memory.
const MAX_ROWS: usize = 256;

/// Gives the text of the built-in board file of a name, such as `peg-5x5`. The program that embeds the files supplies
/// it.
pub type Examples = fn(&str) -> Option<&'static str>;

/// The text of a file, or if there is no such file, of the example of that name.
pub fn read_board_file(path: &Path, examples: Examples) -> Result<String> {
    let is_bare_name = path.parent() == Some(Path::new(""));
    if is_bare_name
        && !path.exists()
        && let Some(stem) = path.file_stem()
        && let Some(text) = examples(&stem.to_string_lossy())
    {
        return Ok(text.to_owned());
    }
    read_text(path, MAX_BYTES)
}

/// The lines that are not comments, each with its number from 1.
pub fn without_comments<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = (usize, &'a str)> {
    (1..).zip(lines).filter(|(_, line)| !line.trim_start().starts_with('#'))
}

/// Refuses a file at the line in which it has too many boards, or a board too many rows.
pub fn check_counts(source: &str, line: usize, boards: usize, rows: usize) -> Result<()> {
    if boards > MAX_BOARDS + 1 {
        let cause = format!("the file is past the limit of {}", plural(MAX_BOARDS, "board"));
        return Err(line_error(source, line, cause));
    }
    if rows > MAX_ROWS {
        return Err(line_error(source, line, format!("the board is past the limit of {MAX_ROWS} rows")));
    }
    Ok(())
}

pub fn line_error(source: &str, line: usize, cause: impl Display) -> Error {
    Error::Input(format!("{source}, line {line}: {cause}"))
}

pub fn no_board_error(source: &str) -> Error {
    Error::Input(format!("{source}: there is no board in it"))
}
