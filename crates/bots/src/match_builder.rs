//! Seats bots at a match.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rectangles_base::{Error, Result};
use rectangles_core::{FaultCause, Keep, Rules, seat_seed};
use rectangles_sim::engine::{ExternalPlayer, Match, Outcome, SeatSetup, Setup};

use super::bot::{Bot, BotKind};
use super::external::{Pool, Session, SessionOptions};
use super::limits::Limits;

/// How long a match is held back if a bot seems to have been told to stop. A cluster or a shutdown signals the bots
/// and the arena in any order.
const STOP_DOUBT: Duration = Duration::from_secs(2);

/// Sets up one match after another, and keeps the processes that ask to be kept between them.
#[derive(Default)]
pub struct MatchBuilder {
    limits: Limits,
    pool: Arc<Pool>,
    /// Whether outside bots' logs go to standard error as they come.
    pub echo_logs: bool,
    /// Whether more replies than messages are a fault. Only a trial is so strict.
    pub forbid_surplus_replies: bool,
    /// Once this is set, no round waits for a bot. Such a match must be thrown away.
    pub cancelled: Arc<AtomicBool>,
}

impl MatchBuilder {
    pub fn new(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }

    /// Starts the outside bots. The rules must have been checked for this many bots. A caller that plays the rounds
    /// itself must ask [`Match::check_not_abandoned`].
    pub fn setup<'a>(
        &self,
        bots: impl IntoIterator<Item = &'a Bot>,
        rules: Rules,
        seed: u64,
        keep: Keep,
    ) -> Result<Setup> {
        let mut session = Session::new(SessionOptions {
            limits: self.limits,
            pool: self.pool.clone(),
            echo_logs: self.echo_logs,
            forbid_surplus_replies: self.forbid_surplus_replies,
            cancelled: self.cancelled.clone(),
        });
        let mut seats = Vec::new();
        let mut watchers: Vec<Box<dyn ExternalPlayer>> = Vec::new();
        for (seat, bot) in bots.into_iter().enumerate() {
            let recipe = match &bot.kind {
                BotKind::Recipe(recipe) => Some(recipe.clone()),
                BotKind::Program(program) => {
                    if let Some((_, data)) = bot.in_place() {
                        watchers.push(Box::new(data.begin_match()));
                    }
                    session.connect(seat, seat_seed(seed, seat), &bot.name, program)?;
                    None
                }
            };
            seats.push(SeatSetup { name: bot.name.clone(), recipe });
        }

        let mut setup = Setup::new(seats, rules, seed, keep);
        if !session.is_empty() {
            setup.external_players.push(Box::new(session));
        }
        // They come last, so that the processes have ended when they look at the files.
        setup.external_players.extend(watchers);
        Ok(setup)
    }

    /// Plays a match to its end. Every fault in the outcome is a bot's own: the machine's trouble is an error.
    pub fn play<'a>(
        &self,
        bots: impl IntoIterator<Item = &'a Bot>,
        rules: Rules,
        seed: u64,
        keep: Keep,
    ) -> Result<Outcome> {
        self.play_until(self.setup(bots, rules, seed, keep)?, |_| false)
    }

    /// The same, but it stops after any round for which `is_enough` says so.
    pub fn play_until(&self, setup: Setup, mut is_enough: impl FnMut(&Match) -> bool) -> Result<Outcome> {
        let has_outside_bots = !setup.external_players.is_empty();
        let mut game_match = Match::new(setup);
        loop {
            game_match.step();
            if has_outside_bots {
                game_match.check_not_abandoned()?;
            }
            self.check_not_cancelled()?;
            if game_match.is_over() || is_enough(&game_match) {
                break;
            }
        }

        let outcome = game_match.stop();
        let ended = Instant::now();
        while outcome.fault_causes.iter().flatten().any(FaultCause::looks_like_a_stop) && ended.elapsed() < STOP_DOUBT {
            self.check_not_cancelled()?;
            std::thread::sleep(STOP_DOUBT / 20);
        }
        self.check_not_cancelled().map(|()| outcome)
    }

    fn check_not_cancelled(&self) -> Result<()> {
        if self.cancelled.load(Ordering::Relaxed) {
            return Err(Error::Machine("the match was stopped before its end".to_owned()));
        }
        Ok(())
    }
}
