//! The five opponents that the editor sets a beginner, from easy to hard. Each is a milestone with no date.
//!
//! The benchmark `steps` checks their order, and that the starter bot beats only the first.

pub struct Step {
    pub name: &'static str,
    /// A shipped bot.
    pub against: &'static str,
    pub games: u32,
    /// In percent.
    pub need: u32,
    pub about: &'static str,
}

const fn step(name: &'static str, against: &'static str, about: &'static str) -> Step {
    Step { name, against, games: 20, need: 60, about }
}

pub const STEPS: [Step; 5] = [
    step("Step 1", "spiral", "It fills the nearest holes, a cell at a time"),
    step("Step 2", "spiral-mondrian", "It rules lines across the board, and then fills the holes slowly"),
    step("Step 3", "mondrian", "It rules lines across the board, and then finishes well"),
    step("Step 4", "raider", "It closes one large square, and then chases your robots"),
    step("Step 5", "champion", "It weighs every rectangle by its points, its time and its risk"),
];
