//! Which matches to list, and in what order.

use rectangles_core::Finish;

use super::match_result::MatchResult;

#[derive(Clone, Copy, Default)]
pub struct Filter {
    pub bot: Option<usize>,
    pub opponent: Option<usize>,
    /// Only matches that `bot` lost, worst first.
    pub losses: bool,
    /// Only matches in which `bot`, or anyone, faulted.
    pub faults: bool,
}

impl Filter {
    /// How high a match goes in the list, if it is in it at all.
    pub fn priority(&self, result: &MatchResult) -> Option<i64> {
        if let Some(opponent) = self.opponent {
            result.seat_of(opponent)?;
        }
        let Some(bot) = self.bot else {
            let has_fault = result.seats.iter().any(|seat| seat.fault.is_some());
            return (has_fault || !self.faults).then_some(0);
        };

        let own = result.seat_of(bot)?;
        if (self.faults && own.fault.is_none()) || (self.losses && result.finish_of(own) != Finish::Loss) {
            return None;
        }
        if !self.losses {
            return Some(0);
        }
        let winner = result.seats.iter().find(|seat| seat.rank == 1)?;
        Some(i64::from(winner.score) - i64::from(own.score))
    }
}
