//! Searches a bot's parameters with the cross-entropy method: sample settings round a mean, play them all on the same
//! seeds, and move the mean to the best few. Averaging those forgives the noise that picking one winner would not.

use std::ops::ControlFlow;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rectangles_base::{Error, Result};
use rectangles_core::derive_seed;
use rectangles_sim::recipe::{Tunable, Tunables};

use super::axis::Axis;
use crate::bots::Bot;
use crate::tournament::estimate::t_95;
use crate::tournament::fault_counts::FaultCounts;
use crate::tournament::header::Header;
use crate::tournament::match_result::{MatchResult, Replays};
use crate::tournament::plan::Plan;
use crate::tournament::rating::points_for;
use crate::tournament::runner::Runner;

const GENERATIONS: u64 = 10;
const POPULATION: usize = 16;
const ELITE: usize = 4;
/// On an axis that runs from 0 to 1.
const FIRST_SPREAD: f64 = 0.25;
const MIN_SPREAD: f64 = 0.03;
/// The search is given up once a bot has faulted in every match of so many different games.
const GAMES_TO_GIVE_UP: u64 = 5;

/// Sees each result with the header that repeats it, and is also called now and then without one.
type Watch<'a> = dyn FnMut(&Header, Option<&MatchResult>) -> ControlFlow<()> + 'a;

pub struct Tuner {
    /// A gauntlet for the first bot. Its games and seed are replaced at each step.
    runner: Runner,
    bots: Vec<Bot>,
    tunables: Vec<Tunable>,
    axes: Vec<Axis>,
    search_games: u64,
    confirm_games: u64,
    /// Of all matches so far. Every setting of the first bot counts as that bot.
    pub faults: FaultCounts,
}

pub struct Tuned {
    pub bot: Bot,
    /// Shares of the points on the fresh seeds, before and after.
    pub before: f64,
    pub after: f64,
    /// Half the width of the 95% interval of the gain. One match gives none.
    pub margin: Option<f64>,
    pub matches: u64,
}

impl Tuned {
    pub fn is_confirmed(&self) -> bool {
        self.margin.is_some_and(|margin| self.after - self.before > margin)
    }
}

impl Tuner {
    /// `keys` are `KEY` or `KEY=LOW..HIGH`; with none, every parameter that has a range is searched. `matches` is about
    /// how many the search plays, and `confirm` how many each of the old and the new bot then play.
    pub fn new(runner: Runner, keys: &[String], matches: u64, confirm: u64) -> Result<Self> {
        let bots: Vec<Bot> = runner.bots().cloned().collect();
        let name = &bots[0].name;
        let tunables = bots[0].tunables();
        let axes: Vec<Axis> = if keys.is_empty() {
            (0..tunables.len()).filter_map(|tunable| Axis::whole(&tunables, tunable)).collect()
        } else {
            let axes: Result<_, String> = keys.iter().map(|key| Axis::parse(&tunables, key)).collect();
            axes.map_err(|cause| Error::Input(format!("{name}: {cause}")))?
        };
        if axes.is_empty() {
            return Err(Error::Input(format!(
                "{name} has no parameter with a range to search; a manifest's need `min` and `max`"
            )));
        }

        let pass_length = runner.plan.pass_length();
        Ok(Self {
            search_games: matches.div_ceil(GENERATIONS * POPULATION as u64 * pass_length),
            confirm_games: confirm.div_ceil(pass_length),
            faults: FaultCounts::new(&runner.plan.bots),
            runner,
            bots,
            tunables,
            axes,
        })
    }

    pub fn total_matches(&self) -> u64 {
        let games = GENERATIONS * POPULATION as u64 * self.search_games + 2 * self.confirm_games;
        games * self.runner.plan.pass_length()
    }

    /// `None` if `watch` breaks, or if a bot faults in every match, so that there is nothing to learn.
    pub fn run(&mut self, watch: &mut Watch) -> Result<Option<Tuned>> {
        let seed = self.runner.plan.seed;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(derive_seed(seed, "tune", 0));
        let mean = self.axes.iter().map(|axis| axis.position(self.tunables[axis.tunable].value)).collect();
        let mut distribution = Distribution { mean, spread: vec![FIRST_SPREAD; self.axes.len()] };

        for generation in 0..GENERATIONS {
            let generation_seed = derive_seed(seed, "generation", generation);
            let mut candidates = Vec::new();
            for _ in 0..POPULATION {
                let point = distribution.sample(&mut random);
                let Some(merits) = self.play(self.bot_at(&point), generation_seed, self.search_games, watch)? else {
                    return Ok(None);
                };
                let fitness = merits.iter().map(|merit| merit.points + merit.lead).sum();
                candidates.push(Candidate { point, fitness });
            }

            let games_so_far = (generation + 1) * self.search_games;
            if games_so_far >= GAMES_TO_GIVE_UP && self.faults.never_finished().is_some() {
                return Ok(None);
            }
            candidates.sort_by(|a, b| b.fitness.total_cmp(&a.fitness));
            distribution.move_to(&candidates[..ELITE]);
        }
        self.confirm(self.bot_at(&distribution.mean), watch)
    }

    /// The old and the new bot play the same fresh seeds, and their points are compared match by match.
    fn confirm(&mut self, bot: Bot, watch: &mut Watch) -> Result<Option<Tuned>> {
        let seed = derive_seed(self.runner.plan.seed, "confirm", 0);
        let Some(old) = self.play(self.bots[0].clone(), seed, self.confirm_games, watch)? else { return Ok(None) };
        let Some(new) = self.play(bot.clone(), seed, self.confirm_games, watch)? else { return Ok(None) };

        let matches = old.len() as u64;
        let mean_points = |merits: &[Merit]| merits.iter().map(|merit| merit.points).sum::<f64>() / matches as f64;
        let before = mean_points(&old);
        let after = mean_points(&new);

        let deviations = old.iter().zip(&new).map(|(old, new)| (new.points - old.points) - (after - before));
        // One imaginary pair that differs keeps a few lucky matches from looking certain.
        let squares = 1.0 + deviations.map(|deviation| deviation * deviation).sum::<f64>();
        let margin = t_95(matches).map(|t| t * squares.sqrt() / matches as f64);
        Ok(Some(Tuned { bot, before, after, margin, matches }))
    }

    /// Its spec has the values as overrides, so that a match in which it faults can be repeated.
    fn bot_at(&self, point: &[f64]) -> Bot {
        let mut values: Vec<f64> = self.tunables.iter().map(|tunable| tunable.value).collect();
        let mut spec = self.bots[0].spec.clone();
        for (axis, &position) in self.axes.iter().zip(point) {
            let tunable = &self.tunables[axis.tunable];
            values[axis.tunable] = axis.value(position);
            spec = spec.with_override(&tunable.key, &tunable.spec.kind.show(values[axis.tunable]));
        }
        let mut bot = self.bots[0].with_values(&values);
        bot.spec = spec;
        bot
    }

    /// In the plan's order. `None` if `watch` breaks.
    fn play(&mut self, bot: Bot, seed: u64, games: u64, watch: &mut Watch) -> Result<Option<Vec<Merit>>> {
        let limits = self.runner.limits;
        let mut bots = self.bots.clone();
        bots[0] = bot;
        let plan = Plan { seed, games, ..self.runner.plan.clone() };
        let header = Header::new(plan.clone(), bots.iter().map(|bot| bot.spec.clone()).collect(), limits);

        let mut merits = vec![None; plan.matches() as usize];
        let mut flow = ControlFlow::Continue(());
        Runner::new(&plan, bots, limits, Some(self.runner.jobs)).run(0..plan.matches(), Replays::None, |result| {
            if let Some(result) = &result {
                merits[result.index as usize] =
                    Some(Merit::of(result, plan.settings[result.setting].rules.claimable()));
                self.faults.add(result);
            }
            flow = watch(&header, result.as_ref());
            Ok(flow)
        })?;
        Ok(if flow.is_break() { None } else { merits.into_iter().collect() })
    }
}

struct Candidate {
    point: Vec<f64>,
    fitness: f64,
}

/// A normal distribution on each axis.
struct Distribution {
    mean: Vec<f64>,
    spread: Vec<f64>,
}

impl Distribution {
    fn sample(&self, random: &mut Xoshiro256PlusPlus) -> Vec<f64> {
        // Twelve uniform numbers sum to very nearly a normal one.
        let mut normal = || (0..12).map(|_| random.random::<f64>()).sum::<f64>() - 6.0;
        self.mean.iter().zip(&self.spread).map(|(mean, spread)| (mean + spread * normal()).clamp(0.0, 1.0)).collect()
    }

    fn move_to(&mut self, elite: &[Candidate]) {
        let count = elite.len() as f64;
        for (axis, (mean, spread)) in self.mean.iter_mut().zip(&mut self.spread).enumerate() {
            let positions = elite.iter().map(|candidate| candidate.point[axis]);
            // Measured from the old mean, the spread stays wide while the mean is on the move.
            let variance = positions.clone().map(|position| (position - *mean).powi(2)).sum::<f64>() / count;
            *spread = (0.5 * *spread + 0.4 * variance.sqrt()).max(MIN_SPREAD);
            *mean = positions.sum::<f64>() / count;
        }
    }
}

/// How the first bot did in one match.
#[derive(Clone, Copy)]
struct Merit {
    /// The share of its rivals that it beat, or of the board if it played alone.
    points: f64,
    /// Its mean lead as a share of the board, which shows the way while every match is won, or lost.
    lead: f64,
}

impl Merit {
    fn of(result: &MatchResult, claimable: u32) -> Self {
        let share = |score: u32| f64::from(score) / f64::from(claimable);
        let own = result.seat_of(0).expect("a gauntlet's first bot is in every match");
        let rivals: Vec<_> = result.seats.iter().filter(|seat| seat.bot != 0).collect();
        if rivals.is_empty() {
            return Self { points: if own.fault.is_some() { 0.0 } else { share(own.score) }, lead: 0.0 };
        }

        let points: f64 = rivals.iter().map(|rival| points_for(own.rank, rival.rank)).sum();
        let lead: f64 = rivals.iter().map(|rival| share(own.score) - share(rival.score)).sum();
        Self { points: points / rivals.len() as f64, lead: lead / rivals.len() as f64 }
    }
}
