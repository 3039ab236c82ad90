//! The contract that every bot keeps, and the reading of recipes.

use super::*;
use crate::files::Error;
use crate::game::{Collisions, Rules};
use crate::sim::{Keep, Outcome, Registry};

pub fn catalogue() -> Catalogue {
    Catalogue::new(Registry::default())
}

pub fn play_with(catalogue: &Catalogue, bots: &[&str], rules: Rules, seed: u64, keep: Keep) -> Outcome {
    let bots = catalogue.find_all(&bots.iter().map(|&bot| bot.to_owned()).collect::<Vec<_>>()).unwrap();
    Seating::default().start(&bots, rules, seed, keep).unwrap().finish()
}

pub fn until(max_rounds: u32) -> Rules {
    Rules { max_rounds, ..Rules::default() }
}

pub fn play(bots: &[&str], rules: Rules, seed: u64) -> Outcome {
    play_with(&catalogue(), bots, rules, seed, Keep::Everything)
}

pub fn from_text(text: &str) -> Result<Bot, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bot.ron");
    std::fs::write(&path, text).unwrap();
    catalogue().find(path.to_str().unwrap())
}

fn rules(width: i32, height: i32, robots: usize, max_rounds: u32) -> Rules {
    Rules { robots, max_rounds, ..Rules::sized(width, height) }
}

#[test]
fn every_bot_plays_any_board_without_a_fault_and_repeats_from_its_seed() {
    let cases = [
        (rules(3, 3, 1, 40), 1),
        (rules(3, 3, 256, 10), 2),
        (rules(4, 90, 3, 120), 2),
        (rules(130, 3, 5, 120), 3),
        (rules(2048, 5, 2, 40), 2),
        (rules(300, 300, 16, 30), 2),
        (rules(20, 20, 2, 60), 26),
        (Rules { vision: Some(0), ..rules(25, 17, 7, 120) }, 2),
        (Rules { vision: Some(3), collisions: Collisions::Any, ..rules(17, 25, 40, 60) }, 3),
    ];
    let catalogue = catalogue();
    for name in catalogue.names() {
        for (seed, (rules, players)) in (0..).zip(cases) {
            let bots: Vec<&str> = [name.as_str(), "mondrian", "chaser"].into_iter().cycle().take(players).collect();
            let [noted, plain] =
                [Keep::Everything, Keep::Moves].map(|keep| play_with(&catalogue, &bots, rules, seed, keep));
            assert_eq!(noted.record.faults, vec![None; players], "{name} on {rules:?}");
            assert!(
                (&noted.record.places, &noted.record.moves) == (&plain.record.places, &plain.record.moves),
                "{name} on {rules:?}"
            );
            assert_eq!(noted.record.game_at(noted.record.rounds()).board(), noted.game.board(), "{name} on {rules:?}");
        }
    }
}

#[test]
fn every_builder_scores_alone_on_any_shape_with_any_team() {
    let catalogue = catalogue();
    let lives_off_others = |name: &str| ["idle", "random", "traceback"].contains(&name) || name.contains("chaser");
    for name in catalogue.names().iter().filter(|name| !lives_off_others(name)) {
        for (width, height, robots) in [(20, 20, 1), (60, 7, 4), (7, 60, 9), (30, 30, 256)] {
            // One robot that only ever draws upright lines closes nothing without the rim.
            let cannot = name == "plain-mondrian" && robots == 1;
            let rules = Rules { stall_rounds: 200, ..rules(width, height, robots, 200) };
            let score = play_with(&catalogue, &[name], rules, 1, Keep::Result).game.scores()[0];
            assert!(score > 0 || cannot, "{name} with {robots} robots on {width} × {height}");
        }
    }
}

#[test]
fn no_parameter_at_either_end_of_its_range_causes_a_fault() {
    let catalogue = catalogue();
    let rival = catalogue.find("chaser").unwrap();
    for name in catalogue.names() {
        let bot = catalogue.find(&name).unwrap();
        let knobs = bot.knobs();
        for (index, knob) in knobs.iter().enumerate() {
            for (value, rules) in [knob.spec.least, knob.spec.most]
                .into_iter()
                .flat_map(|value| [(value, rules(3, 4, 2, 20)), (value, rules(13, 9, 3, 50))])
            {
                let mut values: Vec<f64> = knobs.iter().map(|knob| knob.value).collect();
                values[index] = value;
                let outcome = Seating::default()
                    .start([&bot.with_values(&values), &rival], rules, 1, Keep::Result)
                    .unwrap()
                    .finish();
                assert_eq!(outcome.record.faults, [None, None], "{name}:{}={value}", knob.key);
            }
        }
    }
}

#[test]
fn every_bot_reads_back_from_its_own_text() {
    for name in catalogue().names() {
        let text = catalogue().find(&name).unwrap().to_ron(Path::new(""));
        assert_eq!(from_text(&text).unwrap().to_ron(Path::new("")), text);
    }
}

#[test]
fn letter_case_spacing_and_optional_wrapping_make_no_difference() {
    let clean =
        from_text("Recipe(stages: [BigSquare(rounds: 5, until: Any(Round(9), Leading))], response: HandOff)").unwrap();
    let messy = "\u{feff}// x\r\nRECIPE (\r\n\tStages :[ big_square ( ROUNDS:5 ,Until: Some(any([round(9), LEADING(1)])), ) ],\r\n detector: None, response: \"hand-off\" ) // end";
    assert_eq!(from_text(messy).unwrap().to_ron(Path::new("")), clean.to_ron(Path::new("")));
}

#[test]
fn a_bad_recipe_names_its_place_and_the_nearest_choice() {
    for (text, expected) in [
        ("Recipe(\n stages: [Mondrain])", "bot.ron:2:11: unknown stage `Mondrain`; did you mean `Mondrian`?"),
        ("Recipe(stages: [\nMondrian(jiter: 1)])", "bot.ron:2:10: unknown field `jiter`; did you mean `jitter`?"),
        ("Recipe(stages: [Localized(\n\nriskiness: 1.5)])", "bot.ron:3:12: riskiness must be from 0 to 1, not 1.5"),
        ("Recipe(stages: [Localized(riskiness: NaN)])", "riskiness must be from 0 to 1, not NaN"),
        ("Recipe(stages: [Mondrian(jitter: 0.5)])", "jitter must be a whole number from 0 to 10, not 0.5"),
        ("Recipe(stages: [Idle(until: Rond(3))])", "unknown condition `Rond`; did you mean `Round`?"),
        ("Recipe(stages: [Idle], detector: Freeze)", "unknown detector `Freeze`"),
        ("Recipe(stages: [Idle]\n about: \"\")", "bot.ron:2:2: Expected comma"),
        ("Recipe(stages: [])", "the number of stages must be from 1 to 32, not 0"),
        ("Recipe(stages: [Idle], stages: [Idle])", "`stages` is given twice"),
        ("Recipe(about: \"\")", "the field `stages` is missing"),
        ("Recipe(version: 2, future: 1)", "newer than this program"),
        (
            "Recipe(roles: [Role(stages: [Idle]), Role(stages: [Idle])])",
            "only one role can take the robots that are left",
        ),
        (
            &format!("Recipe(stages: [Idle(when: {}Leading{})])", "Not(".repeat(5000), ")".repeat(5000)),
            "nested more than 64 deep",
        ),
        (&" ".repeat(300_000), "larger than the limit"),
    ] {
        let Err(Error::Input(message)) = from_text(text) else { panic!("{text} was accepted") };
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn overrides_reach_parameters_conditions_and_roles() {
    let text = |spec: &str| {
        catalogue().find(spec).map(|bot| bot.to_ron(Path::new(""))).unwrap_or_else(|error| error.to_string())
    };
    assert!(text("mondrian:jitter=0,Localized.riskiness=0.5").contains("Mondrian(jitter: 0,"));
    assert!(text("mondrian:jitter=0, riskiness = 0.5").contains("Localized(riskiness: 0.5,"));
    assert!(text("mondrian:mondrian.until=Any(Round(5),Leading)").contains("until: Any([Round(5), Leading(1)])"));
    assert!(text("harasser:role1.robots=3").contains("robots: 3,"));
    assert_eq!(text("harasser:localized2.riskiness=0.9").matches("riskiness: 0.9").count(), 1);
    assert_eq!(text("harasser:riskiness=0.9").matches("riskiness: 0.9").count(), 2);
    assert!(text("mondrian:samples=3").contains("could be mondrian.samples or localized.samples"));
    assert!(text("mondrian:riskyness=1").contains("did you mean `riskiness`?"));
    assert!(text("mondrian:jitter=99").contains("from 0 to 10, not 99"));
}

#[test]
fn repeated_names_are_numbered() {
    let bots = catalogue().find_all(&["idle", "random", "idle", "idle"].map(String::from)).unwrap();
    assert_eq!(bots.iter().map(|bot| &bot.name).collect::<Vec<_>>(), ["idle", "random", "idle#2", "idle#3"]);
}
