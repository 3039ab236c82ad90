//! The bar under the board: play, step and speed, and a timeline with the match's events on it.

use bevy_egui::egui::{self, Align, Button, Key, Layout, Rangef, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::playback::{Playback, SPEEDS};
use super::reel::{Event, Reel};
use crate::viewer::theme;
use rectangles_base::plural;
use rectangles_core::seat_letter;

/// `speed` is an index into [`SPEEDS`]. The arrow keys are left alone while they steer a robot.
pub fn show(ui: &mut Ui, reel: &Reel, playback: &mut Playback, speed: &mut usize, arrows_are_free: bool) {
    timeline(ui, reel, playback);
    ui.horizontal(|ui| {
        let round = playback.round();
        ui.spacing_mut().item_spacing.x = 4.0;
        let control = |ui: &mut Ui, icon: &str, name: &str, key: Key, width: f32| {
            let button =
                ui.add_sized([width, 28.0], Button::new(icon)).on_hover_text(format!("{name} ({})", key.name()));
            theme::name(&button, egui::WidgetType::Button, name);
            let is_arrow = matches!(key, Key::ArrowLeft | Key::ArrowRight);
            button.clicked() || (theme::shortcut(ui, key) && (arrows_are_free || !is_arrow))
        };
        let backward = [
            ("⏮", "Start", Key::Home, 0),
            ("⏪", "Previous event", Key::PageUp, reel.event_before(round).unwrap_or(0)),
            ("-1", "Step back", Key::ArrowLeft, round.saturating_sub(1)),
        ];
        let forward = [
            ("+1", "Step", Key::ArrowRight, round + 1),
            ("⏩", "Next event", Key::PageDown, reel.event_after(round).unwrap_or(u32::MAX)),
            ("⏭", "End", Key::End, u32::MAX),
        ];
        for (index, (icon, name, key, target)) in backward.into_iter().chain(forward).enumerate() {
            if index == backward.len() {
                let (icon, name) = if playback.playing { ("⏸", "Pause") } else { ("▶", "Play") };
                if control(ui, icon, name, Key::Space, 48.0) {
                    playback.toggle(reel);
                }
            }
            if control(ui, icon, name, key, 34.0) {
                playback.pause_at(reel, target);
            }
        }
        ui.add_space(8.0);
        ui.label(format!("Round {} of {}{}", playback.round(), reel.last_round, if reel.complete { "" } else { "+" }));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| speed_slider(ui, speed));
    });
}

fn speed_slider(ui: &mut Ui, speed: &mut usize) {
    let faster = theme::shortcut(ui, Key::Plus) || theme::shortcut(ui, Key::Equals);
    *speed = (*speed + usize::from(faster))
        .saturating_sub(usize::from(theme::shortcut(ui, Key::Minus)))
        .min(SPEEDS.len() - 1);
    let describe = |rate: f64| if rate.is_finite() { format!("{rate}/s") } else { "Max".to_owned() };
    if ui.available_width() < 170.0 {
        let menu = ui.menu_button(describe(SPEEDS[*speed]), |ui| {
            (0..SPEEDS.len()).for_each(|step| _ = ui.selectable_value(speed, step, describe(SPEEDS[step])))
        });
        menu.response.on_hover_text("Rounds a second (+ and -)");
    } else {
        ui.add(egui::Slider::new(speed, 0..=SPEEDS.len() - 1).show_value(false).trailing_fill(true))
            .on_hover_text("Rounds a second (+ and -)");
        ui.weak(describe(SPEEDS[*speed]));
    }
}

/// Claims rise from the line, as tall as they are large. Stage changes are dots under it, and faults are triangles.
fn timeline(ui: &mut Ui, reel: &Reel, playback: &mut Playback) {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::slider(true, playback.round().into(), "Timeline"));
    let (track, rounds) = (area.shrink2(vec2(7.0, 0.0)).x_range(), reel.last_round.max(1) as f32);
    let x_of = |round: f32| egui::lerp(track, round / rounds);
    let round_at = |x: f32| (egui::remap_clamp(x, track, 0.0..=rounds).round() as u32).min(reel.last_round);
    if let Some(pointer) = response.interact_pointer_pos() {
        playback.pause_at(reel, round_at(pointer.x));
    }
    let (painter, visuals, baseline) = (ui.painter(), ui.visuals(), area.bottom() - 14.0);
    let playhead = x_of(playback.round() as f32 + playback.glide as f32);
    painter.hline(track, baseline + 2.0, Stroke::new(4.0, visuals.widgets.inactive.bg_fill));
    painter.hline(Rangef::new(track.min, playhead), baseline + 2.0, Stroke::new(4.0, visuals.text_color()));

    let claimed = |event: &Event| if let Event::Claim(claim) = event { claim.cells as f32 } else { 0.0 };
    let largest = reel.events.iter().map(|(_, event)| claimed(event)).fold(1.0, f32::max);
    // However many events there are, a column of pixels gets only one of each kind.
    for column in reel.events.chunk_by(|a, b| x_of(a.0 as f32) as i32 == x_of(b.0 as f32) as i32) {
        let (x, events) = (x_of(column[0].0 as f32), column.iter().map(|(_, event)| event));
        if let Some(Event::Claim(claim)) = events.clone().max_by_key(|event| claimed(event) as u32) {
            let height = 2.0 + 26.0 * (claim.cells as f32 / largest).sqrt();
            painter.vline(x, Rangef::new(baseline - height, baseline), Stroke::new(2.0, theme::seat(claim.seat)));
        }
        if let Some(&Event::Stage(seat)) = events.clone().find(|event| matches!(event, Event::Stage(_))) {
            painter.circle_filled(pos2(x, baseline + 10.0), 3.0, theme::seat(seat));
        }
        if events.clone().any(|event| matches!(event, Event::Fault(_))) {
            let corners = vec![pos2(x, baseline + 3.0), pos2(x + 7.0, baseline + 14.0), pos2(x - 7.0, baseline + 14.0)];
            painter.add(Shape::convex_polygon(corners, theme::ALARM, Stroke::NONE));
        }
    }
    painter.circle(pos2(playhead, baseline + 2.0), 6.0, visuals.panel_fill, Stroke::new(2.5, visuals.text_color()));
    if let Some(pointer) = response.hover_pos() {
        let near = reel.events.iter().filter(|&&(round, _)| (x_of(round as f32) - pointer.x).abs() <= 2.0);
        response.on_hover_ui_at_pointer(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.strong(format!("Round {}", round_at(pointer.x)));
            near.take(6).for_each(|(round, event)| _ = ui.label(format!("{round}: {}", describe(event))));
        });
    }
}

fn describe(event: &Event) -> String {
    match *event {
        Event::Claim(claim) => format!("{} claims {}", seat_letter(claim.seat), plural(claim.cells, "cell")),
        Event::Stage(seat) => format!("{} changes stage", seat_letter(seat)),
        Event::Fault(seat) => format!("{} faults", seat_letter(seat)),
    }
}
