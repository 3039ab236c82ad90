//! Takes the players' orders to the game, and writes the record.

use bevy_ecs::prelude::*;
use rectangles_core::{Game, Move, Pos, Record};

use super::stage_assignment::{StageAssignment, StageName};
use crate::api::RobotState;
use crate::state::{Orders, Players, Recording, Referee};

/// The rounds that a branch repeats, whatever its players answer.
#[derive(Resource)]
pub struct ForcedOpening(pub Record);

pub(super) fn update_sights(referee: ResMut<Referee>) {
    let Referee { game, sights, .. } = referee.into_inner();
    for (seat, sight) in sights.iter_mut().enumerate() {
        sight.update(game, seat);
    }
}

/// Copies the orders of the recipes' robots, and clears them for the next round.
pub(super) fn take_orders(
    robots: &mut Query<&mut RobotState>,
    orders: &mut Orders,
    assignment: &mut StageAssignment,
    game: &Game,
) {
    for state in robots {
        let RobotState { id, robot } = state.into_inner();
        if robot.placing {
            orders.places[*id] = game.rules().bounds().clamp(robot.pos);
        }
        orders.moves[*id] = std::mem::take(&mut robot.order);
        assignment.robot_finished |= robot.finished;
    }
}

/// Tells the recipes' robots where they are.
pub(super) fn report_positions(robots: &mut Query<&mut RobotState>, game: &Game) {
    for state in robots {
        let RobotState { id, robot } = state.into_inner();
        robot.came_from = robot.pos;
        robot.pos = game.robots()[*id].unwrap_or(robot.pos);
        robot.placing = false;
    }
}

pub(super) fn play_round(
    mut robots: Query<&mut RobotState>,
    referee: ResMut<Referee>,
    orders: ResMut<Orders>,
    mut assignment: ResMut<StageAssignment>,
    recording: ResMut<Recording>,
    opening: Option<Res<ForcedOpening>>,
) {
    let referee = referee.into_inner();
    let orders = orders.into_inner();
    let record = &mut recording.into_inner().0;

    take_orders(&mut robots, orders, &mut assignment, &referee.game);
    for (seat, fault) in record.faults.iter().enumerate() {
        if fault.is_some() {
            orders.places_of(seat).fill(Pos::default());
            orders.moves_of(seat).fill(Move::Stay);
        }
    }

    let round = referee.next_round();
    let opening = opening.as_ref().map(|opening| &opening.0);
    let forced = opening.filter(|opening| round <= opening.rounds());
    if round == 0 {
        let places = forced.map_or(&orders.places, |opening| &opening.places);
        referee.game.place(places);
        referee.placed = true;
        record.places.extend(places);
    } else {
        let moves = forced.map_or(&orders.moves[..], |opening| opening.moves_of(round));
        referee.game.step(moves);
        record.add_round(moves);
    }

    report_positions(&mut robots, &referee.game);
}

/// Moves what the robots noted this round into the record.
pub(super) fn write_seat_logs(
    mut players: ResMut<Players>,
    mut robots: Query<(&mut RobotState, &StageName)>,
    referee: Res<Referee>,
    mut recording: ResMut<Recording>,
) {
    let round = referee.next_round();
    for (player, log) in players.0.iter_mut().zip(&mut recording.0.logs) {
        log.add_thinking(player.thinking - player.recorded_thinking);
        player.recorded_thinking = player.thinking;

        // An external player has added its own marks.
        if player.robots.is_empty() {
            continue;
        }
        let mut marks = Vec::new();
        for &entity in &player.robots {
            let Ok((mut state, stage)) = robots.get_mut(entity) else { continue };
            let robot = &mut state.robot;
            log.add_status(round, robot.index, stage.0, robot.chased);

            let notes = robot.notes.get_or_insert_default();
            marks.append(&mut notes.marks);
            for line in notes.log.drain(..) {
                log.add_line(round, &line);
            }
        }
        log.add_marks(round, marks);
    }
}
