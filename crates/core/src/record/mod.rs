//! What a match leaves: its moves, what the players said, and the replay file that holds both.

mod cuts;
mod events;
pub(crate) mod mark;
mod match_record;
mod replay;
mod seat_log;
mod story;

pub use cuts::Cut;
pub use events::{Event, EventKind};
pub use mark::Mark;
pub use match_record::{Keep, Record};
pub use seat_log::{SeatLog, Status};
pub use story::{Moment, Story};
