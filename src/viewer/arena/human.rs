//! A person in a seat. The window sets each robot's errand and lets rounds through; the match's thread does the rest.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::viewer::task::lock;
use rectangles_core::Mark;
use rectangles_core::{Move, Pos, Rect, Seat};
use rectangles_sim::engine::{ExternalPlayer, SeatAccess};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errand {
    /// Keep making this move.
    Head(Move),
    Walk(Pos),
    Draw(Rect),
}

#[derive(Default)]
struct Controls {
    /// By robot. One that is missing stands still.
    errands: std::collections::BTreeMap<usize, Errand>,
    /// The last round that may be played.
    allowed: u32,
}

#[derive(Clone)]
pub struct Human {
    pub seat: Seat,
    controls: Arc<(Mutex<Controls>, Condvar)>,
}

impl Human {
    pub fn new(seat: Seat, allowed: u32) -> Self {
        Self { seat, controls: Arc::new((Mutex::new(Controls { allowed, ..Controls::default() }), Condvar::new())) }
    }

    pub fn player(self, cancelled: Arc<AtomicBool>) -> Box<dyn ExternalPlayer> {
        Box::new(Player { human: self, cancelled, came_from: Vec::new() })
    }

    pub fn allow(&self, round: u32) {
        let mut controls = lock(&self.controls.0);
        controls.allowed = controls.allowed.max(round);
        self.controls.1.notify_one();
    }

    pub fn send(&self, robot: usize, errand: Errand) {
        lock(&self.controls.0).errands.insert(robot, errand);
    }

    pub fn errands(&self) -> Vec<(usize, Errand)> {
        lock(&self.controls.0).errands.iter().map(|(&robot, &errand)| (robot, errand)).collect()
    }
}

struct Player {
    human: Human,
    cancelled: Arc<AtomicBool>,
    came_from: Vec<Pos>,
}

impl ExternalPlayer for Player {
    fn play(&mut self, table: &mut SeatAccess) {
        let (seat, rules) = (self.human.seat, *table.game().rules());
        if table.round() == 0 {
            let ring = Rect::new(
                Pos::new(rules.width / 4, rules.height / 4),
                Pos::new(3 * rules.width / 4, 3 * rules.height / 4),
            );
            self.came_from = (0..rules.robots)
                .map(|robot| ring.border_cell(ring.perimeter() * robot as i32 / rules.robots as i32))
                .collect();
            return table.place(seat, &self.came_from);
        }
        let mut controls = lock(&self.human.controls.0);
        while controls.allowed < table.round() && !self.cancelled.load(Ordering::Relaxed) {
            controls = self
                .human
                .controls
                .1
                .wait_timeout(controls, Duration::from_millis(500))
                .unwrap_or_else(PoisonError::into_inner)
                .0;
        }
        let (board, own) = (table.game().board(), &table.game().robots()[seat * rules.robots..][..rules.robots]);
        controls.errands.retain(|&robot, errand| match *errand {
            Errand::Head(step) => step != Move::Stay,
            Errand::Walk(goal) => own[robot] != Some(goal),
            Errand::Draw(rect) => board.gain(rect) > 0,
        });
        let (mut moves, mut marks) = (vec![Move::Stay; rules.robots], Vec::new());
        for (&robot, errand) in &controls.errands {
            let here = own[robot].unwrap_or_default();
            moves[robot] = match *errand {
                Errand::Head(step) => step,
                Errand::Walk(goal) => here.toward(goal),
                Errand::Draw(rect) => {
                    marks.push(Mark {
                        robot: Some(robot),
                        rect: Some([rect.corners()[0], rect.corners()[2]]),
                        ..Mark::default()
                    });
                    here.toward(board.next_in_tracing(rect, seat, here, self.came_from[robot]))
                }
            };
        }
        self.came_from = own.iter().flatten().copied().collect();
        table.order(seat, &moves);
        table.mark(seat, marks);
    }
}
