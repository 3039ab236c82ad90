//! A file that is opened starts no program until the user agrees.

use std::ops::ControlFlow;
use std::path::PathBuf;

use bevy_egui::egui::Key;
use egui_kittest::kittest::Queryable;
use rectangles_bots::{BotSpec, Resolver};
use rectangles_core::Record;
use rectangles_tournament::scenario::Scenario;
use rectangles_tournament::{Replays, Request, Tournament};

use crate::start::Start;
use crate::viewer::tests::{Window, play, small};

const QUESTION: &str = "Run these commands?";

/// A command that leaves a file behind when it is run.
struct Probe(tempfile::TempDir);

impl Probe {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self) -> String {
        format!("touch {}", self.path("ran").display())
    }

    fn spec(&self) -> String {
        format!("cmd:{}", self.command())
    }

    fn has_run(&self) -> bool {
        self.path("ran").exists()
    }

    /// A results file in which it played `idle`, with no replays kept.
    fn results_file(&self) -> PathBuf {
        self.results_file_keeping(Replays::None)
    }

    fn results_file_keeping(&self, replays: Replays) -> PathBuf {
        let bots = vec![BotSpec::parse(&self.spec()), "idle".into()];
        let scenario = Scenario { bots, games: Some(2), ..Scenario::default() }.with_rules(&small());
        let file = self.path("theirs.db");
        let request = Request { scenario, out: Some(file.clone()), replays, ..Request::default() };
        let mut tournament = Tournament::open(&request, &Resolver::default()).unwrap();
        tournament.play(|_, _, _| ControlFlow::Continue(())).unwrap();

        std::fs::remove_file(self.path("ran")).unwrap();
        file
    }
}

/// A replay in which the first player has this name.
fn replay_naming(name: &str) -> Record {
    let mut record = play(&["army", "idle"], small(), 1).record;
    record.names[0] = name.to_owned();
    record
}

fn window_on(replay: &Record) -> Window {
    let mut window = Window::open(Start::Replay(replay.clone().into()), None);
    window.wait_for_the_whole_match();
    window
}

#[track_caller]
fn assert_asks(window: &mut Window, probe: &Probe) {
    window.wait_for(QUESTION);
    // The dialog takes a few frames to find its place.
    window.0.run_steps(5);
    assert!(window.shows(&probe.command()), "the command is shown");
    assert!(!probe.has_run());
}

#[test]
fn no_way_of_playing_on_from_a_replay_runs_its_names_unasked() {
    let probe = Probe::new();
    let replay = replay_naming(&probe.spec());
    let mut window = window_on(&replay);
    window.press(Key::Home);
    window.click("Set up");
    assert!(!window.shows(QUESTION), "watching needs no question");

    for button in ["New seed", "Start match", "Branch from round 0"] {
        window.click(button);
        assert_asks(&mut window, &probe);
        window.click("Cancel");
        assert!(!window.shows(QUESTION));
        assert_eq!(window.record().as_ref(), Some(&replay), "after {button}");
    }
    for key in [Key::N, Key::R] {
        window.press(key);
        assert_asks(&mut window, &probe);
        window.press(Key::Escape);
        assert_eq!(window.record().as_ref(), Some(&replay), "after {key:?}");
    }
    assert!(!probe.has_run());
}

#[test]
fn an_opened_scenario_or_manifest_is_neither_built_nor_started_unasked() {
    for template in [
        r#"Scenario(bots: ["cmd:PROBE", "idle"])"#,
        r#"Scenario(bots: ["cmd:PROBE", "idle"], games: 1)"#,
        r#"Manifest(command: "PROBE")"#,
        r#"Manifest(command: "true", build: "PROBE")"#,
    ] {
        let probe = Probe::new();
        let file = probe.path("theirs.ron");
        std::fs::write(&file, template.replace("PROBE", &probe.command())).unwrap();
        let mut window = Window::open(Start::of_file(&file, &Resolver::default()).unwrap(), None);
        assert_asks(&mut window, &probe);
        window.click("Run");
        window.wait(template, |_| probe.has_run());
    }
}

#[test]
fn an_opened_recipe_that_becomes_a_manifest_is_asked_about() {
    let probe = Probe::new();
    let (file, draft) = (probe.path("bot.ron"), probe.path("draft"));
    std::fs::write(&file, "Recipe(stages: [Spiral])").unwrap();
    let mut window = Window::open(Start::of_file(&file, &Resolver::default()).unwrap(), None);
    window.wait_for_a_match();

    std::fs::write(&draft, format!("Manifest(command: {:?})", probe.command())).unwrap();
    std::fs::rename(draft, file).unwrap();
    assert_asks(&mut window, &probe);
}

#[test]
fn a_stray_key_does_not_agree() {
    let probe = Probe::new();
    let mut window = window_on(&replay_naming(&probe.spec()));
    window.click("New seed");
    for key in [Key::Enter, Key::Space, Key::R, Key::N] {
        window.press(key);
        assert_asks(&mut window, &probe);
    }
}

#[test]
fn an_answer_holds_until_another_file_is_opened() {
    let probe = Probe::new();
    let replay = replay_naming(&probe.spec());
    let file = probe.path("theirs.json");
    replay.write_json(&replay.game_at(replay.rounds()), &mut std::fs::File::create(&file).unwrap()).unwrap();
    // The probe never replies, so once it has run its match is refused and the replay stays up.
    let wait_for_a_run = |window: &mut Window| {
        window.wait("the probe has run and failed", |window| probe.has_run() && window.record().is_some());
        std::fs::remove_file(probe.path("ran")).unwrap();
    };

    let mut window = window_on(&replay);
    window.click("New seed");
    assert_asks(&mut window, &probe);
    window.click("Run");
    wait_for_a_run(&mut window);

    window.click("New seed");
    assert!(!window.shows(QUESTION));
    wait_for_a_run(&mut window);

    window.click("Open…");
    window.enter(file.to_str().unwrap());
    window.wait("the file is open", |window| !window.app().shared.is_busy());
    window.click("New seed");
    assert_asks(&mut window, &probe);
}

#[test]
fn a_build_is_shown_too_and_a_changed_one_is_asked_about_again() {
    let probe = Probe::new();
    let manifest = probe.path("bot.ron");
    std::fs::write(&manifest, "Manifest(command: \"true\", build: \"true first build\")").unwrap();
    let mut window = window_on(&replay_naming(manifest.to_str().unwrap()));
    window.click("New seed");
    window.0.run_steps(5);
    assert!(window.shows("true first build"));
    window.click("Run");
    window.wait("the bot has been built and has failed", |window| window.app().shared.notice.is_some());

    let draft = probe.path("draft");
    std::fs::write(&draft, format!("Manifest(command: \"true\", build: \"{}\")", probe.command())).unwrap();
    std::fs::rename(draft, manifest).unwrap();
    window.wait_for(&probe.command());
    assert!(window.shows(QUESTION));
    assert!(!probe.has_run());
}

#[test]
fn a_stored_match_without_its_replay_is_played_again_only_on_request() {
    let probe = Probe::new();
    let mut window = Window::open(Start::stored(&probe.results_file(), Some(0)).unwrap(), None);
    assert_asks(&mut window, &probe);
    window.click("Cancel");
    assert!(window.shows("No match"));

    window.press(Key::R);
    assert_asks(&mut window, &probe);
    window.click("Run");
    window.wait("the match is up", |window| window.record().is_some());
    assert!(probe.has_run());
}

#[test]
fn an_opened_results_file_asks_before_a_match_and_before_its_tournament_goes_on() {
    let probe = Probe::new();
    let mut window = Window::open(Start::Results(probe.results_file()), None);
    window.wait_for("against idle");
    window.0.run_steps(5);
    window.0.get_by_label_contains("against idle").click();
    window.wait_for("Watch match 0");
    window.0.run_steps(10);
    window.click("Watch match 0");
    assert_asks(&mut window, &probe);
    window.click("Cancel");

    window.press(Key::F3);
    window.click("Start");
    assert_asks(&mut window, &probe);
}

#[test]
fn a_stored_match_of_an_outside_bot_is_branched_with_that_bot() {
    let probe = Probe::new();
    let mut window = Window::open(Start::stored(&probe.results_file_keeping(Replays::All), Some(0)).unwrap(), None);
    window.wait_for_the_whole_match();
    window.press(Key::Home);
    window.click("Set up");
    window.click("Branch from round 0");
    assert_asks(&mut window, &probe);
    window.click("Run");
    window.wait("the bot has been started", |_| probe.has_run());
}

#[test]
fn shipped_bots_and_the_users_own_need_no_question() {
    let mut window = window_on(&replay_naming("mondrian#2"));
    window.click("New seed");
    window.wait("another match is up", |window| window.record().is_some_and(|record| record.seed != Some(1)));

    let probe = Probe::new();
    Window::on_match(&[&probe.spec(), "idle"], small());
    assert!(probe.has_run());
}

#[test]
fn a_name_that_is_no_bot_is_explained() {
    let replay = replay_naming("nobody-of-that-name");
    let mut window = window_on(&replay);
    window.click("New seed");
    window.wait_for("`nobody-of-that-name`");
    assert_eq!(window.record(), Some(replay));
}
