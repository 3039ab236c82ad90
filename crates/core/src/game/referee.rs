//! A game in progress, and the four steps of a round: move, paint, claim, end.

use rectangles_base::{Move, Pos};

use super::board::{Board, Cell};
use super::closing::RectFinder;
use super::hash::scramble;
use super::history::History;
use super::outcome::{Claim, End, Progress};
use super::rule_value::Collisions;
use super::rules::Rules;
use super::wetness::Wetness;

/// In [`Game::offered`], a cell with no robot.
const NOBODY: u8 = 0;

/// The whole state of a game. A strategy gets a copy to search ahead on from `View::game`.
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    board: Board,
    wetness: Wetness,
    /// By seat, then robot. `None` before round 0, and in a player's copy for robots out of sight.
    robots: Vec<Option<Pos>>,
    scores: Vec<u32>,
    progress: Progress,
    changes: Vec<Pos>,
    claims: Vec<Claim>,
    history: History,
    /// The letter that the robots on each cell would give it. All [`NOBODY`] between rounds.
    offered: Vec<u8>,
    /// Room for a cell and a letter for each robot.
    strokes: Vec<(Pos, u8)>,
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
            wetness: Wetness::new(&rules),
            robots: vec![None; players * rules.robots],
            scores: vec![0; players],
            progress: Progress::default(),
            changes: Vec::new(),
            claims: Vec::new(),
            history: History::default(),
            offered: vec![NOBODY; rules.bounds().area() as usize],
            strokes: vec![(Pos::default(), NOBODY); players * rules.robots],
            finder: RectFinder::default(),
        }
    }

    /// The settings.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The cells.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of players.
    #[inline]
    pub fn players(&self) -> usize {
        self.scores.len()
    }

    /// The last round that was played.
    #[inline]
    pub fn round(&self) -> u32 {
        self.progress.round
    }

    /// Claimed cells by seat.
    #[inline]
    pub fn scores(&self) -> &[u32] {
        &self.scores
    }

    /// Why the game is over, if it is.
    #[inline]
    pub fn end(&self) -> Option<End> {
        self.progress.end
    }

    /// Every robot, by seat and then by number: robot `i` of a seat is at `seat * rules().robots + i`.
    /// A robot that was out of sight when this copy was made is `None`, and takes no part.
    #[inline]
    pub fn robots(&self) -> &[Option<Pos>] {
        &self.robots
    }

    /// The cells that the last round changed, each once.
    #[inline]
    pub fn changes(&self) -> &[Pos] {
        &self.changes
    }

    /// For how many of the coming rounds a cell's paint cannot be painted over or blanked, by [`Rules::wet`].
    #[inline]
    pub fn wet_rounds(&self, pos: Pos) -> u32 {
        if self.rules.wet == 0 || !matches!(self.board.cell(pos), Some(Cell::Painted(_))) {
            return 0;
        }
        self.wetness.dry_from(self.board.index(pos)).saturating_sub(self.progress.round).saturating_sub(1)
    }

    /// Plays a round, with moves in the order of [`Self::robots`]. Robots past the end of `moves` stay.
    /// A game that is over does not change.
    pub fn step(&mut self, moves: &[Move]) {
        self.history.clear();
        self.play(moves);
    }

    /// Plays a round as [`Self::step`] does, and keeps what [`Self::undo`] needs to take it back.
    ///
    /// Neither allocates once the game has been as many rounds deep before.
    ///
    /// ```
    /// # use rectangles_core::*;
    /// /// The most that seat 0's one robot can score in some rounds, if all others stay.
    /// fn best_score(game: &mut Game, rounds: u32) -> u32 {
    ///     let mut best = game.scores()[0];
    ///     if rounds > 0 {
    ///         for step in Move::STEPS {
    ///             game.try_step(&[step]);
    ///             best = best.max(best_score(game, rounds - 1));
    ///             game.undo();
    ///         }
    ///     }
    ///     best
    /// }
    ///
    /// let mut game = Game::new(Rules::sized(5, 5).with_robots(1), 1);
    /// game.place(&[Pos::new(1, 1)]);
    /// assert_eq!([6, 7].map(|rounds| best_score(&mut game, rounds)), [0, 1]);
    /// ```
    pub fn try_step(&mut self, moves: &[Move]) {
        self.history.save(self.progress, &self.robots, &self.changes, &self.claims);
        self.play(moves);
    }

    /// Takes back the last [`Self::try_step`] that has not been taken back, and any [`Self::set_robot`] since.
    ///
    /// # Panics
    /// If there is none. A plain [`Self::step`] makes all earlier rounds final.
    #[track_caller]
    pub fn undo(&mut self) {
        let Self { history, board, robots, changes, claims, scores, wetness, .. } = self;
        assert!(history.is_recording(), "there is no `try_step` to undo");
        let take_back = |pos, letter| {
            if let Cell::Claimed(seat) = board.at(pos) {
                scores[seat] -= 1;
            }
            board.set_letter(pos, letter);
        };
        self.progress = history.restore(robots, changes, claims, wetness, take_back);
    }

    /// Puts a robot on a cell, or takes it out of play with `None`. This is how a guess at a robot that is out of
    /// sight joins a search. It paints from the next round on.
    ///
    /// # Panics
    /// If `id` is no place in [`Self::robots`], or the cell is off the board.
    #[track_caller]
    pub fn set_robot(&mut self, id: usize, cell: Option<Pos>) {
        assert!(id < self.robots.len(), "there is no robot {id} among {}", self.robots.len());
        assert!(cell.is_none_or(|cell| self.board.bounds().contains(cell)), "a robot is put off the board");
        self.robots[id] = cell;
    }

    /// A key for a table of positions: a hash of the cells and of where each robot is, but not of the round.
    ///
    /// Under [`Rules::wet`] the round counts too, and so does when each cell was painted.
    ///
    /// Its time does not depend on the board's size. It is the same on every machine, but may change with a release.
    pub fn position_hash(&self) -> u64 {
        let mut hash = self.board.hash().wrapping_add(self.wetness.hash(self.progress.round));
        for (id, robot) in self.robots.iter().enumerate() {
            if let Some(pos) = *robot {
                // The high half keeps a robot's key apart from every cell's.
                let key = ((id as u64 + 1) << 32) | self.board.index(pos) as u64;
                hash = hash.wrapping_add(scramble(key));
            }
        }
        hash
    }

    fn play(&mut self, moves: &[Move]) {
        if self.progress.end.is_some() {
            return;
        }
        self.progress.round += 1;
        let bounds = self.board.bounds();
        for (robot, &step) in self.robots.iter_mut().zip(moves) {
            if let Some(pos) = robot {
                *pos = bounds.clamp(pos.after(step));
            }
        }
        self.settle();
    }

    /// Plays round 0, with a cell for every robot in the order of [`Self::robots`].
    ///
    /// # Panics
    /// If the number of cells is wrong, one is off the board, or the robots have been placed already.
    #[track_caller]
    pub fn place(&mut self, cells: &[Pos]) {
        assert!(
            self.progress.round == 0 && self.robots.iter().all(Option::is_none),
            "the robots have been placed already"
        );
        assert!(cells.len() == self.robots.len(), "{} cells for {} robots", cells.len(), self.robots.len());
        assert!(cells.iter().all(|&cell| self.board.bounds().contains(cell)), "a robot is placed off the board");
        self.history.clear();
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
        self.progress.claimed
    }

    #[doc(hidden)]
    pub fn rounds_since_claim(&self) -> u32 {
        self.progress.round - self.progress.last_claim_round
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

        self.progress.last_claim_round =
            if scores == self.scores { self.progress.last_claim_round.min(round) } else { round };
        self.progress.round = round;
        self.progress.claimed = claimed as u32;
        self.scores.copy_from_slice(scores);
        self.robots.copy_from_slice(robots);
        self.history.clear();
        self.changes.clear();
        for &(pos, cell) in changes {
            self.board.set_letter(pos, cell.code());
            self.changes.push(pos);
        }
        self.wet_fresh_paint();
        Ok(())
    }

    /// Completes a whole position that has been [adopted](Self::adopt). `wet_until` gives the last round in which a
    /// cell's paint is safe.
    #[doc(hidden)]
    pub fn set_past(&mut self, last_claim_round: u32, wet_until: impl Fn(Pos) -> u32) {
        for pos in self.changes.drain(..) {
            self.wetness.set_dry_from(self.board.index(pos), wet_until(pos).saturating_add(1));
        }
        self.progress.last_claim_round = last_claim_round.min(self.progress.round);
        self.note_end();
    }

    fn settle(&mut self) {
        self.paint();
        self.claim();
        self.note_end();
    }

    fn note_end(&mut self) {
        self.progress.end = if self.progress.claimed == self.rules.claimable() {
            Some(End::Full)
        } else if self.rounds_since_claim() >= self.rules.stall_rounds {
            Some(End::Stalled)
        } else if self.progress.round >= self.rules.max_rounds {
            Some(End::MaxRounds)
        } else {
            None
        };
    }

    fn offer_paint(&mut self) {
        let teammates_share = self.rules.collisions == Collisions::Rivals;
        for (seat, team) in self.robots.chunks_exact(self.rules.robots).enumerate() {
            let own = Cell::Painted(seat).code();
            for &pos in team.iter().flatten() {
                let offered = &mut self.offered[self.board.index(pos)];
                let alone = (*offered == NOBODY) | (teammates_share & (*offered == own));
                *offered = if alone { own } else { Cell::Blank.code() };
            }
        }
    }

    fn paint(&mut self) {
        self.offer_paint();

        // Whether a robot changes its cell is too hard to predict for a branch. So every stroke is written down, and
        // the next one overwrites it unless it counts.
        let mut count = 0;
        for &pos in self.robots.iter().flatten() {
            let index = self.board.index(pos);
            // The first robot on a cell takes the offer, so any others there are skipped.
            let letter = std::mem::replace(&mut self.offered[index], NOBODY);
            let old = self.board.letters()[index];
            let takes_paint = !old.is_ascii_uppercase() & (self.wetness.dry_from(index) <= self.progress.round);
            self.strokes[count] = (pos, letter);
            count += usize::from(takes_paint & (letter != NOBODY) & (letter != old));
        }

        let strokes = &self.strokes[..count];
        for &(pos, letter) in strokes {
            let old = self.board.set_letter(pos, letter);
            self.history.note(pos, old);
        }
        self.changes.clear();
        self.changes.extend(strokes.iter().map(|&(pos, _)| pos));
        self.wet_fresh_paint();
    }

    #[inline]
    fn wet_fresh_paint(&mut self) {
        if self.rules.wet == 0 {
            return;
        }
        let dry_from = self.progress.round.saturating_add(self.rules.wet).saturating_add(1);
        for &pos in &self.changes {
            if let Cell::Painted(_) = self.board.at(pos) {
                let cell = self.board.index(pos);
                let old = self.wetness.set_dry_from(cell, dry_from);
                self.history.note_wetted(cell, old);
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
            self.board.claim(claim.rect.inside(), claim.seat, |pos, old| {
                self.changes.push(pos);
                self.history.note(pos, old);
            });
            claim.cells = (self.changes.len() - before) as u32;
            self.scores[claim.seat] += claim.cells;
            self.progress.claimed += claim.cells;
        }

        self.claims.retain(|claim| claim.cells > 0);
        if !self.claims.is_empty() {
            self.progress.last_claim_round = self.progress.round;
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
