//! The palette, and drawing a game with no GPU: for the terminal, for files, for browsers, and for the window's textures.

mod canvas;
mod caption;
mod export;
mod lettered_board;
mod overlay;
mod pages;
mod painting;
mod palette;
mod picture;
mod plot;
mod raster;
mod shapes;
mod terminal;

pub use export::{last_active_round, write_gif, write_png, write_sheet};
pub use lettered_board::{lettered_board, wetness_board};
pub use pages::{Player, SITE_MARK, STYLE, StandingsRow, Table, layout, player_script, standings_table, whole};
pub use painting::Painting;
pub use palette::{Palette, Rgb, css, heat, ink_on, seat_colour};
pub use picture::PictureOptions;
pub use plot::{Plot, Series};
pub use raster::{Raster, Style};
pub use shapes::{Anchor, Point, Shapes};
pub use terminal::{coloured_board, seat_style};
