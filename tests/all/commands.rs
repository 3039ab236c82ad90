//! `play`, `replay`, `bots`, `watch` and the bare command.

use std::fs::File;
use std::io::BufReader;

use serde_json::json;

use crate::support::{Ran, TestDir};

#[cfg(any(not(feature = "viewer"), target_os = "linux"))]
#[test]
fn with_no_display_the_bare_command_plays_in_the_terminal() {
    let dir = TestDir::new();
    let bare = dir.run("");
    assert_eq!(bare.code, Some(0));
    assert!(bare.errors.contains("display") && bare.output.contains("wary-mondrian"), "{bare:#?}");

    let watched = dir.run("watch mondrian");
    assert_eq!(watched.code, Some(1));
    assert!(watched.errors.contains("cannot open the window") && !watched.errors.contains("panicked"), "{watched:#?}");
}

#[test]
fn a_picked_seed_repeats_the_match_and_its_replay_agrees() {
    const PLAY: &str = "play mondrian random --size 20x12 --robots 3";
    let dir = TestDir::new();
    let played = dir.json(&format!("{PLAY} --replay m.json"));
    let seed = played["seed"].as_u64().unwrap();
    assert!(seed < 1 << 53);
    assert_eq!(played["faults"], json!([null, null]));
    assert_eq!(dir.json(&format!("{PLAY} --seed {seed}")), played);

    let replayed = dir.json("replay m.json");
    for key in ["round", "end", "scores", "board", "robots"] {
        assert_eq!(replayed[key], played[key], "{key}");
    }
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let dir = TestDir::new();
    let is_coloured = |variables: &[&str]| {
        let mut command = dir.command("play mondrian --size 9");
        command.envs(variables.iter().map(|name| (name, "1")));
        let output = Ran::from(command.output().unwrap()).output;
        assert_eq!(output.contains('▀'), output.contains('\u{1b}'));
        output.contains('\u{1b}')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn flags_override_a_scenario_whose_bots_are_found_beside_it() {
    let dir = TestDir::new();
    let scenario = r#"Scenario(bots: ["mine.ron:pitch=3", "idle"], seed: 4, rules: (size: "12x8", robots: 2))"#;
    dir.write("set/mine.ron", r#"Recipe(name: "Mine", stages: [Army])"#);
    dir.write("set/game.ron", scenario);

    let played = dir.json("play set/game.ron --robots 3");
    assert_eq!(played["seed"], 4);
    assert_eq!(played["names"], json!(["Mine:pitch=3", "idle"]));
    assert_eq!(played["board"].as_array().unwrap().len(), 8);
    assert_eq!(played["robots"][0].as_array().unwrap().len(), 3);
}

#[test]
fn raw_strings_and_number_suffixes_read_like_plain_ones() {
    let dir = TestDir::new();
    dir.write("plain-bot.ron", r#"Recipe(name: "A", stages: [BigSquare(rounds: 7), Localized(riskiness: 0.3)])"#);
    dir.write("rusty-bot.ron", r#"Recipe(name: r"A", stages: [BigSquare(rounds: 7u8), Localized(riskiness: 0.3f32)])"#);
    dir.write("plain.ron", r#"Scenario(bots: ["plain-bot.ron"], seed: 4, rules: (size: 12, collisions: any))"#);
    dir.write(
        "rusty.ron",
        r#"Scenario(bots: [r"rusty-bot.ron"], seed: 4i8, rules: (size: 12u32, collisions: r"any"))"#,
    );
    assert_eq!(dir.json("play rusty.ron"), dir.json("play plain.ron"));
}

#[test]
fn every_shipped_scenario_runs_from_an_empty_folder() {
    let dir = TestDir::new();
    let listing = dir.text("bots");
    let names = listing.lines().find_map(|line| line.strip_prefix("Scenarios: ")).unwrap();
    for name in names.split(", ") {
        let report = dir.json(&format!("tournament {name} --games 1 --max-rounds 2"));
        assert!(report["matches"].as_u64().unwrap() > 0, "{name}");
    }
}

#[test]
fn a_recipe_in_the_bots_folder_is_found_by_name_and_listed() {
    let dir = TestDir::new();
    dir.write("bots/Mine.ron", r#"Recipe(about: "All mine", stages: [Corners(side: 5)])"#);
    assert_eq!(dir.json("play mine --size 12")["names"], json!(["mine"]));

    let listed = dir.json_lines("bots");
    let mine = listed.iter().find(|bot| bot["about"] == "All mine").unwrap();
    assert_eq!(mine["params"][0]["value"], 5);
    assert_eq!(mine["params"][0]["default"], 9);
    assert!(dir.text("bots tail").contains("1 to 1000"));
}

#[test]
fn replay_draws_pictures_with_no_display() {
    let dir = TestDir::new();
    dir.text("play mondrian diamond --size 20x10 --replay m.json --seed 1");
    dir.text("replay m.json --png b.png --gif m.gif --pixels 200");
    let open = |name| BufReader::new(File::open(dir.path(name)).unwrap());

    let picture = png::Decoder::new(open("b.png")).read_info().unwrap();
    // The caption has a line for the round and one for each player.
    assert_eq!(picture.info().size(), (200, 100 + 63));
    let frames = gif::Decoder::new(open("m.gif")).unwrap().into_iter().map(Result::unwrap);
    assert!(frames.count() > 20);
}

#[test]
fn bad_arguments_and_files_exit_with_2() {
    let dir = TestDir::new();
    dir.write("broken.ron", "Scenario(\n  bots: [\"idle\"]\n  seed: 1)");
    dir.write("huge.ron", "Scenario(bots: [\"idle\"], rules: (size: 9999))");

    dir.refuses("play mondrain", "did you mean `mondrian`?");
    dir.refuses("watch mondrain", "did you mean `mondrian`?");
    dir.refuses("play broken.ron", "broken.ron:3:3: Expected comma");
    dir.refuses("play huge.ron", "huge.ron:1:40: a size is N or WxH, with each side from 3 to 2048");
    dir.refuses("play absent.ron idle", "absent.ron");
    dir.refuses("play idle --size 2", "from 3 to 2048");
    dir.refuses("play idle --size 20,30", "lists are for");
    dir.refuses("play idle --robots 257", "from 1 to 256");
    dir.refuses(&format!("play {}", "idle ".repeat(27)), "from 1 to 26, not 27");
    dir.refuses("tournament idle random --games 99999999999", "more than the limit");
    dir.refuses("tournament idle", "need at least 2 bots");
}

#[test]
fn every_command_has_examples_in_its_help() {
    let dir = TestDir::new();
    let mut unvisited = vec![String::new()];
    let mut visited = 0;
    while let Some(words) = unvisited.pop() {
        let help = dir.text(&format!("{words} --help"));
        assert!(help.contains("Example") && help.contains(&format!("rectangles{words}")), "{words}");
        unvisited.extend(commands_in(&help).map(|name| format!("{words} {name}")));
        visited += 1;
    }
    assert!(visited > 35, "{visited}");
}

fn commands_in(help: &str) -> impl Iterator<Item = &str> {
    let after_heading = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let listing = after_heading.take_while(|line| !line.is_empty());
    // A description that goes on in the next line is indented further.
    let entries = listing.filter(|line| !line.starts_with("   "));
    entries.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help")
}
