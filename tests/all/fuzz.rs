//! Feeds every reader seeded mutations of good input. It may accept or refuse, but never panic.
//!
//! `RECTANGLES_FUZZ=1000000 cargo test --no-default-features fuzz` tries more.

use std::path::Path;

use rectangles_bots::{Bot, MatchBuilder, Resolver};
use rectangles_core::Rules;
use rectangles_core::protocol::{Reply, write_transcript};
use rectangles_core::{Keep, Record, Rng, Size};
use rectangles_puzzles::boxoff::BoxOff;
use rectangles_puzzles::micro::MicroRobots;
use rectangles_puzzles::peg::Peg;
use rectangles_puzzles::virus::{Layout, Virus};
use rectangles_puzzles::{AnySession, BoardText, Budget, Puzzle};
use rectangles_sim::prelude::Registry;
use rectangles_sim::serve::serve_recipe;
use rectangles_tournament::scenario::ShippedScenarios;
use rectangles_tournament::{Plan, TuningState};

const TOKENS: [&str; 30] = [
    "0",
    "1",
    "-1",
    "2",
    "255",
    "256",
    "2048",
    "2147483647",
    "-2147483648",
    "4294967295",
    "18446744073709551615",
    "1e308",
    "NaN",
    "null",
    "None",
    "\"",
    "(",
    ")",
    "[",
    "]",
    "{",
    ",",
    ":",
    "\n",
    "\n\n",
    " ",
    "é",
    "İ",
    "\u{1b}",
    "/*",
];

fn mutate(text: &str, random: &mut Rng) -> String {
    // Words and numbers are kept whole, so that more of the mutants get past the syntax.
    let letters: Vec<char> = text.chars().collect();
    let mut parts: Vec<String> = match random.below(3) {
        0 => letters.iter().map(char::to_string).collect(),
        _ => letters.chunk_by(|a, b| a.is_alphanumeric() && b.is_alphanumeric()).map(String::from_iter).collect(),
    };
    for _ in 0..=random.below(3) {
        let at = random.below(parts.len());
        let other = random.below(parts.len());
        let token = TOKENS[random.below(TOKENS.len())];
        let number = (at..parts.len()).find(|&index| parts[index].parse::<u64>().is_ok()).unwrap_or(at);
        match random.below(8) {
            0 => parts[at].clear(),
            1 => parts[at] = parts[other].clone(),
            2 => parts[at] += token,
            3 => parts[at] = token.to_owned(),
            4 => parts[at] = parts[other..].iter().take(12).map(String::as_str).collect(),
            5 if random.below(4) == 0 => parts.truncate(at + 1),
            _ => parts[number] = TOKENS[random.below(12)].to_owned(),
        }
    }
    parts.concat()
}

/// `read` says whether it accepted the text, and should also use what it read.
fn fuzz(samples: &[impl AsRef<str>], read: impl Fn(&str) -> bool) {
    let tries: u64 = std::env::var("RECTANGLES_FUZZ").map_or(600, |count| count.parse().unwrap());
    assert!(samples.iter().all(|sample| read(sample.as_ref())));
    let accepts = |&seed: &u64| {
        let text = mutate(samples[seed as usize % samples.len()].as_ref(), &mut Rng::new(seed));
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| read(&text)))
            .unwrap_or_else(|_| panic!("on this input:\n{text}"))
    };
    assert!((1..tries).contains(&((0..tries).filter(accepts).count() as u64)));
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(Path::new("tests/fixtures/v1").join(name)).unwrap()
}

fn fuzz_files(names: &[&str], read: impl Fn(&str) -> bool) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(names[0]);
    fuzz(&Vec::from_iter(names.iter().map(|name| fixture(name))), |text| {
        std::fs::write(&path, text).unwrap();
        read(path.to_str().unwrap())
    });
}

fn plays(bot: &Bot) {
    let rules = Rules::sized(9, 7).with_max_rounds(6).with_robots(3);
    if bot.program().is_none() {
        let faults = MatchBuilder::default().play([bot, bot], rules, 1, Keep::Result).unwrap().record.faults;
        assert_eq!(faults, [None, None]);
    }
}

#[test]
fn replays() {
    fuzz(&[fixture("replay.json"), std::fs::read_to_string("tests/rules/mixed-00.json").unwrap()], |text| {
        let used = |record: Record| {
            for log in &record.logs {
                log.statuses_at(9, record.rules.robots);
                log.marks_at(9);
            }
            record.events();
            write_transcript(&record, 0, record.rounds(), &mut Vec::new())
        };
        Record::from_json(text).map(used).is_ok()
    });
}

#[test]
fn replies() {
    let rules = Rules::default().with_robots(2);
    fuzz(
        &[
            r#"{"place": [[1, 2], [3, 4]], "moves": "N.", "marks": [{"robot": 1, "rect": [[0, 0], [5, 5]], "label": "x"}]}"#,
        ],
        |text| {
            Reply::parse(text.as_bytes()).is_ok_and(|reply| {
                reply.places(&rules).is_ok() & reply.moves(&rules).is_ok() & !reply.marks().is_empty()
            })
        },
    );
}

#[test]
fn messages_to_a_served_bot() {
    let bot = Registry::default().built_in_bot("wary-mondrian").unwrap();
    let mut messages = Vec::new();
    write_transcript(&Record::from_json(&fixture("replay.json")).unwrap(), 0, 4, &mut messages).unwrap();
    fuzz(&[String::from_utf8(messages).unwrap()], |text| {
        serve_recipe("bot", &bot.recipe, &mut text.as_bytes(), &mut Vec::new()).is_ok()
    });
}

#[test]
fn recipes_and_manifests() {
    let resolver = Resolver::default();
    fuzz_files(&["recipe.ron"], |path| resolver.find(&path.into()).inspect(plays).is_ok());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bot.ron");
    fuzz(&[fixture("manifest.ron")], |text| {
        std::fs::write(&path, text).unwrap();
        resolver.find(&path.to_str().unwrap().into()).map(|bot| bot.to_ron(folder.path())).is_ok()
    });
}

#[test]
fn bot_arguments() {
    let resolver = Resolver::default();
    let samples = [
        "mondrian:jitter=2,rim=false,localized.samples=9",
        "champion:opening=3,inset=1,overhead=2",
        "big-square:rounds=2",
        "cmd:java -jar 'a b.jar'",
    ];
    fuzz(&samples, |text| resolver.find(&text.into()).inspect(plays).is_ok());
}

#[test]
fn zips() {
    let dir = crate::support::TestDir::new();
    let good = crate::support::zip_of(&[("ann/main.py", "import helper"), ("ann/helper.py", "")]);
    let tries: u64 = std::env::var("RECTANGLES_FUZZ").map_or(150, |count| count.parse().unwrap());
    for seed in 0..tries {
        let mut rng = Rng::new(seed);
        let mut bytes = good.clone();
        for _ in 0..=rng.below(3) {
            bytes[rng.below(good.len())] = [0, 1, b'/', b'.', 0x7f, 0xff][rng.below(6)];
        }
        dir.write(&format!("class/{seed}.zip"), bytes);
    }

    // With no PATH there is no Python, so the zips are read and nothing is run.
    let ran = crate::support::Ran::from(dir.command("check class --json").env("PATH", "").output().unwrap());
    assert!(ran.code == Some(0) && ran.output.lines().count() as u64 == tries, "{}", ran.errors);
    assert!(ran.output.contains("it needs Python") && ran.output.contains("cannot be unpacked"));
}

#[test]
#[cfg(feature = "league")]
fn what_people_send_to_a_league() {
    fuzz(&["Name\r\nAda\tLovelace\r\n\"Turing, Alan\"\n"], |text| rectangles_league::class_list(text).is_ok());
    fuzz(&["https://league.example.org:8443/"], |text| {
        rectangles_league::public_url(text).is_ok() & rectangles_league::Client::new(text, Some(text)).is_ok()
    });
    fuzz(&["My_Bot-2.zip"], |text| {
        let safe = rectangles_league::safe_filename(text);
        assert_eq!(Path::new(&safe).file_name(), Some(safe.as_ref()));
        safe == text
    });
}

#[test]
fn scenarios() {
    let shipped = ShippedScenarios(include_dir::Dir::new("", &[]));
    fuzz_files(&["scenario.ron"], |path| {
        let plan =
            shipped.find(path).ok().flatten().and_then(|scenario| {
                Plan::new(&scenario, scenario.bots.iter().map(ToString::to_string).collect(), 1).ok()
            });
        plan.map(|plan| plan.scheduled(plan.matches() - 1)).is_some()
    });
}

#[test]
fn tuning_states() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("state.json");
    fuzz(&[std::fs::read_to_string("tests/fixtures/v1-tune/state.json").unwrap()], |text| {
        std::fs::write(&path, text).unwrap();
        TuningState::load(&path).map(|state| (state.generations(), state.matches())).is_ok()
    });
}

#[test]
fn puzzle_boards() {
    fn boards<P: Puzzle>(name: &str, other_notations: &[&str]) {
        let fixture = fixture(name);
        for sample in other_notations.iter().chain([&fixture.as_str()]) {
            fuzz(&[sample], |text| {
                // As `--size` reads it.
                let in_order = BoardText::parse_all(P::KIND, "", text, Some(Size { width: 2, height: 2 }));
                for board in in_order.iter().flat_map(|file| &file.boards) {
                    _ = Virus::from_text(board, Layout::Square);
                }
                P::read("", text, None)
                    .map(|board| (board.solve(&Budget::seconds(0.01)), board.is_stuck(), board.rows()))
                    .is_ok()
            });
        }
    }
    boards::<BoxOff>(
        "boxoff.txt",
        &["3x2\n\"a\";;a\n;b;b\n;;\n", "[[\"🔴\", null], [\"\", \"🔴\"]]", "ab/ba # crossed"],
    );
    boards::<Peg>(
        "peg.txt",
        &["3x2cross:PPHOPP", "##x##\nxxoxx\n##x##", "triangular\n0\n1 1\n1 1 1", "3 3\n-1,1,-1\n1,1,0\n-1,1,-1"],
    );
    boards::<Virus>(
        "virus.txt",
        &[
            "2x2c3m5:0112,3\n;ColorFill;2;2;3;-5;1223;0;1;",
            "2 2 12\n10 1 1 12\n2",
            "red,blue\nblue,#00ff00",
            "+---+\n|  A B|\n|1 1 2|\n|2 2 1|",
            "{\"id\": \"virus:2x2c2s3:1\", \"board\": [\"12\", \"21\"]}\nb = array([[1., 2.], (2, '1')])",
        ],
    );
    boards::<MicroRobots>("micro-robots.txt", &["2x2\n[[\"R1\", \"R2\"], [\"G1\", \"G2\"]]\nfrom R1 to G2"]);
}

#[test]
fn saved_puzzles_and_their_ids() {
    fuzz_files(&["boxoff.ron", "peg.ron", "virus.ron", "micro-robots.ron"], |path| {
        matches!(AnySession::find(&[path.to_owned()], |_| None), Ok(Some(_)))
    });
    fuzz(&["boxoff:4x4c2r:1", "peg:triangle5-scatter:2", "virus:3x3c2m4:3", "micro-robots:side2:4"], |id| {
        AnySession::from_id(id).is_ok()
    });
}
