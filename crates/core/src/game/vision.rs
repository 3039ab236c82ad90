//! Which robots a player sees.

use rectangles_base::Pos;

use super::referee::Game;
use super::seats::Seat;

/// One player's sight of the robots, with buffers that last from round to round.
#[derive(Clone, Debug, Default)]
pub struct Sight {
    seen: Vec<Option<Pos>>,
    own_by_column: Vec<Pos>,
}

impl Sight {
    pub fn update(&mut self, game: &Game, seat: Seat) {
        let Some(radius) = game.rules().vision else { return };
        // The cap keeps the sums below from overflowing.
        let radius = radius.min(i32::MAX as u32 / 2) as i32;

        let team_size = game.rules().robots;
        let team = &game.robots()[seat * team_size..][..team_size];
        let own = &mut self.own_by_column;
        own.clear();
        own.extend(team.iter().flatten());
        own.sort_unstable();

        // Only own robots within `radius` columns can see a cell, and those stand together in the sorted list.
        let in_sight = |pos: &Pos| {
            let first = own.partition_point(|robot| robot.x < pos.x - radius);
            let mut near = own[first..].iter().take_while(|robot| robot.x <= pos.x + radius);
            near.any(|robot| robot.distance(*pos) <= radius)
        };
        self.seen.clear();
        self.seen.extend(game.robots().iter().map(|robot| robot.filter(in_sight)));
    }

    /// The robots in the order of [`Game::robots`], as of the last update.
    pub fn robots<'a>(&'a self, game: &'a Game) -> &'a [Option<Pos>] {
        if game.rules().vision.is_some() { &self.seen } else { game.robots() }
    }
}
