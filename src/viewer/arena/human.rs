//! A person in a seat. The window changes the orders and lets rounds through; the match's thread does the rest.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rectangles_core::{Mark, Move, Pos, Seat};
use rectangles_sim::engine::{ExternalPlayer, SeatAccess};
use rectangles_sim::recipe::Recipe;

use super::assistant::Assistant;
use super::orders::Orders;
use crate::viewer::task::lock;

/// How often a match that waits for the person looks whether it is still wanted.
const CANCEL_POLL: Duration = Duration::from_millis(500);

pub struct Controls {
    pub orders: Orders,
    /// The bot that moves the idle robots, with its name.
    pub assistant: Option<(String, Arc<Recipe>)>,
    pub pauses_when_idle: bool,
    /// The last round that may be played.
    allowed_round: u32,
    wants_pause: bool,
}

/// The window's end of the seat.
#[derive(Clone)]
pub struct Human {
    pub seat: Seat,
    controls: Arc<Mutex<Controls>>,
    round_allowed: Arc<Condvar>,
}

impl Human {
    pub fn new(seat: Seat, team_size: usize, allowed_round: u32) -> Self {
        let orders = Orders::new(seat, team_size);
        let controls = Controls { orders, assistant: None, pauses_when_idle: true, allowed_round, wants_pause: false };
        Self { seat, controls: Arc::new(Mutex::new(controls)), round_allowed: Arc::default() }
    }

    pub fn player(self, places: Vec<Pos>, seed: u64, cancelled: Arc<AtomicBool>) -> Box<dyn ExternalPlayer> {
        Box::new(HumanPlayer { human: self, places, seed, cancelled, assistant: None })
    }

    pub fn controls(&self) -> MutexGuard<'_, Controls> {
        lock(&self.controls)
    }

    /// Refuses once after a robot has run out of orders, so that the window can pause.
    pub fn allow(&self, round: u32) -> bool {
        let mut controls = self.controls();
        if std::mem::take(&mut controls.wants_pause) && !controls.orders.idle_robots().is_empty() {
            return false;
        }
        controls.allowed_round = controls.allowed_round.max(round);
        self.round_allowed.notify_one();
        true
    }
}

/// The match's end of the seat.
struct HumanPlayer {
    human: Human,
    places: Vec<Pos>,
    seed: u64,
    cancelled: Arc<AtomicBool>,
    assistant: Option<Assistant>,
}

impl ExternalPlayer for HumanPlayer {
    fn play(&mut self, access: &mut SeatAccess) {
        if access.round() == 0 {
            return access.place(self.human.seat, &self.places);
        }
        self.review(access);
        self.wait_for(access.round());
        self.move_robots(access);
    }
}

impl HumanPlayer {
    fn review(&self, access: &SeatAccess) {
        let mut controls = self.human.controls();
        let jobs_before = controls.orders.jobs.len();
        controls.orders.review(access.game());

        let has_run_out = controls.orders.jobs.len() < jobs_before && !controls.orders.idle_robots().is_empty();
        if has_run_out && controls.pauses_when_idle && controls.assistant.is_none() {
            controls.wants_pause = true;
            controls.allowed_round = access.round() - 1;
        }
    }

    fn wait_for(&self, round: u32) {
        let mut controls = self.human.controls();
        while controls.allowed_round < round && !self.cancelled.load(Ordering::Relaxed) {
            let woken = self.human.round_allowed.wait_timeout(controls, CANCEL_POLL);
            (controls, _) = woken.unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn move_robots(&mut self, access: &mut SeatAccess) {
        let seat = self.human.seat;
        let (orders, recipe) = {
            let controls = self.human.controls();
            (controls.orders.clone(), controls.assistant.clone().map(|(_, recipe)| recipe))
        };

        self.assistant.take_if(|assistant| !recipe.as_ref().is_some_and(|recipe| assistant.plays(recipe)));
        let assistant =
            recipe.map(|recipe| self.assistant.get_or_insert_with(|| Assistant::new(recipe, seat, self.seed)));
        let advice = assistant.and_then(|assistant| assistant.moves(access.game(), access.seen_by(seat)));

        let ordered = orders.moves(access.game()).into_iter().enumerate();
        let advised = |robot: usize| advice.as_ref().map_or(Move::Stay, |moves| moves[robot]);
        access.order(seat, &Vec::from_iter(ordered.map(|(robot, step)| step.unwrap_or_else(|| advised(robot)))));

        let mark = |robot: usize| {
            let [top_left, _, bottom_right, _] = orders.job_of(robot)?.rect.corners();
            Some(Mark { robot: Some(robot), rect: Some([top_left, bottom_right]), ..Mark::default() })
        };
        access.mark(seat, (0..self.places.len()).filter_map(mark).collect());
    }
}
