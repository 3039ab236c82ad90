//! A bot's marks as text and as JSON, for `replay --marks`.

use rectangles_base::{Result, printable};
use rectangles_core::{Mark, Pos, Record, Seat, seat_letter};
use serde_json::{Value, json};

use super::output;

/// The marks as the protocol has them, each with its seat.
pub fn to_json(record: &Record, seats: &[Seat], round: u32) -> Value {
    let with_seat = |(seat, mark): (Seat, &Mark)| {
        let mut fields = json!(mark);
        fields["seat"] = json!(seat);
        fields
    };
    marks_of(record, seats, round).map(with_seat).collect()
}

/// A line for each, such as `A3 marks rectangle 1,2..8,9 "cutting"`.
pub fn print(record: &Record, seats: &[Seat], round: u32) -> Result<()> {
    let span = |[from, to]: [Pos; 2]| format!("{},{}..{},{}", from.x, from.y, to.x, to.y);
    for (seat, mark) in marks_of(record, seats, round) {
        let robot = mark.robot.map(|robot| robot.to_string()).unwrap_or_default();
        let mut words = vec![format!("{}{robot} marks", seat_letter(seat))];
        words.extend(mark.cell.map(|cell| format!("cell {},{}", cell.x, cell.y)));
        words.extend(mark.line.map(|ends| format!("line {}", span(ends))));
        words.extend(mark.rect.map(|corners| format!("rectangle {}", span(corners))));
        words.extend(mark.label.as_ref().map(|label| format!("\"{}\"", printable(label))));
        output::say(words.join(" "))?;
    }
    Ok(())
}

fn marks_of<'a>(record: &'a Record, seats: &'a [Seat], round: u32) -> impl Iterator<Item = (Seat, &'a Mark)> {
    seats.iter().flat_map(move |&seat| record.logs[seat].marks_at(round).iter().map(move |mark| (seat, mark)))
}
