//! The app with no window, worked through its accessibility tree.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy_egui::egui::{Event, Key, Modifiers, Pos2, Ui, accesskit, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use rectangles_bots::{BotSpec, MatchBuilder, Resolver};
use rectangles_core::{Cell, Keep, Pos, Record, Rules};
use rectangles_sim::engine::Outcome;
use rectangles_tournament::scenario::Scenario;

use super::app::App;
use super::settings::Settings;
use super::shared::Notice;
use crate::shipped::SCENARIOS;
use crate::start::{Origin, Start};

pub struct Window(pub Harness<'static, Option<App>>);

impl Window {
    pub fn open(start: Start, settings_file: Option<&Path>) -> Self {
        let mut arguments = Some((start, settings_file.map(Path::to_owned)));
        let frame = move |ui: &mut Ui, app: &mut Option<App>| {
            if let Some((start, settings_file)) = arguments.take() {
                *app = Some(App::new(ui.ctx(), Resolver::default(), start, settings_file));
            }
            if let Some(app) = app {
                app.show(ui);
            }
        };
        Self(Harness::builder().with_size([1280.0, 1100.0]).with_step_dt(0.05).build_ui_state(frame, None))
    }

    pub fn starting(bots: &[&str], rules: Rules) -> Self {
        let bots = bots.iter().map(|&bot| bot.into()).collect();
        Self::open(Start::Match(Scenario::of_match(bots, &rules, Default::default(), 1), Origin::User), None)
    }

    pub fn on_match(bots: &[&str], rules: Rules) -> Self {
        let mut window = Self::starting(bots, rules);
        window.wait_for_a_match();
        window
    }

    #[track_caller]
    pub fn wait_for_a_match(&mut self) {
        self.wait("the match is up", |window| window.record().is_some());
        self.0.run_steps(2);
    }

    pub fn app(&self) -> &App {
        self.0.state().as_ref().unwrap()
    }

    pub fn record(&self) -> Option<Record> {
        self.app().arena.settled_match()?.record()
    }

    pub fn round(&self) -> u32 {
        self.app().arena.settled_match().unwrap().round()
    }

    pub fn on_screen(&self, cell: Pos) -> Pos2 {
        self.app().arena.settled_match().unwrap().screen_position(cell)
    }

    pub fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn wait(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !holds(self) {
            assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
            std::thread::sleep(Duration::from_millis(2));
            self.0.step();
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait(text, |window| window.shows(text));
    }

    #[track_caller]
    pub fn wait_for_the_whole_match(&mut self) -> Record {
        self.wait("the match is over", |window| {
            window.record().is_some_and(|record| record.game_at(record.rounds()).end().is_some())
        });
        self.0.run_steps(2);
        self.record().unwrap()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.0.run_steps(3);
    }

    pub fn press(&mut self, key: Key) {
        self.0.key_press(key);
        self.0.run_steps(2);
    }

    /// Replaces the text of the focused field, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(text.to_owned()));
        self.press(Key::Enter);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.0.hover_at(from);
        self.0.drag_at(from);
        self.0.hover_at(to);
        self.0.drop_at(to);
        self.0.run_steps(2);
    }
}

/// Plays a match with no window.
pub fn play(bots: &[&str], rules: Rules, seed: u64) -> Outcome {
    let specs: Vec<BotSpec> = bots.iter().map(|&bot| bot.into()).collect();
    let bots = Resolver::default().find_all(&specs, Default::default()).unwrap();
    MatchBuilder::default().play(&bots, rules, seed, Keep::Everything).unwrap()
}

pub fn small() -> Rules {
    Rules::sized(20, 20).with_robots(3)
}

#[test]
fn the_window_plays_the_match_that_the_terminal_does() {
    let bots = ["mondrian", "diamond", "chaser", "wary-mondrian"];
    let watched = Window::on_match(&bots, small()).wait_for_the_whole_match();
    assert_eq!(watched, play(&bots, small(), 1).record);
}

#[test]
fn the_transport_steps_scrubs_and_jumps_between_events() {
    let mut window = Window::on_match(&["big-square:rounds=6", "idle"], small());
    let last = window.wait_for_the_whole_match().rounds();
    window.click("Start");
    window.click("Next event");
    assert_eq!(window.round(), 6);
    window.click("Step");
    window.press(Key::ArrowRight);
    window.click("Step back");
    assert_eq!(window.round(), 7);
    let timeline = window.0.get_by_label("Timeline").rect();
    // Until the end has been seen, the timeline is as long as a stall.
    window.drag(timeline.left_center() + vec2(2.0, 0.0), timeline.center());
    assert!(window.round().abs_diff(small().stall_rounds / 2) <= 1);
    window.press(Key::End);
    assert!(window.shows("big-square:rounds=6 wins"));
    window.drag(timeline.right_center() - vec2(2.0, 0.0), timeline.center());
    assert!(window.round().abs_diff(last / 2) <= 1);
    window.press(Key::End);
    window.click("Play");
    window.wait("it plays from the start", |window| (1..20).contains(&window.round()));
}

#[test]
fn a_paused_window_asks_for_no_frames() {
    let mut window = Window::on_match(&["mondrian"], small());
    window.wait_for_the_whole_match();
    window.press(Key::Home);
    window.press(Key::Space);
    assert!(window.0.ctx.has_requested_repaint(), "a match that is playing does ask");

    window.press(Key::Space);
    window.0.run_steps(40);
    assert!(!window.0.ctx.has_requested_repaint());
}

#[test]
fn a_cell_tells_its_story_and_a_robot_its_plan() {
    let mut window = Window::on_match(&["big-square:rounds=6", "idle"], small());
    let record = window.wait_for_the_whole_match();
    window.press(Key::Home);
    let robot = window.on_screen(record.places[1]);
    window.drag(robot, robot);
    assert!(window.shows("Target"));
    assert!(window.shows("quiet"));
    assert!(window.0.query_by_label("big-square").is_some(), "its stage is named");

    window.click("Next event");
    let closed = record.game_at(6);
    let claimed = small().bounds().cells().find(|&pos| closed.board().at(pos) == Cell::Claimed(0)).unwrap();
    window.0.hover_at(window.on_screen(claimed));
    window.wait_for("Claimed by A big-square:rounds=6 in round 6");
}

#[test]
fn the_set_up_panel_changes_parameters_saves_a_scenario_and_branches() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::on_match(&["mondrian", "diamond"], small());
    let original = window.wait_for_the_whole_match();
    window.click("Set up");
    window.click("Parameters of bot 1");
    window.0.get_by_role_and_label(accesskit::Role::CheckBox, "mondrian.rim").click();
    window.wait_for("rectangles watch mondrian:mondrian.rim=false diamond --size 20 --robots 3 --seed 1");

    let file = folder.path().join("s.ron").display().to_string();
    window.click("Save scenario…");
    window.enter(&file);
    window.wait_for("Saved");
    let saved = SCENARIOS.find(&file).unwrap().unwrap();
    assert_eq!(saved.match_rules().unwrap(), small());
    assert_eq!(saved.seed, Some(1));
    assert_eq!(saved.bots, ["mondrian:mondrian.rim=false", "diamond"].map(BotSpec::parse));

    window.press(Key::Home);
    for _ in 0..5 {
        window.press(Key::ArrowRight);
    }
    window.click("Choose bot 2");
    window.click("chaser");
    window.click("Branch from round 5");
    let branch = window.wait_for_the_whole_match();
    assert_eq!(branch.names[1], "chaser");
    assert_eq!(branch.opening(5).moves, original.opening(5).moves);
    assert_ne!(branch.opening(15).moves, original.opening(15).moves);
}

#[test]
fn saving_a_bot_restarts_the_match_and_a_mistake_leaves_it_up() {
    let folder = tempfile::tempdir().unwrap();
    let save = |text: &str| {
        std::fs::write(folder.path().join("draft"), text).unwrap();
        std::fs::rename(folder.path().join("draft"), folder.path().join("bot.ron")).unwrap();
    };
    let plays = |window: &Window, name: &str| {
        window.record().is_some_and(|record| record.names == [name] && record.seed == Some(1))
    };
    save("Recipe(name: \"first\", stages: [Army])");
    let mut window = Window::on_match(&[folder.path().join("bot.ron").to_str().unwrap()], small());

    save("Recipe(name: \"second\", stages: [Armee])");
    window.wait_for("did you mean `Army`?");
    assert!(plays(&window, "first"));

    save("Recipe(name: \"third\", stages: [Corners])");
    window.wait("the mended bot plays", |window| plays(window, "third"));
    assert!(window.app().shared.notice.is_none());

    // A restart would go back to round 0 and play.
    window.wait_for_the_whole_match();
    window.press(Key::End);
    let round = window.round();
    std::fs::write(folder.path().join("bot.log"), "noise").unwrap();
    std::thread::sleep(Duration::from_millis(400));
    window.0.run_steps(3);
    assert_eq!(window.round(), round);
}

#[test]
fn what_is_shared_opens_again_and_a_bad_file_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let mut window = Window::on_match(&["corners", "army"], small());
    let record = window.wait_for_the_whole_match();
    for (item, name, signature) in [
        ("This round as a PNG…", "b.png", "PNG"),
        ("The match as a GIF…", "m.gif", "GIF"),
        ("The match as a web page…", "m.html", "<!DOCTYPE html>"),
        ("The replay file…", "plain.json", "rectangles-replay"),
        ("The same with all logs and marks…", "m.json", "rectangles-replay"),
    ] {
        window.click("Share ⏷");
        window.click(item);
        window.enter(path(name).trim_end_matches(".html"));
        window.wait_for(&format!("Saved {}", path(name)));
        let bytes = std::fs::read(path(name)).unwrap();
        assert!(String::from_utf8_lossy(&bytes[..40]).contains(signature), "{name}");
    }
    assert!(!std::fs::read_to_string(path("plain.json")).unwrap().contains("diary"));

    window.click("New seed");
    window.wait("another match is up", |window| window.record().is_some_and(|record| record.seed != Some(1)));
    window.click("Open…");
    window.enter(&path("m.json"));
    window.wait("the replay is up", |window| window.record().as_ref() == Some(&record));
    window.click("Open…");
    window.enter(&path("absent.json"));
    window.wait_for("absent.json: cannot be read");
    assert!(matches!(window.app().shared.notice, Some(Notice::Problem(_))));
    assert_eq!(window.record(), Some(record));
}

#[test]
fn settings_are_remembered_and_help_opens_and_closes() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("new/settings.ron");
    let start = || Start::Replay(play(&["idle"], small(), 1).record.into());
    let mut window = Window::open(start(), Some(&file));
    window.wait_for("Patterns");
    for key in [Key::T, Key::P, Key::Plus, Key::F1] {
        window.press(key);
    }
    assert!(window.shows("How to read the board"));
    window.press(Key::Escape);
    assert!(!window.shows("How to read the board"));

    let remembered = Window::open(start(), Some(&file)).app().shared.settings.clone();
    assert!(remembered.dark);
    assert!(remembered.patterns);
    assert_eq!(remembered.speed, Settings::default().speed + 1);
}

#[test]
fn settings_of_the_first_format_are_kept() {
    let settings = Settings::load(Path::new("tests/fixtures/v1/settings.ron"));
    assert_eq!([settings.dark, settings.patterns, settings.all_marks, settings.setup_open], [true; 4]);
    assert_eq!(settings.speed, 2);
}
