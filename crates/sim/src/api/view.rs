//! What a strategy sees.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use rectangles_core::{Board, Game, Pos, Rules, Seat};

use crate::recipe::Param;
use crate::state::{Binding, Referee};

/// An enemy robot in sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Enemy {
    /// Its player.
    pub seat: Seat,
    /// Its place in [`View::robots`], which stays the same all match.
    pub id: usize,
    /// Where it is.
    pub pos: Pos,
}

/// A system parameter: the game as one player sees it before a round.
///
/// It is a strategy's only way to the game, and it has neither robots that are out of sight nor anybody's next move.
#[derive(SystemParam)]
pub struct View<'w, 's> {
    referee: Res<'w, Referee>,
    binding: Local<'s, Binding>,
}

impl View<'_, '_> {
    /// This player's seat.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.binding.seat
    }

    /// The round to be played. Robots are placed in round 0, and move from round 1.
    #[inline]
    pub fn round(&self) -> u32 {
        self.referee.next_round()
    }

    /// The time that is left for this reply and all later ones. In round 0 it is the total for the match.
    ///
    /// It is `None` unless the bot plays through [`serve`](crate::serve()) in an arena that limits its total time.
    pub fn time_left(&self) -> Option<Duration> {
        self.referee.time_left
    }

    /// The settings of the game.
    #[inline]
    pub fn rules(&self) -> &Rules {
        self.referee.game.rules()
    }

    /// The cells.
    #[inline]
    pub fn board(&self) -> &Board {
        self.referee.game.board()
    }

    /// Claimed cells by seat. Its length is the number of players.
    #[inline]
    pub fn scores(&self) -> &[u32] {
        self.referee.game.scores()
    }

    /// The cells that the last round changed, each once, in no fixed order.
    pub fn changes(&self) -> &[Pos] {
        self.referee.game.changes()
    }

    /// For how many rounds, this one included, a cell's paint cannot be painted over or blanked. See [`Rules::wet`].
    #[inline]
    pub fn wet_rounds(&self, pos: Pos) -> u32 {
        self.referee.game.wet_rounds(pos)
    }

    /// Every robot, in the order of [`Game::robots`]. A robot is `None` in round 0, and while it is out of sight.
    #[inline]
    pub fn robots(&self) -> &[Option<Pos>] {
        self.referee.seen_by(self.seat())
    }

    /// The enemy robots in sight, by seat and then by number.
    pub fn enemies(&self) -> impl Iterator<Item = Enemy> + Clone {
        let own_seat = self.seat();
        let team_size = self.rules().robots;
        let teams = self.robots().chunks_exact(team_size).enumerate();
        let enemy_teams = teams.filter(move |&(seat, _)| seat != own_seat);
        enemy_teams.flat_map(move |(seat, team)| {
            let first_id = seat * team_size;
            team.iter()
                .enumerate()
                .filter_map(move |(index, &pos)| Some(Enemy { seat, id: first_id + index, pos: pos? }))
        })
    }

    /// The enemy robot in sight that is nearest to a cell.
    pub fn nearest_enemy(&self, pos: Pos) -> Option<Enemy> {
        self.enemies().min_by_key(|enemy| enemy.pos.distance(pos))
    }

    /// A copy of the game to search ahead on, without the robots that are out of sight.
    ///
    /// Take one a round, and move through it with [`Game::try_step`] and [`Game::undo`]. [`Game::set_robot`] puts in
    /// a guess at a hidden robot.
    ///
    /// ```
    /// # use rectangles_sim::prelude::*;
    /// /// The move of robot 0 that scores most if all others stay.
    /// fn best_move(view: &View) -> Option<Move> {
    ///     let mut game = view.game();
    ///     let mut moves = vec![Move::Stay; game.robots().len()];
    ///     Move::STEPS.into_iter().max_by_key(|&step| {
    ///         moves[view.seat() * view.rules().robots] = step;
    ///         game.try_step(&moves);
    ///         let score = game.scores()[view.seat()];
    ///         game.undo();
    ///         score
    ///     })
    /// }
    /// ```
    pub fn game(&self) -> Game {
        self.referee.game.with_robots(self.robots())
    }

    /// A parameter's value, as the recipe or the command line set it.
    ///
    /// # Panics
    /// If the strategy was not registered with this parameter.
    pub fn get<T>(&self, param: Param<T>) -> T {
        let part = &self.binding.part;
        let Some(index) = part.strategy.params.iter().position(|spec| spec.name == param.spec.name) else {
            panic!(
                "`{}` reads the parameter `{}`, which needs `.param(…)` where it is registered",
                part.strategy.name, param.spec.name
            )
        };
        (param.decode)(part.values[index])
    }
}
