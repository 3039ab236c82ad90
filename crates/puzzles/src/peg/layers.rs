//! Working through a layer of positions on all cores.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::position_set::PositionSet;
use super::shape::Pegs;
use crate::budget::{Budget, Exhausted};

/// What one thread takes at a time.
const CHUNK: usize = 4_096;
/// How many positions are worked on between looks at the budget.
const BATCH: usize = 128;

/// The room for a set whose size is not known in advance.
#[derive(Clone, Copy)]
pub struct Room {
    pub expected_positions: usize,
    pub free_bytes: usize,
}

/// The result of `work` for each chunk of a layer, in order. A layer of one chunk stays on this thread.
pub fn map_chunks<T: Send>(layer: &[Pegs], work: impl Fn(&[Pegs]) -> T + Sync + Send) -> Vec<T> {
    layer.par_chunks(CHUNK).with_max_len(1).map(work).collect()
}

/// As [`map_chunks`], but it stops when the budget is spent.
pub fn map_chunks_within<T: Send>(
    layer: &[Pegs],
    budget: &Budget,
    work: impl Fn(&[Pegs]) -> T + Sync + Send,
) -> Result<Vec<T>, Exhausted> {
    layer.par_chunks(CHUNK).with_max_len(1).map(|chunk| budget.check().map(|()| work(chunk))).collect()
}

/// The set of all that `produce` makes of a layer. If more come than were expected, it starts again with more slots.
pub fn collect_set(
    layer: &[Pegs],
    room: Room,
    budget: &Budget,
    produce: impl Fn(&[Pegs], &mut Vec<Pegs>) + Sync,
) -> Result<PositionSet, Exhausted> {
    let max_slots = room.free_bytes / size_of::<Pegs>();
    let mut slots = (2 * room.expected_positions + 64).min(max_slots);
    loop {
        budget.check()?;
        let set = PositionSet::with_slots(slots);
        let members = AtomicUsize::new(0);
        let is_too_full = || members.load(Relaxed) > slots / 8 * 7;
        map_chunks(layer, |chunk| {
            let mut produced = Vec::new();
            for batch in chunk.chunks(BATCH) {
                if is_too_full() || !budget.spend(batch.len() as u64) {
                    break;
                }
                produced.clear();
                produce(batch, &mut produced);
                let added = set.insert_all(&produced).unwrap_or(slots + 1);
                members.fetch_add(added, Relaxed);
            }
        });

        budget.check()?;
        if !is_too_full() {
            return Ok(set);
        }
        if slots == max_slots {
            return Err(Exhausted::Memory);
        }
        slots = (3 * slots).min(max_slots);
    }
}

/// How large the layer after two of these sizes is likely to be, at most: growth slows as a search goes on.
pub fn expected_next_size(before_last: usize, last: usize) -> usize {
    let growth = last as f64 / before_last.max(1) as f64;
    (last as f64 * growth.clamp(0.5, 6.0)) as usize
}
