//! The repository's files that are built into the program. Only this package can embed them.

use include_dir::include_dir;
use rectangles_bots::Kit;
use rectangles_tournament::scenario::ShippedScenarios;

pub static SCENARIOS: ShippedScenarios = ShippedScenarios(include_dir!("$CARGO_MANIFEST_DIR/scenarios"));

/// What a submission is given if it lacks its kit.
pub static KITS: [Kit; 4] = [
    Kit { name: "rectangles_kit.py", text: include_str!("../bots/python/rectangles_kit.py") },
    Kit { name: "rectangles_kit.cjs", text: include_str!("../bots/javascript/rectangles_kit.cjs") },
    Kit { name: "rectangles_kit.hpp", text: include_str!("../bots/cpp/rectangles_kit.hpp") },
    Kit { name: "RectanglesKit.java", text: include_str!("../bots/java/RectanglesKit.java") },
];

/// For each kit: its language, and the name and the text of its example.
pub static EXAMPLES: [(&str, &str, &str); 4] = [
    ("Python", "bot.py", include_str!("../bots/python/example.py")),
    ("JavaScript", "bot.js", include_str!("../bots/javascript/example.js")),
    ("C++", "bot.cpp", include_str!("../bots/cpp/example.cpp")),
    ("Java", "Example.java", include_str!("../bots/java/Example.java")),
];

/// What a league's entrants can download to start from.
#[cfg(feature = "league")]
pub fn starter_kits() -> Vec<rectangles_league::StarterKit> {
    let rules = ("rules.md", include_str!("../docs/reference/rules.md"));
    let protocol = ("protocol.md", include_str!("../docs/reference/protocol.md"));
    let starter = |((language, name, text), kit): (_, &Kit)| rectangles_league::StarterKit {
        language,
        files: vec![(name, text), (kit.name, kit.text), rules, protocol],
    };
    EXAMPLES.into_iter().zip(&KITS).map(starter).collect()
}

/// What the bare command plays.
pub const DEFAULT_SCENARIO: &str = "classics";

/// The text of a puzzle's board file by its name, such as `peg-5x5`.
pub fn puzzle_example(name: &str) -> Option<&'static str> {
    SCENARIOS.file(&format!("puzzles/{name}.txt"))
}

#[cfg(test)]
mod tests {
    use rectangles_puzzles::AnySession;
    use rectangles_puzzles::micro::{Board, Tiles};

    use super::*;

    #[test]
    fn every_puzzle_example_opens_by_its_name() {
        let examples = SCENARIOS.0.get_dir("puzzles").unwrap();
        assert!(examples.files().count() >= 8);
        for file in examples.files() {
            let name = file.path().file_stem().unwrap().display().to_string();
            assert!(AnySession::find(&[name], puzzle_example).unwrap().is_some(), "{:?}", file.path());
        }
    }

    #[test]
    fn the_contest_scenario_has_the_rules_of_a_new_league_of_duels() {
        let rules = SCENARIOS.find("contest").unwrap().unwrap().match_rules().unwrap();
        assert_eq!(rules, rectangles_core::Rules::default().for_a_contest());
    }

    #[test]
    fn the_micro_robots_examples_are_the_published_sides() {
        for side in [1, 2] {
            let text = puzzle_example(&format!("micro-robots-side{side}")).unwrap();
            assert_eq!(Board::read_all("", text).unwrap().boards, [Tiles::Published(side).board(0)]);
        }
    }
}
