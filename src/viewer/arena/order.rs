//! A request for a match, and its start on a thread of its own.

use super::feed::Feed;
use super::human::Human;
use super::showing::Showing;
use crate::bots::Seating;
use crate::scenario::Scenario;
use crate::sim::{Keep, Record};
use crate::start::{YOU, with_stand_in};
use crate::viewer::desk::Desk;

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
        let (catalogue, seated) = (desk.catalogue.clone(), human.clone());
        let feed = Feed::of_match(&desk.context, move |cancelled| {
            let (rules, bots) = (scenario.match_rules()?, catalogue.find_all(&with_stand_in(&scenario.bots)?)?);
            let mut seating = Seating::new(scenario.limits());
            seating.cancelled = cancelled.clone();
            let mut setup = seating.setup(&bots, rules, scenario.seed.unwrap_or_default(), Keep::Everything)?;
            if let Some(human) = seated {
                setup.entrants[human.seat].name = YOU.to_owned();
                setup.entrants[human.seat].recipe = None;
                setup.outsiders.insert(0, human.player(cancelled));
            }
            setup.branch_of = opening;
            Ok(setup)
        });
        Showing::new(feed, first_round, human)
    }
}
