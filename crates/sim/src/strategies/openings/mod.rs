//! Stages for an empty board.

mod army;
mod big_square;
mod corners;
mod diamond;
mod lap;
mod mondrian;

use crate::prelude::Registry;

pub fn register(registry: &mut Registry) {
    mondrian::register(registry);
    diamond::register(registry);
    big_square::register(registry);
    corners::register(registry);
    army::register(registry);
}
