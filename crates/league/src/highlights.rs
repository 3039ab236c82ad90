//! Which of the recent matches an audience would most like to see: a new leader's, close ones and upsets.

use crate::store::{MatchId, SeatRow, StoredMatch, VersionId};

pub const RECENT_MATCHES: u32 = 40;
/// Beating a bot that is rated this much higher is as good to watch as the closest finish.
const GREAT_UPSET: f64 = 200.0;

/// Those that can be watched. Any that is not among `shown` comes before those that are, which take turns.
pub fn best_first<'a>(
    recent: &'a [StoredMatch],
    shown: &[MatchId],
    new_leader: Option<VersionId>,
    rating_of: impl Fn(VersionId) -> Option<f64>,
) -> Vec<&'a StoredMatch> {
    let mut matches: Vec<&StoredMatch> = recent.iter().filter(|stored| stored.has_replay && !stored.is_void).collect();
    matches.sort_by(|a, b| interest(&b.seats, &rating_of).total_cmp(&interest(&a.seats, &rating_of)));
    matches.sort_by_key(|stored| (shown.iter().position(|&id| id == stored.id), !has_version(stored, new_leader)));
    matches
}

pub fn has_version(stored: &StoredMatch, version: Option<VersionId>) -> bool {
    version.is_some() && stored.seats.iter().any(|seat| seat.version == version)
}

/// It is 0 for a forfeit, or if nobody scored.
fn interest(seats: &[SeatRow], rating_of: impl Fn(VersionId) -> Option<f64>) -> f64 {
    let mut seats = seats.to_vec();
    seats.sort_by_key(|seat| seat.rank);
    let [first, second, ..] = seats[..] else { return 0.0 };
    if first.score == 0 || seats.iter().any(|seat| seat.fault.is_some()) {
        return 0.0;
    }
    let closeness = f64::from(second.score + 1) / f64::from(first.score + 1);
    let rating = |seat: SeatRow| seat.version.and_then(&rating_of);
    let upset = rating(second).zip(rating(first)).map_or(0.0, |(loser, winner)| (loser - winner) / GREAT_UPSET);
    closeness + upset.clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use rectangles_core::FaultKind;

    use super::*;
    use crate::store::Kind;

    /// Each seat is a version and its score, the winner first.
    fn duel(id: MatchId, seats: [(VersionId, u32); 2], fault: Option<FaultKind>) -> StoredMatch {
        let seat = |((version, score), rank)| SeatRow { entrant: None, version: Some(version), score, rank, fault };
        let seats = seats.into_iter().zip(1..).map(seat).collect();
        StoredMatch {
            id,
            kind: Kind::Rated,
            time: 0,
            rounds: 9,
            has_replay: true,
            is_void: false,
            seats,
            names: Vec::new(),
            version_numbers: Vec::new(),
        }
    }

    #[test]
    fn upsets_and_close_matches_come_first_and_nothing_repeats_early() {
        let recent = [
            duel(1, [(3, 90), (1, 89)], Some(FaultKind::Crash)),
            duel(2, [(4, 90), (1, 10)], None),
            duel(3, [(2, 90), (1, 85)], None),
            duel(4, [(1, 90), (3, 40)], None),
        ];
        let order = |shown: &[MatchId], leader| {
            Vec::from_iter(
                best_first(&recent, shown, leader, |version| Some(100.0 * f64::from(version)))
                    .iter()
                    .map(|stored| stored.id),
            )
        };
        assert_eq!(order(&[], None), [4, 3, 2, 1]);
        assert_eq!(order(&[], Some(4)), [2, 4, 3, 1]);
        assert_eq!(order(&[3, 4], None), [2, 1, 3, 4]);
    }
}
