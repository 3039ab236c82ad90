//! The league, through its commands and over HTTP.

mod access;
mod durability;
mod organising;
mod served;
mod uploads;

use crate::support::{PROGRAM, project_file};

#[test]
#[ignore = "needs Chromium, and NODE_PATH as .ci/run sets it"]
fn an_organiser_an_entrant_and_a_spectator_get_through_in_a_browser() {
    let mut node = std::process::Command::new("node");
    node.arg(project_file("tests/browser/league.cjs")).env("RECTANGLES", PROGRAM);
    assert!(node.status().unwrap().success());
}
