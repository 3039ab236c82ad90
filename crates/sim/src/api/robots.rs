//! The robots that one strategy is in charge of.

use std::marker::PhantomData;

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use either::Either;

use super::robot::Robot;
use super::teams::{RoleRobots, Teams};
use crate::recipe::ComponentType;
use crate::state::{Charge, Initialising};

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
    components: Query<'w, 's, (Entity, &'static mut T)>,
    teams: ResMut<'w, Teams>,
    own: Local<'s, OwnCharge<T>>,
}

impl<T: Component<Mutability = Mutable>> Robots<'_, '_, T> {
    /// Each robot with its component, in the order of their numbers.
    #[inline]
    pub fn iter(&mut self) -> impl Iterator<Item = (&mut Robot, &mut T)> {
        let charge = self.own.charge;
        let RoleRobots { robots, entities, .. } = &mut self.teams.bypass_change_detection().roles[charge.role];

        // Looking up an entity costs more than most moves do. A role that has kept together needs only one look-up.
        let has_whole_role = robots.iter().all(|robot| charge.covers(robot.stage));
        if has_whole_role && let Some((table, first_row)) = find_rows(&self.components, entities) {
            let mut tables = self.components.contiguous_iter_mut().expect("they were just searched");
            let (_, column) = tables.nth(table).expect("it was just found");
            return Either::Left(robots.iter_mut().zip(&mut column.into_iter().into_slice()[first_row..]));
        }

        // The query skips the robots that lack the component.
        let mut robots = robots.iter_mut().zip(entities.iter());
        Either::Right(self.components.iter_many_unique_mut(&*entities).filter_map(move |(entity, component)| {
            let (robot, _) = robots.find(|&(_, &other)| other == entity)?;
            charge.covers(robot.stage).then(|| (robot, component.into_inner()))
        }))
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.teams.entities(self.own.charge).count()
    }
}

/// Which of the query's tables has these entities one after another, and from which row, if one does.
#[inline]
fn find_rows<T: Component<Mutability = Mutable>>(
    query: &Query<(Entity, &mut T)>,
    entities: &[Entity],
) -> Option<(usize, usize)> {
    let first = entities.first()?;
    for (table, (rows, _)) in query.contiguous_iter().ok()?.enumerate() {
        if let Some(first_row) = rows.iter().position(|row| row == first) {
            return rows[first_row..].starts_with(entities).then_some((table, first_row));
        }
    }
    None
}

/// The system's robots. Taking it tells the engine which component the system expects.
struct OwnCharge<T> {
    charge: Charge,
    component: PhantomData<T>,
}

impl<T: Component> FromWorld for OwnCharge<T> {
    fn from_world(world: &mut World) -> Self {
        let initialising = Initialising::of(world);
        initialising.expected_components.push(ComponentType::of::<T>());
        Self { charge: initialising.binding.charge, component: PhantomData }
    }
}
