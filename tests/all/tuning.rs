//! `tune`: its optimiser, its aims, its time budget and its saved state.

#[allow(dead_code)]
#[path = "../../benches/commands/noisy_problems.rs"]
mod noisy_problems;

use serde_json::{Value, json};

use crate::support::{PROGRAM, TestDir, project_file, wait_until};

const TUNE: &str = "tune localized:riskiness=0 mission --param riskiness --size 20 --robots 2 --confirm 40";

#[test]
fn the_optimiser_passes_a_near_peak_for_a_higher_one() {
    let problem = &noisy_problems::PROBLEMS[1];
    for seed in 0..2 {
        let found = problem.search(seed);
        assert!(problem.share_of_gain(&found) > 0.8, "{found:?}");
    }
}

#[test]
fn tune_improves_a_badly_set_recipe_and_writes_it() {
    let dir = TestDir::new();
    let tune =
        "tune localized:riskiness=0 mission --param riskiness --size 20 --robots 2 --games 320 --confirm 60 --seed 1";
    let result = dir.json(tune);
    assert!(result["confirmed"] == true && result["params"]["localized.riskiness"].as_f64() > Some(0.2), "{result}");
    assert_eq!(dir.json("bots localized-tuned.ron")["params"][0]["value"], result["params"]["localized.riskiness"]);
    dir.refuses(tune, "already exists");
    dir.refuses("tune idle random", "no parameter with a range");
    dir.refuses("tune army random --param pitch=1..5", "within 2 to 100");
}

#[test]
fn tune_writes_a_manifest_that_runs_from_its_new_place() {
    let dir = TestDir::new();
    let manifest = format!(
        "Manifest(command: [{PROGRAM:?}, \"serve\", \"own.ron\"], params: {{\"pitch\": (value: 2, min: 2, max: 9)}})"
    );
    dir.write("served/bot.ron", manifest).write("served/own.ron", "Recipe(stages: [Army])");
    let result = dir.json("tune served idle --size 20 --robots 2 --max-rounds 30 --games 160 --confirm 5 --move-ms 0 --seed 1 --out new.ron");
    assert!(result["params"]["pitch"].as_u64() > Some(3), "{result}");
    assert_eq!(dir.json("play new.ron --size 9 --move-ms 0")["faults"], json!([null]));
}

#[test]
fn each_aim_is_improved_and_each_generation_is_printed() {
    let dir = TestDir::new();
    for (aim, sign) in [("margin", 1.0), ("rank", -1.0)] {
        let ran = dir.run(&format!("{TUNE} --games 160 --seed 1 --aim {aim} --out {aim}.ron --json"));

        let tuned: Value = ran.output.parse().unwrap();
        let change = tuned["after"].as_f64().unwrap() - tuned["before"].as_f64().unwrap();
        assert!(tuned["aim"] == aim && tuned["confirmed"] == true && sign * change > 0.0, "{tuned}");
        assert_eq!(tuned["generations"], ran.errors.matches("best so far localized.riskiness=").count());
    }
    dir.refuses(&format!("{TUNE} --aim margin --adjudicate"), "needs final scores");
    dir.refuses(&format!("{TUNE} --aim rank --players 1"), "needs rivals");
}

#[test]
fn a_time_budget_ends_the_search() {
    let dir = TestDir::new();
    let none = dir.run(&format!("{TUNE} --hours 0 --json"));
    assert!(none.code == Some(1) && none.errors.contains("the time was up"), "{none:#?}");
    let none: serde_json::Value = none.output.parse().unwrap();
    assert!(none["file"].is_null() && none["generations"] == 0, "{none}");
    let short: serde_json::Value = dir.run(&format!("{TUNE} --hours 0.0005 --json")).output.parse().unwrap();
    assert!(short["matches"].as_u64() < Some(1_000_000));
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_ends_as_if_it_had_never_stopped() {
    let dir = TestDir::new();
    let words = format!("{TUNE} --games 768");
    let whole = dir.json(&format!("{words} --seed 1 --state whole.json"));
    std::fs::remove_file(dir.path("localized-tuned.ron")).unwrap();

    let mut run = dir.spawn(&format!("{words} --seed 1 --state s.json --jobs 1"));
    wait_until("a generation is saved", || dir.path("s.json").exists());
    run.signal(libc::SIGINT);
    assert!(run.wait().errors.contains("Run the same command again"));

    let resumed = dir.json(&format!("{words} --state s.json"));
    for key in ["params", "before", "after", "margin", "generations", "matches", "seed"] {
        assert_eq!(resumed[key], whole[key], "{key}");
    }
    assert_eq!(dir.read("s.json"), dir.read("whole.json"));
}

#[test]
fn the_state_of_another_search_is_refused_and_kept() {
    let dir = TestDir::new();
    dir.text(&format!("{TUNE} --games 16 --seed 1 --state s.json --out first.ron"));
    let state = dir.read("s.json");
    dir.write("newer.json", state.replace("\"version\":1", "\"version\":2")).write("notes.json", "{}");

    dir.refuses(&format!("{TUNE} --state s.json --aim rank"), "it has --aim points, not --aim rank");
    dir.refuses(&format!("{TUNE} --state s.json --seed 2"), "it has seed 1, not seed 2");
    dir.refuses(&format!("{} --state s.json", TUNE.replace("mission", "diamond")), "the opponents mission");
    dir.refuses(&format!("{TUNE} --state newer.json"), "newer than this program");
    dir.refuses(&format!("{TUNE} --state notes.json"), "is not the state of a search");
    assert_eq!(dir.read("s.json"), state);
}

#[cfg(unix)]
#[test]
fn a_stored_search_of_version_1_goes_on() {
    let dir = TestDir::new();
    for file in project_file("tests/fixtures/v1-tune").read_dir().unwrap().flatten() {
        dir.write(&file.file_name().to_string_lossy(), std::fs::read(file.path()).unwrap());
    }
    let flags = "--size 5 --robots 1 --max-rounds 2 --move-ms 0 --start-ms 0 --confirm 1 --games 48";

    let ran = dir.run(&format!("tune bot.ron 'cmd:sh stay.sh' {flags} --state state.json"));

    assert!(ran.errors.contains("after generation 2") && ran.errors.contains("48 matches in all"), "{ran:#?}");
}

#[cfg(unix)]
#[test]
fn a_search_that_runs_out_of_time_gives_its_figures_so_far() {
    let dir = TestDir::new();
    // The third match lasts until the time is up, however quick the machine is.
    dir.write_shell_bot("slow.sh", "echo >> starts.log; [ $(wc -l < starts.log) = 3 ] && sleep 6");
    let flags = "--size 8 --robots 1 --max-rounds 9 --start-ms 0 --move-ms 0 --jobs 1 --hours 0.0015";

    let ran = dir.run(&format!("tune localized ./slow.sh --param riskiness {flags}"));

    assert!(ran.output.contains("The time was up") && ran.output.contains("localized.riskiness="), "{ran:#?}");
}
