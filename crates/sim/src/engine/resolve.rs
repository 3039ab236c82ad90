//! Takes the players' orders to the game, and writes the record.

use bevy_ecs::prelude::*;
use rectangles_core::{Game, Move, Pos, Record};

use super::stage_assignment::StageAssignment;
use crate::api::Teams;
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
pub(super) fn take_orders(teams: &mut Teams, orders: &mut Orders, referee: &Referee) {
    for role in &mut teams.roles {
        if !referee.placed {
            for (robot, place) in role.robots.iter().zip(&mut orders.places[role.first_id..]) {
                *place = referee.game.rules().bounds().clamp(robot.pos);
            }
        }
        for (robot, step) in role.robots.iter_mut().zip(&mut orders.moves[role.first_id..]) {
            *step = std::mem::take(&mut robot.order);
            teams.robot_finished |= robot.finished;
        }
    }
}

/// Tells the recipes' robots where they are.
pub(super) fn report_positions(teams: &mut Teams, game: &Game) {
    for role in &mut teams.roles {
        for (robot, pos) in role.robots.iter_mut().zip(&game.robots()[role.first_id..]) {
            robot.came_from = robot.pos;
            robot.pos = pos.unwrap_or(robot.pos);
            robot.placing = false;
        }
    }
}

pub(super) fn play_round(
    teams: ResMut<Teams>,
    referee: ResMut<Referee>,
    orders: ResMut<Orders>,
    recording: ResMut<Recording>,
    opening: Option<Res<ForcedOpening>>,
) {
    let teams = teams.into_inner();
    let referee = referee.into_inner();
    let orders = orders.into_inner();
    let record = &mut recording.into_inner().0;

    take_orders(teams, orders, referee);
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

    report_positions(teams, &referee.game);
}

/// Moves what the robots noted this round into the record.
pub(super) fn write_seat_logs(
    mut players: ResMut<Players>,
    mut teams: ResMut<Teams>,
    assignment: Res<StageAssignment>,
    referee: Res<Referee>,
    mut recording: ResMut<Recording>,
) {
    let round = referee.next_round();
    for (seat, (player, log)) in players.0.iter_mut().zip(&mut recording.0.logs).enumerate() {
        log.add_thinking(player.thinking - player.recorded_thinking);
        player.recorded_thinking = player.thinking;

        let mut marks = Vec::new();
        let mut has_recipe = false;
        for (index, role) in teams.roles.iter_mut().enumerate().filter(|(_, role)| role.seat == seat) {
            has_recipe = true;
            for robot in &mut role.robots {
                let stage = robot.stage.map_or("", |stage| assignment.stage_name(index, stage));
                log.add_status(round, robot.index, stage, robot.chased);

                let notes = robot.notes.get_or_insert_default();
                marks.append(&mut notes.marks);
                for line in notes.log.drain(..) {
                    log.add_line(round, &line);
                }
            }
        }
        // An external player has added its own marks.
        if has_recipe {
            log.add_marks(round, marks);
        }
    }
}
