//! Ways to notice a chaser. Any of them goes with any stage.

mod alarm;
mod grudge;
mod proximity;
mod tail;

use crate::prelude::Registry;

pub fn register(registry: &mut Registry) {
    grudge::register(registry);
    proximity::register(registry);
    tail::register(registry);
}
