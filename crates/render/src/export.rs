//! A board as a PNG, and a match as an animated GIF.

use std::io::{self, Write};

use super::{Painting, Palette, Raster, Style};
use rectangles_core::Record;

const MOST_FRAMES: u32 = 200;
const FRAME_CENTISECONDS: u16 = 6;
const LAST_FRAME_CENTISECONDS: u16 = 300;

/// The whole board at about `pixels` on its longer side, and never less than a pixel a cell.
fn draw(painting: &Painting, pixels: u32, patterns: bool) -> Raster {
    let bounds = painting.game().board().bounds();
    let cell = (pixels as i32 / bounds.width().max(bounds.height())).max(1);
    let mut raster = Raster::new(painting, bounds, Style { cell, patterns });
    // A finished board hangs better without its painters.
    if painting.game().end().is_none() {
        raster.draw_robots(painting);
    }
    raster
}

pub fn write_png(painting: &Painting, pixels: u32, patterns: bool, out: &mut dyn Write) -> io::Result<()> {
    let raster = draw(painting, pixels, patterns);
    let mut encoder = png::Encoder::new(out, raster.width as u32, raster.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Palette::new(false).0.concat());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&raster.pixels)?;
    Ok(writer.finish()?)
}

/// Rounds 0 to `last`, less the quiet ones at the end of a stalled match.
pub fn write_gif(record: &Record, last: u32, pixels: u32, patterns: bool, out: &mut dyn Write) -> io::Result<()> {
    let ending = record.game_at(last);
    let lively = if ending.end().is_some() && ending.claimed() > 0 { last - ending.rounds_since_claim() } else { last };
    let stride = lively.div_ceil(MOST_FRAMES).max(1);
    let mut painting = Painting::new(record);
    let mut shown = draw(&painting, pixels, patterns);
    let (width, height) = (shown.width as u16, shown.height as u16);
    let mut colours = Palette::new(false).0;
    let unchanged = colours.len() as u8;
    colours.push([0; 3]);
    let mut encoder = gif::Encoder::new(out, width, height, &colours.concat()).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    shown.pixels.fill(unchanged);
    for round in (0..lively).step_by(stride as usize).chain([last]) {
        (painting.game().round() + 1..=round).for_each(|round| painting.step(record.moves_of(round)));
        let next = draw(&painting, pixels, patterns);
        let changes =
            next.pixels.iter().zip(&shown.pixels).map(|(&new, &old)| if new == old { unchanged } else { new });
        let mut frame = gif::Frame::from_indexed_pixels(width, height, changes.collect::<Vec<u8>>(), Some(unchanged));
        frame.dispose = gif::DisposalMethod::Keep;
        frame.delay = if round == last { LAST_FRAME_CENTISECONDS } else { FRAME_CENTISECONDS };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
        shown = next;
    }
    encoder.into_inner().map(drop).map_err(io::Error::other)
}
