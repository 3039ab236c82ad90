//! Tells a system's parameters whose system it is.

use bevy_ecs::prelude::*;
use rectangles_core::Seat;

use crate::recipe::{ComponentType, Part};

/// Whose a system instance is. Its parameters each take a copy when it is initialised, and so need no look-up later.
#[derive(Clone)]
pub struct Binding {
    pub seat: Seat,
    /// Its place in [`RobotsBySystem`](super::RobotsBySystem).
    pub system: usize,
    pub part: Part,
    pub seed: u64,
}

impl FromWorld for Binding {
    fn from_world(world: &mut World) -> Self {
        Initialising::of(world).binding.clone()
    }
}

/// The system that is being initialised.
#[derive(Resource)]
pub struct Initialising {
    pub binding: Binding,
    /// The `T` of each of its `Robots<T>`.
    pub expected_components: Vec<ComponentType>,
}

impl Initialising {
    pub fn of(world: &mut World) -> &mut Self {
        world.get_resource_mut::<Self>().expect("only a registered strategy can use this system parameter").into_inner()
    }
}
