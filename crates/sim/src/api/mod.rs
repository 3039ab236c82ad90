//! The system parameters through which a strategy sees the game and moves its robots.

mod dice;
mod robot;
mod robots;
mod teams;
mod view;

pub use dice::Dice;
pub use robot::Robot;
pub use robots::Robots;
pub(crate) use teams::{RoleRobots, Teams};
pub use view::{Enemy, View};
