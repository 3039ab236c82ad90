//! A round as a PNG, and a match as a contact sheet or an animated GIF.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use rectangles_base::Activity;
use rectangles_core::{Pos, Record};

use super::canvas::Canvas;
use super::painting::Painting;
use super::palette::Palette;
use super::picture::{PictureOptions, draw};

const MAX_FRAMES: usize = 200;
const FRAME_CENTISECONDS: u16 = 6;
const LAST_FRAME_CENTISECONDS: u16 = 300;
/// In pixels.
const SHEET_GAP: i32 = 12;

/// `painting` is a round of `record`.
pub fn write_png(
    record: &Record,
    painting: &Painting,
    options: &PictureOptions,
    out: &mut dyn Write,
) -> io::Result<()> {
    encode_png(&draw(record, painting, options), out)
}

/// A contact sheet: a PNG with these rounds in rows. There must be one or more, in rising order.
pub fn write_sheet(record: &Record, rounds: &[u32], options: &PictureOptions, out: &mut dyn Write) -> io::Result<()> {
    let mut painting = Painting::new(record);
    let Canvas { width, height, .. } = draw(record, &painting, options);
    let columns = (rounds.len() as f64).sqrt().ceil() as usize;
    let corner_of = |column: usize, row: usize| {
        Pos::new(SHEET_GAP + column as i32 * (width + SHEET_GAP), SHEET_GAP + row as i32 * (height + SHEET_GAP))
    };

    let size = corner_of(columns, rounds.len().div_ceil(columns));
    let mut sheet = Canvas::new(size.x, size.y, Palette::WHITE);
    for (place, &round) in rounds.iter().enumerate() {
        painting.play_until(record, round);
        sheet.paste(&draw(record, &painting, options), corner_of(place % columns, place / columns));
    }
    encode_png(&sheet, out)
}

fn encode_png(picture: &Canvas, out: &mut dyn Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Palette::with_text().0.concat());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.pixels)?;
    Ok(writer.finish()?)
}

/// The last of these rounds, or the last claim if a stalled match ends with it.
pub fn last_active_round(record: &Record, rounds: &RangeInclusive<u32>) -> u32 {
    let ending = record.game_at(*rounds.end());
    let quiet_rounds = if ending.end().is_some() && ending.claimed() > 0 { ending.rounds_since_claim() } else { 0 };
    let last_claim = rounds.end() - quiet_rounds;
    if last_claim > *rounds.start() { last_claim } else { *rounds.end() }
}

/// These rounds, less the quiet ones at the end of a stalled match.
pub fn write_gif(
    record: &Record,
    rounds: RangeInclusive<u32>,
    options: &PictureOptions,
    out: &mut dyn Write,
) -> io::Result<()> {
    let last = *rounds.end();
    let active_rounds = *rounds.start()..last_active_round(record, &rounds);
    let stride = active_rounds.len().div_ceil(MAX_FRAMES).max(1);

    let mut painting = Painting::new(record);
    let mut shown = draw(record, &painting, options);
    let (width, height) = (shown.width as u16, shown.height as u16);

    // A pixel that is as in the frame before is transparent, which compresses far better.
    let mut colours = Palette::with_text().0;
    let transparent = colours.len() as u8;
    colours.push([0; 3]);
    // Nothing is shown yet, so the first frame is written whole.
    shown.pixels.fill(transparent);

    let mut encoder = gif::Encoder::new(out, width, height, &colours.concat()).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;

    let rounds: Vec<u32> = active_rounds.step_by(stride).chain([last]).collect();
    let activity = Activity::counting("frames", 0, rounds.len() as u64);
    for round in rounds {
        painting.play_until(record, round);
        let next = draw(record, &painting, options);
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
