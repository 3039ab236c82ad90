//! A board that is being read or edited, and may not be a valid one.

use std::sync::Arc;

use rectangles_base::{Pos, Rect};

use super::options::Options;
use super::position::Peg;
use super::shape::{MAX_HOLES, Shape, set_of};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub holes: Vec<Hole>,
    pub triangular: bool,
    pub finish: Option<Pos>,
    /// A smaller board within this one, whose graph is highlighted.
    pub inner: Option<Rect>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hole {
    pub pos: Pos,
    pub has_peg: bool,
}

pub fn too_many_holes() -> String {
    format!("the board is past the limit of {MAX_HOLES} holes")
}

impl Drawing {
    pub fn peg_count(&self) -> usize {
        self.holes.iter().filter(|hole| hole.has_peg).count()
    }

    /// The position that it shows, or why that is not a valid one.
    pub fn to_position(&self) -> Result<Peg, String> {
        if self.holes.len() > MAX_HOLES {
            return Err(too_many_holes());
        }
        if self.peg_count() == 0 {
            return Err("the board has no peg".to_owned());
        }

        let mut holes = self.holes.clone();
        holes.sort_by_key(|hole| (hole.pos.y, hole.pos.x));
        let parity = |hole: &Hole| (hole.pos.x + hole.pos.y) % 2;
        if self.triangular
            && let Some(Hole { pos, .. }) = holes.iter().find(|hole| parity(hole) != parity(&holes[0]))
        {
            let advice = "leave a space between holes, and set each row off by one column";
            return Err(format!("the hole at {},{} is off the triangular lattice: {advice}", pos.x, pos.y));
        }

        let shape = Shape::new(holes.iter().map(|hole| hole.pos).collect(), self.triangular);
        let find_finish = |pos: Pos| shape.hole_at(pos).ok_or(format!("the finish {},{} is not a hole", pos.x, pos.y));
        let finish = self.finish.map(find_finish).transpose()?;
        let pegs = set_of((0..holes.len()).filter(|&index| holes[index].has_peg));
        Ok(Peg { shape: Arc::new(shape), pegs, finish, inner: self.inner, options: Options::DRAWN })
    }
}

impl Peg {
    pub fn drawing(&self) -> Drawing {
        let holes = self.shape.holes.iter().enumerate().map(|(index, &pos)| Hole { pos, has_peg: self.has_peg(index) });
        Drawing {
            holes: holes.collect(),
            triangular: self.shape.triangular,
            finish: self.finish.map(|hole| self.shape.holes[hole]),
            inner: self.inner,
        }
    }
}
