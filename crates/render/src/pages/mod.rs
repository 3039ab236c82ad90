//! HTML from plain values: the frame of a page, tables, and the player for one match. `maud` escapes every name.

pub mod layout;
mod match_data;
mod player;
mod script;
mod standings_table;

pub use layout::{SITE_MARK, STYLE, Table};
pub use player::Player;
pub use script::player_script;
pub use standings_table::{StandingsRow, standings_table, whole};
