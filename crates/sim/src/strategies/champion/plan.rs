//! Which robots close or cut which rectangles.
//!
//! The plan is a set of tasks, each with its own crew, and local search raises the sum of their rates round after
//! round. A try starts from a rectangle and a crew, improves the rectangle by hill climbing on a quick estimate, and
//! works out real routes only for the result. That is admitted if it gains more than the tasks that it displaces lose.

use super::forecast::Threat;
use super::routes::{Router, min_rounds, route_rounds};
use super::shapes::{bounding_box, clash, distance_to_border, nearest_on_border, random_rect_near, vary};
use super::situation::Situation;
use crate::prelude::*;

pub const MAX_CREW: usize = 16;
const MAX_VARIATIONS: i32 = 16;
const MAX_CUTTERS_TRIED: usize = 3;
/// A try is dropped if it earns less than this share of what it displaces. The rest may be won back by those left over.
const MIN_SHARE_OF_COST: f32 = 0.7;

pub struct Task {
    pub rect: Rect,
    /// The rival's rectangle, if the task is to cut it.
    threat: Option<Threat>,
    crew: Vec<usize>,
    /// For each of the crew: its gaps, last first.
    routes: Vec<Vec<Pos>>,
    rate: f32,
}

impl Task {
    pub fn is_cut(&self) -> bool {
        self.threat.is_some()
    }

    fn is_spoiled_by(&self, closed: Rect) -> bool {
        !self.is_cut() && clash(closed, self.rect)
    }

    /// The share of its crew that is also in `crew`.
    fn share_in(&self, crew: &[usize]) -> f32 {
        let shared = self.crew.iter().filter(|robot| crew.contains(robot)).count();
        shared as f32 / self.crew.len() as f32
    }

    /// How much of it is lost if another task is taken on.
    fn share_lost_to(&self, other: &Task) -> f32 {
        if !other.is_cut() && self.is_spoiled_by(other.rect) { 1.0 } else { self.share_in(&other.crew) }
    }
}

#[derive(Default)]
pub struct Plan {
    tasks: Vec<Task>,
    router: Router,
}

impl Plan {
    /// Adds a rectangle of the opening. It gets its routes in the first update.
    pub fn start_with(&mut self, rect: Rect, crew: Vec<usize>) {
        self.tasks.push(Task { rect, threat: None, crew, routes: Vec::new(), rate: 0.0 });
    }

    pub fn task_of(&self, robot: usize) -> Option<&Task> {
        self.tasks.iter().find(|task| task.crew.contains(&robot))
    }

    pub fn update(&mut self, situation: &Situation, threats: &[Threat], dice: &mut Dice) {
        // Cuts are chosen afresh, since the forecast changes.
        let building = std::mem::take(&mut self.tasks).into_iter().filter(|task| !task.is_cut());
        self.tasks = building.filter_map(|task| self.review(situation, task)).collect();
        for threat in threats {
            self.try_cutting(situation, threat);
        }

        for _ in 0..situation.tries(1.0) {
            if let Some((rect, crew)) = self.starting_point(situation, dice) {
                self.try_building(situation, dice, rect, &crew);
            }
        }
    }

    /// The cell that each robot heads for.
    pub fn goals(&self, situation: &Situation) -> Vec<Option<Pos>> {
        let mut goals = vec![None; situation.team.len()];
        for task in &self.tasks {
            for (member, &robot) in task.crew.iter().enumerate() {
                goals[robot] = match &task.threat {
                    Some(threat) => Some(cutting_goal(situation, threat, robot)),
                    None => task.routes[member].last().copied(),
                };
            }
        }
        goals
    }

    /// Keeps a task's routes unless they have a new gap or there are quicker ones. Drops a task that earns nothing.
    fn review(&mut self, situation: &Situation, mut task: Task) -> Option<Task> {
        let Situation { board, seat, team, .. } = *situation;
        for route in &mut task.routes {
            route.retain(|&gap| !board.is_painted_by(gap, seat));
        }

        let routed_gaps: usize = task.routes.iter().map(Vec::len).sum();
        let covers_all_gaps = routed_gaps as i32 == board.count_gaps(task.rect, seat);
        let rounds = task.crew.iter().zip(&task.routes).map(|(&robot, route)| route_rounds(team[robot], route)).max();
        task.rate = match rounds {
            Some(rounds) if covers_all_gaps => {
                situation.building_rate(task.rect, board.gain(task.rect), rounds, &task.crew)
            }
            _ => 0.0,
        };

        if let Some(better) = self.route(situation, task.rect, &task.crew, task.rate.max(0.0)) {
            return Some(better);
        }
        (task.rate > 0.0).then_some(task)
    }

    /// The task of closing a rectangle, if its rate beats `rate_to_beat`. Robots that it has no use for are left out.
    fn route(&mut self, situation: &Situation, rect: Rect, crew: &[usize], rate_to_beat: f32) -> Option<Task> {
        let Situation { board, seat, params, .. } = *situation;
        let gain = board.gain(rect);
        if gain == 0 {
            return None;
        }

        let affordable_rounds = (gain as f32 + params.first_blood) / rate_to_beat.max(0.001);
        let longest_route = 2 * rect.perimeter() + board.bounds().perimeter();
        let max_rounds = affordable_rounds.min(longest_route as f32) as i32;
        let rounds = self.router.rounds(board, seat, rect, &situation.places(crew), max_rounds)?;
        let rate = situation.building_rate(rect, gain, rounds, crew);
        if rate <= rate_to_beat {
            return None;
        }

        let (crew, routes) = crew.iter().zip(self.router.routes()).filter(|(_, route)| !route.is_empty()).unzip();
        Some(Task { rect, threat: None, crew, routes, rate })
    }

    /// A rectangle and a crew to start a try from: a task as it is, a task with another robot, or something new.
    fn starting_point(&self, situation: &Situation, dice: &mut Dice) -> Option<(Rect, Vec<usize>)> {
        let last_robot = situation.team.len() as i32 - 1;
        let first = dice.range(0..=last_robot) as usize;
        let second = dice.range(0..=last_robot) as usize;

        let Some(task) = self.task_of(first) else { return new_rect_and_crew(situation, dice, first) };
        if task.is_cut() || !dice.chance(0.6) {
            return new_rect_and_crew(situation, dice, second);
        }

        let others = (0..situation.team.len()).filter(|other| !task.crew.contains(other));
        // Distances are scaled at random, so that the nearest is not always the one.
        let helper =
            others.min_by_key(|&other| (distance_to_border(task.rect, situation.team[other]) + 2) * dice.range(1..=4));
        let mut crew = task.crew.clone();
        if let Some(helper) = helper
            && crew.len() < MAX_CREW
            && dice.chance(0.5)
        {
            crew.push(helper);
        }
        Some((task.rect, crew))
    }

    fn try_building(&mut self, situation: &Situation, dice: &mut Dice, start: Rect, crew: &[usize]) {
        let Situation { board, seat, .. } = *situation;
        let places = situation.places(crew);

        // What each task loses with these robots, whichever rectangle they go to.
        let crew_losses: Vec<f32> = self.tasks.iter().map(|task| task.rate * task.share_in(crew)).collect();
        let cost = |rect: Rect| -> f32 {
            let tasks = self.tasks.iter().zip(&crew_losses);
            tasks.map(|(task, &crew_loss)| if task.is_spoiled_by(rect) { task.rate } else { crew_loss }).sum()
        };
        let crews_rect = self.tasks.iter().find(|task| task.crew == crew).map(|task| task.rect);
        // The real profit is unlikely to beat this.
        let estimated_profit = |rect: Rect| {
            if crews_rect == Some(rect) {
                return f32::MIN;
            }
            let rounds = min_rounds(board, seat, rect, &places);
            situation.building_rate(rect, board.gain(rect), rounds, crew) - cost(rect)
        };

        let mut best = start;
        let mut best_profit = estimated_profit(start);
        for _ in 0..dice.range(1..=MAX_VARIATIONS) {
            let Some(other) = vary(board, dice, best, seat, &places) else { continue };
            let profit = estimated_profit(other);
            if profit > best_profit {
                best = other;
                best_profit = profit;
            }
        }
        if best_profit <= 0.0 {
            return;
        }

        let rate_to_beat = MIN_SHARE_OF_COST * cost(best);
        if let Some(task) = self.route(situation, best, crew, rate_to_beat) {
            self.admit(situation, task);
        }
    }

    fn try_cutting(&mut self, situation: &Situation, threat: &Threat) {
        if self.tasks.iter().any(|task| task.is_cut() && task.rect == threat.rect) {
            return;
        }

        let rate = |robot: usize| threat.cutting_rate(situation, robot);
        let cost = |robot: usize| self.task_of(robot).map_or(0.0, |task| task.rate / task.crew.len() as f32);
        let profit = |robot: usize| rate(robot) - cost(robot);
        let mut cutters: Vec<usize> =
            (0..situation.team.len()).filter(|&robot| rate(robot) > cost(robot) / 2.0).collect();
        cutters.sort_by(|&a, &b| profit(b).total_cmp(&profit(a)));

        for robot in cutters.into_iter().take(MAX_CUTTERS_TRIED) {
            let crew = vec![robot];
            let task = Task { rect: threat.rect, threat: Some(*threat), crew, routes: Vec::new(), rate: rate(robot) };
            if self.admit(situation, task) {
                break;
            }
        }
    }

    /// Takes a task if it gains more than the tasks that it spoils or takes robots from lose. Returns whether it did.
    fn admit(&mut self, situation: &Situation, task: Task) -> bool {
        let mut loss = 0.0;
        // Tasks that go on with the robots that they have left.
        let mut reduced = Vec::new();
        for index in 0..self.tasks.len() {
            let old = &self.tasks[index];
            let share_lost = old.share_lost_to(&task);
            if share_lost == 0.0 {
                continue;
            }
            if share_lost == 1.0 {
                loss += old.rate;
                continue;
            }

            let Task { rect, rate: old_rate, .. } = *old;
            let rest: Vec<usize> = old.crew.iter().copied().filter(|robot| !task.crew.contains(robot)).collect();
            match self.route(situation, rect, &rest, 0.0) {
                Some(smaller) => {
                    loss += old_rate - smaller.rate;
                    reduced.push(smaller);
                }
                None => loss += old_rate,
            }
        }
        if task.rate <= loss * (1.0 + situation.params.loyalty) {
            return false;
        }

        self.tasks.retain(|old| old.share_lost_to(&task) == 0.0);
        self.tasks.append(&mut reduced);
        self.tasks.push(task);
        true
    }
}

/// A robot with some of its nearest teammates, and either the box round them or a random rectangle near it.
fn new_rect_and_crew(situation: &Situation, dice: &mut Dice, robot: usize) -> Option<(Rect, Vec<usize>)> {
    let Situation { board, team, .. } = *situation;
    let mut crew: Vec<usize> = (0..team.len()).collect();
    crew.sort_by_key(|&other| (team[other].distance(team[robot]), other != robot));
    crew.truncate(dice.pick(&[1, 1, 2, 2, 3, 4, 6, 8, MAX_CREW]));

    let round_crew = bounding_box(crew.iter().map(|&member| team[member]));
    let takes_box = dice.chance(0.5) && board.gain(round_crew) > 0;
    let reach = dice.pick(&[0, 2, 2, 6, 15, board.bounds().perimeter()]);
    let rect = if takes_box { round_crew } else { random_rect_near(board, dice, team[robot], reach)? };
    Some((rect, crew))
}

/// A cutter goes to the border and rubs it out. A follower would paint it in again, so then it only stands in the way.
fn cutting_goal(situation: &Situation, threat: &Threat, robot: usize) -> Pos {
    let pos = situation.team[robot];
    if situation.follower_of(robot).is_none()
        && let Some(paint) = threat.nearest_paint(situation.board, pos)
        && paint.distance(pos) <= threat.rounds
    {
        return paint;
    }
    nearest_on_border(threat.rect, pos)
}
