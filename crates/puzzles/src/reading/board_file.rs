//! What the readers of all board files share: finding the text, errors and notes.

use std::fmt::Display;
use std::path::Path;

use rectangles_base::{Error, Notice, Result, plural, read_text};

use crate::puzzle::Kind;

const MAX_BYTES: u64 = 16 << 20;
const MAX_BOARDS: usize = 100_000;
const MAX_NOTES: usize = 10;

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

/// What a file holds.
pub struct Boards<T> {
    /// Never empty.
    pub boards: Vec<T>,
    /// Remarks on how it was understood, where that is not the plain way.
    pub notes: Vec<String>,
}

impl<T> Boards<T> {
    pub fn tell_notes(&self, source: &str) {
        for note in &self.notes {
            Notice::Note.tell(format!("{source}: {note}."));
        }
    }

    /// For a use that takes only one board. Tells the notes, and that any others are left out.
    pub fn into_first(mut self, source: &str) -> T {
        if self.boards.len() > 1 {
            self.notes.push(format!("only the first of its {} is used", plural(self.boards.len(), "board")));
        }
        self.tell_notes(source);
        self.boards.swap_remove(0)
    }
}

/// A file that is being read.
pub struct BoardFile<'a> {
    /// What messages call it.
    source: &'a str,
    pub kind: Kind,
    notes: Vec<String>,
}

impl<'a> BoardFile<'a> {
    pub fn new(source: &'a str, kind: Kind) -> Self {
        Self { source, kind, notes: Vec::new() }
    }

    pub fn source(&self) -> &'a str {
        self.source
    }

    pub fn error(&self, line: usize, cause: impl Display) -> Error {
        line_error(self.source, line, cause)
    }

    /// Keeps a remark on how the file was understood. One that holds for many boards is made once.
    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if self.notes.len() < MAX_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Boards of one width look like one board with blank lines in it, if they are single rows or of different heights.
    pub fn note_if_one_board_is_split(&mut self, sizes: impl Iterator<Item = (usize, usize)>) {
        let sizes: Vec<(usize, usize)> = sizes.collect();
        let [(width, height), _, ..] = sizes[..] else { return };
        let have_one_width = sizes.iter().all(|size| size.0 == width);
        if have_one_width && (height == 1 || sizes.iter().any(|size| size.1 != height)) {
            self.note(format!("blank lines part it into {}", plural(sizes.len(), "board")));
        }
    }

    /// Refuses the file at the line in which it has too many boards.
    pub fn check_count(&self, line: usize, boards: usize) -> Result<()> {
        if boards > MAX_BOARDS {
            return Err(self.error(line, format!("the file is past the limit of {}", plural(MAX_BOARDS, "board"))));
        }
        Ok(())
    }

    pub fn finish<T>(self, boards: Vec<T>) -> Result<Boards<T>> {
        if boards.is_empty() {
            return Err(Error::Input(format!("{}: there is no board in it", self.source)));
        }
        Ok(Boards { boards, notes: self.notes })
    }
}

pub fn line_error(source: &str, line: usize, cause: impl Display) -> Error {
    Error::Input(format!("{source}, line {line}: {cause}"))
}
