//! What a person has told their robots to do, and the moves that follow from it.

use std::collections::BTreeMap;

use rectangles_base::plural;
use rectangles_core::{Board, Cell, Claim, Game, Move, Pos, Rect, Seat, seat_letter};

/// A rectangle that names no robots takes one idle robot for so many cells of its border.
const BORDER_CELLS_PER_ROBOT: i32 = 16;
const MAX_REPORTS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Keep making this move.
    Steer(Move),
    WalkTo(Pos),
}

/// A rectangle to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    pub rect: Rect,
    /// Empty while it waits for an idle robot. Each robot does its jobs in order.
    pub crew: Vec<usize>,
}

/// Why a job ended or changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub round: u32,
    pub rect: Rect,
    pub text: String,
    pub is_setback: bool,
}

#[derive(Clone)]
pub struct Orders {
    seat: Seat,
    team_size: usize,
    pub jobs: Vec<Job>,
    /// By robot. A command comes before the robot's jobs.
    pub commands: BTreeMap<usize, Command>,
    /// The latest is last.
    pub reports: Vec<Report>,
}

impl Orders {
    pub fn new(seat: Seat, team_size: usize) -> Self {
        Self { seat, team_size, jobs: Vec::new(), commands: BTreeMap::new(), reports: Vec::new() }
    }

    pub fn job_of(&self, robot: usize) -> Option<&Job> {
        self.jobs.iter().find(|job| job.crew.contains(&robot))
    }

    pub fn idle_robots(&self) -> Vec<usize> {
        let is_idle = |robot: &usize| !self.commands.contains_key(robot) && self.job_of(*robot).is_none();
        (0..self.team_size).filter(is_idle).collect()
    }

    pub fn add_job(&mut self, game: &Game, rect: Rect, crew: Vec<usize>) {
        if let Some(cause) = why_worthless(game.board(), rect) {
            self.reports.push(Report {
                round: game.round(),
                rect,
                text: format!("Not begun: {cause}"),
                is_setback: true,
            });
            return;
        }
        self.commands.retain(|robot, _| !crew.contains(robot));
        self.jobs.push(Job { rect, crew });
        self.staff_jobs(game);
    }

    pub fn cancel_job_at(&mut self, cell: Pos) {
        if let Some(index) = self.jobs.iter().rposition(|job| job.rect.contains(cell)) {
            self.jobs.remove(index);
        }
    }

    /// Takes a robot off everything. A job that loses its last robot goes with it.
    pub fn stop(&mut self, robot: usize) {
        self.commands.remove(&robot);
        self.jobs.retain(|job| job.crew != [robot]);
        for job in &mut self.jobs {
            job.crew.retain(|&member| member != robot);
        }
    }

    /// Takes in a round that has been played.
    pub fn review(&mut self, game: &Game) {
        let team = self.team(game);
        self.commands.retain(|&robot, command| match *command {
            Command::Steer(step) => game.rules().bounds().contains(team[robot].after(step)),
            Command::WalkTo(goal) => team[robot] != goal,
        });

        let mut jobs = std::mem::take(&mut self.jobs);
        jobs.retain_mut(|job| game.board().gain(job.rect) > 0 || self.end_or_trim(game, job));
        self.jobs = jobs;
        self.reports.drain(..self.reports.len().saturating_sub(MAX_REPORTS));
        self.staff_jobs(game);
    }

    /// By robot. An idle one has `None`.
    pub fn moves(&self, game: &Game) -> Vec<Option<Move>> {
        let team = self.team(game);
        let mut moves = vec![None; self.team_size];
        for (&robot, command) in &self.commands {
            moves[robot] = Some(match *command {
                Command::Steer(step) => step,
                Command::WalkTo(goal) => team[robot].toward(goal),
            });
        }
        for job in &self.jobs {
            let crew: Vec<usize> = job.crew.iter().copied().filter(|&robot| moves[robot].is_none()).collect();
            let places: Vec<Pos> = crew.iter().map(|&robot| team[robot]).collect();
            for (robot, goal) in crew.into_iter().zip(goals_on(game.board(), job.rect, self.seat, &places)) {
                moves[robot] = Some(team[robot].toward(goal));
            }
        }
        moves
    }

    fn team(&self, game: &Game) -> Vec<Pos> {
        game.robots()[self.seat * self.team_size..][..self.team_size].iter().flatten().copied().collect()
    }

    /// The nearest idle robots take each job that has none.
    fn staff_jobs(&mut self, game: &Game) {
        let team = self.team(game);
        let mut idle = self.idle_robots();
        for job in self.jobs.iter_mut().filter(|job| job.crew.is_empty()) {
            idle.sort_by_key(|&robot| team[robot].distance(job.rect.clamp(team[robot])));
            let wanted = (job.rect.perimeter() / BORDER_CELLS_PER_ROBOT).max(1) as usize;
            job.crew = idle.drain(..wanted.min(idle.len())).collect();
        }
    }

    /// For a job that can score no more as it is. Returns whether it goes on, with a smaller rectangle.
    fn end_or_trim(&mut self, game: &Game, job: &mut Job) -> bool {
        let board = game.board();
        let rect = job.rect;
        let claimer = |pos| if let Cell::Claimed(seat) = board.at(pos) { Some(seat) } else { None };
        let whose = |seat| if seat == self.seat { "your own".to_owned() } else { format!("{}'s", seat_letter(seat)) };
        let own_claims = game.claims().iter().filter(|claim| claim.seat == self.seat);
        let cells_in_it = |claim: &Claim| (claim.cells as i32).min(claim.rect.inside().overlap(rect.inside()).area());
        let is_enclosed = own_claims.clone().any(|claim| claim.rect.inside().overlap(rect) == rect);
        let gained: i32 = own_claims.map(cells_in_it).sum();

        let blocker = (0..rect.perimeter()).find_map(|steps| claimer(rect.border_cell(steps)));
        let trimmed = blocker.and_then(|_| best_trimmed(board, rect));
        let (text, is_setback) = match (blocker, trimmed) {
            (Some(seat), Some(_)) => (format!("Made smaller: {} claim is on its border", whose(seat)), true),
            _ if is_enclosed => ("Taken with a larger one".to_owned(), false),
            _ if gained > 0 => (format!("Closed, for {}", plural(gained, "cell")), false),
            (Some(seat), None) => (format!("Given up: {} claim is on its border", whose(seat)), true),
            (None, _) => ("Given up: all inside it is claimed".to_owned(), true),
        };
        self.reports.push(Report { round: game.round(), rect, text, is_setback });
        job.rect = trimmed.unwrap_or(rect);
        trimmed.is_some()
    }
}

pub fn why_worthless(board: &Board, rect: Rect) -> Option<&'static str> {
    match board.gain(rect) {
        1.. => None,
        _ if rect.inside().area() == 0 => Some("too thin"),
        _ if board.can_close(rect) => Some("nothing left inside"),
        _ => Some("its border must avoid claims"),
    }
}

/// The rectangle of most points that comes of moving one side inward.
fn best_trimmed(board: &Board, rect: Rect) -> Option<Rect> {
    let by_columns = (rect.left..rect.right).flat_map(|x| [Rect { left: x, ..rect }, Rect { right: x, ..rect }]);
    let by_rows = (rect.top..rect.bottom).flat_map(|y| [Rect { top: y, ..rect }, Rect { bottom: y, ..rect }]);
    by_columns.chain(by_rows).filter(|&smaller| board.gain(smaller) > 0).max_by_key(|&smaller| board.gain(smaller))
}

/// Where each robot of a crew heads: to the nearest gap in the border that no other is nearer to. One that is left with
/// none heads for the gap that is furthest from them all.
fn goals_on(board: &Board, rect: Rect, seat: Seat, crew: &[Pos]) -> Vec<Pos> {
    let border = (0..rect.perimeter()).map(|steps| rect.border_cell(steps));
    let gaps = border.filter(|&pos| !board.is_painted_by(pos, seat) && !crew.contains(&pos));

    let mut goals: Vec<Option<Pos>> = vec![None; crew.len()];
    let mut furthest: Option<(i32, Pos)> = None;
    for gap in gaps {
        let Some((steps, member)) = crew.iter().map(|pos| pos.distance(gap)).zip(0..).min() else { break };
        if goals[member].is_none_or(|goal: Pos| steps < goal.distance(crew[member])) {
            goals[member] = Some(gap);
        }
        furthest = furthest.max(Some((steps, gap)));
    }
    goals.iter().zip(crew).map(|(goal, &here)| goal.or(furthest.map(|(_, gap)| gap)).unwrap_or(here)).collect()
}

#[cfg(test)]
mod tests {
    use rectangles_core::Rules;

    use super::*;

    fn rect(left: i32, top: i32, right: i32, bottom: i32) -> Rect {
        Rect { left, top, right, bottom }
    }

    /// Plays until there is no job. Seat 1's first robot makes the `rival` moves.
    fn play(team: &[Pos], jobs: &[(Rect, &[usize])], rival_at: Pos, rival: &str) -> (Game, Vec<String>) {
        let mut game = Game::new(Rules::sized(30, 30).with_robots(team.len()), 2);
        game.place(&[team, &vec![rival_at; team.len()]].concat());
        let mut orders = Orders::new(0, team.len());
        for &(rect, crew) in jobs {
            orders.add_job(&game, rect, crew.to_vec());
        }

        let mut rival = rival.chars().filter_map(Move::from_letter);
        while !orders.jobs.is_empty() && game.end().is_none() {
            let own = orders.moves(&game).into_iter().map(Option::unwrap_or_default);
            game.step(&Vec::from_iter(own.chain(rival.next())));
            orders.review(&game);
        }
        assert_eq!(orders.idle_robots().len(), team.len());
        (game, orders.reports.into_iter().map(|report| report.text).collect())
    }

    const FAR: Pos = Pos::new(29, 29);

    #[test]
    fn two_robots_close_a_rectangle_in_half_the_time() {
        let rounds = |crew: &[usize]| play(&[Pos::new(0, 0); 2], &[(rect(0, 0, 10, 10), crew)], FAR, "").0.round();
        assert_eq!(rounds(&[0]), 39);
        assert!(rounds(&[0, 1]) <= 21, "{}", rounds(&[0, 1]));
    }

    #[test]
    fn rectangles_wait_their_turn() {
        let (game, reports) = play(&[Pos::new(0, 0)], &[(rect(0, 0, 2, 2), &[]), (rect(5, 0, 8, 3), &[])], FAR, "");
        assert_eq!(game.scores(), [5, 0]);
        assert_eq!(reports, ["Closed, for 1 cell", "Closed, for 4 cells"]);
    }

    #[test]
    fn no_cell_is_reported_twice_and_no_order_is_dropped_in_silence() {
        let jobs = [rect(0, 0, 6, 6), rect(2, 2, 4, 4), rect(9, 9, 10, 15)].map(|rect| (rect, &[][..]));
        let (_, reports) = play(&[Pos::new(0, 0)], &jobs, FAR, "");
        assert_eq!(reports, ["Not begun: too thin", "Closed, for 25 cells", "Taken with a larger one"]);
    }

    #[test]
    fn a_rival_that_crosses_the_border_only_delays_it() {
        let (game, _) = play(&[Pos::new(0, 1)], &[(rect(0, 1, 6, 7), &[])], Pos::new(2, 0), "....SN");
        assert_eq!(game.scores(), [25, 0]);
    }

    #[test]
    fn a_claim_on_the_border_is_reported_and_the_rest_is_saved() {
        let (game, reports) = play(&[Pos::new(0, 0)], &[(rect(0, 0, 10, 10), &[])], Pos::new(4, 9), "EESSWWN");
        assert_eq!(reports, ["Made smaller: B's claim is on its border", "Closed, for 72 cells"]);
        assert_eq!(game.scores(), [72, 1]);
    }
}
