//! The board as textures, each a square of cells, repainted only where cells changed and only while in view.

use std::collections::HashMap;

use bevy_egui::egui::{self, Color32, ColorImage, Painter, TextureHandle, TextureOptions, pos2};

use super::camera::Lens;
use super::playback::Damage;
use crate::viewer::theme;
use rectangles_core::{Pos, Rect};
use rectangles_render::{Painting, Palette, Raster, Style};

const TILE_PIXELS: i32 = 256;
/// A patch costs about as much as this many pixels of a whole tile, on top of several for each of its own.
const PATCH_OVERHEAD: i32 = 40;
const PATCH_PIXEL_COST: i32 = 8;

#[derive(Default)]
pub struct Tiles {
    /// The style, and whether the theme is dark.
    look: Option<(Style, bool)>,
    colours: Vec<Color32>,
    /// By the tile's top left cell.
    textures: HashMap<Pos, TextureHandle>,
}

impl Tiles {
    pub fn draw(&mut self, painter: &Painter, lens: Lens, painting: &Painting, damage: Damage, patterns: bool) {
        let style = Style { cell: (lens.cell * painter.pixels_per_point() - 0.01).ceil().max(1.0) as i32, patterns };
        let dark = painter.ctx().global_style().visuals.dark_mode;
        if self.look.replace((style, dark)) != Some((style, dark)) {
            self.colours = Palette::new(dark).0.into_iter().map(theme::colour).collect();
            self.textures.clear();
        }
        let (bounds, side) = (painting.game().board().bounds(), (TILE_PIXELS / style.cell).max(1));
        let in_view = lens.cells_in(painter.clip_rect()).overlap(bounds);
        let cells_of = |corner: Pos| Rect::sized(corner, side, side).overlap(bounds);
        let corners_over = |cells: Rect| {
            let tiles = Rect {
                left: cells.left / side,
                top: cells.top / side,
                right: cells.right / side,
                bottom: cells.bottom / side,
            };
            tiles.cells().filter(move |_| cells.area() > 0).map(move |tile| Pos::new(tile.x * side, tile.y * side))
        };
        let Damage::Cells(changed) = damage else {
            self.textures.clear();
            return self.draw(painter, lens, painting, Damage::Cells(Vec::new()), patterns);
        };
        self.textures.retain(|&corner, _| cells_of(corner).overlap(in_view).area() > 0);

        // Strokes and outlines depend on the neighbours.
        let margin = i32::from(style.has_lines());
        let mut patches: HashMap<Pos, Vec<Rect>> = HashMap::new();
        for pos in changed {
            let around =
                Rect::sized(Pos::new(pos.x - margin, pos.y - margin), 2 * margin + 1, 2 * margin + 1).overlap(bounds);
            corners_over(around)
                .for_each(|corner| patches.entry(corner).or_default().push(around.overlap(cells_of(corner))));
        }
        let image = |cells: Rect| {
            let raster = Raster::new(painting, cells, style);
            ColorImage::new(
                [raster.width, raster.height],
                raster.pixels.iter().map(|&index| self.colours[usize::from(index)]).collect(),
            )
        };
        let options = TextureOptions::LINEAR;
        for corner in corners_over(in_view) {
            let (cells, patches) = (cells_of(corner), patches.remove(&corner).unwrap_or_default());
            let pixels = |cells: Rect| i64::from(cells.area()) * i64::from(style.cell.pow(2));
            let cost: i64 = patches
                .iter()
                .map(|&patch| i64::from(PATCH_OVERHEAD) + i64::from(PATCH_PIXEL_COST) * pixels(patch))
                .sum();
            match self.textures.get_mut(&corner) {
                Some(texture) if cost > pixels(cells) => texture.set(image(cells), options),
                Some(texture) => patches.into_iter().for_each(|patch| {
                    let offset =
                        [patch.left - corner.x, patch.top - corner.y].map(|cells| (cells * style.cell) as usize);
                    texture.set_partial(offset, image(patch), options);
                }),
                None => _ = self.textures.insert(corner, painter.ctx().load_texture("board", image(cells), options)),
            }
            let whole = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painter.image(self.textures[&corner].id(), lens.area(cells), whole, Color32::WHITE);
        }
    }
}
