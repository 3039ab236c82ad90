//! A registered component and system.

use std::any::TypeId;

use bevy_ecs::prelude::*;
use bevy_ecs::system::BoxedSystem;

use super::param::ParamSpec;

/// What a strategy does for a robot. The kinds run in this order in every round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StrategyKind {
    Detector,
    Stage,
    Response,
}

impl StrategyKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Detector => "detector",
            Self::Stage => "stage",
            Self::Response => "response",
        }
    }
}

pub struct Strategy {
    pub name: &'static str,
    pub about: &'static str,
    pub kind: StrategyKind,
    pub params: Vec<ParamSpec>,
    /// Whether it comes with Rectangles, and was not added by the program's author.
    pub is_shipped: bool,
    pub(crate) component: ComponentType,
    pub(crate) attach: fn(&mut EntityWorldMut),
    pub(crate) detach: fn(&mut EntityWorldMut),
    pub(crate) new_system: Box<dyn Fn() -> BoxedSystem + Send + Sync>,
}

#[derive(Clone, Copy)]
pub struct ComponentType {
    pub id: TypeId,
    pub name: &'static str,
}

impl ComponentType {
    pub fn of<T: Component>() -> Self {
        Self { id: TypeId::of::<T>(), name: std::any::type_name::<T>() }
    }
}
