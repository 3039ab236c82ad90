//! The puzzles' scene, worked as a player would.

use bevy_egui::egui::{Key, Pos2};
use rectangles_puzzles::AnySession;
use rectangles_puzzles::micro::Board;

use super::scene::PuzzleScene;
use crate::shipped::puzzle_example;
use crate::start::Start;
use crate::viewer::tests::Window;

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
    scene(window).micro.session.as_ref().unwrap().start().board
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
        window.wait_for("Solved!");

        window.click("Undo");
        assert!(!window.shows("Solved!"), "{word}");
        window.click("Restart");
        for _ in 0..20 {
            window.press(Key::Y);
        }
        assert!(window.shows("Solved!"), "{word}");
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
    window.wait_for("48 stones left");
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
    assert!(window.shows("Solved!"));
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
