//! The empty board on which a person places their robots, before anybody else's can be seen.

use bevy_egui::egui::{CentralPanel, Color32, Key, Panel, PointerButton, Sense, Ui, WidgetType, vec2};
use rectangles_core::{Pos, Rect, Rules, Seat};
use rectangles_render::Palette;

use super::camera::Camera;
use super::overlay::{draw_frame, draw_robot, tag};
use crate::viewer::theme;

pub struct Placement {
    pub places: Vec<Pos>,
    rules: Rules,
    seat: Seat,
    camera: Camera,
    /// The robot that follows the pointer.
    held: Option<usize>,
}

impl Placement {
    /// The robots start on these places, if they fit the rules.
    pub fn new(places: &[Pos], rules: Rules, seat: Seat) -> Self {
        Self { places: places_or_ring(places, &rules), rules, seat, camera: Camera::default(), held: None }
    }

    /// Returns whether the person is done.
    pub fn show(&mut self, ui: &mut Ui) -> bool {
        let mut is_done = theme::shortcut(ui, Key::Space) || theme::shortcut(ui, Key::Enter);
        Panel::bottom("placement").frame(theme::panel(ui)).show(ui, |ui| {
            ui.horizontal(|ui| {
                is_done |= theme::primary_button(ui, "Begin").on_hover_text("Space").clicked();
                ui.label("Drag your robots to where they should start. The others choose at the same time.");
            });
        });
        CentralPanel::default().frame(theme::backdrop(ui)).show(ui, |ui| self.board(ui));
        is_done
    }

    fn board(&mut self, ui: &mut Ui) {
        let (view, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        theme::set_accessible_name(&view, WidgetType::Other, "Starting cells");
        let bounds = self.rules.bounds();
        let transform = self.camera.update(ui, &view, bounds, false);
        let places = &mut self.places;

        let pressed_at = ui.input(|input| input.pointer.press_origin()).map(|point| transform.cell_at(point));
        if let Some(cell) = pressed_at.filter(|_| view.drag_started_by(PointerButton::Primary)) {
            self.held = (0..places.len()).min_by_key(|&robot| places[robot].distance(cell));
        }
        if let (Some(robot), Some(point)) = (self.held, view.interact_pointer_pos()) {
            places[robot] = bounds.clamp(transform.cell_at(point));
        }
        self.held.take_if(|_| !view.dragged());

        draw_frame(&painter, transform, bounds);
        let canvas = Palette::new(ui.visuals().dark_mode).0[usize::from(Palette::CANVAS)];
        painter.rect_filled(transform.area(bounds), 0.0, theme::colour(canvas));
        if transform.cell >= 8.0 {
            for cell in transform.cells_in(painter.clip_rect()).overlap(bounds).cells() {
                painter.circle_filled(transform.centre(cell), 1.0, Color32::GRAY);
            }
        }
        let radius = transform.robot_radius();
        for (robot, &place) in places.iter().enumerate() {
            let centre = transform.centre(place);
            draw_robot(&painter, centre, radius, self.seat, robot);
            let sharing = places.iter().filter(|&&other| other == place).count();
            if sharing > 1 {
                tag(&painter, centre - vec2(0.0, radius + 12.0), &format!("{sharing} robots"), 11.5);
            }
        }
    }
}

/// The places if they fit the rules, and else some that lie evenly on a ring round the middle.
pub fn places_or_ring(places: &[Pos], rules: &Rules) -> Vec<Pos> {
    if places.len() == rules.robots && places.iter().all(|&place| rules.bounds().contains(place)) {
        return places.to_vec();
    }
    let top_left = Pos::new(rules.width / 4, rules.height / 4);
    let bottom_right = Pos::new(3 * rules.width / 4, 3 * rules.height / 4);
    let ring = Rect::new(top_left, bottom_right);
    let robots = rules.robots as i32;
    (0..robots).map(|robot| ring.border_cell(ring.perimeter() * robot / robots)).collect()
}
