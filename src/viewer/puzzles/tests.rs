//! The puzzles' scene, worked as a player would.

use std::path::Path;

use bevy_egui::egui::{Key, Pos2};
use rectangles_puzzles::micro::Board;
use rectangles_puzzles::peg::{Jump, Peg};
use rectangles_puzzles::{AnySession, Budget, Kind, Puzzle, Session, Verdict};

use super::boxoff::BoxOffView;
use super::micro::MicroRobotsView;
use super::peg::PegView;
use super::progress::ProgressFiles;
use super::scene::PuzzleScene;
use super::view::PuzzleView;
use crate::shipped::puzzle_example;
use crate::start::Start;
use crate::viewer::tests::Window;

const HELPED: &str = "Finished with help.";

fn open(word: &str) -> Window {
    let game = AnySession::find(&[word.to_owned()], puzzle_example).unwrap().unwrap();
    let mut window = Window::open(Start::Puzzle(Box::new(game)), None);
    window.0.run_steps(3);
    window
}

fn scene(window: &Window) -> &PuzzleScene {
    &window.app().puzzles
}

fn click_at(window: &mut Window, place: impl Fn(&PuzzleScene) -> Pos2) {
    let place = place(scene(window));
    window.drag(place, place);
}

fn click_stone(window: &mut Window, cell: usize) {
    click_at(window, |scene| scene.boxoff.view.cursor.centres[cell]);
}

fn micro_robots_board(window: &Window) -> Board {
    scene(window).micro.game.as_ref().unwrap().session.start().board
}

#[test]
fn every_puzzle_hints_plays_its_solution_and_undoes_it() {
    for word in ["boxoff-2013", "peg:triangle4", "virus:6x5c4h:1", "micro-robots:side1:3"] {
        let mut window = open(word);
        window.click("Can it be won?");
        window.wait_for("Yes: it can be won");
        window.press(Key::H);
        window.wait_for("Hint: the marked move");
        window.click("Solve");
        window.wait_for(HELPED);
        assert!(!window.shows("Solved!") && !window.shows("Best"), "{word}");

        window.click("Undo");
        assert!(!window.shows(HELPED), "{word}");
        window.click("Restart");
        for _ in 0..20 {
            window.press(Key::Y);
        }
        assert!(window.shows(HELPED), "{word}");
    }
}

#[test]
fn a_lost_position_is_called_lost() {
    let mut window = open("boxoff-entangled");
    window.press(Key::W);
    window.wait_for("can no longer be won");
}

#[test]
fn a_long_search_can_be_cancelled() {
    let mut window = open("boxoff:24x16c24r:1");
    window.press(Key::S);
    window.click("Cancel");
    assert!(!window.shows("Cancel"));
    assert!(window.shows("384 stones left"));
}

#[test]
fn stones_are_taken_by_mouse_and_keys_and_a_saved_game_comes_back() {
    let mut window = open("boxoff-2013");
    click_stone(&mut window, 0);
    click_stone(&mut window, 3);
    assert!(window.shows("Another stone is in their rectangle"));
    assert!(window.shows("18 stones left"));
    click_stone(&mut window, 1);
    assert!(window.shows("16 stones left"));

    click_stone(&mut window, 3);
    window.press(Key::ArrowRight);
    window.press(Key::Enter);
    assert!(window.shows("14 stones left"));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.ron").display().to_string();
    window.click("Save…");
    window.enter(&file);
    window.wait_for("Saved");
    window.click("New");
    window.wait_for("24 stones left");
    window.click("Load…");
    window.enter(&file);
    window.wait_for("14 stones left");

    window.click("Game ID");
    window.enter("peg:french");
    window.wait_for("36 pegs left");
}

#[test]
fn a_won_round_of_virus_is_followed_by_one_with_a_move_fewer() {
    let mut window = open("virus:5x4c3h12:1");
    window.wait_for("the fewest possible");
    for key in [Key::Num1, Key::Num2, Key::Num3].repeat(4) {
        window.press(key);
    }
    assert!(window.shows("Solved!") && !window.shows("does not touch"));
    window.click("Next round: 11 moves");
    window.wait_for("0 of 11 moves");
}

#[test]
fn a_board_is_drawn_and_played_from_a_node_of_its_graph() {
    let mut window = open("peg");
    window.click("Editor");
    window.click("squares");
    for cell in [0, 1, 2, 2, 3] {
        window.0.run_steps(10);
        click_at(&mut window, |scene| scene.peg.view.editor.cursor.centres[cell]);
    }
    window.click("Play this board");
    assert!(window.shows("3 pegs left"));

    window.click("Multiway graph");
    window.wait_for("3 nodes and 2 edges");
    click_at(&mut window, |scene| scene.peg.view.graph.canvas.node_areas[2].center());
    assert!(window.shows(HELPED));
}

#[test]
fn a_tile_that_is_chosen_twice_turns() {
    let mut window = open("micro-robots-side1");
    let before = micro_robots_board(&window);
    window.click("Arrange");
    for _ in 0..2 {
        click_at(&mut window, |scene| scene.micro.view.cursor.centres[0]);
    }

    let after = micro_robots_board(&window);
    assert_eq!(after.rows()[0], "B4 R6 P5 Y1 R5 G1");
    assert_eq!(after.canonical(), before.canonical());
}

#[test]
fn the_computer_wins_a_match_against_nobody() {
    let mut window = open("micro-robots-side1");
    window.click("Start a match");
    for points in 1..=5 {
        // Counted in frames, since those are the computer's clock.
        let score = format!("You 0 · Computer {points}");
        let scored = (0..200).any(|_| {
            window.0.run_steps(20);
            window.shows(&score)
        });
        assert!(scored, "{score}");
        window.press(Key::D);
    }
    assert!(window.shows("The computer wins the match."));
}

fn resume(kind: Kind, folder: &Path) -> Window {
    let mut window = Window::open(Start::PuzzleInProgress(kind), Some(&folder.join("settings.ron")));
    window.wait_for("Restart");
    window.0.run_steps(3);
    window
}

fn peg_session(window: &Window) -> &Session<Peg> {
    &scene(window).peg.game.as_ref().unwrap().session
}

fn drag_peg(window: &mut Window, jump: Jump) {
    let holes = &peg_session(window).start().shape.holes;
    let centre = |pos| scene(window).peg.view.cursor.centres[holes.iter().position(|&hole| hole == pos).unwrap()];
    let (from, to) = (centre(jump.from), centre(jump.to));
    window.drag(from, to);
}

fn solution_of<P: Puzzle>(position: &P) -> Vec<P::Move> {
    match position.solve(&Budget::without_time_limit()) {
        Verdict::Solved(moves) => moves,
        _ => panic!("no solution"),
    }
}

#[test]
fn every_level_can_be_won() {
    fn check<V: PuzzleView>() {
        for (level, word) in V::LEVELS.iter().enumerate() {
            assert!(!solution_of(V::deal_level(level, word.parse().unwrap(), 1).start()).is_empty(), "{word}");
        }
    }
    check::<BoxOffView>();
    check::<PegView>();
    check::<MicroRobotsView>();
}

#[test]
fn a_first_game_is_easy_outlasts_the_window_and_sets_a_best_time() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = resume(Kind::Peg, folder.path());
    assert!(window.shows("9 pegs left"));
    let solution = solution_of(peg_session(&window).start());
    drag_peg(&mut window, solution[0]);
    window.wait_for("Time 0:03");
    window.press(Key::F7);
    window.0.run_steps(100);
    drop(window);

    let mut window = resume(Kind::Peg, folder.path());
    assert!(window.shows("8 pegs left") && window.shows("Time 0:03"));
    for &jump in &solution[1..] {
        drag_peg(&mut window, jump);
    }
    assert!(window.shows("Solved!") && window.shows("Your best time"));
    window.click("On to level 2");
    window.wait_for("15 pegs left");
    assert!(!window.shows("Best"));
    drop(window);

    let progress = ProgressFiles::new(&folder.path().join("puzzles"), Kind::Peg).read_progress().unwrap();
    assert_eq!(progress.effort.level, Some(1));
    assert!((3.0..8.0).contains(&progress.best_seconds["level 1"]), "{progress:?}");
}

#[test]
fn progress_of_the_first_format_is_read() {
    let progress = ProgressFiles::new(Path::new("tests/fixtures/v1"), Kind::Peg).read_progress().unwrap();
    assert_eq!((progress.effort.level, progress.effort.seconds, progress.effort.was_helped), (Some(1), 12.5, true));
    assert_eq!(progress.best_seconds["level 1"], 41.25);
}

#[test]
fn a_file_of_progress_that_cannot_be_read_is_named_and_left_alone() {
    for (name, text) in
        [("peg.ron", "Puzzle(kind: peg"), ("peg-progress.ron", "(version: 2)"), ("peg-progress.ron", "(")]
    {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("puzzles").join(name);
        std::fs::create_dir(file.parent().unwrap()).unwrap();
        std::fs::write(&file, text).unwrap();
        let window = resume(Kind::Peg, folder.path());
        assert!(window.shows(name) && window.shows("9 pegs left"), "{text}");
        drop(window);
        assert_eq!(std::fs::read_to_string(file).unwrap(), text);
    }
}

#[test]
fn new_can_be_undone_and_redone() {
    let mut window = open("boxoff-2013");
    click_stone(&mut window, 0);
    click_stone(&mut window, 1);
    window.click("New");
    window.wait_for("24 stones left");
    window.click("Undo");
    assert!(window.shows("16 stones left"));
    window.click("Redo");
    assert!(window.shows("24 stones left"));
}

#[test]
fn a_refusal_goes_with_the_next_selection() {
    let mut window = open("boxoff-2013");
    click_stone(&mut window, 0);
    click_stone(&mut window, 3);
    assert!(window.shows("Another stone"));
    click_stone(&mut window, 0);
    assert!(!window.shows("Another stone"));
}

#[test]
fn the_graph_of_a_large_board_is_walked_with_the_winning_moves_lit() {
    let mut window = open("peg:square6");
    window.click("Multiway graph");
    window.wait_for("can be won.");
    click_at(&mut window, |scene| scene.peg.view.graph.canvas.node_areas[1].center());
    window.wait_for("34 pegs left");
    window.wait_for("can be won.");
    window.0.run_steps(3);
    window.click("Back to move 0");
    assert!(window.shows("35 pegs left"));
}

#[test]
fn no_number_in_a_file_of_progress_stops_the_window() {
    let folder = tempfile::tempdir().unwrap();
    let puzzles = folder.path().join("puzzles");
    std::fs::create_dir(&puzzles).unwrap();
    let sample = std::fs::read_to_string("tests/fixtures/v1/peg-progress.ron").unwrap();
    for good in ["(1)", "12.5", "41.25"] {
        for bad in ["0", "-1", "255", "18446744073709551615", "1e308", "inf", "NaN", ""] {
            let bad = if good.starts_with('(') { format!("({bad})") } else { bad.to_owned() };
            std::fs::copy("tests/fixtures/v1/peg.ron", puzzles.join("peg.ron")).unwrap();
            std::fs::write(puzzles.join("peg-progress.ron"), sample.replace(good, &bad)).unwrap();
            assert!(resume(Kind::Peg, folder.path()).shows(" left"), "{bad} for {good}");
        }
    }
}
