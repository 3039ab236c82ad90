//! Counts each thread's allocations, to show that a steady round makes none.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use rectangles_core::{Keep, Rules};

use super::support::{play, setup, until};
use crate::engine::Match;
use crate::recipe::Registry;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: every request goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_steady_round_allocates_nothing() {
    for vision in [None, Some(4)] {
        let rules = Rules::default().with_vision(vision).with_stall_rounds(9_999);
        let mut game_match = Match::new(setup(&Registry::default(), &["random"; 4], rules, 1, Keep::Result));
        for _ in 0..500 {
            game_match.step();
        }

        let before = ALLOCATIONS.get();
        for _ in 0..1_000 {
            game_match.step();
        }
        assert_eq!(ALLOCATIONS.get() - before, 0);
    }
}

#[test]
fn searching_the_same_rounds_again_allocates_nothing() {
    let record = play(&["mondrian", "diamond"], until(120), 1).record;
    let mut game = record.game_at(0);
    let mut search = || {
        for round in 1..=record.rounds() {
            game.try_step(record.moves_of(round));
        }
        assert!(game.claimed() > 0);
        for _ in 1..=record.rounds() {
            game.undo();
        }
    };
    search();

    let before = ALLOCATIONS.get();
    search();
    assert_eq!(ALLOCATIONS.get() - before, 0);
}
