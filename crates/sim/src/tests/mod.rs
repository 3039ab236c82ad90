mod allocations;
mod interface;
mod recipes;
mod shipped_bots;
mod stages;
pub mod support;
