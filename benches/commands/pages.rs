//! The player in Chromium. `NODE_PATH` must lead to the packages of `.ci/package.json`.

use std::process::Command;

use crate::support::PROGRAM;

pub fn player() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/commands/pages.cjs");
    let status = Command::new("node").arg(script).env("RECTANGLES", PROGRAM).status().expect("Node.js is installed");
    assert!(status.success(), "the benchmark of the player failed");
}
