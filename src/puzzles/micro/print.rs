//! A board's tiles, to print on A4 or Letter paper and cut out.

use maud::html;

use super::{Board, COLOURS, PAINTS};

/// In millimetres.
const PAGE: f32 = 190.0;
const GAP: f32 = 6.0;

impl Board {
    pub fn svg(&self) -> String {
        let (half, tile) = (self.size() / 2, (PAGE - 3.0 * GAP) / 2.0);
        let side = tile / half as f32;
        let at = |index: usize| GAP + (index / half) as f32 * GAP + index as f32 * side;
        let page = html! {
            svg xmlns="http://www.w3.org/2000/svg" width={ (PAGE) "mm" } height={ (PAGE) "mm" } viewBox={ "0 0 " (PAGE) " " (PAGE) }
                font-family="sans-serif" font-weight="bold" text-anchor="middle" {
                @for quarter in 0..4 {
                    rect x=(at(quarter % 2 * half)) y=(at(quarter / 2 * half)) width=(tile) height=(tile) fill="none" stroke="#000" stroke-width="0.3" {}
                }
                @for (cell, square) in self.cells().iter().enumerate() {
                    g transform={ "translate(" (at(cell % self.size())) " " (at(cell / self.size())) ") scale(" (side / 100.0) ")" } {
                        rect x="5" y="5" width="90" height="90" rx="12" stroke="#444" fill=(format!("#{:06x}", PAINTS[square.colour()])) {}
                        text x="50" y="69" font-size="52" { (square.number()) }
                        text x="20" y="27" font-size="18" { (COLOURS[square.colour()]) }
                    }
                }
            }
        };
        page.into_string() + "\n"
    }
}
