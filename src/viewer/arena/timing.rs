//! Times seeking and drawing with no window, for the benchmarks.

use std::time::Instant;

use bevy_egui::egui;
use serde_json::{Value, json};

use super::playback::Playback;
use super::reel::Developer;
use super::showing::Showing;
use crate::viewer::desk::Desk;
use crate::viewer::settings::Settings;
use crate::viewer::theme;
use rectangles_arena::bots::Resolver;
use rectangles_core::Record;

/// Milliseconds: of 200 seeks all over the match, of playing it from the start, and of 300 frames of a round each.
pub fn benchmark(resolver: Resolver, record: Record) -> Value {
    let ms = |work: &mut dyn FnMut()| {
        let started = Instant::now();
        work();
        1000.0 * started.elapsed().as_secs_f64()
    };
    let spread = |mut times: Vec<f64>| {
        times.sort_by(f64::total_cmp);
        json!({"median": times[times.len() / 2], "slowest": times.last()})
    };
    let (mut developer, mut reel) = (Developer::new(&record), None);
    let whole = ms(&mut || (0..record.rounds()).for_each(|_| developer.develop(&record)));
    developer.publish(&mut reel, &record, true);
    let reel = reel.expect("it has just been published");
    let mut playback = Playback::new(&reel);
    let seeks = (0..200).map(|seek| ms(&mut || playback.seek(&reel, seek * 7_919 % (reel.last_round + 1)))).collect();

    let context = egui::Context::default();
    theme::install(&context);
    let mut desk = Desk::new(&context, resolver, Settings::default());
    let mut showing = Showing::of_replay(&desk, record);
    std::thread::sleep(std::time::Duration::from_secs_f64(0.1 + 2.0 * whole / 1000.0));
    let mut frame = |number: u32| {
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1920.0, 1200.0)));
        let input = egui::RawInput { screen_rect, time: Some(f64::from(number) / 20.0), ..Default::default() };
        let mut output = context.run_ui(input, |ui| showing.show(ui, &mut desk.settings, false));
        output.textures_delta.clear();
        context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
    };
    let frames = (0..310).map(|number| ms(&mut || frame(number))).collect::<Vec<_>>().split_off(10);
    json!({"rounds": reel.last_round, "from_the_start": whole, "seek": spread(seeks), "frame": spread(frames)})
}
