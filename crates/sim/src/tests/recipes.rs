//! Reading, writing and overriding recipes.

use rectangles_base::Error;

use crate::recipe::{Recipe, Registry};
use crate::testing::recipe_of;

fn from_text(text: &str) -> Result<Recipe, Error> {
    recipe_of(&Registry::default(), text)
}

#[test]
fn every_bot_reads_back_from_its_own_text() {
    for name in Registry::default().built_in_names() {
        let text = from_text(name).unwrap().to_ron("");
        assert_eq!(from_text(&text).unwrap().to_ron(""), text);
    }
}

#[test]
fn every_condition_is_written_as_it_is_read() {
    let condition =
        "All([Any([Round(1), Claimed(1.0), Quiet(2)]), Not(Players(3)), PlayersAtLeast(4), Leading(5), Trailing(6)])";
    let text = from_text(&format!("Recipe(stages: [Idle(when: {condition})])")).unwrap().to_ron("");
    assert!(text.contains(condition), "{text}");
}

#[test]
fn letter_case_spacing_and_optional_wrapping_make_no_difference() {
    let clean =
        from_text("Recipe(stages: [BigSquare(rounds: 5, until: Any(Round(9), Leading))], response: HandOff)").unwrap();
    let messy = "// x\r\nRECIPE (\r\n\tStages :[ big_square ( ROUNDS:5 ,Until: Some(any([round(9), LEADING(1)])), ) ],\r\n detector: None, response: \"hand-off\" ) // end";
    assert_eq!(from_text(messy).unwrap().to_ron(""), clean.to_ron(""));
}

#[test]
fn a_bad_recipe_names_its_place_and_the_nearest_choice() {
    for (text, expected) in [
        ("Recipe(\n stages: [Mondrain])", "recipe:2:11: unknown stage `Mondrain`; did you mean `Mondrian`?"),
        ("Recipe(stages: [\nMondrian(jiter: 1)])", "recipe:2:10: unknown field `jiter`; did you mean `jitter`?"),
        ("Recipe(stages: [Localized(\n\nriskiness: 1.5)])", "recipe:3:12: riskiness must be from 0 to 1, not 1.5"),
        ("Recipe(stages: [Localized(riskiness: NaN)])", "riskiness must be from 0 to 1, not NaN"),
        ("Recipe(stages: [Mondrian(jitter: 0.5)])", "jitter must be a whole number from 0 to 10, not 0.5"),
        ("Recipe(stages: [Idle(until: Rond(3))])", "unknown condition `Rond`; did you mean `Round`?"),
        ("Recipe(stages: [Idle], detector: Freeze)", "unknown detector `Freeze`"),
        ("Recipe(stages: [Idle]\n about: \"\")", "recipe:2:2: Expected comma"),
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
    ] {
        let Err(Error::Input(message)) = from_text(text) else { panic!("{text} was accepted") };
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn overrides_reach_parameters_conditions_and_roles() {
    let text = |spec: &str| from_text(spec).map(|bot| bot.to_ron("")).unwrap_or_else(|error| error.to_string());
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
