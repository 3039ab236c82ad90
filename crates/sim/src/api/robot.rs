//! One robot, and the orders that a strategy can give it.

use std::fmt::Display;

use rectangles_core::{Mark, Move, Pos, Rect};

use super::view::View;

/// One of a player's own robots. It stays where it is unless it is given an order, and the last order counts.
#[derive(Debug)]
pub struct Robot {
    pub(crate) index: usize,
    pub(crate) pos: Pos,
    pub(crate) came_from: Pos,
    pub(crate) placing: bool,
    pub(crate) order: Move,
    /// The stage of its role that it is playing.
    pub(crate) stage: Option<u8>,
    pub(crate) finished: bool,
    pub(crate) chased: bool,
    /// Present only while somebody records them.
    pub(crate) notes: Option<Box<Notes>>,
}

#[derive(Debug, Default)]
pub(crate) struct Notes {
    pub marks: Vec<Mark>,
    pub log: Vec<String>,
}

impl Robot {
    /// A robot that waits to be placed.
    pub(crate) fn new(index: usize, pos: Pos, keeps_notes: bool) -> Self {
        Self {
            index,
            pos,
            came_from: pos,
            placing: true,
            order: Move::Stay,
            stage: None,
            finished: false,
            chased: false,
            notes: keeps_notes.then(Box::default),
        }
    }

    /// Its number in its team, from 0.
    #[inline]
    pub fn index(&self) -> usize {
        self.index
    }

    /// Where it is. In round 0 this is where it will start: a random cell until [`Self::place`] says otherwise.
    #[inline]
    pub fn pos(&self) -> Pos {
        self.pos
    }

    /// Chooses its starting cell in round 0, and does nothing later. A cell off the board means the nearest one on it.
    #[inline]
    pub fn place(&mut self, cell: Pos) {
        if self.placing {
            self.pos = cell;
        }
    }

    /// Orders a move.
    #[inline]
    pub fn go(&mut self, step: Move) {
        self.order = step;
    }

    /// Orders a step toward a cell. In round 0 it places the robot there.
    #[inline]
    pub fn walk_to(&mut self, cell: Pos) {
        self.place(cell);
        self.go(self.pos.toward(cell));
    }

    /// Orders the next step in drawing a rectangle: along its border, or to the nearest gap in this player's paint.
    /// It works from the board alone, so it also mends cuts. Call it every round while
    /// [`Board::gain`](crate::prelude::Board::gain) is above 0.
    pub fn trace(&mut self, view: &View, rect: Rect) {
        self.mark_rect(rect);
        if self.placing {
            self.place(rect.border_cell(0));
        } else {
            self.walk_to(view.board().next_in_tracing(rect, view.seat(), self.pos, self.came_from));
        }
    }

    /// Ends this stage for this robot. From the next round it plays the recipe's next stage, or stays if there is none.
    pub fn finish(&mut self) {
        self.finished = true;
    }

    /// Whether the recipe's detector thinks that this robot is being chased.
    #[inline]
    pub fn is_chased(&self) -> bool {
        self.chased
    }

    /// Raises or clears the chase alarm. It stays as it is set.
    pub fn set_chased(&mut self, chased: bool) {
        self.chased = chased;
    }

    /// Shows a cell in the viewer for this round. Marks cost nothing when the match is not recorded for viewing.
    pub fn mark_cell(&mut self, cell: Pos) {
        self.mark(|| Mark { cell: Some(cell), ..Mark::default() });
    }

    /// Shows a line in the viewer for this round.
    pub fn mark_line(&mut self, from: Pos, to: Pos) {
        self.mark(|| Mark { line: Some([from, to]), ..Mark::default() });
    }

    /// Shows a rectangle in the viewer for this round.
    pub fn mark_rect(&mut self, rect: Rect) {
        let [top_left, _, bottom_right, _] = rect.corners();
        self.mark(|| Mark { rect: Some([top_left, bottom_right]), ..Mark::default() });
    }

    /// Shows a few words beside the robot for this round. Pass `format_args!(…)`, which is only formatted if recorded.
    pub fn label(&mut self, text: impl Display) {
        self.mark(|| Mark { label: Some(text.to_string()), ..Mark::default() });
    }

    /// Adds a line to the player's log, if the match is recorded for viewing.
    pub fn log(&mut self, text: impl Display) {
        if let Some(notes) = &mut self.notes {
            notes.log.push(text.to_string());
        }
    }

    fn mark(&mut self, mark: impl FnOnce() -> Mark) {
        if let Some(notes) = &mut self.notes {
            notes.marks.push(Mark { robot: Some(self.index), ..mark() });
        }
    }
}
