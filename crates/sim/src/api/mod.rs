//! The system parameters through which a strategy sees the game and moves its robots.

mod dice;
mod robot;
mod robots;
mod view;

pub use dice::Dice;
pub use robot::Robot;
pub(crate) use robot::RobotState;
pub use robots::Robots;
pub use view::{Enemy, View};
