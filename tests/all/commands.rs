//! `play`, `replay`, `bots`, `watch` and the bare command.

use serde_json::{Value, json};

use crate::support::{Ran, TestDir};

#[test]
fn with_no_display_the_bare_command_plays_in_the_terminal() {
    if cfg!(all(feature = "viewer", not(target_os = "linux"))) {
        return;
    }
    let ran = TestDir::new().run("");
    assert!(ran.code == Some(0) && ran.errors.contains("display") && ran.output.contains("wary-mondrian"), "{ran:#?}");
    let ran = TestDir::new().run("watch mondrian");
    assert!(
        ran.code == Some(1) && ran.errors.contains("cannot open the window") && !ran.errors.contains("panicked"),
        "{ran:#?}"
    );
}

#[test]
fn a_picked_seed_repeats_the_match_and_its_replay_agrees() {
    let dir = TestDir::new();
    let played = dir.json("play mondrian random --size 20x12 --robots 3 --replay m.json");
    assert!(played["seed"].as_u64().unwrap() < 1 << 53);
    assert_eq!(played["faults"], json!([null, null]));
    assert_eq!(dir.json(&format!("play mondrian random --size 20x12 --robots 3 --seed {}", played["seed"])), played);
    let replayed = dir.json("replay m.json");
    assert!(["round", "end", "scores", "board", "robots"].iter().all(|key| replayed[key] == played[key]));
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let dir = TestDir::new();
    let coloured = |variables: &[&str]| {
        let ran = Ran::from(
            dir.command("play mondrian --size 9").envs(variables.iter().map(|name| (name, "1"))).output().unwrap(),
        );
        assert_eq!(ran.output.contains('▀'), ran.output.contains('\u{1b}'));
        ran.output.contains('\u{1b}')
    };
    assert_eq!(
        [coloured(&[]), coloured(&["CLICOLOR_FORCE"]), coloured(&["CLICOLOR_FORCE", "NO_COLOR"])],
        [false, true, false]
    );
}

#[test]
fn flags_override_a_scenario_whose_bots_are_found_beside_it() {
    let dir = TestDir::new();
    dir.write("set/mine.ron", "Recipe(name: \"Mine\", stages: [Army])");
    dir.write(
        "set/game.ron",
        "Scenario(bots: [\"mine.ron:pitch=3\", \"idle\"], seed: 4, rules: (size: \"12x8\", robots: 2))",
    );
    let played = dir.json("play set/game.ron --robots 3");
    assert_eq!((&played["seed"], &played["names"]), (&json!(4), &json!(["Mine:pitch=3", "idle"])));
    assert_eq!((played["board"].as_array().unwrap().len(), played["robots"][0].as_array().unwrap().len()), (8, 3));
}

#[test]
fn every_shipped_scenario_runs_from_an_empty_folder() {
    let dir = TestDir::new();
    let listing = dir.text("bots");
    let names = listing.lines().find_map(|line| line.strip_prefix("Scenarios: ")).unwrap();
    for name in names.split(", ") {
        assert!(
            dir.json(&format!("tournament {name} --games 1 --max-rounds 2"))["matches"].as_u64().unwrap() > 0,
            "{name}"
        );
    }
}

#[test]
fn a_recipe_in_the_bots_folder_is_found_by_name_and_listed() {
    let dir = TestDir::new();
    dir.write("bots/Mine.ron", "Recipe(about: \"All mine\", stages: [Corners(side: 5)])");
    assert_eq!(dir.json("play mine --size 12")["names"], json!(["mine"]));
    let listed: Vec<Value> = dir.text("bots --json").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let mine = listed.iter().find(|bot| bot["about"] == "All mine").unwrap();
    assert_eq!((&mine["params"][0]["value"], &mine["params"][0]["default"]), (&json!(5), &json!(9)));
    assert!(dir.text("bots tail").contains("1 to 1000"));
}

#[test]
fn replay_draws_pictures_with_no_display() {
    let dir = TestDir::new();
    dir.text("play mondrian diamond --size 20x10 --replay m.json --seed 1");
    dir.text("replay m.json --png b.png --gif m.gif --pixels 200");
    let open = |name| std::io::BufReader::new(std::fs::File::open(dir.path(name)).unwrap());
    assert_eq!(png::Decoder::new(open("b.png")).read_info().unwrap().info().size(), (200, 100));
    assert!(gif::Decoder::new(open("m.gif")).unwrap().into_iter().map(Result::unwrap).count() > 20);
}

#[test]
fn bad_arguments_and_files_exit_with_2() {
    let dir = TestDir::new();
    dir.write("broken.ron", "Scenario(\n  bots: [\"idle\"]\n  seed: 1)")
        .write("huge.ron", "Scenario(bots: [\"idle\"], rules: (size: 9999))");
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
