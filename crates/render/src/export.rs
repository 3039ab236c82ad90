//! A board as a PNG, and a match as an animated GIF.

use std::io::{self, Write};

use rectangles_base::Activity;
use rectangles_core::Record;

use super::caption::{Caption, MIN_WIDTH};
use super::painting::Painting;
use super::palette::Palette;
use super::raster::{Raster, Style};

const MAX_FRAMES: u32 = 200;
const FRAME_CENTISECONDS: u16 = 6;
const LAST_FRAME_CENTISECONDS: u16 = 300;

/// Indices into [`Palette::with_text`].
struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
}

/// The whole board at about `pixels` on its longer side, and never less than a pixel a cell, with its caption below.
fn draw(record: &Record, painting: &Painting, pixels: u32, patterns: bool) -> Picture {
    let bounds = painting.game().board().bounds();
    let cell = (pixels as i32 / bounds.width().max(bounds.height())).max(1);
    let mut board = Raster::new(painting, bounds, Style { cell, patterns });
    // Robots would only hide part of a finished board.
    if painting.game().end().is_none() {
        board.draw_robots(painting);
    }

    let width = board.width.max(MIN_WIDTH);
    let indent = (width - board.width) / 2;
    let mut pixels = vec![Palette::WHITE; width * board.height];
    for (row, board_row) in pixels.chunks_mut(width).zip(board.pixels.chunks(board.width)) {
        row[indent..][..board.width].copy_from_slice(board_row);
    }

    let caption = Caption::new(record, painting.game(), width, patterns);
    pixels.extend(caption.pixels);
    Picture { width, height: board.height + caption.height, pixels }
}

/// `painting` is a round of `record`.
pub fn write_png(
    record: &Record,
    painting: &Painting,
    pixels: u32,
    patterns: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let picture = draw(record, painting, pixels, patterns);
    let mut encoder = png::Encoder::new(out, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Palette::with_text().0.concat());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.pixels)?;
    Ok(writer.finish()?)
}

/// Rounds 0 to `last`, less the quiet ones at the end of a stalled match.
pub fn write_gif(record: &Record, last: u32, pixels: u32, patterns: bool, out: &mut dyn Write) -> io::Result<()> {
    let ending = record.game_at(last);
    let quiet_rounds = if ending.end().is_some() && ending.claimed() > 0 { ending.rounds_since_claim() } else { 0 };
    let active_rounds = last - quiet_rounds;
    let stride = active_rounds.div_ceil(MAX_FRAMES).max(1);

    let mut painting = Painting::new(record);
    let mut shown = draw(record, &painting, pixels, patterns);
    let (width, height) = (shown.width as u16, shown.height as u16);

    // A pixel that is as in the frame before is transparent, which compresses far better.
    let mut colours = Palette::with_text().0;
    let transparent = colours.len() as u8;
    colours.push([0; 3]);
    // Nothing is shown yet, so the first frame is written whole.
    shown.pixels.fill(transparent);

    let mut encoder = gif::Encoder::new(out, width, height, &colours.concat()).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;

    let rounds: Vec<u32> = (0..active_rounds).step_by(stride as usize).chain([last]).collect();
    let activity = Activity::counting("frames", 0, rounds.len() as u64);
    for round in rounds {
        painting.play_until(record, round);
        let next = draw(record, &painting, pixels, patterns);
        let new_and_old = next.pixels.iter().zip(&shown.pixels);
        let changes: Vec<u8> = new_and_old.map(|(&new, &old)| if new == old { transparent } else { new }).collect();

        let mut frame = gif::Frame::from_indexed_pixels(width, height, changes, Some(transparent));
        frame.dispose = gif::DisposalMethod::Keep;
        frame.delay = if round == last { LAST_FRAME_CENTISECONDS } else { FRAME_CENTISECONDS };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
        shown = next;
        activity.advance(1);
    }
    encoder.into_inner().map_err(io::Error::other)?;
    Ok(())
}
