//! Stages for a board with holes in it.

mod localized;
mod mission;
mod nearby;
mod sampling;
mod spiral;

use crate::prelude::Registry;

pub fn register(registry: &mut Registry) {
    spiral::register(registry);
    mission::register(registry);
    localized::register(registry);
}
