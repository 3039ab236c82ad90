//! The strongest player that we can build. Each round it watches the enemy, improves a plan of rectangles to close and
//! to cut, and has the robots that the plan leaves free shadow the enemy's. [`stage`] has the order of those steps.

mod ambush;
mod forecast;
mod guard;
mod opening;
mod params;
mod path;
mod plan;
mod routes;
mod shadowing;
mod shapes;
mod situation;
mod stage;
mod tracker;

#[cfg(test)]
mod tests;

pub use stage::register;
