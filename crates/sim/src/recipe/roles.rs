//! A bot made of strategies: which robots play which stages, and when.

use std::sync::Arc;

use super::condition::Condition;
use super::strategy::Strategy;

/// A role's stages are tracked in the bits of a `u32`.
pub const MAX_STAGES: usize = 32;

#[derive(Clone)]
pub struct Recipe {
    pub roles: Vec<Role>,
}

/// What some of a player's robots do. Each plays the first stage that is open and that it has not finished.
#[derive(Clone)]
pub struct Role {
    pub size: RoleSize,
    pub stages: Vec<Stage>,
    pub detector: Option<Part>,
    pub response: Option<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RoleSize {
    Count(usize),
    Share(f64),
    /// The robots that the other roles leave.
    Rest,
}

#[derive(Clone)]
pub struct Stage {
    pub part: Part,
    /// The stage is open only in rounds in which this holds.
    pub when: Option<Condition>,
    /// The stage closes for good once this has held.
    pub until: Option<Condition>,
}

/// A strategy with a value for each of its parameters.
#[derive(Clone)]
pub struct Part {
    pub strategy: Arc<Strategy>,
    pub values: Vec<f64>,
}

impl Part {
    pub fn with_defaults(strategy: &Arc<Strategy>) -> Self {
        Self { strategy: strategy.clone(), values: strategy.params.iter().map(|param| param.default).collect() }
    }
}

impl Recipe {
    /// All robots play one stage.
    pub fn of_stage(strategy: &Arc<Strategy>) -> Self {
        let stages = vec![Stage { part: Part::with_defaults(strategy), when: None, until: None }];
        Self { roles: vec![Role { size: RoleSize::Rest, stages, detector: None, response: None }] }
    }

    /// How many of `robots` each role gets. Sized roles are served in order; what is left goes to the role with no
    /// size, or else to the last.
    pub fn role_sizes(&self, robots: usize) -> Vec<usize> {
        let mut left = robots;
        let mut sizes = Vec::new();
        for role in &self.roles {
            let wanted = match role.size {
                RoleSize::Count(count) => count,
                RoleSize::Share(share) => (share * robots as f64).round() as usize,
                RoleSize::Rest => 0,
            };
            let size = wanted.min(left);
            sizes.push(size);
            left -= size;
        }

        let unsized_role = self.roles.iter().position(|role| role.size == RoleSize::Rest);
        sizes[unsized_role.unwrap_or(self.roles.len() - 1)] += left;
        sizes
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.roles.iter().flat_map(Role::parts)
    }
}

impl Role {
    /// The parts that stay with the robots through all of their stages.
    pub fn detector_and_response(&self) -> impl Iterator<Item = &Part> {
        self.detector.iter().chain(&self.response)
    }

    /// The stages in order, then the detector and the response.
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.stages.iter().map(|stage| &stage.part).chain(self.detector_and_response())
    }
}
