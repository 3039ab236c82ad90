//! A request for a match, and its start on a thread of its own.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rectangles_base::Result;
use rectangles_bots::{MatchBuilder, Resolver};
use rectangles_core::{Keep, Pos, Record, Seat};
use rectangles_sim::engine::Setup;
use rectangles_tournament::scenario::Scenario;

use super::human::Human;
use super::match_thread::MatchThread;
use super::match_view::MatchView;
use super::placement::places_or_ring;
use super::timeline::Branch;
use crate::start::{YOU, with_stand_in};
use crate::viewer::approval::FileBots;
use crate::viewer::shared::SharedState;

#[derive(Clone)]
pub struct MatchRequest {
    /// Its seed is set.
    pub scenario: Scenario,
    pub from_file: FileBots,
    /// For a branch, the rounds that it keeps.
    pub opening: Option<Record>,
    /// Where those rounds come from.
    pub branches: Vec<Branch>,
    /// Of a person's robots.
    pub places: Vec<Pos>,
}

impl MatchRequest {
    pub fn human_seat(&self) -> Option<Seat> {
        self.scenario.bots.iter().position(|bot| bot == YOU)
    }

    pub fn start(&self, shared: &SharedState) -> MatchView {
        let first_round = self.opening.as_ref().map_or(0, Record::rounds);
        // Rules that are wrong are reported by the set-up.
        let team_size = self.scenario.match_rules().map_or(0, |rules| rules.robots);
        let human = self.human_seat().map(|seat| Human::new(seat, team_size, first_round));

        let set_up = {
            let request = self.clone();
            let resolver = shared.resolver.clone();
            let human = human.clone();
            move |cancelled| request.set_up(&resolver, human, cancelled)
        };
        MatchView::new(MatchThread::play(&shared.context, set_up), self.branches.clone(), human)
    }

    /// Finds, builds and starts the bots, which may take long.
    fn set_up(self, resolver: &Resolver, human: Option<Human>, cancelled: Arc<AtomicBool>) -> Result<Setup> {
        let Self { scenario, opening, places, .. } = self;
        let rules = scenario.match_rules()?;
        let bots = resolver.find_all(&with_stand_in(&scenario.bots)?, scenario.host)?;

        let mut builder = MatchBuilder::new(scenario.limits());
        builder.cancelled = cancelled.clone();
        let mut setup = builder.setup(&bots, rules, scenario.seed.unwrap_or_default(), Keep::Everything)?;
        setup.branch_of = opening;

        if let Some(human) = human {
            setup.seats[human.seat].name = YOU.to_owned();
            setup.seats[human.seat].recipe = None;
            setup.external_players.insert(0, human.player(places_or_ring(&places, &rules), setup.seed, cancelled));
        }
        Ok(setup)
    }
}
