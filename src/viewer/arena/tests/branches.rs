//! Playing on from a round with other bots.

use bevy_egui::egui::Key;
use egui_kittest::kittest::Queryable;

use crate::viewer::tests::{Window, small};

#[test]
fn a_branch_is_marked_keeps_the_names_of_its_past_and_leads_back() {
    let mut window = Window::on_match(&["mondrian", "diamond"], small());
    let original = window.wait_for_the_whole_match();
    window.press(Key::Home);
    window.press(Key::ArrowRight);
    window.click("Set up");
    window.click("Choose bot 2");
    window.click("chaser");
    window.click("Branch from round 1");
    window.wait_for("A branch after round 1; chaser takes over from diamond in seat B");
    assert!(!window.shows("rectangles watch"), "no command would give this match");
    let shared = window.app().arena.settled_match().unwrap().record_to_share().unwrap();
    assert_eq!(shared.names[1], "diamond, then chaser from round 2");

    window.press(Key::Home);
    assert!(window.0.query_by_label("diamond").is_some());

    window.click("Back to the original");
    assert_eq!(window.record(), Some(original));
    assert!(window.shows("rectangles watch mondrian diamond"));
}
