//! Seats bots at a match.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rectangles_base::Result;
use rectangles_core::{Keep, Rules, seat_seed};
use rectangles_sim::engine::{Match, SeatSetup, Setup};

use super::bot::{Bot, BotKind};
use super::external::{Pool, Session, SessionOptions};
use super::limits::Limits;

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

    /// Starts the outside bots. The rules must have been checked for this many bots.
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
        for (seat, bot) in bots.into_iter().enumerate() {
            let recipe = match &bot.kind {
                BotKind::Recipe(recipe) => Some(recipe.clone()),
                BotKind::Program(program) => {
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
        Ok(setup)
    }

    pub fn start<'a>(
        &self,
        bots: impl IntoIterator<Item = &'a Bot>,
        rules: Rules,
        seed: u64,
        keep: Keep,
    ) -> Result<Match> {
        self.setup(bots, rules, seed, keep).map(Match::new)
    }
}
