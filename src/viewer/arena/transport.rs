//! The bar under the board: play, step and speed, and a timeline with the match's events on it.

use bevy_egui::egui::{
    self, Align, Align2, Button, FontId, Key, Layout, Rangef, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2,
};
use rectangles_base::plural;
use rectangles_core::seat_letter;

use super::playback::{Playback, SPEEDS};
use super::timeline::{Event, Timeline};
use crate::viewer::theme;

const MAX_EVENTS_IN_TOOLTIP: usize = 6;
/// With less room, the speed is a menu.
const MIN_SLIDER_WIDTH: f32 = 170.0;

/// `speed` is an index into [`SPEEDS`]. The arrow keys are left alone while they steer a robot.
pub fn show(ui: &mut Ui, timeline: &Timeline, playback: &mut Playback, speed: &mut usize, arrows_are_free: bool) {
    timeline_slider(ui, timeline, playback);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        buttons(ui, timeline, playback, arrows_are_free);

        ui.add_space(8.0);
        let shows_length =
            timeline.complete && playback.shows_what_is_to_come && ui.available_width() > MIN_SLIDER_WIDTH;
        let length = if shows_length { format!(" of {}", timeline.last_round) } else { String::new() };
        ui.label(format!("Round {}{length}", playback.round()));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| speed_control(ui, speed));
    });
}

/// For a screen with no controls on it.
pub fn keys_only(ui: &Ui, timeline: &Timeline, playback: &mut Playback, speed: &mut usize) {
    if theme::shortcut(ui, Key::Space) {
        playback.toggle(timeline);
    }
    if theme::shortcut(ui, Key::End) {
        playback.pause_at(timeline, u32::MAX);
    }
    speed_keys(ui, speed);
}

fn buttons(ui: &mut Ui, timeline: &Timeline, playback: &mut Playback, arrows_are_free: bool) {
    let round = playback.round();
    let mut pressed = |icon: &str, name: &str, key: Key| {
        let width = if key == Key::Space { 48.0 } else { 34.0 };
        let button = ui.add_sized([width, 28.0], Button::new(icon)).on_hover_text(format!("{name} ({})", key.name()));
        theme::set_accessible_name(&button, egui::WidgetType::Button, name);
        let key_is_free = arrows_are_free || !matches!(key, Key::ArrowLeft | Key::ArrowRight);
        button.clicked() || (key_is_free && theme::shortcut(ui, key))
    };

    if pressed("⏮", "Start", Key::Home) {
        playback.pause_at(timeline, 0);
    }
    if pressed("⏪", "Previous event", Key::PageUp) {
        playback.pause_at(timeline, timeline.event_before(round).unwrap_or(0));
    }
    if pressed("-1", "Step back", Key::ArrowLeft) {
        playback.pause_at(timeline, round.saturating_sub(1));
    }
    let (icon, name) = if playback.playing { ("⏸", "Pause") } else { ("▶", "Play") };
    if pressed(icon, name, Key::Space) {
        playback.toggle(timeline);
    }
    if pressed("+1", "Step", Key::ArrowRight) {
        playback.pause_at(timeline, round + 1);
    }
    if pressed("⏩", "Next event", Key::PageDown) {
        playback.pause_at(timeline, timeline.event_after(round).unwrap_or(u32::MAX));
    }
    if pressed("⏭", "End", Key::End) {
        playback.pause_at(timeline, u32::MAX);
    }
}

fn speed_keys(ui: &Ui, speed: &mut usize) {
    if theme::shortcut(ui, Key::Plus) || theme::shortcut(ui, Key::Equals) {
        *speed = speed.saturating_add(1);
    }
    if theme::shortcut(ui, Key::Minus) {
        *speed = speed.saturating_sub(1);
    }
    *speed = (*speed).min(SPEEDS.len() - 1);
}

fn speed_control(ui: &mut Ui, speed: &mut usize) {
    speed_keys(ui, speed);
    let fastest = SPEEDS.len() - 1;
    let describe = |rate: f64| if rate.is_finite() { format!("{rate}/s") } else { "Max".to_owned() };
    let tooltip = "Rounds a second (+ and -)";
    if ui.available_width() < MIN_SLIDER_WIDTH {
        let menu = ui.menu_button(describe(SPEEDS[*speed]), |ui| {
            for (step, rate) in SPEEDS.into_iter().enumerate() {
                ui.selectable_value(speed, step, describe(rate));
            }
        });
        menu.response.on_hover_text(tooltip);
    } else {
        ui.add(egui::Slider::new(speed, 0..=fastest).show_value(false).trailing_fill(true)).on_hover_text(tooltip);
        ui.weak(describe(SPEEDS[*speed]));
    }
}

/// Where the rounds are on the screen.
#[derive(Clone, Copy)]
struct Track {
    x_range: Rangef,
    baseline: f32,
    last_round: u32,
}

impl Track {
    fn length_in_rounds(self) -> f32 {
        self.last_round.max(1) as f32
    }

    fn x_of(self, round: f32) -> f32 {
        egui::lerp(self.x_range, round / self.length_in_rounds())
    }

    fn round_at(self, x: f32) -> u32 {
        let round = egui::remap_clamp(x, self.x_range, 0.0..=self.length_in_rounds()).round() as u32;
        round.min(self.last_round)
    }
}

fn timeline_slider(ui: &mut Ui, timeline: &Timeline, playback: &mut Playback) {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::slider(true, playback.round().into(), "Timeline"));
    let x_range = area.shrink2(vec2(7.0, 0.0)).x_range();
    // It must not stretch under the pointer.
    let held_length = ui.data(|data| data.get_temp(response.id)).filter(|_| response.interact_pointer_pos().is_some());
    let last_round = held_length.unwrap_or_else(|| playback.apparent_length(timeline));
    ui.data_mut(|data| data.insert_temp(response.id, last_round));
    let track = Track { x_range, baseline: area.bottom() - 14.0, last_round };
    if let Some(pointer) = response.interact_pointer_pos() {
        playback.pause_at(timeline, track.round_at(pointer.x));
    }

    let painter = ui.painter();
    let visuals = ui.visuals();
    let playhead = pos2(track.x_of(playback.round() as f32 + playback.glide as f32), track.baseline + 2.0);
    painter.hline(x_range, playhead.y, Stroke::new(4.0, visuals.widgets.inactive.bg_fill));
    painter.hline(Rangef::new(x_range.min, playhead.x), playhead.y, Stroke::new(4.0, visuals.text_color()));
    let events = timeline.events_until(playback.known_until(timeline));
    draw_events(painter, track, events);
    for branch in &timeline.branches {
        let x = track.x_of(branch.round as f32);
        painter.vline(x, area.y_range(), Stroke::new(1.5, visuals.text_color()));
        painter.text(
            pos2(x + 4.0, area.top()),
            Align2::LEFT_TOP,
            "branch",
            FontId::proportional(11.0),
            visuals.text_color(),
        );
    }
    painter.circle(playhead, 6.0, visuals.panel_fill, Stroke::new(2.5, visuals.text_color()));

    if let Some(pointer) = response.hover_pos() {
        let near = events.iter().filter(|&&(round, _)| (track.x_of(round as f32) - pointer.x).abs() <= 2.0);
        response.on_hover_ui_at_pointer(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.strong(format!("Round {}", track.round_at(pointer.x)));
            for (round, event) in near.take(MAX_EVENTS_IN_TOOLTIP) {
                ui.label(format!("{round}: {}", describe(event)));
            }
        });
    }
}

/// Claims rise from the line, as tall as they are large. Stage changes are dots under it, and faults are triangles.
fn draw_events(painter: &egui::Painter, track: Track, events: &[(u32, Event)]) {
    let baseline = track.baseline;
    let cells_claimed = |event: &Event| if let Event::Claim(claim) = event { claim.cells } else { 0 };
    let largest_claim = events.iter().map(|(_, event)| cells_claimed(event)).fold(1, u32::max);
    let x_of = |&(round, _): &(u32, Event)| track.x_of(round as f32);

    // However many events there are, a column of pixels gets only one of each kind.
    for column in events.chunk_by(|a, b| x_of(a) as i32 == x_of(b) as i32) {
        let x = x_of(&column[0]);
        let events = || column.iter().map(|&(_, event)| event);
        if let Some(Event::Claim(claim)) = events().max_by_key(cells_claimed) {
            let height = 2.0 + 26.0 * (claim.cells as f32 / largest_claim as f32).sqrt();
            painter.vline(x, Rangef::new(baseline - height, baseline), Stroke::new(2.0, theme::seat(claim.seat)));
        }
        if let Some(Event::Stage(seat)) = events().find(|event| matches!(event, Event::Stage(_))) {
            painter.circle_filled(pos2(x, baseline + 10.0), 3.0, theme::seat(seat));
        }
        if events().any(|event| matches!(event, Event::Fault(_))) {
            let corners = vec![pos2(x, baseline + 3.0), pos2(x + 7.0, baseline + 14.0), pos2(x - 7.0, baseline + 14.0)];
            painter.add(Shape::convex_polygon(corners, theme::ALARM, Stroke::NONE));
        }
    }
}

fn describe(event: &Event) -> String {
    match *event {
        Event::Claim(claim) => format!("{} claims {}", seat_letter(claim.seat), plural(claim.cells, "cell")),
        Event::Stage(seat) => format!("{} changes stage", seat_letter(seat)),
        Event::Fault(seat) => format!("{} faults", seat_letter(seat)),
    }
}
