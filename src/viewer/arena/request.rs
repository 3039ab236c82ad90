//! A request for a match, and its start on a thread of its own.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rectangles_arena::bots::{MatchBuilder, Resolver};
use rectangles_arena::scenario::Scenario;
use rectangles_base::Result;
use rectangles_core::{Keep, Record};
use rectangles_sim::engine::Setup;

use super::human::Human;
use super::match_thread::MatchThread;
use super::match_view::MatchView;
use crate::start::{YOU, with_stand_in};
use crate::viewer::shared::SharedState;

/// Who named a match's bots.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    User,
    /// A replay or a results file. It stays so when the user edits the seats, since the others may be as they were
    /// read.
    DataFile,
}

#[derive(Clone)]
pub struct MatchRequest {
    /// Its seed is set.
    pub scenario: Scenario,
    pub origin: Origin,
    /// For a branch, the rounds that it keeps.
    pub opening: Option<Record>,
}

impl MatchRequest {
    pub fn start(&self, shared: &SharedState) -> MatchView {
        let first_round = self.opening.as_ref().map_or(0, Record::rounds);
        let human_seat = self.scenario.bots.iter().position(|bot| bot == YOU);
        let human = human_seat.map(|seat| Human::new(seat, first_round));

        let set_up = {
            let request = self.clone();
            let resolver = shared.resolver.clone();
            let human = human.clone();
            move |cancelled| request.set_up(&resolver, human, cancelled)
        };
        MatchView::new(MatchThread::play(&shared.context, set_up), first_round, human)
    }

    /// Finds, builds and starts the bots, which may take long.
    fn set_up(self, resolver: &Resolver, human: Option<Human>, cancelled: Arc<AtomicBool>) -> Result<Setup> {
        let Self { scenario, opening, .. } = self;
        let rules = scenario.match_rules()?;
        let bots = resolver.find_all(&with_stand_in(&scenario.bots)?, scenario.host)?;

        let mut builder = MatchBuilder::new(scenario.limits());
        builder.cancelled = cancelled.clone();
        let mut setup = builder.setup(&bots, rules, scenario.seed.unwrap_or_default(), Keep::Everything)?;
        setup.branch_of = opening;

        if let Some(human) = human {
            setup.seats[human.seat].name = YOU.to_owned();
            setup.seats[human.seat].recipe = None;
            setup.external_players.insert(0, human.player(cancelled));
        }
        Ok(setup)
    }
}
