//! A set of a squad's robots.

/// The most robots that plan together. A larger team is several squads.
pub const MAX_SQUAD: usize = 32;
/// The most robots that work on one rectangle.
pub const MAX_CREW: usize = 16;

/// A bit for each robot.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Crew(u32);

impl Crew {
    pub fn with(self, robot: usize) -> Self {
        Self(self.0 | 1 << robot)
    }

    pub fn without(self, robot: usize) -> Self {
        Self(self.0 & !(1 << robot))
    }

    pub fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn has(self, robot: usize) -> bool {
        self.0 >> robot & 1 == 1
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let robot = left.trailing_zeros() as usize;
            left &= left.checked_sub(1)?;
            Some(robot)
        })
    }

    /// The sum of its robots' entries.
    pub fn total(self, by_robot: &[f32]) -> f32 {
        self.iter().map(|robot| by_robot[robot]).sum()
    }
}

impl FromIterator<usize> for Crew {
    fn from_iter<I: IntoIterator<Item = usize>>(robots: I) -> Self {
        robots.into_iter().fold(Self::default(), Self::with)
    }
}
