mod allocations;
mod fuzz;
mod interface;
mod pinned;
mod recipes;
mod shipped_bots;
mod stages;
pub mod support;
