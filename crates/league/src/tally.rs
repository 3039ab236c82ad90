//! Sums over all rated matches, for each version. They are kept in memory, and counted again at every start.

use std::collections::HashMap;
use std::sync::Arc;

use rectangles_core::{FaultKind, Finish};
use rectangles_ratings::Results;

use crate::store::{EntrantId, SeatRow, VersionId};

/// A copy is cheap, and shares the versions that have not played since.
#[derive(Clone, Default)]
pub struct Tally {
    pub matches: u64,
    versions: HashMap<VersionId, Arc<VersionTally>>,
}

#[derive(Clone, Default)]
pub struct VersionTally {
    pub by_seat: Vec<Results>,
    /// In the order of [`FaultKind::ALL`].
    pub faults: [u64; FaultKind::ALL.len()],
    /// By entrant: how often it was ahead, level and behind. There are millions of these, so they are small.
    against: Vec<[u32; 3]>,
    /// The same against all of its opponents, stand-ins too.
    pub against_all: Results,
}

impl Tally {
    pub fn add(&mut self, seats: &[SeatRow]) {
        self.matches += 1;
        for (seat, row) in seats.iter().enumerate() {
            if let Some(version) = row.version {
                Arc::make_mut(self.versions.entry(version).or_default()).add(seat, seats);
            }
        }
    }

    pub fn of(&self, version: VersionId) -> Arc<VersionTally> {
        self.versions.get(&version).cloned().unwrap_or_default()
    }
}

impl VersionTally {
    pub fn results(&self) -> Results {
        self.by_seat.iter().copied().fold(Results::default(), Results::plus)
    }

    pub fn against(&self, rival: EntrantId) -> Results {
        let [wins, draws, losses] = self.against.get(rival as usize).copied().unwrap_or_default().map(u64::from);
        Results { wins, draws, losses, score: 0 }
    }

    fn add(&mut self, seat: usize, seats: &[SeatRow]) {
        let own = seats[seat];
        let mut best_rival = u32::MAX;
        for (_, rival) in seats.iter().enumerate().filter(|&(other, _)| other != seat) {
            best_rival = best_rival.min(rival.rank);
            let finish = Finish::of(own.rank, own.fault.is_some(), rival.rank);
            self.against_all.count(finish, own.score);
            if let Some(entrant) = rival.entrant {
                grown_to(&mut self.against, entrant as usize)[finish as usize] += 1;
            }
        }
        grown_to(&mut self.by_seat, seat).count(Finish::of(own.rank, own.fault.is_some(), best_rival), own.score);
        if let Some(kind) = FaultKind::ALL.iter().position(|&kind| Some(kind) == own.fault) {
            self.faults[kind] += 1;
        }
    }
}

fn grown_to<T: Clone + Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if list.len() <= index {
        list.reserve_exact(index + 1 - list.len());
        list.resize(index + 1, T::default());
    }
    &mut list[index]
}
