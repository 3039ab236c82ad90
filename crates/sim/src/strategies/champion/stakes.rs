//! What cells are worth. A match is won by any lead, so the cells that decide who leads count for more.

#[derive(Clone, Copy)]
pub struct Stakes {
    /// The player's score less its best rival's.
    pub lead: f32,
    /// What going from far behind to far ahead is worth, on top of the cells.
    pub prize: f32,
    /// The lead that is half safe. It is large while robots are free to build, and 1 when all are shadowed.
    pub swing: f32,
}

impl Stakes {
    pub const CELLS_ONLY: Self = Self { lead: 0.0, prize: 0.0, swing: 1.0 };

    pub fn worth(self, gain: i32) -> f32 {
        let gain = gain as f32;
        gain + self.prize * (self.safety(self.lead + gain) - self.safety(self.lead)) / 2.0
    }

    /// The same from the rival's side.
    pub fn reversed(self) -> Self {
        Self { lead: -self.lead, ..self }
    }

    /// From -1 for a sure loss to 1 for a sure win.
    pub fn safety(self, lead: f32) -> f32 {
        lead / (lead.abs() + self.swing)
    }
}
