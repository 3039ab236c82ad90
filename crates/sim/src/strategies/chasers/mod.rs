//! Stages that live off another player's work.

mod chaser;
mod movement;
mod pairing;
mod sower;
mod traceback;

use crate::prelude::Registry;

pub fn register(registry: &mut Registry) {
    chaser::register(registry);
    traceback::register(registry);
    sower::register(registry);
}
