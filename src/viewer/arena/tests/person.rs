//! A person in a seat.

use bevy_egui::egui::Key;
use egui_kittest::kittest::Queryable;
use rectangles_core::{Pos, Rules};

use crate::viewer::tests::{Window, small};

fn against_idle(rules: Rules) -> Window {
    let mut window = Window::starting(&["you", "idle"], rules);
    window.click("Begin");
    window.wait_for_a_match();
    window
}

fn own_score(window: &Window) -> u32 {
    window.record().map_or(0, |record| record.game_at(record.rounds()).scores()[0])
}

fn drag_out(window: &mut Window, from: (i32, i32), to: (i32, i32)) {
    window.drag(window.on_screen(Pos::new(from.0, from.1)), window.on_screen(Pos::new(to.0, to.1)));
}

#[test]
fn a_robot_starts_where_it_is_dragged_to() {
    let mut window = Window::starting(&["you", "idle"], Rules::sized(21, 21).with_robots(1));
    window.0.run_steps(2);
    let board = window.0.get_by_label("Starting cells").rect();
    window.drag(board.center_top().lerp(board.center(), 0.5), board.center());
    window.click("Begin");
    window.wait_for_a_match();
    assert_eq!(window.record().unwrap().places[0], Pos::new(10, 10));
}

#[test]
fn a_robot_is_steered_by_key() {
    let mut window = against_idle(small().with_robots(1));
    window.press(Key::ArrowUp);
    window.click("Step");
    window.wait("one round is played", |window| window.round() == 1);
    assert_eq!(window.record().unwrap().game_at(1).robots()[0], Some(Pos::new(5, 4)));
}

#[test]
fn play_waits_for_orders_and_says_what_came_of_them() {
    let mut window = against_idle(small().with_robots(1).with_stall_rounds(500));
    assert!(window.app().title().contains("round 0"));

    drag_out(&mut window, (6, 6), (10, 9));
    window.wait_for("Closed, for 6 cells");
    assert_eq!(own_score(&window), 6);
    window.wait("play has paused", |window| window.app().title().contains("round"));
    let round = window.round();
    window.press(Key::N);
    window.0.run_steps(20);
    assert_eq!(window.round(), round);
}

#[test]
fn idle_robots_obey_a_bot_and_a_winner_is_offered_a_stronger_rival() {
    let mut window = Window::starting(&["you", "spiral"], Rules::sized(12, 12).with_robots(4).with_max_rounds(40));
    window.click("Begin");
    window.wait_for_a_match();
    window.click("Idle robots obey");
    window.click("champion");
    window.wait_for("You win!");
    window.0.run_steps(3);

    assert_eq!(window.app().shared.settings.rivals_beaten, 1);
    window.click("Take on diamond");
    window.click("Begin");
    window.wait_for_a_match();
    assert_eq!(window.record().unwrap().names, ["you", "diamond"]);
}
