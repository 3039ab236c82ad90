//! The palette, and drawing a game with no GPU: for the terminal, for files, and for the window's textures.

mod export;
mod painting;
mod palette;
mod plot;
mod raster;
mod terminal;

pub use export::{write_gif, write_png};
pub use painting::Painting;
pub use palette::{Palette, Rgb, css, heat, ink_on, seat_colour};
pub use plot::{Plot, Series};
pub use raster::{Raster, Style};
pub use terminal::{coloured_board, seat_style};
