//! Times seeking and drawing with no window, for the benchmarks. No command calls it.

use std::time::{Duration, Instant};

use bevy_egui::egui;
use rectangles_bots::Resolver;
use rectangles_core::Record;
use serde_json::{Value, json};

use super::match_view::MatchView;
use super::playback::Playback;
use super::timeline::{Timeline, TimelineBuilder};
use crate::viewer::settings::Settings;
use crate::viewer::shared::SharedState;
use crate::viewer::theme;

const SEEKS: u32 = 200;
/// A prime, so that the seeks land all over the match.
const SEEK_STRIDE: u32 = 7_919;
const WARM_UP_FRAMES: u32 = 10;
const FRAMES: u32 = 300;
/// At the default speed, this is a round a frame.
const FRAMES_PER_SECOND: f64 = 20.0;

/// Milliseconds: of playing a match from the start, of seeks all over it, and of frames of a round each.
pub fn time_window(record: Record) -> Value {
    let mut builder = TimelineBuilder::new(&record);
    let from_the_start = milliseconds(|| {
        for _ in 0..record.rounds() {
            builder.add_round(&record);
        }
    });
    let mut timeline = None;
    builder.publish(&mut timeline, &record, true);
    let timeline = timeline.expect("it has just been published");

    let seeks = time_seeks(&timeline);
    let loading_time = Duration::from_secs_f64(0.1 + 2.0 * from_the_start / 1000.0);
    let frames = time_frames(record, loading_time);
    json!({
        "rounds": timeline.last_round,
        "from_the_start": from_the_start,
        "seek": summary(seeks),
        "frame": summary(frames),
    })
}

fn time_seeks(timeline: &Timeline) -> Vec<f64> {
    let mut playback = Playback::new(timeline);
    let rounds = (0..SEEKS).map(|seek| seek * SEEK_STRIDE % (timeline.last_round + 1));
    rounds.map(|round| milliseconds(|| playback.seek(timeline, round))).collect()
}

fn time_frames(record: Record, loading_time: Duration) -> Vec<f64> {
    let context = egui::Context::default();
    theme::install(&context);
    let mut shared = SharedState::new(
        &context,
        Resolver::default(),
        Settings { skip_quiet: false, spoilers: true, ..Settings::default() },
    );
    let mut view = MatchView::of_replay(&shared, record);
    // The replay's thread should be done before the frames are timed.
    std::thread::sleep(loading_time);

    let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1920.0, 1200.0)));
    let mut draw_frame = |number: u32| {
        let time = Some(f64::from(number) / FRAMES_PER_SECOND);
        let input = egui::RawInput { screen_rect, time, ..Default::default() };
        let mut output = context.run_ui(input, |ui| _ = view.show(ui, &mut shared, false));
        output.textures_delta.clear();
        context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
    };
    for number in 0..WARM_UP_FRAMES {
        draw_frame(number);
    }
    (WARM_UP_FRAMES..WARM_UP_FRAMES + FRAMES).map(|number| milliseconds(|| draw_frame(number))).collect()
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    1000.0 * started.elapsed().as_secs_f64()
}

fn summary(mut times: Vec<f64>) -> Value {
    times.sort_by(f64::total_cmp);
    json!({"median": times[times.len() / 2], "slowest": times.last()})
}
