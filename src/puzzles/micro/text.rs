//! Boards as text: rows of squares such as `P5`, or the lines that `generate --json` prints.

use super::{Board, SIZES, Square};
use crate::puzzles::sheet::check_counts;
use rectangles_base::{Error, Result, plural};

/// A board from a file, and the robot's start and target if a line such as `from P5 to B1` gives them.
pub struct Written {
    pub board: Board,
    pub task: Option<[Square; 2]>,
}

/// Each with its line in the file.
type Row = (usize, Vec<Square>);

#[derive(serde::Deserialize)]
struct JsonLine {
    board: Vec<Vec<String>>,
}

/// Never empty.
pub fn read_all(source: &str, text: &str) -> Result<Vec<Written>> {
    let (mut boards, mut rows, mut task) = (Vec::new(), Vec::<Row>::new(), None);
    let wrong = |(line, cause): (usize, String)| Error::Input(format!("{source}, line {line}: {cause}"));
    for (number, line) in (1..).zip(text.lines().chain([""]).map(str::trim)).filter(|(_, line)| !line.starts_with('#'))
    {
        check_counts(source, number, boards.len(), rows.len())?;
        let read = |text: &str| squares(text).map(|squares| (number, squares)).map_err(|cause| wrong((number, cause)));
        if let Some(ends) = line.to_lowercase().strip_prefix("from") {
            task = Some(read(&ends.replacen("to", "", 1))?);
        } else if line.starts_with('{') {
            let json: JsonLine =
                serde_json::from_str(line).map_err(|error| wrong((number, format!("not a whole board: {error}"))))?;
            rows = json.board.iter().map(|row| read(&row.concat())).collect::<Result<_>>()?;
        } else if !line.is_empty() {
            rows.push(read(line)?);
        }
        if (line.is_empty() || line.starts_with('{')) && !rows.is_empty() {
            boards.push(check(&std::mem::take(&mut rows), task.take()).map_err(wrong)?);
        }
    }
    if boards.is_empty() { Err(Error::Input(format!("{source}: there is no board in it"))) } else { Ok(boards) }
}

fn squares(line: &str) -> Result<Vec<Square>, String> {
    let words = line.split(|letter: char| letter.is_whitespace() || letter == ',');
    // Squares may also stand with nothing between them.
    let names = words.flat_map(|word| word.split_inclusive(|letter: char| letter.is_ascii_digit()));
    names.map(str::parse).collect()
}

fn check(rows: &[Row], task: Option<Row>) -> Result<Written, (usize, String)> {
    let (first_line, size) = (rows[0].0, rows[0].1.len());
    if let Some((line, row)) = rows.iter().find(|(_, row)| row.len() != size) {
        return Err((*line, format!("this row has {}, but the board's first has {size}", plural(row.len(), "square"))));
    } else if rows.len() != size || !SIZES.contains(&size) {
        return Err((
            first_line,
            format!("the board is {size} × {}, but it must be 2 × 2, 4 × 4, 6 × 6 or 8 × 8", rows.len()),
        ));
    }
    let board = Board::new(size, rows.iter().flat_map(|(_, row)| row.iter().copied()));
    let missing = Vec::from_iter(
        Square::all(size).filter(|square| !board.cells().contains(square)).map(|square| square.to_string()),
    )
    .join(", ");
    for (cell, square) in board.cells().iter().enumerate() {
        let fault = match square.colour().max(square.number() - 1) {
            largest if largest >= size => format!("does not belong on a {size} × {size} board"),
            _ if board.cells()[..cell].contains(square) => "is repeated".to_owned(),
            _ => continue,
        };
        return Err((rows[cell / size].0, format!("{square} {fault}; missing: {missing}")));
    }
    let ends = |(line, ends): Row| {
        let ends = <[Square; 2]>::try_from(ends).ok().filter(|ends| ends.iter().all(|end| board.cells().contains(end)));
        ends.ok_or((line, "expected two squares of the board, such as `from R1 to G2`".to_owned()))
    };
    Ok(Written { board, task: task.map(ends).transpose()? })
}
