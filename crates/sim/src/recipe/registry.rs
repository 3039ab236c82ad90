//! The strategies that recipes can name.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::system::BoxedSystem;
use rectangles_base::same_name;

use super::param::{Param, ParamSpec};
use super::strategy::{ComponentType, Strategy, StrategyKind};

/// The stages, detectors and responses that a program knows. The default has all the shipped ones.
///
/// Each is a component and a system. A robot carries a fresh `T::default()` while the strategy is in charge of it, and
/// every seat gets its own instance of the system, so a `Local` is the memory of one team.
#[derive(Clone)]
pub struct Registry {
    strategies: Vec<Arc<Strategy>>,
    /// Whether what is registered now comes with Rectangles.
    is_adding_shipped: bool,
}

impl Registry {
    pub(crate) fn with_shipped(register: impl FnOnce(&mut Self)) -> Self {
        let mut registry = Self { strategies: Vec::new(), is_adding_shipped: true };
        register(&mut registry);
        registry.is_adding_shipped = false;
        registry
    }

    /// Adds a stage, which places and moves robots. Its name is also the name of a bot that plays it alone.
    pub fn stage<T: Component + Default>(&mut self, name: &'static str, about: &'static str) -> Registration<'_> {
        self.add::<T>(StrategyKind::Stage, name, about)
    }

    /// Adds a chase detector, which runs before the stages and calls
    /// [`Robot::set_chased`](crate::prelude::Robot::set_chased).
    pub fn detector<T: Component + Default>(&mut self, name: &'static str, about: &'static str) -> Registration<'_> {
        self.add::<T>(StrategyKind::Detector, name, about)
    }

    /// Adds a response to being chased, which runs after the stages and may overrule their moves.
    pub fn response<T: Component + Default>(&mut self, name: &'static str, about: &'static str) -> Registration<'_> {
        self.add::<T>(StrategyKind::Response, name, about)
    }

    fn add<T: Component + Default>(
        &mut self,
        kind: StrategyKind,
        name: &'static str,
        about: &'static str,
    ) -> Registration<'_> {
        Registration {
            registry: self,
            name,
            about,
            kind,
            params: Vec::new(),
            component: ComponentType::of::<T>(),
            attach: |robot| _ = robot.insert(T::default()),
            detach: |robot| _ = robot.remove::<T>(),
        }
    }

    #[doc(hidden)]
    pub fn all(&self) -> &[Arc<Strategy>] {
        &self.strategies
    }

    /// What shipped recipes are read with, so that an added strategy of the same name cannot change them.
    #[doc(hidden)]
    pub fn only_shipped(&self) -> Self {
        let mut shipped = self.clone();
        shipped.strategies.retain(|strategy| strategy.is_shipped);
        shipped
    }

    /// The last of that name, so that an author's strategy still counts when a shipped one later takes its name.
    pub(crate) fn find(&self, kind: StrategyKind, name: &str) -> Option<&Arc<Strategy>> {
        self.strategies.iter().rfind(|strategy| strategy.kind == kind && same_name(strategy.name, name))
    }
}

/// A strategy on its way into a [`Registry`].
#[must_use = "a strategy is not registered until `.system(…)` is called"]
pub struct Registration<'a> {
    registry: &'a mut Registry,
    name: &'static str,
    about: &'static str,
    kind: StrategyKind,
    params: Vec<ParamSpec>,
    component: ComponentType,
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
        let Self { registry, name, about, kind, params, component, attach, detach } = self;
        let is_shipped = registry.is_adding_shipped;
        let new_system = Box::new(move || Box::new(IntoSystem::into_system(system.clone())) as BoxedSystem);
        let strategy = Strategy { name, about, kind, params, is_shipped, component, attach, detach, new_system };
        registry.strategies.push(Arc::new(strategy));
    }
}
