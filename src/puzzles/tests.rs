//! What holds for every puzzle, and what their own tests share.

use super::boxoff::BoxOff;
use super::micro::MicroRobots;
use super::peg::Peg;
use super::virus::Virus;
use super::{Budget, Puzzle, Saved, Session, Verdict};

pub fn ample() -> Budget {
    Budget::seconds(600.0)
}

pub fn board<P: Puzzle>(text: &str) -> P {
    P::read("board.txt", &text.replace('/', "\n"), None).unwrap()
}

pub fn refusal<P: Puzzle>(text: &str) -> String {
    P::read("board.txt", &text.replace('/', "\n"), None).err().unwrap().to_string()
}

pub fn deal<P: Puzzle>(options: &str, seed: u64) -> P {
    P::deal(options.parse().unwrap(), seed)
}

/// Whether the solver says that it can be won. A solution is replayed through the rules.
pub fn is_solved<P: Puzzle>(start: &P) -> bool {
    match start.solve(&ample()) {
        Verdict::Solved(moves) => {
            assert!(moves.into_iter().fold(start.clone(), |position, step| position.after(step).unwrap()).is_won());
            true
        }
        Verdict::Unsolvable => false,
        Verdict::Unknown => panic!("undecided: {:?}", start.rows()),
    }
}

fn keeps_the_contract<P: Puzzle>(unwrap: fn(Saved) -> Option<Session<P>>) {
    for (_, word) in P::PRESETS {
        assert_eq!(word.parse::<P::Options>().unwrap().to_string(), *word);
    }
    let mut session = Session::<P>::deal(P::PRESETS[0].1.parse().unwrap(), 7);
    let Verdict::Solved(moves) = session.start().solve(&ample()) else { panic!("{:?}", session.id()) };
    moves.iter().for_each(|&step| session.play(step).unwrap());
    session.go_to(1);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.ron");
    std::fs::write(&file, session.to_ron()).unwrap();
    let open = |word: String| unwrap(Saved::find(&[word]).unwrap().unwrap()).unwrap();
    let mut loaded = open(file.display().to_string());
    assert_eq!(loaded.to_ron(), session.to_ron());
    loaded.go_to(usize::MAX);
    assert!(loaded.position().is_won());
    assert_eq!(open(session.id().unwrap()).start().rows(), session.start().rows());
}

#[test]
fn a_game_comes_back_from_its_file_and_from_its_id() {
    keeps_the_contract::<BoxOff>(|game| if let Saved::BoxOff(game) = game { Some(game) } else { None });
    keeps_the_contract::<Peg>(|game| if let Saved::Peg(game) = game { Some(game) } else { None });
    keeps_the_contract::<Virus>(|game| if let Saved::Virus(game) = game { Some(game) } else { None });
    keeps_the_contract::<MicroRobots>(|game| if let Saved::MicroRobots(game) = game { Some(game) } else { None });
}

#[test]
fn a_shared_id_deals_the_same_game_in_every_release() {
    let first_rows = [
        deal::<BoxOff>("8x6c3", 42).rows().swap_remove(0),
        deal::<BoxOff>("8x6c3r", 42).rows().swap_remove(0),
        deal::<Peg>("english-scatter", 42).rows().concat(),
        deal::<Virus>("20x16c7h35", 42).rows().swap_remove(0),
        deal::<MicroRobots>("6x6", 42).rows().swap_remove(0),
    ];
    assert_eq!(
        first_rows,
        [
            "caccaccb",
            "acacacaa",
            "--...--.o..ooooo..oo.o...oo..o.--.oo--ooo",
            "63756515274651342154",
            "B5 P2 W2 W4 Y5 P4"
        ]
    );
}

#[test]
fn a_new_move_replaces_those_that_were_undone() {
    let mut session = Session::new(board::<Peg>(".oo."), None);
    session.play("1,0-3,0".parse().unwrap()).unwrap();
    session.go_to(0);
    assert!(session.play("0,0-2,0".parse().unwrap()).is_err());
    assert_eq!(session.moves().len(), 1);
    session.play("2,0-0,0".parse().unwrap()).unwrap();
    assert_eq!((session.moves().len(), session.position().rows()), (1, vec!["o...".to_owned()]));
}

#[test]
fn every_shipped_example_opens() {
    let examples: Vec<_> = std::fs::read_dir("scenarios/puzzles").unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(examples.len() >= 8);
    for path in examples {
        assert!(Saved::find(&[path.file_stem().unwrap().display().to_string()]).unwrap().is_some(), "{path:?}");
    }
}

#[test]
fn saved_games_of_the_first_format_open_with_their_undone_moves() {
    fn wins_after_a_redo<P: Puzzle>(mut session: Session<P>) -> (usize, bool) {
        let played = session.played();
        session.go_to(2);
        (played, session.position().is_won())
    }
    let results = super::Kind::ALL.map(|kind| {
        match Saved::find(&[format!("tests/fixtures/v1/{}.ron", kind.name())]).unwrap().unwrap() {
            Saved::BoxOff(session) => wins_after_a_redo(session),
            Saved::Peg(session) => wins_after_a_redo(session),
            Saved::Virus(session) => wins_after_a_redo(session),
            Saved::MicroRobots(session) => wins_after_a_redo(session),
        }
    });
    assert_eq!(results, [(1, false), (1, true), (1, true), (1, true)]);
}
