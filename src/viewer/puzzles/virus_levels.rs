//! Levels of Virus whose move limit is set from par.

use rectangles_puzzles::virus::{Options, Virus};
use rectangles_puzzles::{Budget, Puzzle, Session};

/// Each level's size and colours.
pub const BOARDS: &[&str] =
    &["8x6c4h", "10x8c5h", "14x11c6h", "20x16c7h", "20x16c7h", "20x16c7h", "20x16c7h", "20x16c7h"];
/// The moves that each level allows beyond par.
const SPARE_MOVES: [usize; BOARDS.len()] = [2, 3, 4, 6, 4, 2, 1, 0];
const BEAM_WIDTH: usize = 1_000;

/// The first board from this seed on that cannot be won by taking the colours in turn.
pub fn deal(level: usize, options: Options, mut seed: u64) -> Session<Virus> {
    loop {
        let par = Virus::deal(options, seed).beam(BEAM_WIDTH, &Budget::without_time_limit()).moves.len();
        let session = Session::deal(Options { move_limit: par + SPARE_MOVES[level], ..options }, seed);
        if !is_won_in_turn(session.start()) {
            return session;
        }
        seed += 1;
    }
}

fn is_won_in_turn(start: &Virus) -> bool {
    let mut position = start.clone();
    for &letter in start.letters().iter().cycle() {
        if position.is_won() || position.is_stuck() {
            break;
        }
        position = position.after(letter).unwrap_or(position);
    }
    position.is_won()
}

#[cfg(test)]
mod tests {
    use rectangles_puzzles::Verdict;

    use super::*;

    #[test]
    fn the_articles_game_is_won_by_taking_the_colours_in_turn_and_no_level_is() {
        let articles = |seed| Virus::deal("20x16c7h35".parse().unwrap(), seed);
        assert!((0..20).any(|seed| is_won_in_turn(&articles(seed))));

        for level in [0, 1, 2, BOARDS.len() - 1] {
            let session = deal(level, BOARDS[level].parse().unwrap(), 7);
            assert!(!is_won_in_turn(session.start()), "level {level}");
            assert!(matches!(session.start().solve(&Budget::without_time_limit()), Verdict::Solved(_)));
        }
    }
}
