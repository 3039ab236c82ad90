//! Game IDs in a file: our own as the comment above a board, and those of other programs, which hold a whole board.

use rectangles_base::{Result, plural, shortened};

use super::block::{Block, Header, Row};
use super::board_file::BoardFile;
use crate::notation::SizeAndColours;
use crate::puzzle::Kind;
use crate::virus::{self, Layout};

/// Reads a comment such as `virus:14x14c6s25`. One that names another puzzle is refused.
pub fn read_header(file: &BoardFile, line: usize, comment: &str) -> Result<Option<Header>> {
    let comment = comment.trim().to_lowercase();
    let (name, rest) = comment.split_once(':').unwrap_or((&comment, ""));
    let Some(kind) = Kind::named(name) else { return Ok(None) };
    if kind != file.kind {
        return Err(file.error(line, format!("the file says that it is for {}, not {}", kind.name(), file.kind.name())));
    }

    let word = rest.trim_start().split([':', ' ', '\t']).next().unwrap_or_default();
    let Some(SizeAndColours { width, height, .. }) = SizeAndColours::parse(word) else { return Ok(None) };
    let mut header = Header::sized(line, width, height);
    if kind == Kind::Virus {
        let options: virus::Options = word.parse().map_err(|cause| file.error(line, cause))?;
        header.layout = Some(options.layout);
        header.move_limit = Some(options.move_limit);
    }
    Ok(Some(header))
}

/// The board of a line that is an ID of Simon Tatham's Flood or Pegs, or of ColorFill.
pub fn read_foreign_id(file: &mut BoardFile, line: usize, text: &str) -> Result<Option<Block<'static>>> {
    let id = match text.strip_prefix("ColorFill;") {
        Some(fields) => colorfill_id(file, fields).map(Some),
        None => tatham_id(text),
    };
    let Some(id) = id.map_err(|cause| file.error(line, cause))? else { return Ok(None) };

    let ForeignId { kind, width, height, cells, layout, move_limit } = id;
    if kind != file.kind {
        return Err(file.error(line, format!("this is an ID for {}, not {}", kind.name(), file.kind.name())));
    }
    if cells.is_empty() || Some(cells.len()) != width.checked_mul(height) {
        return Err(file.error(line, format!("the ID has {}, not {width} × {height}", plural(cells.len(), "cell"))));
    }
    let to_row = |cells: &[u8]| Row { line, text: String::from_utf8_lossy(cells).into_owned().into() };
    Ok(Some(Block {
        rows: cells.as_bytes().chunks(width).map(to_row).collect(),
        header: Some(Header { line, width, height, layout, move_limit }),
        after_empty_row: None,
    }))
}

struct ForeignId {
    kind: Kind,
    width: usize,
    height: usize,
    /// Row by row, in ASCII and in our own signs.
    cells: String,
    layout: Option<Layout>,
    move_limit: Option<usize>,
}

/// `3x3:011111112,4` is a Flood board with its move limit, and `3x1cross:PPH` one of Pegs. Either may end a link.
fn tatham_id(text: &str) -> Result<Option<ForeignId>, String> {
    /// Far longer than the ID of any board within the limits.
    const MAX_LENGTH: usize = 20_000;

    if text.starts_with("SAVEFILE:") {
        return Err("this is a saved game of Simon Tatham's puzzles; give its game ID instead".to_owned());
    }
    if text.len() > MAX_LENGTH || !text.contains([':', '#']) {
        return Ok(None);
    }
    if text.split_once(':').is_some_and(|(name, _)| Kind::named(name).is_some()) {
        return Err(format!("`{}` is a game's ID, not its board; `rectangles watch` opens it", shortened(text, 40)));
    }

    let text = text.split_once(".html#").map_or(text, |(_, id)| id);
    let text = text.replace("%3A", ":").replace("%2C", ",").replace("%23", "#");
    let Some((parameters, description)) = text.split_once([':', '#']) else { return Ok(None) };
    let Some((width, height)) = leading_size(parameters) else { return Ok(None) };
    if text[parameters.len()..].starts_with('#') {
        return Err("this is a random seed of Simon Tatham's puzzles; give the game ID, which has a colon".to_owned());
    }

    let description: String = description.split_whitespace().collect();
    if description.is_empty() {
        return Ok(None);
    }
    if description.chars().all(|sign| "PHO".contains(sign)) {
        let cells = description.replace('P', "o").replace('H', ".").replace('O', "-");
        return Ok(Some(ForeignId { kind: Kind::Peg, width, height, cells, layout: None, move_limit: None }));
    }

    let (cells, limit) = description.split_once(',').unwrap_or((&description, ""));
    let move_limit = limit.parse().ok();
    if !is_run_of_colours(cells) || (move_limit.is_none() && !limit.is_empty()) {
        return Err("expected an ID of Flood, such as 2x2:0112,3, or of Pegs, such as 3x1:PPH".to_owned());
    }
    let layout = Some(Layout::Square);
    Ok(Some(ForeignId { kind: Kind::Virus, width, height, cells: cells.to_owned(), layout, move_limit }))
}

/// Of parameters such as `12x12c6m5` or `7x7cross`.
fn leading_size(parameters: &str) -> Option<(usize, usize)> {
    let (width, rest) = parameters.split_once('x')?;
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let size = (width.parse().ok()?, rest[..digits].parse().ok()?);
    rest.bytes().all(|sign| sign.is_ascii_alphanumeric()).then_some(size)
}

/// The fields are width, height, colours, start, cells, the number of moves made, and those moves.
fn colorfill_id(file: &mut BoardFile, fields: &str) -> Result<ForeignId, String> {
    const EXPECTED: &str = "expected a ColorFill ID, such as ;ColorFill;2;2;3;-1;1223;0;1;";

    let fields: Vec<&str> = fields.splitn(7, ';').map(str::trim).collect();
    let [width, height, _, start, cells, moves_made, ..] = fields[..] else { return Err(EXPECTED.to_owned()) };
    let (Ok(width), Ok(height), true) = (width.parse(), height.parse(), is_run_of_colours(cells)) else {
        return Err(EXPECTED.to_owned());
    };
    let layout = match start {
        "-1" => Layout::Square,
        "-5" => Layout::SquareFromCentre,
        _ => return Err("this ColorFill game starts neither at the top left nor in the centre".to_owned()),
    };
    if moves_made != "0" {
        file.note("the moves in a ColorFill ID are not played");
    }
    Ok(ForeignId { kind: Kind::Virus, width, height, cells: cells.to_owned(), layout: Some(layout), move_limit: None })
}

fn is_run_of_colours(cells: &str) -> bool {
    cells.bytes().all(|sign| sign.is_ascii_alphanumeric())
}
