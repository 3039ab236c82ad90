//! A board's tiles, to print on A4 or Letter paper and cut out.

use maud::{Markup, html};

use super::board::Board;
use super::square::Square;

/// In millimetres.
const PAGE: f32 = 190.0;
const GAP: f32 = 6.0;
const TILE: f32 = (PAGE - 3.0 * GAP) / 2.0;

impl Board {
    pub fn to_svg(&self) -> String {
        let size = self.size();
        let half = size / 2;
        let square_side = TILE / half as f32;
        // Of a column from the left edge, or of a row from the top.
        let offset = |index: usize| GAP + (index / half) as f32 * GAP + index as f32 * square_side;
        let transform = |cell: usize| {
            format!("translate({} {}) scale({})", offset(cell % size), offset(cell / size), square_side / 100.0)
        };

        let page = html! {
            svg xmlns="http://www.w3.org/2000/svg" width={ (PAGE) "mm" } height={ (PAGE) "mm" }
                viewBox={ "0 0 " (PAGE) " " (PAGE) } font-family="sans-serif" font-weight="bold" text-anchor="middle" {
                @for tile in 0..4 {
                    rect x=(offset(tile % 2 * half)) y=(offset(tile / 2 * half)) width=(TILE) height=(TILE)
                        fill="none" stroke="#000" stroke-width="0.3" {}
                }
                @for (cell, &square) in self.cells().iter().enumerate() {
                    g transform=(transform(cell)) { (draw_square(square)) }
                }
            }
        };
        page.into_string() + "\n"
    }
}

/// 100 units on a side.
fn draw_square(square: Square) -> Markup {
    html! {
        rect x="5" y="5" width="90" height="90" rx="12" stroke="#444" fill=(format!("#{:06x}", square.rgb())) {}
        text x="50" y="69" font-size="52" { (square.number()) }
        text x="20" y="27" font-size="18" { (square.colour_letter()) }
    }
}
