//! What is kept for each player: its thinking time, its fault and its part of the record.

use std::time::Duration;

use bevy_ecs::prelude::*;
use rectangles_core::{Fault, FaultCause, Record, Seat};

use super::referee::Referee;

#[derive(Resource)]
pub struct Recording(pub Record);

#[derive(Default)]
pub struct SeatState {
    pub thinking: Duration,
    /// How much of `thinking` the record has.
    pub recorded_thinking: Duration,
    pub fault: Option<FaultCause>,
}

/// By seat.
#[derive(Resource)]
pub struct Players(pub Vec<SeatState>);

pub fn add_thinking_time(world: &mut World, seat: Seat, time: Duration) {
    world.resource_mut::<Players>().0[seat].thinking += time;
}

/// Stops a player for the rest of the match. Only its first fault counts.
pub fn record_fault(world: &mut World, seat: Seat, cause: FaultCause, log_tail: &[String]) {
    let round = world.resource::<Referee>().next_round();
    world.resource_mut::<Recording>().0.faults[seat].get_or_insert(Fault::new(&cause, round, log_tail));
    world.resource_mut::<Players>().0[seat].fault.get_or_insert(cause);
}
