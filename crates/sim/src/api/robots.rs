//! The robots that one strategy is in charge of.

use std::marker::PhantomData;

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::robot::{Robot, RobotState};
use crate::recipe::ComponentType;
use crate::state::{Initialising, RobotsBySystem};

/// A system parameter: the robots that a strategy is in charge of, each with its component `T`.
///
/// `T` is the component that the strategy was registered with. With one that its robots lack, the player faults.
///
/// ```
/// # use rectangles_sim::prelude::*;
/// #[derive(Component, Default)]
/// struct Marcher {
///     steps: u32,
/// }
///
/// fn march(mut robots: Robots<Marcher>) {
///     for (robot, marcher) in robots.iter() {
///         marcher.steps += 1;
///         robot.go(Move::STEPS[marcher.steps as usize / 5 % 4]);
///     }
/// }
/// ```
#[derive(SystemParam)]
pub struct Robots<'w, 's, T: Component<Mutability = Mutable>> {
    query: Query<'w, 's, (&'static mut RobotState, &'static mut T)>,
    by_system: Res<'w, RobotsBySystem>,
    system: Local<'s, SystemIndex<T>>,
}

impl<T: Component<Mutability = Mutable>> Robots<'_, '_, T> {
    /// Each robot with its component, in the order of their numbers.
    pub fn iter(&mut self) -> impl Iterator<Item = (&mut Robot, &mut T)> {
        let entities = self.by_system.robots(self.system.index);
        let robots = self.query.iter_many_unique_mut(entities);
        robots.map(|(state, component)| (&mut state.into_inner().robot, component.into_inner()))
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.by_system.robots(self.system.index).len()
    }
}

/// The system's place in [`RobotsBySystem`]. Taking it tells the engine which component the system expects.
struct SystemIndex<T> {
    index: usize,
    component: PhantomData<T>,
}

impl<T: Component> FromWorld for SystemIndex<T> {
    fn from_world(world: &mut World) -> Self {
        let initialising = Initialising::of(world);
        initialising.expected_components.push(ComponentType::of::<T>());
        Self { index: initialising.binding.system, component: PhantomData }
    }
}
