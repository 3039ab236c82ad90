//! The last word on the moves: each robot's wish is weighed against the rival's jobs that a step would make certain.
//!
//! A job stays uncertain for as long as some robot can reach it in time. The robots take turns to choose the step
//! that costs least, given the steps of the others, until none changes its mind.

use super::exposure::Exposure;
use super::job::Job;
use super::situation::Situation;
use super::snaps::Snap;
use crate::prelude::*;

const MOVES: [Move; 5] = [Move::North, Move::East, Move::South, Move::West, Move::Stay];
const MAX_PASSES: usize = 3;
/// The share of a job's loss that counts even if its crew has a better one, since it may choose either.
const ALTERNATIVE: f32 = 0.02;
/// Makes blocking even a snap of one cell worth more than keeping to a foe.
const SNAP_WEIGHT: f32 = 2.0;
/// What it costs to close a rectangle for a follower, as a share of the rectangle's worth.
const THRIFT: f32 = 0.7;
/// The share of a job's loss that is expected when a robot can only just reach it.
const TIGHTNESS: f32 = 0.1;

/// Where a robot wants to go.
#[derive(Clone, Copy)]
pub struct Wish {
    pub goal: Pos,
    /// Of the shortest ways to the goal, it takes the one that leads toward this cell.
    pub aim: Pos,
    /// What losing a round costs, in cells.
    pub urgency: f32,
    /// Whether the step is already known to give a follower nothing.
    pub is_checked: bool,
}

impl Wish {
    pub fn new(goal: Pos, urgency: f32) -> Self {
        Self { goal, aim: goal, urgency, is_checked: false }
    }

    fn cost(&self, situation: &Situation, from: Pos, to: Pos) -> f32 {
        let rounds_lost = to.distance(self.goal) - (from.distance(self.goal) - 1).max(0);
        let paint = match situation.ground.board.cell(to) {
            Some(Cell::Painted(seat)) if seat != situation.seat => 0.0,
            Some(Cell::Blank) => 1.0,
            _ => 1.5,
        };
        let longer_leg = (to.x - self.aim.x).abs().max((to.y - self.aim.y).abs());
        let nicety = paint + (to.distance(self.aim) - from.distance(self.aim)) as f32 + 0.3 * longer_leg as f32;
        self.urgency * (rounds_lost as f32 + 0.01 * nicety)
    }
}

/// A job that some step of ours makes more or less likely.
struct Danger<'a> {
    job: &'a Job,
    /// In cells.
    loss: f32,
    /// By robot and then by move: the slack that it would have after this round.
    slacks: Vec<[i8; 5]>,
}

pub fn choose<'a>(
    situation: &Situation,
    wishes: &[Wish],
    threats: impl Iterator<Item = (&'a Job, &'a Exposure)>,
    snaps: &[Snap],
    caution: f32,
) -> Vec<Move> {
    let team = situation.team;
    let costs = own_costs(situation, wishes);
    let dangers: Vec<Danger> = threats.filter_map(|(job, exposure)| Danger::new(situation, job, exposure)).collect();

    let mut choices: Vec<usize> = costs.iter().map(cheapest).collect();
    for _ in 0..MAX_PASSES {
        let before = choices.clone();
        for robot in 0..team.len() {
            let mut totals = losses(&dangers, &choices, robot);
            let unblocked = losses_by_snaps(situation, snaps, &choices, robot);
            for (choice, total) in totals.iter_mut().enumerate() {
                *total = caution * (*total + unblocked[choice]) + costs[robot][choice];
                let lands_with =
                    |other: usize| team[other].after(MOVES[choices[other]]) == team[robot].after(MOVES[choice]);
                if situation.rules.collisions == Collisions::Any
                    && (0..team.len()).any(|other| other != robot && lands_with(other))
                {
                    *total += 0.5 * wishes[robot].urgency;
                }
            }
            choices[robot] = cheapest(&totals);
        }
        if choices == before {
            break;
        }
    }
    choices.into_iter().map(|choice| MOVES[choice]).collect()
}

/// By robot: what each move costs in time, and in cells given to a follower.
fn own_costs(situation: &Situation, wishes: &[Wish]) -> Vec<[f32; 5]> {
    let mut costs = Vec::new();
    // Two steps that are harmless alone can close a rectangle together.
    let mut earlier_steps = Vec::new();
    for (robot, (&pos, wish)) in situation.team.iter().zip(wishes).enumerate() {
        let follower = situation.follower_of(robot).filter(|_| situation.ground.wet == 0 && !wish.is_checked);
        let mut gifts = follower.map(|foe| situation.gifts(foe.seat));
        if let Some(gifts) = &mut gifts {
            gifts.soon_theirs.extend(&earlier_steps);
        }

        let own = MOVES.map(|step| {
            let next = pos.after(step);
            if !situation.ground.board.bounds().contains(next) {
                return f32::MAX;
            }
            let gift = gifts.as_ref().map_or(0, |gifts| gifts.cells_given(next));
            wish.cost(situation, pos, next) + THRIFT * situation.stakes.reversed().worth(gift)
        });
        if follower.is_some() {
            earlier_steps.push(pos.after(MOVES[cheapest(&own)]));
        }
        costs.push(own);
    }
    costs
}

fn cheapest(costs: &[f32; 5]) -> usize {
    (0..costs.len()).min_by(|&a, &b| costs[a].total_cmp(&costs[b])).expect("there are five")
}

/// What the rival is expected to gain after each move of one robot. Each of its robots does only one job.
fn losses(dangers: &[Danger], choices: &[usize], robot: usize) -> [f32; 5] {
    let mut totals = [0.0; 5];
    let mut worst_by_foe = [[0.0_f32; 5]; super::crew::MAX_SQUAD];
    for danger in dangers {
        let others = (0..choices.len()).filter(|&other| other != robot);
        let slack_of_others = others.map(|other| danger.slacks[other][choices[other]]).max().unwrap_or(i8::MIN);
        for choice in 0..MOVES.len() {
            let loss = danger.loss * danger.share(slack_of_others.max(danger.slacks[robot][choice]));
            totals[choice] += ALTERNATIVE * loss;
            for foe in danger.job.crew().iter() {
                let worst = &mut worst_by_foe[foe][choice];
                *worst = worst.max(loss / danger.job.crew().len() as f32);
            }
        }
    }
    for worst in worst_by_foe {
        for (total, loss) in totals.iter_mut().zip(worst) {
            *total += loss;
        }
    }
    totals
}

/// The same for the rectangles that close in this round unless a robot steps on their border.
fn losses_by_snaps(situation: &Situation, snaps: &[Snap], choices: &[usize], robot: usize) -> [f32; 5] {
    let blocks =
        |robot: usize, choice: usize, snap: &Snap| snap.rect.borders(situation.team[robot].after(MOVES[choice]));
    let mut totals = [0.0; 5];
    for snap in snaps {
        if (0..choices.len()).any(|other| other != robot && blocks(other, choices[other], snap)) {
            continue;
        }
        for choice in (0..MOVES.len()).filter(|&choice| !blocks(robot, choice, snap)) {
            totals[choice] += SNAP_WEIGHT * situation.stakes.reversed().worth(snap.gain);
        }
    }
    totals
}

impl<'a> Danger<'a> {
    fn new(situation: &Situation, job: &'a Job, exposure: &Exposure) -> Option<Self> {
        if situation.team.iter().any(|&pos| exposure.slack(pos) > 2) {
            return None;
        }
        let slacks_of = |&pos: &Pos| {
            let slack = exposure.slack(pos);
            let after = |step: Move| if slack < -8 { slack } else { exposure.slack(pos.after(step)) - 1 };
            MOVES.map(|step| after(step).clamp(-100, 100) as i8)
        };
        // A longer job is less sure to be the one that the rival has in mind.
        let likelihood = 1.0 / (1.0 + situation.style.fading * (job.rounds() - 1) as f32);
        let loss = situation.stakes.reversed().worth(job.gain) * likelihood;
        Some(Self { job, loss, slacks: situation.team.iter().map(slacks_of).collect() })
    }

    /// How much of the loss to expect, given the best slack of our robots. With none to spare, a second threat wins.
    fn share(&self, slack: i8) -> f32 {
        match i32::from(slack) {
            ..0 => 1.0 - 0.05 * f32::from(slack),
            slack if slack == self.job.rounds() - 1 => 0.0,
            0 => TIGHTNESS,
            1 => TIGHTNESS / 3.0,
            _ => 0.0,
        }
    }
}
