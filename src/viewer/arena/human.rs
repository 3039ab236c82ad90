//! A person in a seat. The window sets each robot's command and lets rounds through; the match's thread does the rest.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use rectangles_core::{Mark, Move, Pos, Rect, Seat};
use rectangles_sim::engine::{ExternalPlayer, SeatAccess};

use crate::viewer::task::lock;

/// How often a match that waits for the person looks whether it is still wanted.
const CANCEL_POLL: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RobotCommand {
    /// Keep making this move.
    Steer(Move),
    WalkTo(Pos),
    Draw(Rect),
}

struct Controls {
    /// By robot. One that is missing stands still.
    commands: BTreeMap<usize, RobotCommand>,
    /// The last round that may be played.
    allowed_round: u32,
}

/// The window's end of the seat.
#[derive(Clone)]
pub struct Human {
    pub seat: Seat,
    controls: Arc<Mutex<Controls>>,
    round_allowed: Arc<Condvar>,
}

impl Human {
    pub fn new(seat: Seat, allowed_round: u32) -> Self {
        let controls = Controls { commands: BTreeMap::new(), allowed_round };
        Self { seat, controls: Arc::new(Mutex::new(controls)), round_allowed: Arc::default() }
    }

    pub fn player(self, cancelled: Arc<AtomicBool>) -> Box<dyn ExternalPlayer> {
        Box::new(HumanPlayer { human: self, cancelled, came_from: Vec::new() })
    }

    pub fn allow(&self, round: u32) {
        let mut controls = lock(&self.controls);
        controls.allowed_round = controls.allowed_round.max(round);
        self.round_allowed.notify_one();
    }

    pub fn send(&self, robot: usize, command: RobotCommand) {
        lock(&self.controls).commands.insert(robot, command);
    }

    pub fn commands(&self) -> BTreeMap<usize, RobotCommand> {
        lock(&self.controls).commands.clone()
    }
}

/// The match's end of the seat.
struct HumanPlayer {
    human: Human,
    cancelled: Arc<AtomicBool>,
    came_from: Vec<Pos>,
}

impl ExternalPlayer for HumanPlayer {
    fn play(&mut self, access: &mut SeatAccess) {
        if access.round() == 0 {
            self.place_robots(access);
        } else {
            self.wait_for(access.round());
            self.move_robots(access);
        }
    }
}

impl HumanPlayer {
    /// Evenly, on a ring round the middle.
    fn place_robots(&mut self, access: &mut SeatAccess) {
        let rules = access.game().rules();
        let top_left = Pos::new(rules.width / 4, rules.height / 4);
        let bottom_right = Pos::new(3 * rules.width / 4, 3 * rules.height / 4);
        let ring = Rect::new(top_left, bottom_right);

        let robots = rules.robots as i32;
        self.came_from = (0..robots).map(|robot| ring.border_cell(ring.perimeter() * robot / robots)).collect();
        access.place(self.human.seat, &self.came_from);
    }

    fn wait_for(&self, round: u32) {
        let mut controls = lock(&self.human.controls);
        while controls.allowed_round < round && !self.cancelled.load(Ordering::Relaxed) {
            let woken = self.human.round_allowed.wait_timeout(controls, CANCEL_POLL);
            (controls, _) = woken.unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn move_robots(&mut self, access: &mut SeatAccess) {
        let seat = self.human.seat;
        let board = access.game().board();
        let team_size = access.game().rules().robots;
        let team = &access.game().robots()[seat * team_size..][..team_size];

        let commands = &mut lock(&self.human.controls).commands;
        commands.retain(|&robot, command| match *command {
            RobotCommand::Steer(step) => step != Move::Stay,
            RobotCommand::WalkTo(goal) => team[robot] != Some(goal),
            RobotCommand::Draw(rect) => board.gain(rect) > 0,
        });

        let mut moves = vec![Move::Stay; team_size];
        let mut marks = Vec::new();
        for (&robot, &command) in commands.iter() {
            let here = team[robot].unwrap_or_default();
            moves[robot] = match command {
                RobotCommand::Steer(step) => step,
                RobotCommand::WalkTo(goal) => here.toward(goal),
                RobotCommand::Draw(rect) => {
                    let [top_left, _, bottom_right, _] = rect.corners();
                    marks.push(Mark { robot: Some(robot), rect: Some([top_left, bottom_right]), ..Mark::default() });
                    here.toward(board.next_in_tracing(rect, seat, here, self.came_from[robot]))
                }
            };
        }

        self.came_from = team.iter().flatten().copied().collect();
        access.order(seat, &moves);
        access.mark(seat, marks);
    }
}
