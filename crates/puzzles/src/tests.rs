//! What holds for every puzzle.

use crate::any_session::AnySession;
use crate::boxoff::BoxOff;
use crate::fuzzer::project_file;
use crate::micro::MicroRobots;
use crate::peg::Peg;
use crate::puzzle::{Puzzle, Verdict};
use crate::session::Session;
use crate::test_support::{ample_budget, board, deal, no_examples};
use crate::virus::Virus;

fn open(word: &str) -> AnySession {
    AnySession::find(&[word.to_owned()], no_examples).unwrap().unwrap()
}

fn to_ron(session: &AnySession) -> String {
    match session {
        AnySession::BoxOff(session) => session.to_ron(),
        AnySession::Peg(session) => session.to_ron(),
        AnySession::Virus(session) => session.to_ron(),
        AnySession::MicroRobots(session) => session.to_ron(),
    }
}

fn check_round_trips<P: Puzzle>() {
    for (_, word) in P::PRESETS {
        assert_eq!(word.parse::<P::Options>().unwrap().to_string(), *word);
    }

    let mut session = Session::<P>::deal(P::PRESETS[0].1.parse().unwrap(), 7);
    let id = session.id().unwrap();
    assert_eq!(to_ron(&open(&id)), session.to_ron());

    let Verdict::Solved(moves) = session.start().solve(&ample_budget()) else { panic!("{id} is not solved") };
    for step in moves {
        session.play(step).unwrap();
    }
    assert!(session.position().is_won());
    session.go_to(1);

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.ron");
    std::fs::write(&file, session.to_ron()).unwrap();
    assert_eq!(to_ron(&open(file.to_str().unwrap())), session.to_ron());
}

#[test]
fn a_game_comes_back_from_its_file_and_from_its_id() {
    check_round_trips::<BoxOff>();
    check_round_trips::<Peg>();
    check_round_trips::<Virus>();
    check_round_trips::<MicroRobots>();
}

#[test]
fn a_shared_id_deals_the_same_game_in_every_release() {
    assert_eq!(deal::<BoxOff>("8x6c3", 42).rows()[0], "caccaccb");
    assert_eq!(deal::<BoxOff>("8x6c3r", 42).rows()[0], "acacacaa");
    assert_eq!(deal::<Peg>("english-scatter", 42).rows().concat(), "--...--.o..ooooo..oo.o...oo..o.--.oo--ooo");
    assert_eq!(deal::<Virus>("20x16c7h35", 42).rows()[0], "63756515274651342154");
    assert_eq!(deal::<MicroRobots>("6x6", 42).rows()[0], "B5 P2 W2 W4 Y5 P4");
}

#[test]
fn a_new_move_replaces_those_that_were_undone() {
    let mut session = Session::new(board::<Peg>(".oo."), None);
    session.play("1,0-3,0".parse().unwrap()).unwrap();
    session.go_to(0);

    assert!(session.play("0,0-2,0".parse().unwrap()).is_err());
    assert_eq!(session.moves(), ["1,0-3,0".parse().unwrap()]);

    session.play("2,0-0,0".parse().unwrap()).unwrap();
    assert_eq!(session.moves(), ["2,0-0,0".parse().unwrap()]);
    assert_eq!(session.position().rows(), ["o..."]);
}

#[test]
fn an_example_opens_by_its_bare_name_only() {
    let examples = |name: &str| (name == "peg-tiny").then_some("oo.");
    let find = |word: &str| AnySession::find(&[word.to_owned()], examples).unwrap();

    let Some(AnySession::Peg(session)) = find("peg-tiny") else { panic!("the example does not open") };
    assert_eq!(session.start().rows(), ["oo."]);
    assert!(find("folder/peg-tiny").is_none());
    assert!(find("peg-other").is_none());
}

#[test]
fn saved_games_open_with_their_undone_moves() {
    fn wins_after_a_redo<P: Puzzle>(mut session: Session<P>) -> bool {
        assert_eq!(session.played(), 1);
        session.go_to(2);
        assert_eq!(session.played(), 2);
        session.position().is_won()
    }

    for (puzzle, expected) in [("boxoff", false), ("peg", true), ("virus", true), ("micro-robots", true)] {
        let file = project_file(&format!("tests/fixtures/v1/{puzzle}.ron")).display().to_string();
        let wins = match AnySession::find(&[file], |_| None).unwrap().unwrap() {
            AnySession::BoxOff(session) => wins_after_a_redo(session),
            AnySession::Peg(session) => wins_after_a_redo(session),
            AnySession::Virus(session) => wins_after_a_redo(session),
            AnySession::MicroRobots(session) => wins_after_a_redo(session),
        };
        assert_eq!(wins, expected, "{puzzle}");
    }
}
