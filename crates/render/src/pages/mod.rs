//! HTML: the player for one match, the one-file report, and the site of a tournament. `maud` escapes every name.

mod bot_page;
mod layout;
mod match_data;
mod player;
mod report_page;
mod script;
mod selection;
mod site;
mod standings;
mod standings_table;

pub use layout::{SITE_MARK, STYLE};
pub use player::Player;
pub use report_page::report_page;
pub use script::player_script;
pub use site::Site;
pub use standings_table::{StandingsRow, standings_table, whole};
