//! The five opponents that the editor sets a beginner, from easy to hard. Each is a milestone with no date.

pub struct Step {
    pub name: &'static str,
    /// A shipped bot.
    pub against: &'static str,
    pub games: u32,
    /// In percent.
    pub need: u32,
}

const fn step(name: &'static str, against: &'static str) -> Step {
    Step { name, against, games: 10, need: 60 }
}

pub const STEPS: [Step; 5] = [
    step("Step 1", "idle"),
    step("Step 2", "spiral"),
    step("Step 3", "diamond"),
    step("Step 4", "mondrian"),
    step("Step 5", "champion"),
];
