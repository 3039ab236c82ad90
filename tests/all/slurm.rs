//! `tournament --slurm`, on stand-ins for Slurm's programs and on a real two-node cluster.

use std::process::Command;

use serde_json::Value;

use crate::support::{PROGRAM, Ran, TestDir, project_file, standing, wait_until};

const RUN: &str = "tournament mine.ron idle random --robots 1 --size 5 --games 4 --seed 1 --start-ms 0 --move-ms 0";

/// A cluster called `far`, which runs an array's tasks once the file `hold` is gone.
fn cluster() -> TestDir {
    let dir = TestDir::new();
    let scripts = [
        ("scontrol", "echo 'MaxArraySize            = 1001'"),
        ("scancel", "echo \"$@\" > cancelled"),
        (
            "squeue",
            "[ -z \"$SQUEUE_PARTITION\" ] && [ \"$1 $2\" = '-M far' ] || exit 0; echo 'CLUSTER: far'; [ ! -e queued ] || echo 17",
        ),
        (
            "sbatch",
            "cat > job.sh; echo >> submissions; touch queued
            for word; do case $word in --array=*) tasks=$(echo ${word#*=} | tr , ' ');; esac; done
            (while [ -e hold ]; do sleep 0.05; done
             for task in $tasks; do SLURM_ARRAY_TASK_ID=$task sh job.sh; done; rm queued) >/dev/null 2>>tasks.log &
            echo 'a word from the site'; echo '17;far'",
        ),
    ];
    for (name, script) in scripts {
        dir.write(&format!("bin/{name}"), format!("#!/bin/sh\n{script}\n")).make_executable(&format!("bin/{name}"));
    }
    dir.write_shell_bot("source.sh", "");
    dir.write("mine.ron", r#"Manifest(command: "./out", build: ["sh", "-c", "echo >> builds; cp source.sh out"])"#);
    let path = format!("{}:{}", dir.path("bin").display(), std::env::var("PATH").unwrap());
    dir.with_variable("PATH", &path).with_variable("SQUEUE_PARTITION", "other")
}

#[test]
fn a_job_is_built_once_and_submitted_once_whatever_the_users_defaults() {
    let dir = cluster();
    let report = dir.json(&format!("{RUN} --slurm 3 --out t.db"));
    assert_eq!([dir.read("builds"), dir.read("submissions")], ["\n", "\n"], "{}", dir.read("tasks.log"));
    assert_eq!(report["standings"], dir.json(RUN)["standings"]);
    dir.refuses(&format!("{RUN} --slurm 1001 --out u.db"), "more than the 1000 tasks");
}

#[test]
fn tasks_play_only_what_a_changed_field_lacks() {
    let dir = cluster();
    dir.text(&format!("{RUN} --slurm 3 --out t.db"));
    let changed = RUN.replace("random", "army");
    let ran = dir.run(&format!("{changed} --slurm 3 --out t.db --refresh"));
    assert!(ran.code == Some(0) && ran.errors.contains("Played 8 matches"), "{ran:#?}\n{}", dir.read("tasks.log"));
}

#[test]
fn a_hang_up_leaves_the_job_queued_for_the_same_command_and_ctrl_c_cancels_it() {
    let dir = cluster();
    let command = format!("{RUN} --slurm 2 --out t.db --json");
    dir.write("hold", "");
    let mut first = dir.spawn_logged(&command, "first.log");
    wait_until("the job is submitted", || dir.read("first.log").contains("Submitted"));
    first.signal(libc::SIGHUP);
    first.wait();
    assert!(!dir.path("cancelled").exists());

    let mut second = dir.spawn_logged(&command, "second.log");
    wait_until("the job is picked up", || dir.read("second.log").contains("Waiting for job 17;far"));
    second.signal(libc::SIGINT);
    wait_until("the job is cancelled", || dir.path("cancelled").exists());
    std::fs::remove_file(dir.path("hold")).unwrap();

    assert_eq!(serde_json::from_str::<Value>(&second.wait().output).unwrap()["matches"], 12);
    assert_eq!([dir.read("cancelled"), dir.read("submissions")], ["-M far 17\n", "\n"]);
}

/// Runs a tournament on a real cluster of two nodes, which kills its second task once.
fn on_real_cluster(dir: &TestDir, words: &str) -> Ran {
    let mut cluster = Command::new("unshare");
    cluster.args(["--net", "--pid", "--fork", "--mount-proc", "timeout", "600", "sh"]);
    cluster.arg(project_file("tests/fixtures/two-node-slurm.sh")).arg(PROGRAM).args(words.split(' '));
    cluster.args(["--slurm", "3", "--out", "t.db", "--json"]).current_dir(dir.path(""));
    cluster.env("SQUEUE_STATES", "all").env("SQUEUE_PARTITION", "absent");
    cluster.output().unwrap().into()
}

#[test]
#[ignore = "needs Slurm, and root"]
fn a_cluster_that_loses_a_task_gets_the_standings_of_a_local_run() {
    let dir = TestDir::new();
    let words = "tournament mondrian diamond chaser --games 500 --seed 9";

    let ran = on_real_cluster(&dir, words);

    assert!(ran.code == Some(0) && ran.errors.contains("Resubmitted 1 task"), "{ran:#?}");
    assert_eq!(serde_json::from_str::<Value>(&ran.output).unwrap()["standings"], dir.json(words)["standings"]);
}

#[test]
#[ignore = "needs Slurm, bubblewrap, and root"]
fn a_clusters_tasks_confine_their_bots() {
    let dir = TestDir::new();
    let planted = dir.path("planted");
    dir.write("bot/nosy.py", std::fs::read(project_file("tests/fixtures/nosy.py")).unwrap());
    dir.write("bot/bot.ron", format!(r#"Manifest(command: ["nosy.py", "write", {planted:?}])"#));

    let ran = on_real_cluster(&dir, "tournament bot idle --games 12 --size 6 --robots 2 --max-rounds 3 --sandbox");

    assert_eq!(ran.code, Some(0), "{ran:#?}");
    let report: Value = serde_json::from_str(&ran.output).unwrap();
    assert_eq!(standing(&report, "bot")["matches"], 12);
    assert_eq!(standing(&report, "bot")["faults"], 0);
    assert!(!planted.exists());
}
