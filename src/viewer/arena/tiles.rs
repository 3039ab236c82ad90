//! The board as textures, each a square of cells, repainted only where cells changed and only while in view.

use std::collections::HashMap;

use bevy_egui::egui::{self, Color32, ColorImage, Painter, TextureHandle, TextureOptions, pos2};
use rectangles_core::{Pos, Rect, Seat};
use rectangles_render::{Painting, Palette, Raster, Style};

use super::camera::Transform;
use super::playback::Damage;
use crate::viewer::theme;

const TILE_PIXELS: i32 = 256;
/// A patch costs about as much as this many pixels of a whole tile, on top of several for each of its own.
const PATCH_OVERHEAD: i64 = 40;
const PATCH_PIXEL_COST: i64 = 8;
const OPTIONS: TextureOptions = TextureOptions::LINEAR;
const WHOLE_TEXTURE: egui::Rect = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// How a board is cut into tiles. A tile is known by its top left cell.
#[derive(Clone, Copy)]
struct Tiling {
    bounds: Rect,
    /// In cells.
    side: i32,
}

impl Tiling {
    fn cells_of(self, tile: Pos) -> Rect {
        Rect::sized(tile, self.side, self.side).overlap(self.bounds)
    }

    fn tiles_over(self, cells: Rect) -> impl Iterator<Item = Pos> {
        let side = self.side;
        let [left, top, right, bottom] = [cells.left, cells.top, cells.right, cells.bottom].map(|edge| edge / side);
        let numbers =
            if cells.area() > 0 { Rect { left, top, right, bottom } } else { Rect::sized(Pos::default(), 0, 0) };
        numbers.cells().map(move |number| Pos::new(number.x * side, number.y * side))
    }

    /// For each tile, the parts of it that are within `margin` of a changed cell.
    fn patches(self, changed: &[Pos], margin: i32) -> HashMap<Pos, Vec<Rect>> {
        let mut patches: HashMap<Pos, Vec<Rect>> = HashMap::new();
        for pos in changed {
            let top_left = Pos::new(pos.x - margin, pos.y - margin);
            let bottom_right = Pos::new(pos.x + margin, pos.y + margin);
            let around = Rect::new(top_left, bottom_right).overlap(self.bounds);
            for tile in self.tiles_over(around) {
                patches.entry(tile).or_default().push(around.overlap(self.cells_of(tile)));
            }
        }
        patches
    }
}

#[derive(Default)]
pub struct Tiles {
    /// The style, whether the theme is dark, and the seat that stands out.
    look: Option<(Style, bool, Option<Seat>)>,
    colours: Vec<Color32>,
    textures: HashMap<Pos, TextureHandle>,
}

impl Tiles {
    pub fn draw(
        &mut self,
        painter: &Painter,
        transform: Transform,
        painting: &Painting,
        damage: Damage,
        patterns: bool,
        stands_out: Option<Seat>,
    ) {
        // The allowance keeps a rounding error from adding a pixel.
        let cell_pixels = (transform.cell * painter.pixels_per_point() - 0.01).ceil().max(1.0) as i32;
        let style = Style { cell: cell_pixels, patterns };
        self.set_look(style, painter.ctx().global_style().visuals.dark_mode, stands_out);

        let tiling = Tiling { bounds: painting.game().board().bounds(), side: (TILE_PIXELS / cell_pixels).max(1) };
        let in_view = transform.cells_in(painter.clip_rect()).overlap(tiling.bounds);
        self.textures.retain(|&tile, _| tiling.cells_of(tile).overlap(in_view).area() > 0);
        let mut patches = match damage {
            // Strokes and outlines depend on the neighbours.
            Damage::Cells(changed) => tiling.patches(&changed, i32::from(style.has_lines())),
            Damage::Everything => {
                self.textures.clear();
                HashMap::new()
            }
        };

        let image = |cells: Rect| {
            let raster = Raster::new(painting, cells, style);
            let pixels = raster.pixels.iter().map(|&index| self.colours[usize::from(index)]).collect();
            ColorImage::new([raster.width, raster.height], pixels)
        };
        for tile in tiling.tiles_over(in_view) {
            let cells = tiling.cells_of(tile);
            if let Some(texture) = self.textures.get_mut(&tile) {
                let patches = patches.remove(&tile).unwrap_or_default();
                repaint(texture, cells, &patches, cell_pixels, image);
            } else {
                self.textures.insert(tile, painter.ctx().load_texture("board", image(cells), OPTIONS));
            }
            painter.image(self.textures[&tile].id(), transform.area(cells), WHOLE_TEXTURE, Color32::WHITE);
        }
    }

    fn set_look(&mut self, style: Style, dark: bool, stands_out: Option<Seat>) {
        if self.look != Some((style, dark, stands_out)) {
            self.look = Some((style, dark, stands_out));
            let palette = Palette::new(dark);
            let palette = if let Some(seat) = stands_out { palette.dimmed_except(seat) } else { palette };
            self.colours = palette.0.into_iter().map(theme::colour).collect();
            self.textures.clear();
        }
    }
}

/// Repaints the patches of a tile, or all of it if that is cheaper.
fn repaint(
    texture: &mut TextureHandle,
    tile: Rect,
    patches: &[Rect],
    cell_pixels: i32,
    image: impl Fn(Rect) -> ColorImage,
) {
    let pixels = |cells: Rect| i64::from(cells.area()) * i64::from(cell_pixels.pow(2));
    let cost_of_patches: i64 = patches.iter().map(|&patch| PATCH_OVERHEAD + PATCH_PIXEL_COST * pixels(patch)).sum();
    if cost_of_patches > pixels(tile) {
        texture.set(image(tile), OPTIONS);
        return;
    }
    for &patch in patches {
        let offset = [patch.left - tile.left, patch.top - tile.top].map(|cells| (cells * cell_pixels) as usize);
        texture.set_partial(offset, image(patch), OPTIONS);
    }
}
