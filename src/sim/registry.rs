//! The strategies that recipes can name.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::system::BoxedSystem;

use super::{Param, ParamSpec};
use crate::files::same_name;

/// What a strategy does for a robot. The jobs run in this order in every round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Detector,
    Stage,
    Response,
}

impl Job {
    pub fn name(self) -> &'static str {
        match self {
            Self::Detector => "detector",
            Self::Stage => "stage",
            Self::Response => "response",
        }
    }
}

/// A registered component and system.
pub struct Strategy {
    pub name: &'static str,
    pub about: &'static str,
    pub job: Job,
    pub params: Vec<ParamSpec>,
    pub(super) attach: fn(&mut EntityWorldMut),
    pub(super) detach: fn(&mut EntityWorldMut),
    pub(super) new_system: Box<dyn Fn() -> BoxedSystem + Send + Sync>,
}

/// The stages, detectors and responses that a program knows. The default has all the shipped ones.
///
/// Each is a component and a system. A robot carries a fresh `T::default()` while the strategy is in charge of it, and
/// every seat gets its own instance of the system, so a `Local` is the memory of one team.
#[derive(Clone)]
pub struct Registry {
    strategies: Vec<Arc<Strategy>>,
    shipped: usize,
}

impl Registry {
    pub(crate) fn with_shipped(register: impl FnOnce(&mut Self)) -> Self {
        let mut registry = Self { strategies: Vec::new(), shipped: 0 };
        register(&mut registry);
        registry.shipped = registry.strategies.len();
        registry
    }

    /// Adds a stage, which places and moves robots. Its name is also the name of a bot that plays it alone.
    pub fn stage<T: Component + Default>(&mut self, name: &'static str, about: &'static str) -> Registration<'_> {
        self.add::<T>(Job::Stage, name, about)
    }

    /// Adds a chase detector, which runs before the stages and calls [`Robot::set_chased`](super::Robot::set_chased).
    pub fn detector<T: Component + Default>(&mut self, name: &'static str, about: &'static str) -> Registration<'_> {
        self.add::<T>(Job::Detector, name, about)
    }

    /// Adds a response to being chased, which runs after the stages and may overrule their moves.
    pub fn response<T: Component + Default>(&mut self, name: &'static str, about: &'static str) -> Registration<'_> {
        self.add::<T>(Job::Response, name, about)
    }

    fn add<T: Component + Default>(&mut self, job: Job, name: &'static str, about: &'static str) -> Registration<'_> {
        let attach = |robot: &mut EntityWorldMut| _ = robot.insert(T::default());
        let detach = |robot: &mut EntityWorldMut| _ = robot.remove::<T>();
        Registration { registry: self, name, about, job, params: Vec::new(), attach, detach }
    }

    pub(crate) fn all(&self) -> &[Arc<Strategy>] {
        &self.strategies
    }

    /// The strategies that the program's own author added.
    pub(crate) fn added(&self) -> &[Arc<Strategy>] {
        &self.strategies[self.shipped..]
    }

    /// What shipped recipes are read with, so that an added strategy of the same name cannot change them.
    pub(crate) fn only_shipped(&self) -> Self {
        Self { strategies: self.strategies[..self.shipped].to_vec(), shipped: self.shipped }
    }

    /// The last of that name, so that an author's strategy outlives a shipped one that later takes its name.
    pub(crate) fn find(&self, job: Job, name: &str) -> Option<&Arc<Strategy>> {
        self.strategies.iter().rfind(|strategy| strategy.job == job && same_name(strategy.name, name))
    }
}

/// A strategy on its way into a [`Registry`].
#[must_use = "a strategy is not registered until `.system(…)` is called"]
pub struct Registration<'a> {
    registry: &'a mut Registry,
    name: &'static str,
    about: &'static str,
    job: Job,
    params: Vec<ParamSpec>,
    attach: fn(&mut EntityWorldMut),
    detach: fn(&mut EntityWorldMut),
}

impl Registration<'_> {
    /// Declares a parameter.
    pub fn param<T>(mut self, param: Param<T>) -> Self {
        self.params.push(param.spec);
        self
    }

    /// Gives the strategy its system, which runs once a round while any robot carries the component.
    pub fn system<M>(self, system: impl IntoSystem<(), (), M> + Clone + Send + Sync + 'static) {
        let Self { registry, name, about, job, params, attach, detach } = self;
        let new_system = Box::new(move || Box::new(IntoSystem::into_system(system.clone())) as BoxedSystem);
        registry.strategies.push(Arc::new(Strategy { name, about, job, params, attach, detach, new_system }));
    }
}
