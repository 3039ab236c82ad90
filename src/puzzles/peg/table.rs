//! A set of positions that all cores fill at once.
//!
//! A search spends its time waiting for this memory, so positions come in batches, and slots are fetched well before they
//! are needed. General hash sets offer neither that nor insertion without locks.

#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::shape::Pegs;

const AHEAD: usize = 48;
/// A run this long means that the table is all but full.
const LONGEST_RUN: usize = 4_096;

/// 0 marks a free slot: no position is without pegs.
pub struct Table(Vec<AtomicU64>);

impl Table {
    pub fn new(slots: usize) -> Self {
        let mut memory = Vec::with_capacity(slots.max(2));
        ask_for_large_pages(&mut memory);
        memory.resize_with(slots.max(2), AtomicU64::default);
        Self(memory)
    }

    pub fn of(positions: &[Pegs]) -> Self {
        let table = Self::new(3 * positions.len());
        table.insert_all(positions).expect("two thirds of the slots stay free");
        table
    }

    pub fn slots(&self) -> usize {
        self.0.len()
    }

    /// Returns how many were new, or `None` if the table is full.
    pub fn insert_all(&self, positions: &[Pegs]) -> Option<usize> {
        let mut added = 0;
        for position in self.fetching_ahead(positions) {
            added += usize::from(self.insert(position)?);
        }
        Some(added)
    }

    /// Visits those of the positions that are in the table, with their place in the list and their slot.
    pub fn find_all(&self, positions: &[Pegs], mut visit: impl FnMut(usize, usize)) {
        for (place, position) in self.fetching_ahead(positions).enumerate() {
            self.slot_of(position).into_iter().for_each(|slot| visit(place, slot));
        }
    }

    pub fn slot_of(&self, position: Pegs) -> Option<usize> {
        let mut slot = self.home(position);
        loop {
            match self.0[slot].load(Relaxed) {
                0 => return None,
                held if held == position => return Some(slot),
                _ => slot = self.after(slot),
            }
        }
    }

    /// The members, in the table's own memory.
    pub fn into_positions(self) -> Vec<Pegs> {
        let mut positions: Vec<Pegs> = self.0.into_iter().map(AtomicU64::into_inner).collect();
        let mut kept = 0;
        for index in 0..positions.len() {
            let position = positions[index];
            positions[kept] = position;
            kept += usize::from(position != 0);
        }
        positions.truncate(kept);
        positions.shrink_to_fit();
        positions
    }

    fn insert(&self, position: Pegs) -> Option<bool> {
        let mut slot = self.home(position);
        for _ in 0..LONGEST_RUN {
            let held = match self.0[slot].load(Relaxed) {
                0 => self.0[slot].compare_exchange(0, position, Relaxed, Relaxed).unwrap_or_else(|held| held),
                held => held,
            };
            if held == 0 || held == position {
                return Some(held == 0);
            }
            slot = self.after(slot);
        }
        None
    }

    fn fetching_ahead(&self, positions: &[Pegs]) -> impl Iterator<Item = Pegs> {
        let fetch = |&position: &Pegs| prefetch(&self.0[self.home(position)]);
        positions.iter().take(AHEAD).for_each(fetch);
        positions.iter().enumerate().map(move |(place, &position)| {
            positions.get(place + AHEAD).into_iter().for_each(fetch);
            position
        })
    }

    fn home(&self, position: Pegs) -> usize {
        let hash = (position ^ position >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(hash) * self.0.len() as u128) >> 64) as usize
    }

    fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.0.len() { 0 } else { slot + 1 }
    }
}

#[cfg(target_arch = "x86_64")]
fn prefetch(slot: &AtomicU64) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has this instruction, and it is only a hint.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(slot.as_ptr().cast()) };
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch(slot: &AtomicU64) {
    std::hint::black_box(slot.load(Relaxed));
}

/// Random access to small pages spends most of its time on translating addresses.
#[cfg(target_os = "linux")]
fn ask_for_large_pages(memory: &mut Vec<AtomicU64>) {
    const LARGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let (skipped, bytes) = (start.align_offset(LARGE_PAGE), memory.capacity() * size_of::<AtomicU64>());
    if bytes > skipped.saturating_add(LARGE_PAGE) {
        // SAFETY: the range lies within the vector's allocation, and this advice changes no contents.
        unsafe {
            libc::madvise(start.add(skipped).cast(), (bytes - skipped) / LARGE_PAGE * LARGE_PAGE, libc::MADV_HUGEPAGE)
        };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_large_pages(_: &mut Vec<AtomicU64>) {}
