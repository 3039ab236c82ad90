//! The controls for the flags of `tournament` that its warnings may advise. Each is named by its flag.

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{DragValue, Grid, Ui};
use rectangles_bots::{Clock, HostOptions, Limits, Sandbox, cores};
use rectangles_tournament::Request;
use rectangles_tournament::scenario::Scenario;

/// Those that a scenario does not hold.
#[derive(Clone, Default)]
pub struct RunOptions {
    jobs: Option<usize>,
    refresh: bool,
    skip_broken: bool,
}

impl RunOptions {
    pub fn request(&self, scenario: Scenario) -> Request {
        Request {
            scenario,
            jobs: self.jobs,
            refresh: self.refresh,
            skip_broken: self.skip_broken,
            ..Request::default()
        }
    }

    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        words.extend(self.skip_broken.then(|| "--skip-broken".to_owned()));
        words.extend(self.refresh.then(|| "--refresh".to_owned()));
        words.extend(self.jobs.into_iter().flat_map(|jobs| ["--jobs".to_owned(), jobs.to_string()]));
        words
    }

    pub fn show(&mut self, ui: &mut Ui, scenario: &mut Scenario) {
        ui.checkbox(&mut self.skip_broken, "--skip-broken").on_hover_text("Go on without the bots that cannot play");
        ui.checkbox(&mut self.refresh, "--refresh")
            .on_hover_text("Go on with a file whose bots have changed, joined or left");
        ui.checkbox(&mut scenario.adjudicate, "--adjudicate")
            .on_hover_text("Stop each match once its ranks are decided");

        let host = &mut scenario.host;
        let mut is_on_cpu = host.clock == Some(Clock::Cpu);
        if ui.checkbox(&mut is_on_cpu, "--clock cpu").on_hover_text("Time limits count processor time").changed() {
            host.clock = is_on_cpu.then_some(Clock::Cpu);
        }
        for (choice, flag, about) in [
            (
                Sandbox::All,
                "--sandbox",
                "Confine every outside bot, and not only those from a folder of entrants or a zip",
            ),
            (Sandbox::Off, "--no-sandbox", "Confine no bot. Other people's code can then read and change your files"),
        ] {
            let mut is_chosen = host.sandbox == choice;
            if ui.checkbox(&mut is_chosen, flag).on_hover_text(about).changed() {
                host.sandbox = if is_chosen { choice } else { Sandbox::default() };
            }
        }

        let usual = Limits::default();
        Grid::new("options").min_col_width(110.0).show(ui, |ui| {
            let about = "The memory of a confined bot";
            optional(ui, "--memory-mb", about, &mut host.memory_mb, HostOptions::DEFAULT_MEMORY_MB, 1);
            optional(ui, "--sample", "Play only this many line-ups", &mut scenario.sample, 100, 1);
            optional(ui, "--jobs", "Matches played at once", &mut self.jobs, cores(), 1);
            optional(ui, "--start-ms", "The time for a first reply", &mut scenario.start_ms, usual.start_ms, 0);
            optional(ui, "--move-ms", "The time for each later reply", &mut scenario.move_ms, usual.move_ms, 0);
            optional(ui, "--total-ms", "The time for all later replies", &mut scenario.total_ms, 60_000, 0);
        });
    }
}

/// A row of a grid: a switch, and while that is on, a number.
fn optional<T: Numeric>(ui: &mut Ui, flag: &str, about: &str, value: &mut Option<T>, first: T, min: T) {
    let mut is_on = value.is_some();
    ui.checkbox(&mut is_on, flag).on_hover_text(about);
    *value = is_on.then(|| value.unwrap_or(first));
    if let Some(number) = value {
        ui.add(DragValue::new(number).range(min..=T::from_f64(1e6)));
    }
    ui.end_row();
}
