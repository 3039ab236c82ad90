//! The readers of bots, scenarios, searches and leagues, on mutations of good input.

use std::path::Path;

use rectangles_bots::{Bot, MatchBuilder, Resolver};
use rectangles_core::{Keep, Rng, Rules};
use rectangles_tournament::scenario::ShippedScenarios;
use rectangles_tournament::{Plan, TuningState};

use crate::fuzzer::{fixture, fuzz, fuzz_files};

fn plays(bot: &Bot) {
    let rules = Rules::sized(9, 7).with_max_rounds(6).with_robots(3);
    if bot.program().is_none() {
        let faults = MatchBuilder::default().play([bot, bot], rules, 1, Keep::Result).unwrap().record.faults;
        assert_eq!(faults, [None, None]);
    }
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
        "champion:square=3,shift=1,overhead=2",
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
    fuzz(&["Title\nid;name;team\n=\"007\";\"Ann; Lee\";Owls\n\n8;Bob\n"], |text| {
        rectangles_league::Roster::parse(text).is_ok()
    });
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
