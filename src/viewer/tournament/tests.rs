//! The tournament scene, with no window.

use bevy_egui::egui::accesskit::Role;
use egui_kittest::kittest::Queryable;
use rectangles_core::Rules;
use rectangles_tournament::scenario::Scenario;

use crate::start::{Origin, Start};
use crate::viewer::tests::{Window, small};

fn finished(bots: &[String], rules: Rules) -> Window {
    let bots = bots.iter().map(|bot| bot.as_str().into()).collect();
    let scenario = Scenario { bots, games: Some(2), ..Scenario::default() }.with_rules(&rules);
    let mut window = Window::open(Start::Tournament(scenario, Origin::User), None);
    window.wait_for("Finished");
    window.0.run_steps(3);
    window
}

#[test]
fn a_tournament_runs_stops_and_leads_to_its_matches() {
    let scenario =
        Scenario { bots: vec!["army".into(), "idle".into()], games: Some(100_000_000), ..Scenario::default() }
            .with_rules(&small());
    let mut window = Window::open(Start::Tournament(scenario, Origin::User), None);
    window.wait_for("army against idle");
    window.wait_for(" left");
    window.click("Stop");
    window.wait_for("Stopped");
    window.0.get_by_label_contains("army against idle").click();
    window.wait_for("Watch match 0");
    window.0.run_steps(10);
    window.click("Watch match 0");
    window.wait("the match is up", |window| {
        window.record().is_some_and(|record| record.names.contains(&"army".to_owned()))
    });
}

#[test]
fn head_to_head_has_a_column_for_each_of_thirty_entrants() {
    let bots = Vec::from_iter((1..=30).map(|rounds| format!("big-square:rounds={rounds}")));
    let mut window = finished(&bots, Rules::sized(5, 5).with_robots(1).with_max_rounds(2));
    window.0.get_by_label_contains("HEAD TO HEAD").scroll_to_me();
    window.0.run_steps(20);

    let cells = window.0.query_all_by_label_contains(" against ");
    let columns = std::collections::BTreeSet::from_iter(cells.map(|cell| cell.rect().left() as i32));
    assert_eq!(columns.len(), 30);
}

#[test]
fn results_are_exported() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = finished(&["army".to_owned(), "idle".to_owned()], small());
    for (item, name, part) in
        [("The standings as CSV…", "s.csv", "army,"), ("The report as a web page…", "r.html", "</html>")]
    {
        let path = folder.path().join(name).display().to_string();
        window.click("Export ⏷");
        window.click(item);
        window.enter(&path);
        window.wait_for(&format!("Saved {path}"));
        assert!(std::fs::read_to_string(path).unwrap().contains(part), "{name}");
    }
}

#[test]
fn a_tournament_is_presented_by_its_matches() {
    let mut window = finished(&["army".to_owned(), "idle".to_owned()], small());
    window.click("Present");
    window.wait_for_a_match();
    assert!(window.record().unwrap().names.contains(&"army".to_owned()));
    assert!(window.shows("Esc leaves"));
}

#[test]
fn a_start_that_is_refused_leaves_the_results_up() {
    let mut window = finished(&["army".to_owned(), "idle".to_owned()], small());
    window.0.get_by_role_and_label(Role::TextInput, "Store in").focus();
    window.0.run_steps(2);
    window.enter("absent/results.db");
    window.click("Start");
    window.wait_for("Dismiss");
    window.wait_for("army against idle");
}
