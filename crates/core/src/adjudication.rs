//! When the rest of a match cannot matter to its ranks.

use crate::game::Seat;

/// Whether no claim can change the order of any two players: only one of them has faulted, or their scores differ by
/// more than the cells that are left.
///
/// The outer ring is never claimed, so one rectangle can always take all that is left. A player alone has only its
/// score to play for, and is never decided.
pub fn is_decided(scores: &[u32], has_faulted: impl Fn(Seat) -> bool, claimable: u32) -> bool {
    let left = claimable.saturating_sub(scores.iter().sum());
    let is_settled = |a: Seat, b: Seat| has_faulted(a) != has_faulted(b) || scores[a].abs_diff(scores[b]) > left;
    scores.len() > 1 && (1..scores.len()).all(|seat| (0..seat).all(|earlier| is_settled(earlier, seat)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_that_could_still_be_levelled_is_not_decided() {
        let is_decided = |scores: &[u32]| is_decided(scores, |_| false, 100);
        assert!(!is_decided(&[50, 10]));
        assert!(is_decided(&[51, 10]));
        assert!(!is_decided(&[80, 5, 9]));
        assert!(is_decided(&[60, 10, 25]));
        assert!(!is_decided(&[99]));
    }

    #[test]
    fn a_fault_settles_only_the_order_against_those_without_one() {
        assert!(is_decided(&[0, 0], |seat| seat == 1, 100));
        assert!(!is_decided(&[0, 0], |_| true, 100));
        assert!(!is_decided(&[0, 0, 0], |seat| seat == 1, 100));
    }
}
