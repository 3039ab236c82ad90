//! Holds the game, takes the players' orders to it, and writes the record.

use std::time::Duration;

use bevy_ecs::prelude::*;

use super::casting::{Casting, Crews, Playing};
use super::robot::Body;
use super::{Fault, Record};
use crate::game::{Game, Move, Pos, Seat, Sight};

/// The true game. Strategies reach it only through [`View`](super::View).
#[derive(Resource)]
pub(super) struct Referee {
    pub game: Game,
    pub placed: bool,
    pub sights: Vec<Sight>,
}

impl Referee {
    pub fn next_round(&self) -> u32 {
        if self.placed { self.game.round().saturating_add(1) } else { 0 }
    }

    pub fn seen_by(&self, seat: Seat) -> &[Option<Pos>] {
        self.sights[seat].robots(&self.game)
    }
}

/// This round's orders, in the order of [`Game::robots`].
#[derive(Resource)]
pub struct Orders {
    pub places: Vec<Pos>,
    pub moves: Vec<Move>,
}

/// The rounds that a branch repeats, whatever its players answer.
#[derive(Resource)]
pub struct Forced(pub Record);

/// A player entity's own component.
#[derive(Component, Default)]
pub struct Player {
    pub robots: Vec<Entity>,
    pub thinking: Duration,
    /// How much of `thinking` the record has.
    recorded: Duration,
}

impl Player {
    pub fn new(robots: Vec<Entity>) -> Self {
        Self { robots, ..Self::default() }
    }
}

/// The player entities, by seat.
#[derive(Resource)]
pub struct Players(pub Vec<Entity>);

impl Players {
    pub fn charge(world: &mut World, seat: Seat, thinking: Duration) {
        if let Some(mut player) = world.get_mut::<Player>(world.resource::<Self>().0[seat]) {
            player.thinking += thinking;
        }
    }

    pub fn fault(world: &mut World, seat: Seat, fault: Fault) {
        world.resource_mut::<Record>().faults[seat].get_or_insert(fault);
        world.resource_mut::<Crews>().dismiss(seat);
        world.resource_mut::<Casting>().dismiss(seat);
    }
}

pub(super) fn update_sights(referee: ResMut<Referee>) {
    let Referee { game, sights, .. } = referee.into_inner();
    sights.iter_mut().enumerate().for_each(|(seat, sight)| sight.update(game, seat));
}

/// Copies the orders of the recipes' robots, and clears them for the next round.
pub(super) fn take_orders(bodies: &mut Query<&mut Body>, orders: &mut Orders, casting: &mut Casting, game: &Game) {
    for body in bodies {
        let Body { id, robot } = body.into_inner();
        if robot.placing {
            orders.places[*id] = game.rules().bounds().clamp(robot.pos);
        }
        orders.moves[*id] = std::mem::take(&mut robot.order);
        casting.robot_finished |= robot.finished;
    }
}

/// Tells the recipes' robots where they are.
pub(super) fn report_positions(bodies: &mut Query<&mut Body>, game: &Game) {
    for body in bodies {
        let Body { id, robot } = body.into_inner();
        robot.came_from = robot.pos;
        robot.pos = game.robots()[*id].unwrap_or(robot.pos);
        robot.placing = false;
    }
}

pub(super) fn play_round(
    mut bodies: Query<&mut Body>,
    referee: ResMut<Referee>,
    orders: ResMut<Orders>,
    mut casting: ResMut<Casting>,
    record: ResMut<Record>,
    forced: Option<Res<Forced>>,
) {
    let (referee, orders, record) = (referee.into_inner(), orders.into_inner(), record.into_inner());
    take_orders(&mut bodies, orders, &mut casting, &referee.game);
    let team = record.rules.robots;
    for seat in (0..record.faults.len()).filter(|&seat| record.faults[seat].is_some()) {
        orders.places[seat * team..][..team].fill(Pos::default());
        orders.moves[seat * team..][..team].fill(Move::Stay);
    }
    let round = referee.next_round();
    let forced = forced.as_ref().map(|forced| &forced.0).filter(|forced| round <= forced.rounds());
    if round == 0 {
        record.places.extend(forced.map_or(&orders.places, |forced| &forced.places));
        referee.game.place(&record.places);
        referee.placed = true;
    } else {
        let moves = forced.map_or(&orders.moves[..], |forced| forced.moves_of(round));
        referee.game.step(moves);
        if record.keeps_moves {
            record.moves.extend_from_slice(moves);
        }
    }
    report_positions(&mut bodies, &referee.game);
}

/// Moves what the robots noted this round into the record.
pub(super) fn write_diaries(
    seats: Res<Players>,
    mut players: Query<&mut Player>,
    mut robots: Query<(&mut Body, &Playing)>,
    referee: Res<Referee>,
    mut record: ResMut<Record>,
) {
    let round = referee.next_round();
    for (&entity, diary) in seats.0.iter().zip(&mut record.diaries) {
        let Ok(mut player) = players.get_mut(entity) else { continue };
        diary.note_thinking(player.thinking - player.recorded);
        player.recorded = player.thinking;
        let mut marks = None;
        for &robot in &player.robots {
            let Ok((mut body, playing)) = robots.get_mut(robot) else { continue };
            let robot = &mut body.robot;
            diary.note_status(round, robot.index, playing.0, robot.chased);
            let notes = robot.notes.get_or_insert_default();
            marks.get_or_insert_with(Vec::new).append(&mut notes.marks);
            notes.log.drain(..).for_each(|line| diary.note_log(round, &line));
        }
        marks.into_iter().for_each(|marks| diary.note_marks(round, marks));
    }
}
