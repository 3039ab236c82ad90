//! What the puzzles' tests share. In a board's text, `/` stands for a line break.

use crate::budget::Budget;
use crate::puzzle::{Puzzle, Verdict};

/// Far more than any test needs, so that none depends on the machine's load.
pub fn ample_budget() -> Budget {
    Budget::seconds(600.0)
}

pub fn board<P: Puzzle>(text: &str) -> P {
    P::read("board.txt", &text.replace('/', "\n"), None).unwrap()
}

/// The message with which a board is refused.
pub fn refusal<P: Puzzle>(text: &str) -> String {
    P::read("board.txt", &text.replace('/', "\n"), None).err().unwrap().to_string()
}

pub fn deal<P: Puzzle>(options: &str, seed: u64) -> P {
    P::deal(options.parse().unwrap(), seed)
}

pub fn after_moves<P: Puzzle>(start: &P, moves: &[P::Move]) -> P {
    moves.iter().fold(start.clone(), |position, &step| position.after(step).unwrap())
}

/// Whether the solver says that it can be won. A solution is replayed through the rules.
pub fn is_solvable<P: Puzzle>(start: &P) -> bool {
    match start.solve(&ample_budget()) {
        Verdict::Solved(moves) => {
            assert!(after_moves(start, &moves).is_won());
            true
        }
        Verdict::Unsolvable => false,
        Verdict::Unknown => panic!("undecided: {:?}", start.rows()),
    }
}

pub fn with_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

pub fn no_examples(_name: &str) -> Option<&'static str> {
    None
}
