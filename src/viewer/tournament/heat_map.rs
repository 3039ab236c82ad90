//! The head-to-head table as a heat map. Its cells shrink to fit, and its headings stay in view when it scrolls.

use std::ops::Range;

use bevy_egui::egui::{
    self, Align2, FontId, Rangef, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetType, pos2, vec2,
};
use rectangles_base::{printable, shortened};
use rectangles_render::heat;
use rectangles_tournament::{Report, Standing};

use crate::viewer::theme;

/// The column of names, and the row of numbers.
const HEADINGS: Vec2 = vec2(190.0, 22.0);
const MIN_CELL_WIDTH: f32 = 22.0;
const MAX_CELL: Vec2 = vec2(56.0, 32.0);
const NAME_CHARS: usize = 20;

/// A cell of the table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pair {
    pub bot: usize,
    pub opponent: usize,
}

/// Returns the cell that was clicked.
pub fn show(ui: &mut Ui, report: &Report, selected: Option<Pair>) -> Option<Pair> {
    let bots = &report.standings;
    let width = ((ui.available_width() - HEADINGS.x) / bots.len() as f32).floor().clamp(MIN_CELL_WIDTH, MAX_CELL.x);
    let cell = vec2(width, width.min(MAX_CELL.y));
    let height = ui.ctx().viewport_rect().height() - 120.0;

    let scroll = ScrollArea::both().id_salt("head to head").max_height(height).min_scrolled_height(height);
    let shown = scroll.auto_shrink([false, true]).show(ui, |ui| {
        let (area, _) = ui.allocate_exact_size(HEADINGS + cell * bots.len() as f32, Sense::hover());
        // The headings follow the view, whether this table or the whole page has scrolled.
        let visible = area.intersect(ui.clip_rect());
        let body = egui::Rect::from_min_max(visible.min + HEADINGS, visible.max);
        let origin = area.min + HEADINGS;
        let rows = indices_in(body.y_range(), origin.y, cell.y, bots.len());
        let columns = indices_in(body.x_range(), origin.x, cell.x, bots.len());
        let rect_of = |column: usize, row: usize| {
            egui::Rect::from_min_size(origin + cell * vec2(column as f32, row as f32), cell)
        };

        let font = FontId::proportional(12.0);
        let names = ui.painter_at(egui::Rect::from_x_y_ranges(visible.x_range(), body.y_range()));
        for row in rows.clone() {
            let text = format!("{}  {}", row + 1, shortened(&bots[row].name, NAME_CHARS));
            let place = pos2(visible.left(), rect_of(0, row).center().y);
            names.text(place, Align2::LEFT_CENTER, text, FontId::proportional(14.0), ui.visuals().text_color());
        }
        let numbers = ui.painter_at(egui::Rect::from_x_y_ranges(body.x_range(), visible.y_range()));
        for column in columns.clone() {
            let place = pos2(rect_of(column, 0).center().x, visible.top() + HEADINGS.y / 2.0);
            numbers.text(place, Align2::CENTER_CENTER, column + 1, font.clone(), ui.visuals().weak_text_color());
        }

        ui.shrink_clip_rect(body);
        let mut clicked = None;
        for (row, column) in rows.flat_map(|row| columns.clone().map(move |column| (row, column))) {
            let pair = Pair { bot: bots[row].bot, opponent: bots[column].bot };
            if heat_cell(ui, rect_of(column, row).shrink(1.0), &bots[row], &bots[column], selected == Some(pair)) {
                clicked = Some(pair);
            }
        }
        clicked
    });
    shown.inner
}

/// Of the rows or columns that show in a span of the screen.
fn indices_in(span: Rangef, origin: f32, size: f32, count: usize) -> Range<usize> {
    let index_at = |place: f32| (((place - origin) / size).max(0.0) as usize).min(count);
    index_at(span.min)..index_at(span.max + size)
}

/// Returns whether it was clicked.
fn heat_cell(ui: &Ui, rect: egui::Rect, bot: &Standing, rival: &Standing, is_selected: bool) -> bool {
    let results = bot.against(rival);
    if results.matches() == 0 {
        return false;
    }
    let response = ui.interact(rect, ui.id().with((bot.bot, rival.bot)), Sense::click());
    let is_lit = is_selected || response.hovered() || response.has_focus();
    let outline = if is_lit { Stroke::new(2.0, ui.visuals().text_color()) } else { Stroke::NONE };
    let fill = theme::colour(heat(results.points()));
    ui.painter().rect(rect, 3.0, fill, outline, StrokeKind::Inside);

    let percent = results.percent();
    let (text, size) = if rect.width() >= 42.0 { (&*percent, 14.0) } else { (percent.trim_end_matches('%'), 11.0) };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, FontId::proportional(size), theme::ink_on(fill));

    let name = printable(&format!("{} against {}: {}", bot.name, rival.name, results.in_words()));
    theme::set_accessible_name(&response, WidgetType::Button, &name);
    response.on_hover_text(name).clicked()
}
