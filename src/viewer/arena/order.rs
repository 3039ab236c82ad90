//! A request for a match, and its start on a thread of its own.

use super::feed::Feed;
use super::human::Human;
use super::showing::Showing;
use crate::start::{YOU, with_stand_in};
use crate::viewer::desk::Desk;
use rectangles_arena::bots::MatchBuilder;
use rectangles_arena::scenario::Scenario;
use rectangles_core::{Keep, Record};

#[derive(Clone)]
pub struct Order {
    /// Its seed is set.
    pub scenario: Scenario,
    /// For a branch, the rounds that it keeps.
    pub opening: Option<Record>,
}

impl Order {
    pub fn start(&self, desk: &Desk) -> Showing {
        let Self { scenario, opening } = self.clone();
        let first_round = opening.as_ref().map_or(0, Record::rounds);
        let human = scenario.bots.iter().position(|bot| bot == YOU).map(|seat| Human::new(seat, first_round));
        let (resolver, seated) = (desk.resolver.clone(), human.clone());
        let feed = Feed::of_match(&desk.context, move |cancelled| {
            let (rules, bots) = (scenario.match_rules()?, resolver.find_all(&with_stand_in(&scenario.bots)?)?);
            let mut seating = MatchBuilder::new(scenario.limits());
            seating.cancelled = cancelled.clone();
            let mut setup = seating.setup(&bots, rules, scenario.seed.unwrap_or_default(), Keep::Everything)?;
            if let Some(human) = seated {
                setup.seats[human.seat].name = YOU.to_owned();
                setup.seats[human.seat].recipe = None;
                setup.external_players.insert(0, human.player(cancelled));
            }
            setup.branch_of = opening;
            Ok(setup)
        });
        Showing::new(feed, first_round, human)
    }
}
