//! Runs each seat's own instances of its systems, and turns a failure into that seat's fault.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy_ecs::prelude::*;
use bevy_ecs::system::{BoxedSystem, RunSystemError};
use rectangles_core::FaultCause;

use super::panics::catch_panic;
use crate::api::Teams;
use crate::recipe::{ComponentType, Recipe, StrategyKind};
use crate::state::{Binding, Initialising, Players, record_fault};

/// One part of one seat's recipe.
pub struct StrategyInstance {
    binding: Binding,
    recipe: Arc<Recipe>,
    /// Made when it first has robots, since many stages never start.
    system: Option<BoxedSystem>,
    /// Whether it is to run in this round.
    is_due: bool,
    /// The time that it took in this round.
    thinking: Duration,
}

impl StrategyInstance {
    pub fn new(binding: Binding, recipe: Arc<Recipe>) -> Self {
        Self { binding, recipe, system: None, is_due: false, thinking: Duration::ZERO }
    }

    fn run(&mut self, world: &mut World) -> Result<(), FaultCause> {
        let system = match &mut self.system {
            Some(system) => system,
            None => self.system.insert(self.new_system(world)?),
        };
        let result = system.run_without_applying_deferred((), world);
        if system.has_deferred() {
            system.apply_deferred(world);
        }
        match result {
            Ok(()) | Err(RunSystemError::Skipped(_)) => Ok(()),
            Err(RunSystemError::Failed(error)) => Err(self.failure(format!("failed: {error}"))),
        }
    }

    fn new_system(&self, world: &mut World) -> Result<BoxedSystem, FaultCause> {
        let strategy = &self.binding.part.strategy;
        world.insert_resource(Initialising { binding: self.binding.clone(), expected_components: Vec::new() });
        let mut system = (strategy.new_system)();
        system.initialize(world);

        let expected = &world.resource::<Initialising>().expected_components;
        match expected.iter().find(|&&component| !self.can_find(component, world)) {
            Some(missing) => Err(FaultCause::WrongComponent {
                kind: strategy.kind.name(),
                name: strategy.name,
                wanted: missing.name,
                registered: strategy.component.name,
            }),
            None => Ok(system),
        }
    }

    /// Whether this system's robots can ever have a component.
    fn can_find(&self, component: ComponentType, world: &World) -> bool {
        let first_robot = world.resource::<Teams>().entities(self.binding.charge).next();
        if first_robot.is_some_and(|entity| world.entity(entity).contains_type_id(component.id)) {
            return true;
        }
        // A detector or a response stays with its robots, so it may wait for those that play one stage.
        let outlasts_stages = self.binding.part.strategy.kind != StrategyKind::Stage;
        outlasts_stages && self.recipe.parts().any(|part| part.strategy.component.id == component.id)
    }

    fn failure(&self, failure: String) -> FaultCause {
        let strategy = &self.binding.part.strategy;
        FaultCause::StrategyFailed { kind: strategy.kind.name(), name: strategy.name, failure }
    }
}

/// The system that runs these instances: the detectors, then the stages, then the responses.
pub fn run_strategies(mut instances: Vec<StrategyInstance>) -> impl FnMut(&mut World) {
    instances.sort_by_key(|instance| instance.binding.part.strategy.kind);
    // Finding a resource takes as long as a quick strategy, so each is found once a round.
    move |world| {
        mark_due(&mut instances, world);
        let mut started = Instant::now();
        for index in 0..instances.len() {
            let instance = &mut instances[index];
            if !instance.is_due {
                continue;
            }
            let result = catch_panic(|| instance.run(world));

            // So does reading the clock, and one reading ends a system and starts the next.
            let ended = Instant::now();
            instance.thinking = ended - started;
            started = ended;

            if let Err(cause) = result.unwrap_or_else(|panic| Err(instance.failure(panic))) {
                record_fault(world, instance.binding.seat, cause, &[]);
                mark_due(&mut instances, world);
            }
        }

        let players = &mut world.resource_mut::<Players>().into_inner().0;
        for instance in &mut instances {
            players[instance.binding.seat].thinking += std::mem::take(&mut instance.thinking);
        }
    }
}

fn mark_due(instances: &mut [StrategyInstance], world: &World) {
    let teams = world.resource::<Teams>();
    let Players(players) = world.resource();
    for instance in instances {
        let Binding { seat, charge, .. } = instance.binding;
        instance.is_due = players[seat].fault.is_none() && teams.has_any(charge);
    }
}
