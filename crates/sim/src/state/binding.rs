//! Tells a system's parameters whose system it is.

use bevy_ecs::prelude::*;
use rectangles_core::Seat;

use crate::recipe::{ComponentType, Part};

/// Whose a system instance is. Its parameters each take a copy when it is initialised, and so need no look-up later.
#[derive(Clone)]
pub struct Binding {
    pub seat: Seat,
    pub charge: Charge,
    pub part: Part,
    pub seed: u64,
}

/// The robots that a system instance is in charge of.
#[derive(Clone, Copy)]
pub struct Charge {
    /// Among the roles of all seats.
    pub role: usize,
    /// `None` for a detector or a response, which has the whole role.
    pub stage: Option<u8>,
}

impl Charge {
    /// Whether it has the role's robots that are playing this stage.
    #[inline]
    pub fn covers(self, stage: Option<u8>) -> bool {
        self.stage.is_none() || self.stage == stage
    }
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
