//! A result belongs to the code that played it, and to the entrant whose code that was.

use serde_json::Value;

use crate::support::{TestDir, count_rows, has_python, has_sandbox, names_in, project_file, standing, wait_until};

const SMALL: &str = "--robots 1 --size 5 --max-rounds 3 --seed 1 --start-ms 0 --move-ms 0 --out t.db";

fn tournament(bots: &str, more: &str) -> String {
    format!("tournament {bots} {SMALL} {more}")
}

#[test]
fn a_bot_saved_during_a_run_stops_it_with_only_the_old_version_counted() {
    let dir = TestDir::new();
    dir.write_shell_bot("mine.sh", "echo old >> starts");
    let mut run = dir.spawn(&tournament("./mine.sh idle", "--games 1000000 --jobs 1"));
    wait_until("matches are stored", || count_rows(&dir, "t.db", "matches") > 0);

    // The new version never replies rightly, so any match of it that was counted would be a fault.
    dir.write("new.sh", "#!/bin/sh\necho nonsense\n").make_executable("new.sh");
    std::fs::rename(dir.path("new.sh"), dir.path("mine.sh")).unwrap();

    let ran = run.wait();
    assert!(ran.code == Some(1) && ran.errors.contains("./mine.sh changed while it was playing"), "{ran:#?}");
    assert_eq!(count_rows(&dir, "t.db", "seats WHERE fault_kind IS NOT NULL"), 0);
}

#[test]
fn a_recipe_saved_during_a_run_plays_on_as_it_was() {
    let dir = TestDir::new();
    dir.write("mine.ron", "Recipe(stages: [Idle])");
    let mut run = dir.spawn("tournament mine.ron idle --size 9 --games 100000000 --out t.db");
    wait_until("matches are stored", || count_rows(&dir, "t.db", "matches") > 0);
    dir.write("mine.ron", "Recipe(stages: [Army])");
    run.signal(libc::SIGINT);

    let ran = run.wait();
    assert!(ran.errors.contains("mine.ron changed during the run. Its version from the start played"), "{ran:#?}");
}

#[test]
fn an_imported_module_is_part_of_a_bot_and_its_own_output_is_not() {
    if !has_python() {
        return;
    }
    let dir = TestDir::new();
    let rogue = std::fs::read_to_string(project_file("tests/fixtures/rogue.py")).unwrap();
    let script = format!("import helper, time\nopen('notes.py', 'w').write(str(time.time()))\n{rogue}");
    dir.write("ann/bot.ron", r#"Manifest(command: "main.py plain")"#)
        .write("ann/main.py", &script)
        .write("ann/helper.py", "");
    dir.write("bob.ron", r#"Manifest(command: "bob.py plain")"#).write("bob.py", &script).write("helper.py", "");
    let run = |games: u32| tournament("ann bob.ron", &format!("--games {games}"));
    dir.text(&run(1));
    assert!(dir.run(&run(2)).errors.contains("Played 1 match"));

    dir.write("helper.py", "# edited").refuses(&run(3), "bob.ron has changed");
    dir.write("ann/helper.py", "# edited").refuses(&run(3), "ann has changed");
}

/// It reads `weights.txt`, appends to a log that it makes, and rewrites `memory.txt`.
fn write_learner(dir: &TestDir, folder: &str) {
    let at_launch = r#"cat weights.txt >&2; date +%N >> log.txt; date +%N > "seen-$$.txt""#;
    dir.write_shell_bot_with(&format!("{folder}/mine.sh"), at_launch, "", "date +%N > memory.txt");
    dir.write(&format!("{folder}/weights.txt"), "1").write(&format!("{folder}/memory.txt"), "");
}

#[test]
fn data_is_part_of_a_bot_and_what_it_writes_is_not() {
    for (bot, manifest) in [("ann", true), ("ann/mine.sh", false)] {
        let dir = TestDir::new();
        write_learner(&dir, "ann");
        if manifest {
            dir.write("ann/bot.ron", r#"Manifest(command: "./mine.sh")"#);
        }
        let run = |games: u32| tournament(&format!("{bot} idle"), &format!("--games {games}"));
        dir.text(&run(2));
        dir.text(&format!("play {bot} --robots 1 --max-rounds 2 --replay ann/match.json"));
        dir.write("ann/README.md", "What I tried");
        assert!(dir.run(&run(3)).errors.contains("Played 1 match"));

        for file in ["ann/weights.txt", "ann/memory.txt"] {
            dir.write(file, "retrained").refuses(&run(4), &format!("{bot} has changed"));
            dir.text(&format!("{} --refresh", run(3)));
        }
    }
}

#[test]
fn retraining_during_a_run_stops_it_and_a_kill_changes_no_bot() {
    let dir = TestDir::new();
    write_learner(&dir, "ann");
    let run = tournament("ann/mine.sh idle", "--games 1000000 --jobs 1");
    let mut killed = dir.spawn(&run);
    wait_until("matches are stored", || count_rows(&dir, "t.db", "matches") > 0);
    killed.signal(libc::SIGKILL);
    killed.wait();

    let mut resumed = dir.spawn_logged(&run, "log");
    wait_until("it goes on", || dir.read("log").contains("stored already"));
    let stored = count_rows(&dir, "t.db", "matches");
    wait_until("more are stored", || count_rows(&dir, "t.db", "matches") > stored);
    dir.write("ann/weights.txt", "retrained");
    assert_eq!(resumed.wait().code, Some(1));
    assert!(dir.read("log").contains("ann/weights.txt was saved"), "{}", dir.read("log"));
}

#[test]
fn a_class_that_the_second_release_played_unconfined_resumes_only_on_request() {
    if !has_python() || !has_sandbox() {
        return;
    }
    let dir = TestDir::new();
    let fixture = project_file("tests/fixtures/v2-resume");
    for file in ["t.db", "class/ann/bot.py", "class/bob.py", "class/cy/bot.py", "class/cy/weights.txt"] {
        dir.write(file, std::fs::read(fixture.join(file)).unwrap());
    }
    dir.refuses(&tournament("class", "--games 2"), "With --no-sandbox it goes on");
    assert!(dir.run(&tournament("class", "--games 2 --no-sandbox")).errors.contains("Played 3 matches"));
}

#[test]
fn a_source_that_only_the_build_names_is_part_of_a_bot() {
    let dir = TestDir::new();
    dir.write_shell_bot("source.sh", "").write("mine.ron", r#"Manifest(command: "./out", build: "cp source.sh out")"#);
    dir.text(&tournament("mine.ron idle", "--games 1"));
    dir.write_shell_bot("source.sh", "# edited")
        .refuses(&tournament("mine.ron idle", "--games 2"), "mine.ron has changed");
}

#[test]
fn one_bots_matches_can_be_played_again_by_force() {
    let dir = TestDir::new();
    dir.text(&tournament("idle random army", "--games 2"));
    assert!(dir.run(&tournament("idle random army", "--games 2 --redo army")).errors.contains("Played 4 matches"));
    dir.refuses(&tournament("idle random army", "--games 2 --redo armie"), "did you mean `army`?");
}

#[test]
fn namesakes_keep_their_results_when_another_arrives_and_are_found_by_path() {
    let dir = TestDir::new();
    let enter =
        |student: &str| _ = dir.write(&format!("class/{student}/bot.ron"), "Recipe(name: \"MyBot\", stages: [Random])");
    enter("bob");
    enter("cy");
    dir.text(&tournament("class", "--games 2"));
    enter("ann");

    let ran = dir.run(&tournament("./class/", "--games 2 --refresh --json"));
    assert!(ran.errors.contains("4 matches to play (2 stored already)"), "{ran:#?}");
    let names = names_in(&serde_json::from_str(&ran.output).unwrap());
    assert_eq!(names, ["MyBot (./class/ann)", "MyBot (class/bob)", "MyBot (class/cy)"]);
    assert_eq!(dir.text("matches t.db --bot class/cy/bot.ron --json").lines().count(), 4);
}

#[test]
fn with_refresh_an_entrant_who_left_or_broke_keeps_its_results() {
    let dir = TestDir::new();
    for student in ["ann", "bob", "cy", "dee"] {
        dir.write(&format!("class/{student}.ron"), "Recipe(stages: [Random])");
    }
    dir.write_shell_bot("eve.sh", "").write("class/eve.ron", r#"Manifest(command: "../eve.sh")"#);
    let before = dir.json(&tournament("class", "--games 2 --no-sandbox"));

    std::fs::remove_file(dir.path("class/cy.ron")).unwrap();
    dir.write("class/dee.ron", "Recipe(stages: [Typo])").write_shell_bot("eve.sh", "exit 3");
    let ran = dir.run(&tournament("class", "--games 3 --no-sandbox --refresh --json"));

    assert!(
        ran.code == Some(0) && ran.errors.contains("Played 1 match") && !ran.errors.contains("time is up"),
        "{ran:#?}"
    );
    let after: Value = serde_json::from_str(&ran.output).unwrap();
    for name in ["class/cy.ron", "class/dee.ron", "class/eve.ron"] {
        assert!(ran.errors.contains(&format!("{name} ")), "{ran:#?}");
        assert_eq!(standing(&after, name)["head_to_head"], standing(&before, name)["head_to_head"]);
        assert_eq!(standing(&after, name)["faults"], 0);
    }
}

#[test]
fn a_results_file_of_the_first_release_resumes() {
    let dir = TestDir::new();
    for file in project_file("tests/fixtures/v1-resume").read_dir().unwrap().flatten() {
        std::fs::copy(file.path(), dir.path(&file.file_name().to_string_lossy())).unwrap();
    }
    let bots = "wary-mondrian harasser:riskiness=0.5 recipe.ron 'cmd:sh stay.sh' bot.ron";
    for (games, played) in [(2, "Played 10 matches"), (3, "Played 10 matches")] {
        let ran = dir.run(&tournament(bots, &format!("--games {games}")));
        assert!(ran.code == Some(0) && ran.errors.contains(played), "{ran:#?}");
    }
}

#[test]
fn impossible_rows_are_named_and_the_rest_can_be_saved() {
    let dir = TestDir::new();
    dir.text("tournament mondrian diamond --games 20 --size 10 --seed 1 --out good.db");
    for (change, problem) in [
        ("UPDATE seats SET score = score | 4096 WHERE match_id = 3", "has more points than the board has cells"),
        ("UPDATE seats SET rank = 2 WHERE match_id = 3", "has ranks that its scores do not give"),
        ("UPDATE seats SET score = -1 WHERE match_id = 3", "has a value that cannot be read"),
        ("UPDATE matches SET ending = 'ftll' WHERE id = 3", "has a value that cannot be read"),
        ("UPDATE matches SET rounds = 9999 WHERE id = 3", "has an ending that the rules do not allow"),
        ("UPDATE matches SET seed = 5 WHERE id = 3", "does not fit the plan"),
        ("DELETE FROM seats WHERE match_id = 3 AND seat = 1", "does not fit the plan"),
    ] {
        std::fs::copy(dir.path("good.db"), dir.path("t.db")).unwrap();
        rusqlite::Connection::open(dir.path("t.db")).unwrap().execute_batch(change).unwrap();
        dir.refuses("report t.db", &format!("match 3 {problem}. `rectangles merge NEW.db t.db` saves the others"));

        assert_eq!(dir.json("merge saved.db t.db")["matches"], 19);
        std::fs::remove_file(dir.path("saved.db")).unwrap();
    }
}
