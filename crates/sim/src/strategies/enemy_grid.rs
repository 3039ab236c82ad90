//! The enemies in sight, sorted into square buckets, so that finding those near a cell does not mean trying them all.

use crate::prelude::*;

/// It sorts the enemies when it is first asked in a round.
#[derive(Default)]
pub struct EnemyGrid {
    round: Option<u32>,
    /// A bucket's side is 2 to this power.
    shift: u32,
    columns: i32,
    rows: i32,
    /// Bucket by bucket, so that buckets side by side in a row are one slice.
    enemies: Vec<Enemy>,
    /// Where each bucket starts in `enemies`, and then where the last ends.
    starts: Vec<usize>,
}

impl EnemyGrid {
    /// The enemies at most `reach` moves from a cell, in no fixed order.
    pub fn within(&mut self, view: &View, pos: Pos, reach: i32) -> impl Iterator<Item = Enemy> {
        self.refresh(view);
        self.rows_around(pos, reach).flatten().copied().filter(move |enemy| enemy.pos.distance(pos) <= reach)
    }

    /// The same answer as [`View::nearest_enemy`].
    pub fn nearest(&mut self, view: &View, pos: Pos) -> Option<Enemy> {
        self.refresh(view);
        if self.enemies.is_empty() {
            return None;
        }

        let mut reach = 1 << self.shift;
        loop {
            let around = self.rows_around(pos, reach).flatten();
            match around.min_by_key(|enemy| (enemy.pos.distance(pos), enemy.id)) {
                Some(enemy) if enemy.pos.distance(pos) <= reach => return Some(*enemy),
                Some(enemy) => reach = enemy.pos.distance(pos),
                None => reach *= 2,
            }
        }
    }

    /// The enemies in the buckets that a square round a cell touches, a slice for each row.
    fn rows_around(&self, pos: Pos, reach: i32) -> impl Iterator<Item = &[Enemy]> {
        let left = (pos.x - reach).max(0) >> self.shift;
        let right = ((pos.x + reach) >> self.shift).min(self.columns - 1);
        let top = (pos.y - reach).max(0) >> self.shift;
        let bottom = ((pos.y + reach) >> self.shift).min(self.rows - 1);
        (top..bottom + 1).map(move |row| {
            let start_of = |column: i32| self.starts[(row * self.columns + column) as usize];
            &self.enemies[start_of(left)..start_of(right + 1)]
        })
    }

    fn refresh(&mut self, view: &View) {
        if self.round.replace(view.round()) == Some(view.round()) {
            return;
        }
        self.enemies.clear();
        self.enemies.extend(view.enemies());

        // About one enemy to a bucket.
        let bounds = view.board().bounds();
        let cells_each = bounds.area() as usize / self.enemies.len().max(1);
        let shift = cells_each.max(1).ilog2() / 2;
        let columns = (bounds.right >> shift) + 1;
        (self.shift, self.columns, self.rows) = (shift, columns, (bounds.bottom >> shift) + 1);
        let bucket_of = |pos: Pos| ((pos.y >> shift) * columns + (pos.x >> shift)) as usize;

        // A counting sort. Each entry first holds its bucket's end, and moves to the start as the bucket fills.
        self.starts.clear();
        self.starts.resize((self.columns * self.rows) as usize + 1, 0);
        for enemy in &self.enemies {
            self.starts[bucket_of(enemy.pos)] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for enemy in view.enemies() {
            let start = &mut self.starts[bucket_of(enemy.pos)];
            *start -= 1;
            self.enemies[*start] = enemy;
        }
    }
}
