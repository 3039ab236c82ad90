//! The puzzles' scene, worked as a player would.

use bevy_egui::egui::{Key, Pos2};

use super::Parlour;
use crate::puzzles::Saved;
use crate::start::Start;
use crate::viewer::tests::Window;

fn open(word: &str) -> Window {
    let mut window = Window::open(Start::Puzzle(Box::new(Saved::find(&[word.to_owned()]).unwrap().unwrap())), None);
    window.0.run_steps(3);
    window
}

impl Window {
    fn tap(&mut self, place: impl Fn(&Parlour) -> Pos2) {
        let place = place(&self.studio().parlour);
        self.drag(place, place);
    }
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
        (0..20).for_each(|_| window.press(Key::Y));
        assert!(window.shows("Solved!"), "{word}");
    }
}

#[test]
fn a_lost_position_is_called_lost_and_a_long_search_can_be_cancelled() {
    let mut window = open("boxoff-entangled");
    window.press(Key::W);
    window.wait_for("can no longer be won");
    let mut window = open("boxoff:24x16c24r:1");
    window.press(Key::S);
    window.click("Cancel");
    assert!(!window.shows("Cancel") && window.shows("384 stones left"));
}

#[test]
fn stones_are_taken_by_mouse_and_keys_and_a_saved_game_comes_back() {
    let mut window = open("boxoff-2013");
    for cell in [0, 3] {
        window.tap(|parlour| parlour.boxoff.table.pointer.cells[cell]);
    }
    assert!(window.shows("Another stone is in their rectangle") && window.shows("18 stones left"));
    window.tap(|parlour| parlour.boxoff.table.pointer.cells[1]);
    assert!(window.shows("16 stones left"));
    window.tap(|parlour| parlour.boxoff.table.pointer.cells[3]);
    [Key::ArrowRight, Key::Enter].into_iter().for_each(|key| window.press(key));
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
    (0..12).for_each(|turn| window.press([Key::Num1, Key::Num2, Key::Num3][turn % 3]));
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
        window.tap(|parlour| parlour.peg.table.editor.pointer.cells[cell]);
    }
    window.click("Play this board");
    assert!(window.shows("3 pegs left"));
    window.click("Multiway graph");
    window.wait_for("3 nodes and 2 edges");
    window.tap(|parlour| parlour.peg.table.atlas.chart.areas[2].center());
    assert!(window.shows("Solved!"));
}

#[test]
fn tiles_turn_and_the_computer_wins_a_match_against_nobody() {
    let mut window = open("micro-robots-side1");
    let board = |window: &Window| window.studio().parlour.micro.session.as_ref().unwrap().start().board;
    let before = board(&window);
    window.click("Arrange");
    (0..2).for_each(|_| window.tap(|parlour| parlour.micro.table.pointer.cells[0]));
    assert_eq!(
        (board(&window).rows()[0].as_str(), board(&window).canonical()),
        ("B4 R6 P5 Y1 R5 G1", before.canonical())
    );
    window.click("Start a match");
    for points in 1..=5 {
        while !window.shows(&format!("You 0 · Computer {points}")) {
            window.0.run_steps(20);
        }
        window.press(Key::D);
    }
    assert!(window.shows("The computer wins the match."));
}
