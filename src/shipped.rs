//! The repository's files that are built into the program. Only this package can embed them.

use include_dir::include_dir;
use rectangles_arena::scenario::ShippedScenarios;

pub static SCENARIOS: ShippedScenarios = ShippedScenarios(include_dir!("$CARGO_MANIFEST_DIR/scenarios"));

/// What the bare command plays.
pub const DEFAULT_SCENARIO: &str = "classics";
