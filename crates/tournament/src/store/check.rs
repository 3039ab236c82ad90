//! Whether a stored match could have been played.

use rectangles_core::{End, is_decided, ranks};

use crate::header::Header;
use crate::match_result::MatchResult;

/// An error completes a sentence that starts with the match.
pub fn check_possible(result: &MatchResult, header: &Header) -> Result<(), &'static str> {
    let plan = &header.plan;
    if result.index >= plan.matches() || !header.shard.has(result.index) {
        return Err("does not fit the plan");
    }
    let scheduled = plan.scheduled(result.index);
    let has_the_bots = result.seats.iter().map(|seat| seat.bot).eq(scheduled.seats);
    if !has_the_bots
        || (result.game, result.setting, result.seed) != (scheduled.game, scheduled.setting, scheduled.seed)
    {
        return Err("does not fit the plan");
    }

    let rules = plan.settings[result.setting].rules;
    let scores: Vec<u32> = result.seats.iter().map(|seat| seat.score).collect();
    let claimed: u64 = scores.iter().copied().map(u64::from).sum();
    if claimed > rules.claimable().into() {
        return Err("has more points than the board has cells");
    }
    if !result.seats.iter().map(|seat| seat.rank).eq(ranks(&scores, |seat| result.seats[seat].fault.is_some())) {
        return Err("has ranks that its scores do not give");
    }

    let is_full = claimed == u64::from(rules.claimable());
    let ends_rightly = match result.end {
        Some(End::Full) => is_full,
        Some(End::Stalled) => !is_full && result.rounds >= rules.stall_rounds,
        Some(_) => !is_full && result.rounds == rules.max_rounds,
        None => plan.adjudicate && is_decided(&scores, |seat| result.seats[seat].fault.is_some(), rules.claimable()),
    };
    let mut faults = result.seats.iter().filter_map(|seat| seat.fault.as_ref());
    if !ends_rightly || result.rounds > rules.max_rounds || faults.any(|fault| fault.round > result.rounds) {
        return Err("has an ending that the rules do not allow");
    }
    Ok(())
}
