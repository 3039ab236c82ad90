//! A game in progress, and the four steps of a round: move, paint, claim, end.

use serde::{Deserialize, Serialize};

use super::board::{Board, Cell};
use super::closing::RectFinder;
use super::geometry::{Move, Pos, Rect};
use super::rules::{Collisions, Rules};
use super::seats::Seat;

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum End {
    /// Every cell off the outer ring is claimed.
    Full,
    /// Nobody has claimed a cell for `stall_rounds`.
    Stalled,
    /// The last allowed round has been played.
    MaxRounds,
}

impl End {
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Stalled => "stalled",
            Self::MaxRounds => "max_rounds",
        }
    }

    #[doc(hidden)]
    pub fn reason(self) -> &'static str {
        match self {
            Self::Full => "the board is full",
            Self::Stalled => "play has stalled",
            Self::MaxRounds => "the round limit is reached",
        }
    }
}

/// A rectangle that scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub seat: Seat,
    pub rect: Rect,
    pub cells: u32,
}

/// Marks in [`Game::occupants`] for a cell with no robot and for a collision. Other values are a seat plus 1.
const NOBODY: u8 = 0;
const COLLISION: u8 = u8::MAX;

/// The whole state of a game. A strategy gets a copy to search ahead on from `View::game`.
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    board: Board,
    /// By seat, then robot. `None` before round 0, and in a player's copy for robots out of sight.
    robots: Vec<Option<Pos>>,
    scores: Vec<u32>,
    claimed: u32,
    round: u32,
    last_claim_round: u32,
    end: Option<End>,
    changes: Vec<Pos>,
    claims: Vec<Claim>,
    /// Who stands on each cell. All [`NOBODY`] between rounds.
    occupants: Vec<u8>,
    finder: RectFinder,
}

impl Game {
    /// An empty board, waiting for its robots to be [placed](Self::place).
    ///
    /// ```
    /// # use rectangles_core::*;
    /// let mut game = Game::new(Rules::sized(5, 5).with_robots(1), 1);
    /// game.place(&[Pos::new(1, 1)]);
    /// for step in [Move::East, Move::South, Move::West, Move::North] {
    ///     game.step(&[step]);
    ///     game.step(&[step]);
    /// }
    /// assert_eq!(game.scores(), [1]);
    /// ```
    ///
    /// # Panics
    /// If a rule is outside its limits, or there are not 1 to 26 players.
    #[track_caller]
    pub fn new(rules: Rules, players: usize) -> Self {
        if let Err(cause) = rules.check(players) {
            panic!("{cause}");
        }
        Self {
            rules,
            board: Board::new(rules.bounds(), players),
            robots: vec![None; players * rules.robots],
            scores: vec![0; players],
            claimed: 0,
            round: 0,
            last_claim_round: 0,
            end: None,
            changes: Vec::new(),
            claims: Vec::new(),
            occupants: vec![NOBODY; rules.bounds().area() as usize],
            finder: RectFinder::default(),
        }
    }

    /// The settings.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The cells.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of players.
    pub fn players(&self) -> usize {
        self.scores.len()
    }

    /// The last round that was played.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// Claimed cells by seat.
    pub fn scores(&self) -> &[u32] {
        &self.scores
    }

    /// Why the game is over, if it is.
    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// Every robot, by seat and then by number: robot `i` of a seat is at `seat * rules().robots + i`.
    /// A robot that was out of sight when this copy was made is `None`, and takes no part.
    pub fn robots(&self) -> &[Option<Pos>] {
        &self.robots
    }

    /// The cells that the last round changed, each once.
    pub fn changes(&self) -> &[Pos] {
        &self.changes
    }

    /// Plays a round, with moves in the order of [`Self::robots`]. Robots past the end of `moves` stay.
    /// A game that is over does not change.
    pub fn step(&mut self, moves: &[Move]) {
        if self.end.is_some() {
            return;
        }
        self.round += 1;
        let bounds = self.board.bounds();
        for (robot, &step) in self.robots.iter_mut().zip(moves) {
            *robot = robot.map(|pos| bounds.clamp(pos.after(step)));
        }
        self.settle();
    }

    /// Plays round 0, with a cell for every robot in the order of [`Self::robots`].
    ///
    /// # Panics
    /// If the number of cells is wrong, one is off the board, or the robots have been placed already.
    #[track_caller]
    pub fn place(&mut self, cells: &[Pos]) {
        assert!(self.round == 0 && self.robots.iter().all(Option::is_none), "the robots have been placed already");
        assert!(cells.len() == self.robots.len(), "{} cells for {} robots", cells.len(), self.robots.len());
        assert!(cells.iter().all(|&cell| self.board.bounds().contains(cell)), "a robot is placed off the board");
        for (robot, &cell) in self.robots.iter_mut().zip(cells) {
            *robot = Some(cell);
        }
        self.settle();
    }

    /// The rectangles that scored in the last round, smallest first. Their cells end [`Self::changes`], in this order.
    #[doc(hidden)]
    pub fn claims(&self) -> &[Claim] {
        &self.claims
    }

    /// The sum of the scores.
    #[doc(hidden)]
    pub fn claimed(&self) -> u32 {
        self.claimed
    }

    #[doc(hidden)]
    pub fn rounds_since_claim(&self) -> u32 {
        self.round - self.last_claim_round
    }

    /// A copy that has only the robots in `seen`.
    #[doc(hidden)]
    pub fn with_robots(&self, seen: &[Option<Pos>]) -> Self {
        let mut copy = self.clone();
        copy.robots.copy_from_slice(seen);
        copy
    }

    /// Takes the state after a round from another referee, instead of working it out.
    #[doc(hidden)]
    pub fn adopt(
        &mut self,
        round: u32,
        scores: &[u32],
        robots: &[Option<Pos>],
        changes: &[(Pos, Cell)],
    ) -> Result<(), String> {
        let players = self.players();
        let claimed: u64 = scores.iter().map(|&score| u64::from(score)).sum();
        if scores.len() != players || robots.len() != self.robots.len() || claimed > u64::from(self.rules.claimable()) {
            return Err("the scores or the robots do not fit the rules".to_owned());
        }

        let bounds = self.board.bounds();
        let is_of_no_player = |cell: Cell| matches!(cell, Cell::Painted(seat) | Cell::Claimed(seat) if seat >= players);
        let has_bad_robot = robots.iter().flatten().any(|&pos| !bounds.contains(pos));
        let has_bad_change = changes.iter().any(|&(pos, cell)| !bounds.contains(pos) || is_of_no_player(cell));
        if has_bad_robot || has_bad_change {
            return Err("a robot or a change is off the board, or of no player".to_owned());
        }

        self.last_claim_round = if scores == self.scores { self.last_claim_round.min(round) } else { round };
        self.round = round;
        self.claimed = claimed as u32;
        self.scores.copy_from_slice(scores);
        self.robots.copy_from_slice(robots);
        self.changes.clear();
        for &(pos, cell) in changes {
            self.board.set(pos, cell);
            self.changes.push(pos);
        }
        Ok(())
    }

    fn settle(&mut self) {
        self.paint();
        self.claim();
        self.end = if self.claimed == self.rules.claimable() {
            Some(End::Full)
        } else if self.rounds_since_claim() >= self.rules.stall_rounds {
            Some(End::Stalled)
        } else if self.round >= self.rules.max_rounds {
            Some(End::MaxRounds)
        } else {
            None
        };
    }

    fn note_occupants(&mut self) {
        let teammates_share = self.rules.collisions == Collisions::Rivals;
        for (seat, team) in self.robots.chunks_exact(self.rules.robots).enumerate() {
            let own = seat as u8 + 1;
            for &pos in team.iter().flatten() {
                let occupant = &mut self.occupants[self.board.index(pos)];
                let alone = *occupant == NOBODY || (teammates_share && *occupant == own);
                *occupant = if alone { own } else { COLLISION };
            }
        }
    }

    fn paint(&mut self) {
        self.note_occupants();
        self.changes.clear();
        for &pos in self.robots.iter().flatten() {
            // The first robot on a cell settles it and wipes the note, so any others there are skipped.
            let occupant = std::mem::replace(&mut self.occupants[self.board.index(pos)], NOBODY);
            let paint = match occupant {
                NOBODY => continue,
                COLLISION => Cell::Blank,
                own => Cell::Painted(own as Seat - 1),
            };
            let old = self.board.at(pos);
            if old != paint && !matches!(old, Cell::Claimed(_)) {
                self.board.set(pos, paint);
                self.changes.push(pos);
            }
        }
    }

    fn claim(&mut self) {
        self.claims.clear();
        for &pos in &self.changes {
            if let Cell::Painted(seat) = self.board.at(pos) {
                let add_claim = |rect| self.claims.push(Claim { seat, rect, cells: 0 });
                self.finder.find_through(&self.board, seat, pos, add_claim);
            }
        }
        if self.claims.is_empty() {
            return;
        }

        // Smaller rectangles claim first, so one that lies inside another keeps its cells.
        self.claims.sort_unstable_by_key(|claim| (claim.rect.area(), claim.rect));
        self.claims.dedup();
        let painted_cells = self.changes.len();
        for claim in &mut self.claims {
            let before = self.changes.len();
            self.board.claim(claim.rect.inside(), claim.seat, &mut self.changes);
            claim.cells = (self.changes.len() - before) as u32;
            self.scores[claim.seat] += claim.cells;
            self.claimed += claim.cells;
        }

        self.claims.retain(|claim| claim.cells > 0);
        if !self.claims.is_empty() {
            self.last_claim_round = self.round;
            self.unlist_claimed_paint(painted_cells);
        }
    }

    /// A cell that was painted and then claimed is in `changes` twice. This drops it from the first `painted_cells`.
    fn unlist_claimed_paint(&mut self, painted_cells: usize) {
        let mut kept = 0;
        for index in 0..painted_cells {
            let pos = self.changes[index];
            if self.board.is_free(pos) {
                self.changes[kept] = pos;
                kept += 1;
            }
        }
        self.changes.drain(kept..painted_cells);
    }
}
