//! A knock-out among the ladder's best. Finalists are numbered from 0, in the ladder's order.

use std::cmp::Ordering;

use rectangles_core::Finish;

pub const TIE_BREAK: &str = "Whoever finishes ahead of the other in more matches wins the tie. If that is level, the one \
    with more cells over all its matches wins, and then the one who stood higher on the ladder.";

pub struct Bracket {
    /// In each tie. All are played, so that their number gives nothing away.
    pub games: u32,
    /// Round after round.
    pub ties: Vec<Tie>,
}

pub struct Tie {
    /// 0 for the last tie, 1 for the semi-finals, and so on.
    pub rounds_left: u32,
    pub sources: [Source; 2],
    /// Once both are known. The one who stood higher on the ladder is first.
    pub sides: Option<[usize; 2]>,
    pub played: Vec<TieGame>,
    pub winner: Option<usize>,
    /// Whether it ended because the loser was withdrawn.
    pub is_walkover: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Finalist(usize),
    WinnerOf(usize),
}

/// Its pairs are by side.
pub struct TieGame {
    tie: usize,
    pub number: u32,
    pub stored: u32,
    pub ranks: [u32; 2],
    pub cells: [u32; 2],
    faulted: [bool; 2],
}

/// By side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TieScore {
    pub wins: [u32; 2],
    pub cells: [u64; 2],
}

impl TieGame {
    /// `finishes` has the two finalists, each with a rank, a score and whether it faulted.
    pub fn new(tie: usize, number: u32, stored: u32, finishes: impl Iterator<Item = (usize, u32, u32, bool)>) -> Self {
        let mut finishes: Vec<_> = finishes.collect();
        finishes.sort_unstable();
        let mut game = Self { tie, number, stored, ranks: [0; 2], cells: [0; 2], faulted: [false; 2] };
        for (side, (_, rank, cells, has_faulted)) in finishes.into_iter().take(2).enumerate() {
            game.ranks[side] = rank;
            game.cells[side] = cells;
            game.faulted[side] = has_faulted;
        }
        game
    }
}

impl TieScore {
    pub fn of(games: &[TieGame]) -> Self {
        let mut score = Self::default();
        for game in games {
            for side in 0..2 {
                let finish = Finish::of(game.ranks[side], game.faulted[side], game.ranks[1 - side]);
                score.wins[side] += u32::from(finish == Finish::Win);
                score.cells[side] += u64::from(game.cells[side]);
            }
        }
        score
    }

    fn winning_side(self) -> usize {
        let by_results = self.wins[0].cmp(&self.wins[1]).then(self.cells[0].cmp(&self.cells[1]));
        usize::from(by_results == Ordering::Less)
    }
}

impl Tie {
    pub fn loser(&self) -> Option<usize> {
        let winner = self.winner?;
        self.sides?.into_iter().find(|&side| side != winner)
    }

    /// What decided it, if its matches did not.
    pub fn tie_break(&self) -> Option<&'static str> {
        if self.is_walkover {
            return Some("withdrawal");
        }
        let TieScore { wins, cells } = TieScore::of(&self.played);
        (wins[0] == wins[1]).then_some(if cells[0] == cells[1] { "the ladder" } else { "cells" })
    }
}

impl Bracket {
    /// Each walkover is a tie and its winner.
    pub fn new(finalists: usize, games: u32, mut played: Vec<TieGame>, walkovers: &[(usize, usize)]) -> Self {
        let mut bracket = Self { games, ties: Vec::new() };
        let places = first_round(finalists.next_power_of_two()).into_iter();
        let mut sources: Vec<_> = places.map(|place| (place < finalists).then_some(Source::Finalist(place))).collect();
        while sources.len() > 1 {
            let rounds_left = sources.len().ilog2() - 1;
            let mut winners = Vec::new();
            for pair in sources.chunks(2) {
                winners.push(match *pair {
                    [Some(a), Some(b)] => Some(bracket.add_tie(rounds_left, [a, b], &mut played, walkovers)),
                    // A bye.
                    _ => pair[0].or(pair[1]),
                });
            }
            sources = winners;
        }
        bracket
    }

    pub fn finalist_from(&self, source: Source) -> Option<usize> {
        match source {
            Source::Finalist(finalist) => Some(finalist),
            Source::WinnerOf(tie) => self.ties[tie].winner,
        }
    }

    pub fn winner(&self) -> Option<usize> {
        self.ties.last()?.winner
    }

    /// The games that can be played now: each one's tie, number and sides.
    pub fn open_games(&self) -> Vec<(usize, u32, [usize; 2])> {
        let mut open = Vec::new();
        for (index, tie) in self.ties.iter().enumerate() {
            let Some(sides) = tie.sides.filter(|_| !tie.is_walkover) else { continue };
            let is_open = |&number: &u32| tie.played.iter().all(|game| game.number != number);
            open.extend((0..self.games).filter(is_open).map(|number| (index, number, sides)));
        }
        open
    }

    /// Such as `Semi-final 2`.
    pub fn title(&self, tie: usize) -> String {
        let rounds_left = self.ties[tie].rounds_left;
        let number = self.ties[..=tie].iter().filter(|other| other.rounds_left == rounds_left).count();
        match rounds_left {
            0 => "Final".to_owned(),
            1 => format!("Semi-final {number}"),
            2 => format!("Quarter-final {number}"),
            _ => format!("Round of {}, tie {number}", 2 << rounds_left),
        }
    }

    fn add_tie(
        &mut self,
        rounds_left: u32,
        sources: [Source; 2],
        all_played: &mut Vec<TieGame>,
        walkovers: &[(usize, usize)],
    ) -> Source {
        let index = self.ties.len();
        let played: Vec<TieGame> = all_played.extract_if(.., |game| game.tie == index).collect();
        let [a, b] = sources.map(|source| self.finalist_from(source));
        let sides = a.zip(b).map(|(a, b)| [a.min(b), a.max(b)]);
        let is_over = played.len() == self.games as usize;
        let winner = sides.filter(|_| is_over).map(|sides| sides[TieScore::of(&played).winning_side()]);
        let walkover = walkovers.iter().find(|(tie, _)| *tie == index).map(|&(_, winner)| winner);
        let is_walkover = walkover.is_some();
        self.ties.push(Tie { rounds_left, sources, sides, played, winner: walkover.or(winner), is_walkover });
        Source::WinnerOf(index)
    }
}

/// The order in which the best two can meet only at the end, the best four only in the semi-finals, and so on.
fn first_round(places: usize) -> Vec<usize> {
    let mut order = vec![0];
    while order.len() < places {
        let last = 2 * order.len() - 1;
        order = order.into_iter().flat_map(|place| [place, last - place]).collect();
    }
    order
}

#[cfg(test)]
mod tests {
    use super::Source::{Finalist, WinnerOf};
    use super::*;

    #[test]
    fn the_best_get_the_byes_and_meet_last() {
        let bracket = Bracket::new(5, 2, Vec::new(), &[]);

        let sources: Vec<_> = bracket.ties.iter().map(|tie| tie.sources).collect();
        let expected = [
            [Finalist(3), Finalist(4)],
            [Finalist(0), WinnerOf(0)],
            [Finalist(1), Finalist(2)],
            [WinnerOf(1), WinnerOf(2)],
        ];
        assert_eq!(sources, expected);
        assert_eq!(bracket.open_games(), [(0, 0, [3, 4]), (0, 1, [3, 4]), (2, 0, [1, 2]), (2, 1, [1, 2])]);
        assert_eq!([0, 2, 3].map(|tie| bracket.title(tie)), ["Quarter-final 1", "Semi-final 2", "Final"]);
    }

    #[test]
    fn nobody_wins_a_match_in_which_both_fault() {
        let game = TieGame::new(0, 0, 0, [(0, 2, 0, true), (1, 1, 0, true)].into_iter());

        assert_eq!(TieScore::of(&[game]).wins, [0, 0]);
    }

    #[test]
    fn a_tie_goes_by_matches_then_cells_then_the_ladder() {
        // Each game is the first finalist's rank and cells, and then the second's.
        for (games, winner) in [
            (vec![[1, 90, 2, 5], [3, 1, 2, 2], [3, 1, 2, 2]], Some(1)),
            (vec![[1, 9, 2, 5], [2, 1, 1, 6], [1, 3, 1, 3]], Some(1)),
            (vec![[1, 9, 2, 5], [2, 5, 1, 9], [1, 3, 1, 3]], Some(0)),
            (vec![[1, 9, 2, 5], [1, 9, 2, 5]], None),
        ] {
            let game = |(number, [a, b, c, d]): (u32, [u32; 4])| {
                TieGame::new(0, number, 0, [(1, c, d, false), (0, a, b, false)].into_iter())
            };

            assert_eq!(Bracket::new(2, 3, (0..).zip(games).map(game).collect(), &[]).winner(), winner);
        }
    }
}
