//! Projects as IDEs and build tools save them. Each must play, and its one robot walks east.

#![cfg(unix)]

use std::io::Write;
use std::path::Path;

use rectangles_bots::{BotSpec, Cache, HostOptions, Kit, Limits, MatchBuilder, Resolver, Sandbox};
use rectangles_core::{Keep, Pos, Rng, Rules};
use rectangles_sim::recipe::Registry;

static KITS: [Kit; 4] = [
    Kit { name: "rectangles_kit.py", text: include_str!("../../../bots/python/rectangles_kit.py") },
    Kit { name: "rectangles_kit.cjs", text: include_str!("../../../bots/javascript/rectangles_kit.cjs") },
    Kit { name: "rectangles_kit.hpp", text: include_str!("../../../bots/cpp/rectangles_kit.hpp") },
    Kit { name: "RectanglesKit.java", text: include_str!("../../../bots/java/RectanglesKit.java") },
];
const PYTHON: &str = "from rectangles_kit import Bot, run
class Mine(Bot):
    def place(self, game):
        game.robots[0].pos = 0, 0
    def play(self, game):
        game.robots[0].walk_to((5, 0))
if __name__ == '__main__':
    run(Mine)
";
const JAVASCRIPT: &str = r#"const { run } = require("./rectangles_kit.cjs");
run(() => ({ place: (game) => (game.robots[0].pos = [0, 0]), play: (game) => game.robots[0].walkTo([5, 0]) }));"#;
const JAVA: &str = "public class MyBot extends RectanglesKit {
    public static void main(String[] args) throws Exception { /* first */ run(MyBot::new, args); }
    public void place(Game game) { game.robots.get(0).pos = new Pos(0, 0); }
    public void play(Game game) { game.robots.get(0).walkTo(new Pos(5, 0)); }
}";
const C: &str = r#"#include <stdio.h>
#include "step.h"
int main(void) {
    char line[9999];
    for (int n = 0; fgets(line, sizeof line, stdin); n++, fflush(stdout)) puts(n ? STEP : "{\"place\": [[0, 0]]}");
}"#;
const STEP: &str = r#"#define STEP "{\"moves\": \"E\"}""#;

type Files<'a> = &'a [(&'a str, &'a [u8])];

fn zip_of(files: Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn tar_of(files: Files) -> Vec<u8> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, name, *bytes).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

fn resolver_in(folder: &Path) -> Resolver {
    Resolver { cache: Cache::at(&folder.join("cache")), ..Resolver::new(Registry::default(), &KITS) }
}

/// Writes the files, and plays the one at `path`. The error is why it did not walk east.
fn play(path: &str, files: Files) -> Result<(), String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let file = folder.path().join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, bytes).unwrap();
    }
    let host = HostOptions { sandbox: Sandbox::Off, ..HostOptions::default() };
    let spec = BotSpec::of_path(&folder.path().join(path));
    let bots = resolver_in(folder.path()).find_all(&[spec], host).map_err(|error| error.to_string())?;
    let builder = MatchBuilder::new(Limits { start_ms: 0, move_ms: 0, total_ms: 0, host });
    let outcome = builder.play(&bots, Rules::sized(6, 6).with_robots(1).with_max_rounds(3), 1, Keep::Result).unwrap();
    if let Some(fault) = &outcome.record.faults[0] {
        return Err(fault.to_string());
    }
    assert_eq!(outcome.game.robots()[0], Some(Pos { x: 3, y: 0 }));
    Ok(())
}

/// `needs` is the program without which the test is skipped.
#[track_caller]
fn plays_as_a_folder_and_zipped(needs: &str, files: Files) {
    if which::which(needs).is_ok() {
        assert_eq!(play("ann", files), Ok(()), "{:?}", files[0].0);
        assert_eq!(play("ann.zip", &[("ann.zip", &zip_of(files))]), Ok(()), "{:?}, zipped", files[0].0);
    }
}

#[track_caller]
fn is_refused(path: &str, files: Files, reason: &str) {
    let error = play(path, files).unwrap_err();
    assert!(error.contains(reason) && !error.contains("/cache/"), "{error}");
}

#[test]
fn the_script_that_starts_a_bot_is_the_bot() {
    let with = |first_lines: &str| format!("{first_lines}\n{PYTHON}").into_bytes();
    let test = b"import unittest\nfrom player import Mine  # place, moves\nif __name__ == '__main__': unittest.main()";
    for files in [
        &[("ann/src/bot.py", PYTHON.as_bytes()), ("ann/README.md", b"")][..],
        &[("ann/player.py", PYTHON.as_bytes()), ("ann/test_player.py", test), ("ann/main.py", b"print('Hi, PyCharm')")],
        &[("ann/test_bot.py", PYTHON.as_bytes()), ("ann/plot.py", b""), ("ann/pyvenv.cfg", b"")],
        &[
            ("ann/pkg/bot.py", &with("from pkg import a\nfrom . import a")),
            ("ann/pkg/a.py", b""),
            ("ann/setup.py", b""),
        ],
        &[("ann/pkg/bot.py", &with("import pkg.a")), ("ann/pkg/a.py", b"")],
        &[("ann/src/bot.py", &with("open('data/w.txt')")), ("ann/data/w.txt", b"")],
        &[("ann/src/bot.py", &with("open('w.txt')")), ("ann/src/w.txt", b""), ("ann/notes.md", b"")],
        &[("ann/bot (1).py", &with("import helper")), ("ann/helper (2).py", b"# caf\xe9")],
        &[("ann/bot.py", &with("open('model.zip')")), ("ann/model.zip", &zip_of(&[("old.py", PYTHON.as_bytes())]))],
        &[("ann/a.zip", &zip_of(&[("x/b.tgz", &tar_of(&[("y/bot.py", &with("open('w.txt')"))]))])), ("ann/w.txt", b"")],
    ] {
        plays_as_a_folder_and_zipped("python3", files);
    }
}

#[test]
fn an_npm_project_brings_the_packages_that_it_imports_and_not_its_tools() {
    let bot = format!("require('used');\n{JAVASCRIPT}");
    let tools: Vec<String> = (0..5_001).map(|number| format!("ann/node_modules/linter/{number}.js")).collect();
    let mut files: Vec<(&str, &[u8])> = vec![
        ("ann/src/player.js", bot.as_bytes()),
        ("ann/eslint.config.js", b"module.exports = require('linter');"),
        ("ann/node_modules/linter/package.json", b"{}"),
        ("ann/node_modules/used/package.json", br#"{"dependencies": {"@deep/one": "1"}}"#),
        ("ann/node_modules/used/index.js", b"require('@deep/one');"),
        ("ann/node_modules/@deep/one/package.json", b"{}"),
        ("ann/node_modules/@deep/one/index.js", b""),
    ];
    files.extend(tools.iter().map(|name| (name.as_str(), &b""[..])));
    plays_as_a_folder_and_zipped("node", &files);
}

#[test]
fn a_clion_project_is_built_from_its_own_sources() {
    let other_main = b"int main() { return 1; }";
    plays_as_a_folder_and_zipped(
        "c++",
        &[
            ("ann/src/main.cpp", C.as_bytes()),
            ("ann/headers/step.h", STEP.as_bytes()),
            ("ann/CMakeLists.txt", b""),
            ("ann/tools/scratch.cpp", other_main),
            ("ann/tests/grid.cpp", b"#include <gtest/gtest.h>"),
            ("ann/cmake-build-debug/CMakeCache.txt", b""),
            ("ann/cmake-build-debug/probe.c", other_main),
        ],
    );
}

#[test]
fn java_plays_from_maven_and_eclipse_renamed_and_in_any_encoding() {
    if which::which("javac").is_err() {
        return;
    }
    let maven = format!(
        "package org.example;\n{}",
        JAVA.replace("/* first */", "MyBot.class.getResource(\"/w.txt\").getPath();")
    );
    let maven: Files = &[
        ("ann/pom.xml", b""),
        ("ann/src/main/java/org/example/MyBot (1).java", &[b"// Strat\xe9gie\r\n", maven.as_bytes()].concat()),
        (
            "ann/src/main/java/org/example/Main.java",
            b"package org.example; public class Main { public static void main(String[] a) {} }",
        ),
        ("ann/src/main/java/module-info.java", b"module ann { requires junit; }"),
        ("ann/src/main/resources/w.txt", b""),
        ("ann/src/main/java/org/example/MyBotTest.java", b"import org.junit.Test;"),
        ("ann/target/ann.jar", b"stale"),
    ];
    assert_eq!(play("ann", maven), Ok(()));
    let utf16: Vec<u8> = format!("\u{feff}{JAVA}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(play("ann_1_2_MyBot.java", &[("ann_1_2_MyBot.java", &utf16)]), Ok(()));
    is_refused(
        "A.java",
        &[("A.java", format!("import com.google.gson.Gson;\n{JAVA}").as_bytes())],
        "`com.google.gson` is missing",
    );
}

#[test]
fn what_cannot_play_says_what_it_is_and_what_to_do() {
    for (name, reason) in [
        ("a.ipynb", "is a Jupyter notebook. Export"),
        ("a.pdf", "is a PDF document. Hand in"),
        ("a.rar", "is a RAR archive. Pack"),
        ("a.docx", "is a Word document"),
        ("bot.py.txt", "under the name bot.py"),
    ] {
        is_refused(name, &[(name, b"")], reason);
        is_refused("ann.zip", &[("ann.zip", &zip_of(&[(name, b""), ("README.md", b"")]))], reason);
    }
    let bot = PYTHON.as_bytes();
    is_refused("ann", &[("ann/bot.py", bot), ("ann/bot (1).py", bot)], "more than one bot: bot (1).py, bot.py");
    is_refused("ann", &[("ann/v1/bot.py", bot), ("ann/v2/new.py", bot)], "more than one bot: v1/bot.py, v2/new.py");
    is_refused("ann.zip", &[("ann.zip", &zip_of(&[("bot.ron", b"Manifest(")]))], "ann.zip/bot.ron:2:1");
    is_refused(
        "all.zip",
        &[("all.zip", &zip_of(&[("a_1_2_bot.py", bot), ("b_3_4_bot.py", bot)]))],
        "the work of 2 people",
    );
    if which::which("python3").is_ok() {
        is_refused(
            "a.py",
            &[("a.py", b"import no_such.thing")],
            "`no_such` is missing: only the organiser can install it",
        );
    }
}

#[test]
fn limits_hold_for_all_that_is_unpacked_together() {
    let mut nested = zip_of(&[("bot.py", PYTHON.as_bytes())]);
    for _ in 0..8 {
        nested = zip_of(&[("again.zip", &nested)]);
    }
    is_refused("ann.zip", &[("ann.zip", &nested)], "archives inside one another");

    let names: Vec<String> = (0..2_600).map(|number| number.to_string()).collect();
    let half = zip_of(&Vec::from_iter(names.iter().map(|name| (name.as_str(), &b""[..]))));
    is_refused("ann", &[("ann/a.zip", &half), ("ann/b.zip", &half)], "more than the limit of 5000 files");

    // It claims 300 MiB in its central directory.
    let mut large = zip_of(&[("zeros", b"0")]);
    let directory = large.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    large[directory + 24..directory + 28].copy_from_slice(&(300_u32 << 20).to_le_bytes());
    is_refused("ann.zip", &[("ann.zip", &zip_of(&[("inner.zip", &large)]))], "larger than the limit of 256 MiB");
}

#[test]
fn no_damaged_archive_causes_a_panic() {
    let folder = tempfile::tempdir().unwrap();
    let resolver = resolver_in(folder.path());
    let receipt = b"Name: Ann (a)\nOriginal filename: A.java\nFilename: T_a_attempt_2026-01-02-03-04-05_A.java";
    let files: Files = &[
        ("T_a_attempt_2026-01-02-03-04-05.txt", receipt),
        ("T_a_attempt_2026-01-02-03-04-05_A.java", JAVA.as_bytes()),
        ("Bo_1_assignsubmission_file/a.js", b"require('a')"),
        ("cy_LATE_1_2_a-1.py", b""),
        ("node_modules/a/package.json", b"{}"),
    ];
    let mut random = Rng::new(1);
    let mut refused = 0;
    for (name, archive) in [("a.zip", zip_of(files)), ("a.tgz", tar_of(files))].iter().cycle().take(300) {
        let mut bytes = archive.clone();
        let place = random.below(bytes.len());
        bytes[place] = random.bits() as u8;
        std::fs::write(folder.path().join(name), bytes).unwrap();
        let items = resolver.expand(&[BotSpec::of_path(&folder.path().join(name))]);
        refused += items.map_or(1, |items| items.iter().filter(|item| resolver.find(&item.spec).is_err()).count());
    }
    assert!(refused > 30, "{refused}");
}
