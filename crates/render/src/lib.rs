//! The palette, and drawing a game with no GPU: for the terminal, for files, and for the window's textures.

mod export;
mod measure_chart;
mod painting;
mod palette;
mod plot;
mod raster;
mod report_page;
mod terminal;

pub use export::{write_gif, write_png};
pub use measure_chart::Subject;
pub use painting::Painting;
pub use palette::{Palette, Rgb, css, heat, ink_on, seat_colour};
pub use plot::{Plot, Series};
pub use raster::{Raster, Style};
pub use report_page::write_html;
pub use terminal::{coloured_board, seat_style};
