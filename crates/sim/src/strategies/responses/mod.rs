//! What to do about a chaser, from part III.B of "Mondrian's Revenge".

mod freeze;
mod gather;
mod hand_off;

use crate::prelude::Registry;

pub fn register(registry: &mut Registry) {
    freeze::register(registry);
    hand_off::register(registry);
    gather::register(registry);
}
