//! The strongest player that we can build. Each round it forecasts the rivals' rectangles, prices every robot by what
//! it is worth in defence, maps the territory, and improves a plan of the rectangles that pay that price. [`squad`] has
//! the order of those steps.

mod ambush;
mod border;
mod crew;
mod defence;
mod exposure;
mod forecast;
mod gifts;
mod ground;
mod job;
mod layouts;
mod matching;
mod opening;
mod params;
mod path;
mod plan;
mod routes;
mod selection;
mod shapes;
mod situation;
mod snaps;
mod squad;
mod stage;
mod stakes;
mod steps;
mod style;
mod tactics;
mod territory;
mod tracker;
mod traffic;

#[cfg(test)]
mod tests;

pub use stage::register;
