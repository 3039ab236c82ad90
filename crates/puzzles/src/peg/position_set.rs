//! A set of positions that all cores fill at once: a hash table with linear probing.
//!
//! A search spends its time waiting for this memory, so positions come in batches, and slots are fetched well before
//! they are needed. General hash sets offer neither that nor insertion without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::shape::Pegs;

/// How many positions ahead a slot is fetched.
const PREFETCH_DISTANCE: usize = 48;
/// This many taken slots in a row mean that the set is all but full.
const MAX_PROBES: usize = 4_096;
/// No position is without pegs.
const FREE: Pegs = 0;

pub struct PositionSet {
    slots: Vec<AtomicU64>,
}

impl PositionSet {
    pub fn with_slots(count: usize) -> Self {
        let count = count.max(2);
        let mut slots = Vec::with_capacity(count);
        ask_for_large_pages(&mut slots);
        slots.resize_with(count, || AtomicU64::new(FREE));
        Self { slots }
    }

    pub fn of(positions: &[Pegs]) -> Self {
        let set = Self::with_slots(3 * positions.len());
        set.insert_all(positions).expect("two thirds of the slots stay free");
        set
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    /// Returns how many were new, or `None` if the set is full.
    pub fn insert_all(&self, positions: &[Pegs]) -> Option<usize> {
        let mut added = 0;
        for position in self.with_prefetching(positions) {
            let is_new = self.insert(position)?;
            added += usize::from(is_new);
        }
        Some(added)
    }

    /// Visits those of the positions that are in the set, with their index in the list and their slot.
    pub fn find_all(&self, positions: &[Pegs], mut visit: impl FnMut(usize, usize)) {
        for (index, position) in self.with_prefetching(positions).enumerate() {
            if let Some(slot) = self.slot_of(position) {
                visit(index, slot);
            }
        }
    }

    pub fn slot_of(&self, position: Pegs) -> Option<usize> {
        let mut slot = self.first_slot(position);
        loop {
            match self.slots[slot].load(Relaxed) {
                FREE => return None,
                held if held == position => return Some(slot),
                _ => slot = self.next_slot(slot),
            }
        }
    }

    /// The members, in the set's own memory. Their order depends on the timing of the threads that filled it.
    pub fn into_positions(self) -> Vec<Pegs> {
        let mut positions: Vec<Pegs> = self.slots.into_iter().map(AtomicU64::into_inner).collect();
        // This is `retain` without a branch, which the processor could not predict.
        let mut kept = 0;
        for index in 0..positions.len() {
            let position = positions[index];
            positions[kept] = position;
            kept += usize::from(position != FREE);
        }
        positions.truncate(kept);
        positions.shrink_to_fit();
        positions
    }

    /// Returns whether it was new, or `None` if the set is full.
    fn insert(&self, position: Pegs) -> Option<bool> {
        let mut slot = self.first_slot(position);
        for _ in 0..MAX_PROBES {
            let mut held = self.slots[slot].load(Relaxed);
            if held == FREE {
                match self.slots[slot].compare_exchange(FREE, position, Relaxed, Relaxed) {
                    Ok(_) => return Some(true),
                    Err(from_another_thread) => held = from_another_thread,
                }
            }
            if held == position {
                return Some(false);
            }
            slot = self.next_slot(slot);
        }
        None
    }

    fn with_prefetching(&self, positions: &[Pegs]) -> impl Iterator<Item = Pegs> {
        let fetch = |position: Pegs| prefetch(&self.slots[self.first_slot(position)]);
        for &position in positions.iter().take(PREFETCH_DISTANCE) {
            fetch(position);
        }
        positions.iter().enumerate().map(move |(index, &position)| {
            if let Some(&later) = positions.get(index + PREFETCH_DISTANCE) {
                fetch(later);
            }
            position
        })
    }

    fn first_slot(&self, position: Pegs) -> usize {
        let hash = (position ^ (position >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        // Scales the hash to the slots without a division.
        ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize
    }

    fn next_slot(&self, slot: usize) -> usize {
        if slot + 1 == self.slots.len() { 0 } else { slot + 1 }
    }
}

fn prefetch(slot: &AtomicU64) {
    if cfg!(target_arch = "x86_64") {
        super::prefetch::prefetch(slot);
    } else {
        std::hint::black_box(slot.load(Relaxed));
    }
}

/// Random access to small pages spends most of its time on translating addresses.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "`madvise` takes a raw range")]
fn ask_for_large_pages(memory: &mut Vec<AtomicU64>) {
    use rustix::mm::{Advice, madvise};
    const LARGE_PAGE: usize = 2 << 20;

    let start = memory.as_mut_ptr().cast::<u8>();
    let bytes = memory.capacity() * size_of::<AtomicU64>();
    let before_first_page = start.align_offset(LARGE_PAGE);
    let pages = bytes.saturating_sub(before_first_page) / LARGE_PAGE;
    if pages > 0 {
        // SAFETY: the range lies within the vector's allocation, and this advice changes no contents.
        _ = unsafe { madvise(start.add(before_first_page).cast(), pages * LARGE_PAGE, Advice::LinuxHugepage) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_large_pages(_: &mut Vec<AtomicU64>) {}
