//! Input that is too large.

use crate::support::{Ran, TestDir};

/// Runs a command that may take no more than 512 MiB of data.
fn capped(dir: &TestDir, words: &str) -> Ran {
    use std::os::unix::process::CommandExt;
    let mut command = dir.command(words);
    let limit = libc::rlimit { rlim_cur: 512 << 20, rlim_max: 512 << 20 };
    // SAFETY: `setrlimit` is safe to call between fork and exec.
    unsafe {
        command.pre_exec(move || match libc::setrlimit(libc::RLIMIT_DATA, &limit) {
            0 => Ok(()),
            _ => Err(std::io::Error::last_os_error()),
        });
    }
    command.output().unwrap().into()
}

#[test]
fn input_past_a_limit_is_refused_under_a_memory_cap() {
    let dir = TestDir::new();
    std::fs::File::create(dir.path("huge.json")).unwrap().set_len(3 << 30).unwrap();
    dir.write("deep.ron", format!("Recipe(stages: [Idle(when: {})])", "Not(".repeat(20_000)));
    dir.write("deep.json", "[".repeat(1 << 20));
    dir.write("long.ron", " ".repeat(1 << 20));
    dir.write("wide.txt", "oo".repeat(4 << 20));
    dir.write("tall.txt", "o\n".repeat(7 << 20));
    dir.write("many.txt", "oo\n\n".repeat(4_000_000));
    dir.write("squares.txt", "R1\n".repeat(5 << 20));
    dir.write("boards.txt", "R1R2\nG1G2\n\n".repeat(1_500_000));

    let mut cases = Vec::new();
    for solver in ["boxoff solve", "peg solve", "virus solve", "micro-robots validate"] {
        cases.push((format!("{solver} huge.json"), "huge.json: larger than the limit".to_owned()));
        for file in ["wide.txt", "tall.txt", "many.txt", "squares.txt", "boards.txt"] {
            cases.push((format!("{solver} {file}"), format!("error: {file}")));
        }
    }
    let others = [
        ("replay huge.json", "larger than the limit of 1 GiB"),
        ("replay deep.json", "deep.json: not a replay"),
        ("play deep.ron", "nested more than 64 deep"),
        ("play long.ron", "larger than the limit of 256 KiB"),
        ("play idle --size 100000", "each side from 3 to 2048"),
        ("play idle --robots 99999", "from 1 to 256"),
        ("tournament idle idle --games 99999999999999", "more than the limit of 10,000,000,000 matches"),
        ("virus solve wide.txt --size 1x1", "error: wide.txt"),
        ("virus deal --size 2000", "outside the limit of 1 to 64 a side"),
        ("boxoff deal --size 2000", "past the limit of 384 cells"),
        ("peg graph english --margin 255,255,255,255", "past the limit of 64 holes"),
        ("micro-robots generate --count 99999999999", "expected a number from"),
    ];
    cases.extend(others.map(|(words, reason)| (words.to_owned(), reason.to_owned())));

    let mut failures = Vec::new();
    for (words, reason) in cases {
        let ran = capped(&dir, &words);
        if ran.code != Some(2) || !ran.errors.contains(&reason) || ran.errors.len() > 2_000 {
            failures.push(format!("{words}: {:?} {:.300}", ran.code, ran.errors));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
