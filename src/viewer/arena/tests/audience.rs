//! What a spectator sees.

use bevy_egui::egui::Key;
use egui_kittest::kittest::Queryable;

use crate::viewer::tests::{Window, small};

#[test]
fn scores_are_in_the_order_of_ranks_and_a_stall_is_counted_down() {
    let mut window = Window::on_match(&["idle", "big-square:rounds=6"], small().with_stall_rounds(40));
    window.wait_for_the_whole_match();
    window.press(Key::End);
    window.press(Key::ArrowLeft);
    window.0.run_steps(20);

    let top_of = |name: &str| window.0.get_by_label(name).rect().top();
    assert!(top_of("big-square:rounds=6") < top_of("idle"));
    assert!(window.shows("Ends in 1 unless someone scores"));
    assert!(!window.shows(" wins"), "the winner is named only at the end");
}

#[test]
fn the_timeline_does_not_tell_the_length_until_the_end_is_seen() {
    let mut window =
        Window::on_match(&["idle", "big-square:rounds=6"], small().with_stall_rounds(1_000).with_max_rounds(9_000));
    window.press(Key::Home);
    window.wait_for_the_whole_match();
    let timeline = window.0.get_by_label("Timeline").rect();
    window.drag(timeline.left_center(), timeline.center());
    assert!(window.round().abs_diff(500) <= 1 && !window.shows("Turning points") && !window.shows("takes the lead."));

    window.press(Key::End);
    window.wait_for("takes the lead.");
    window.0.run_steps(3);
    window.0.get_by_label_contains("takes the lead.").click();
    window.0.run_steps(3);
    assert!((1..100).contains(&window.round()));
}

#[test]
fn a_presentation_goes_on_to_another_match_until_it_is_left() {
    let mut window = Window::on_match(&["army", "idle"], small());
    window.wait_for_the_whole_match();
    window.press(Key::F11);
    assert!(!window.shows("Set up"));
    window.press(Key::End);
    assert!(window.shows("army wins"));
    window.wait_for("army takes the lead");
    window.wait_for("1 win");

    window.wait("another match is up", |window| window.record().is_some_and(|record| record.seed != Some(1)));
    window.press(Key::Escape);
    assert!(window.shows("Set up"));
}
