//! What it takes to undo rounds. All rounds share a few stacks, so a search soon stops allocating.

use rectangles_base::Pos;

use super::outcome::{Claim, Progress};
use super::wetness::Wetness;

#[derive(Clone, Debug, Default)]
pub struct History {
    rounds: Vec<SavedRound>,
    /// Each cell that was changed, with the letter that it had.
    overwritten: Vec<(Pos, u8)>,
    /// Each cell that was wetted, with the round from which it had been dry.
    wetted: Vec<(usize, u32)>,
    robots: Vec<Option<Pos>>,
    changes: Vec<Pos>,
    claims: Vec<Claim>,
}

/// The state before a round, and where its part of each stack starts.
#[derive(Clone, Copy, Debug)]
struct SavedRound {
    progress: Progress,
    overwritten: usize,
    wetted: usize,
    changes: usize,
    claims: usize,
}

impl History {
    #[inline]
    pub fn is_recording(&self) -> bool {
        !self.rounds.is_empty()
    }

    #[inline]
    pub fn clear(&mut self) {
        self.rounds.clear();
        self.overwritten.clear();
        self.wetted.clear();
        self.robots.clear();
        self.changes.clear();
        self.claims.clear();
    }

    /// Begins a round that can be undone.
    pub fn save(&mut self, progress: Progress, robots: &[Option<Pos>], changes: &[Pos], claims: &[Claim]) {
        self.rounds.push(SavedRound {
            progress,
            overwritten: self.overwritten.len(),
            wetted: self.wetted.len(),
            changes: self.changes.len(),
            claims: self.claims.len(),
        });
        self.robots.extend_from_slice(robots);
        self.changes.extend_from_slice(changes);
        self.claims.extend_from_slice(claims);
    }

    /// Notes the letter that a cell has lost, if the round can be undone.
    #[inline]
    pub fn note(&mut self, pos: Pos, letter: u8) {
        if self.is_recording() {
            self.overwritten.push((pos, letter));
        }
    }

    pub fn note_wetted(&mut self, cell: usize, dry_from: u32) {
        if self.is_recording() {
            self.wetted.push((cell, dry_from));
        }
    }

    /// Gives back what was last saved. `take_back` gets each changed cell with its old letter, the latest first.
    pub fn restore(
        &mut self,
        robots: &mut Vec<Option<Pos>>,
        changes: &mut Vec<Pos>,
        claims: &mut Vec<Claim>,
        wetness: &mut Wetness,
        mut take_back: impl FnMut(Pos, u8),
    ) -> Progress {
        let saved = self.rounds.pop().expect("a round was saved");
        for (pos, letter) in self.overwritten.drain(saved.overwritten..).rev() {
            take_back(pos, letter);
        }
        for (cell, dry_from) in self.wetted.drain(saved.wetted..) {
            wetness.set_dry_from(cell, dry_from);
        }

        let first_robot = self.robots.len() - robots.len();
        move_top(&mut self.robots, first_robot, robots);
        move_top(&mut self.changes, saved.changes, changes);
        move_top(&mut self.claims, saved.claims, claims);
        saved.progress
    }
}

fn move_top<T: Copy>(stack: &mut Vec<T>, start: usize, target: &mut Vec<T>) {
    target.clear();
    target.extend_from_slice(&stack[start..]);
    stack.truncate(start);
}
