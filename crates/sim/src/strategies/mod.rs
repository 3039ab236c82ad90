//! The shipped stages, detectors and responses. They use nothing but the [prelude](crate::prelude), as any author's do.

mod baselines;
mod champion;
mod chasers;
mod detectors;
mod drawing;
mod endgames;
mod enemy_grid;
mod near_misses;
mod openings;
mod responses;

#[cfg(test)]
mod tests;

use crate::prelude::Registry;

impl Default for Registry {
    fn default() -> Self {
        Self::with_shipped(|registry| {
            openings::register(registry);
            endgames::register(registry);
            chasers::register(registry);
            champion::register(registry);
            baselines::register(registry);
            detectors::register(registry);
            responses::register(registry);
        })
    }
}
