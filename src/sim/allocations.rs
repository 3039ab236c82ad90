//! Counts each thread's allocations, to show that a steady round makes none.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use super::Keep;
use crate::bots::Seating;
use crate::bots::tests::catalogue;
use crate::game::Rules;

thread_local!(static MADE: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: every request goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        MADE.set(MADE.get() + 1);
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
        let (bot, rules) =
            (catalogue().find("random").unwrap(), Rules { vision, stall_rounds: 9_999, ..Rules::default() });
        let mut arena = Seating::default().start([&bot; 4], rules, 1, Keep::Result).unwrap();
        (0..500).for_each(|_| arena.step());
        let before = MADE.get();
        (0..1_000).for_each(|_| arena.step());
        assert_eq!(MADE.get() - before, 0);
    }
}
