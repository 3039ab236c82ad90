//! A match's board as a picture, for video recorders.

use numpy::{PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use rectangles_core::Record;
use rectangles_render::{Painting, Palette, Raster, Style};

use crate::arrays::array;

/// A picture is about this wide or high, in pixels.
const SIDE: i32 = 480;

/// Indexed [y, x, colour]. Its sides are even, as video formats need.
pub fn frame<'py>(py: Python<'py>, record: &Record) -> PyResult<Bound<'py, PyArray3<u8>>> {
    let board = record.rules.bounds();
    let cell = (SIDE / 2 / board.width().max(board.height())).max(1) * 2;
    let (width, height) = ((board.width() * cell) as usize, (board.height() * cell) as usize);
    let pixels = if record.places.is_empty() {
        vec![Palette::CANVAS; width * height]
    } else {
        let painting = Painting::at(record, record.rounds());
        let mut raster = Raster::new(&painting, board, Style { cell, patterns: false });
        raster.draw_robots(&painting);
        raster.pixels
    };
    let palette = Palette::new(false);
    array(py, pixels.into_iter().flat_map(|index| palette.0[usize::from(index)]).collect())?.reshape([height, width, 3])
}
