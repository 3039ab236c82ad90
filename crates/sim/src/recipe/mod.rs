//! Strategies, their parameters, and the recipes that make bots of them. What bots need of this is in the prelude.

#![allow(missing_docs)]

mod built_in;
mod condition;
mod migration;
mod overrides;
mod param;
mod read;
mod registry;
mod roles;
mod strategy;
mod tunables;
mod write;

pub use built_in::{SHIPPED, shipped_recipe_text};
pub use condition::Condition;
pub use overrides::Overrides;
pub use param::{Param, ParamKind, ParamSpec};
pub use read::RecipeFile;
pub use registry::{Registration, Registry};
pub use roles::{Part, Recipe, Role};
pub use strategy::{ComponentType, Strategy, StrategyKind};
pub use tunables::{Slot, Tunable, Tunables};
pub use write::type_name;
