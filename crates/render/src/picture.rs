//! One round as a picture: the board, what is drawn over it, its coordinates and its caption.

use rectangles_core::{Pos, Record, Rect, Seat};

use super::canvas::{Canvas, Lettering};
use super::caption::{MIN_WIDTH, caption};
use super::overlay::Overlay;
use super::painting::Painting;
use super::palette::Palette;
use super::raster::{Raster, Style};
use super::shapes::Shapes;

/// How a round is drawn.
#[derive(Clone, Debug)]
pub struct PictureOptions {
    /// About how large the board's longer side is. A cell is never less than a pixel.
    pub pixels: u32,
    pub patterns: bool,
    /// The only cells to show, which must be on the board. The picture then has coordinates.
    pub crop: Option<Rect>,
    /// Whether robots have their numbers, and the picture coordinates.
    pub numbers: bool,
    /// The seats whose marks are drawn.
    pub marks: Vec<Seat>,
}

impl PictureOptions {
    /// The whole board, with nothing added.
    pub fn plain(pixels: u32, patterns: bool) -> Self {
        Self { pixels, patterns, crop: None, numbers: false, marks: Vec::new() }
    }
}

/// `painting` is a round of `record`. All rounds come out the same size.
pub fn draw(record: &Record, painting: &Painting, options: &PictureOptions) -> Canvas {
    let cells = options.crop.unwrap_or(record.rules.bounds());
    let cell = (options.pixels as i32 / cells.width().max(cells.height())).max(1);
    let mut board = draw_board(record, painting, cells, cell, options);
    if options.numbers || options.crop.is_some() {
        board = with_coordinates(&board, cells, cell);
    }

    let width = board.width.max(MIN_WIDTH);
    let caption = caption(record, painting.game(), width, options.patterns);
    let mut picture = Canvas::new(width, board.height + caption.height, Palette::WHITE);
    picture.paste(&board, Pos::new((width - board.width) / 2, 0));
    picture.paste(&caption, Pos::new(0, board.height));
    picture
}

fn draw_board(record: &Record, painting: &Painting, cells: Rect, cell: i32, options: &PictureOptions) -> Canvas {
    let game = painting.game();
    let mut raster = Raster::new(painting, cells, Style { cell, patterns: options.patterns });
    // Robots would only hide part of a finished board.
    if game.end().is_none() && !options.numbers {
        raster.draw_robots(painting);
    }
    let mut canvas = Canvas { width: raster.width as i32, height: raster.height as i32, pixels: raster.pixels };

    // These came with a bot's answer to this board. The last board got no answer.
    let answer = (game.round() + 1).min(record.rounds());
    let shapes_of = |&seat: &Seat| (seat, Shapes::of(record.logs[seat].marks_at(answer), &record.rules));
    let shapes: Vec<(Seat, Shapes)> = options.marks.iter().map(shapes_of).collect();
    let mut overlay = Overlay { canvas: &mut canvas, game, cells, cell };
    for (seat, shapes) in &shapes {
        for path in &shapes.paths {
            overlay.draw_path(*seat, path);
        }
    }
    if options.numbers {
        overlay.draw_numbered_robots();
    }
    for (seat, shapes) in &shapes {
        for label in &shapes.labels {
            overlay.draw_label(*seat, label);
        }
    }
    canvas
}

/// Numbers along the top and the left, as close together as they fit.
fn with_coordinates(board: &Canvas, cells: Rect, cell: i32) -> Canvas {
    const TICK: i32 = 4;
    let lettering = Lettering::new((board.width.max(board.height) / 50).max(12));
    let widest = lettering.width_of(&cells.right.max(cells.bottom).to_string());
    let left = widest + 2 * TICK + 2;
    let top = lettering.size + 2 * TICK;
    let mut canvas = Canvas::new(left + board.width + widest / 2, top + board.height + TICK, Palette::CANVAS);
    canvas.fill(Rect::sized(Pos::new(left - 1, top - 1), board.width + 2, board.height + 2), Palette::INK);
    canvas.paste(board, Pos::new(left, top));

    let has_room = |step: &i32| step * cell >= widest + lettering.size / 2;
    let step = [1, 2, 5, 10, 20, 50].into_iter().find(has_room).unwrap_or(200);
    for x in (cells.left..=cells.right).filter(|x| x % step == 0) {
        let middle = left + (x - cells.left) * cell + cell / 2;
        canvas.fill(Rect::sized(Pos::new(middle, top - TICK), 1, TICK), Palette::INK);
        canvas.write_centred(&x.to_string(), Pos::new(middle, (top - TICK) / 2), &lettering);
    }
    for y in (cells.top..=cells.bottom).filter(|y| y % step == 0) {
        let middle = top + (y - cells.top) * cell + cell / 2;
        let number = y.to_string();
        canvas.fill(Rect::sized(Pos::new(left - TICK, middle), TICK, 1), Palette::INK);
        canvas.write_centred(&number, Pos::new(left - TICK - 3 - lettering.width_of(&number) / 2, middle), &lettering);
    }
    canvas
}
