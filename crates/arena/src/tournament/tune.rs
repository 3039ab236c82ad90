//! Searches a bot's parameters with the cross-entropy method: sample settings round a mean, play them all on the same
//! seeds, and move the mean to the best few. Averaging those forgives the noise that picking one winner would not.

use std::ops::ControlFlow;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::rating::Z_95;
use super::{MatchResult, Plan, Replays, Runner};
use crate::bots::{Bot, Limits};
use rectangles_base::{Error, Result, same_name, unknown};
use rectangles_core::derive_seed;
use rectangles_sim::recipe::ParamKind;
use rectangles_sim::recipe::{Tunable, Tunables};

const GENERATIONS: u64 = 10;
const POPULATION: usize = 16;
const ELITE: usize = 4;
/// On an axis that runs from 0 to 1.
const FIRST_SPREAD: f64 = 0.25;
const LEAST_SPREAD: f64 = 0.03;

/// One parameter's range, mapped onto 0 to 1.
struct Axis {
    /// Its place among the bot's tunables.
    knob: usize,
    kind: ParamKind,
    least: f64,
    most: f64,
}

impl Axis {
    /// A wide range of counts is searched by ratio, since 5 to 10 matters as much as 500 to 1000.
    fn is_logarithmic(&self) -> bool {
        self.kind == ParamKind::Int && self.least >= 0.0 && self.most > 20.0 * (self.least + 1.0)
    }

    fn position(&self, value: f64) -> f64 {
        let warp = |offset: f64| if self.is_logarithmic() { offset.ln_1p() } else { offset };
        warp(value.clamp(self.least, self.most) - self.least) / warp(self.most - self.least).max(f64::MIN_POSITIVE)
    }

    fn value(&self, position: f64) -> f64 {
        let span = self.most - self.least;
        let value =
            self.least + if self.is_logarithmic() { (position * span.ln_1p()).exp_m1() } else { position * span };
        let scale = if self.kind == ParamKind::Float { 10_f64.powf(3.0 - span.max(1e-9).log10().floor()) } else { 1.0 };
        ((value * scale).round() / scale).clamp(self.least, self.most)
    }
}

pub struct Tuner {
    /// A gauntlet for the first bot. Its games and seed are replaced at each step.
    plan: Plan,
    bots: Vec<Bot>,
    limits: Limits,
    jobs: usize,
    tunables: Vec<Tunable>,
    axes: Vec<Axis>,
    search_games: u64,
    confirm_games: u64,
}

pub struct Tuned {
    pub bot: Bot,
    /// Shares of the points on the fresh seeds, before and after.
    pub before: f64,
    pub after: f64,
    /// Half the width of the 95% interval of the gain.
    pub margin: f64,
    pub matches: u64,
}

impl Tuned {
    pub fn is_confirmed(&self) -> bool {
        self.after - self.before > self.margin
    }
}

impl Tuner {
    /// `keys` are `KEY` or `KEY=LOW..HIGH`; with none, every parameter that has a range is searched. `matches` is about
    /// how many the search plays, and `confirm` how many each of the old and the new bot then play.
    pub fn new(runner: &Runner, keys: &[String], matches: u64, confirm: u64) -> Result<Self> {
        let bots: Vec<Bot> = runner.bots().cloned().collect();
        let bot = &bots[0];
        let tunables = bot.tunables();
        let whole = |(knob, Tunable { spec, .. }): (usize, &Tunable)| {
            spec.is_bounded().then_some(Axis { knob, kind: spec.kind, least: spec.min, most: spec.max })
        };
        let axes: Result<Vec<Axis>, String> = if keys.is_empty() {
            Ok(tunables.iter().enumerate().filter_map(whole).collect())
        } else {
            keys.iter().map(|key| chosen_axis(&tunables, key)).collect()
        };
        let axes = axes.map_err(|cause| Error::Input(format!("{}: {cause}", bot.name)))?;
        if axes.is_empty() {
            return Err(Error::Input(format!(
                "{} has no parameter with a range to search; a manifest's need `min` and `max`",
                bot.name
            )));
        }
        let pass = runner.plan.pass_length();
        let search_games = matches.div_ceil(GENERATIONS * POPULATION as u64 * pass);
        let Runner { ref plan, limits, jobs, .. } = *runner;
        Ok(Self {
            plan: plan.clone(),
            bots,
            limits,
            jobs,
            tunables,
            axes,
            search_games,
            confirm_games: confirm.div_ceil(pass),
        })
    }

    pub fn total_matches(&self) -> u64 {
        (GENERATIONS * POPULATION as u64 * self.search_games + 2 * self.confirm_games) * self.plan.pass_length()
    }

    /// `progress` is called for each match.
    pub fn run(&self, progress: &mut dyn FnMut()) -> Result<Tuned> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(derive_seed(self.plan.seed, "tune", 0));
        let mut mean: Vec<f64> = self.axes.iter().map(|axis| axis.position(self.tunables[axis.knob].value)).collect();
        let mut spread = vec![FIRST_SPREAD; mean.len()];
        for generation in 0..GENERATIONS {
            let mut scored = Vec::new();
            for _ in 0..POPULATION {
                // Twelve uniform numbers sum to very nearly a normal one.
                let mut normal = || (0..12).map(|_| random.random::<f64>()).sum::<f64>() - 6.0;
                let point: Vec<f64> =
                    mean.iter().zip(&spread).map(|(mean, spread)| (mean + spread * normal()).clamp(0.0, 1.0)).collect();
                let matches = self.play(
                    &self.bot_at(&point),
                    derive_seed(self.plan.seed, "generation", generation),
                    self.search_games,
                    progress,
                )?;
                scored.push((matches.iter().map(|(points, lead)| points + lead).sum::<f64>(), point));
            }
            scored.sort_by(|a, b| b.0.total_cmp(&a.0));
            for axis in 0..mean.len() {
                let elite = scored[..ELITE].iter().map(|(_, point)| point[axis]);
                // Measured from the old mean, the spread stays wide while the mean is on the move.
                let scatter =
                    (elite.clone().map(|position| (position - mean[axis]).powi(2)).sum::<f64>() / ELITE as f64).sqrt();
                spread[axis] = (0.5 * spread[axis] + 0.4 * scatter).max(LEAST_SPREAD);
                mean[axis] = elite.sum::<f64>() / ELITE as f64;
            }
        }
        self.confirm(self.bot_at(&mean), progress)
    }

    fn confirm(&self, bot: Bot, progress: &mut dyn FnMut()) -> Result<Tuned> {
        let seed = derive_seed(self.plan.seed, "confirm", 0);
        let (old, new) = (
            self.play(&self.bots[0], seed, self.confirm_games, progress)?,
            self.play(&bot, seed, self.confirm_games, progress)?,
        );
        let count = old.len() as f64;
        let [before, after] = [&old, &new].map(|matches| matches.iter().map(|(points, _)| points).sum::<f64>() / count);
        // One imaginary pair that differs keeps a few lucky matches from looking certain.
        let squares =
            1.0 + old.iter().zip(&new).map(|(old, new)| (new.0 - old.0 - (after - before)).powi(2)).sum::<f64>();
        Ok(Tuned { bot, before, after, margin: Z_95 * squares.sqrt() / count, matches: old.len() as u64 })
    }

    fn bot_at(&self, point: &[f64]) -> Bot {
        let mut values: Vec<f64> = self.tunables.iter().map(|knob| knob.value).collect();
        self.axes.iter().zip(point).for_each(|(axis, &position)| values[axis.knob] = axis.value(position));
        self.bots[0].with_values(&values)
    }

    /// For each match in order: the share of its rivals that the bot beat, and its mean lead as a share of the board.
    /// The lead shows the way while every match is won, or lost.
    fn play(&self, bot: &Bot, seed: u64, games: u64, progress: &mut dyn FnMut()) -> Result<Vec<(f64, f64)>> {
        let (plan, bots) =
            (Plan { seed, games, ..self.plan.clone() }, [std::slice::from_ref(bot), &self.bots[1..]].concat());
        let mut results = vec![(0.0, 0.0); plan.matches() as usize];
        Runner::new(&plan, bots, self.limits, Some(self.jobs)).run(0..plan.matches(), Replays::None, |played| {
            if let Some(played) = played {
                results[played.index as usize] = merit(&played, plan.settings[played.setting].rules.claimable());
                progress();
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(results)
    }
}

fn merit(played: &MatchResult, claimable: u32) -> (f64, f64) {
    let (own, rivals): (Vec<_>, Vec<_>) = played.seats.iter().partition(|seat| seat.bot == 0);
    let share = |score: u32| f64::from(score) / f64::from(claimable);
    if rivals.is_empty() {
        return (if own[0].fault.is_some() { 0.0 } else { share(own[0].score) }, 0.0);
    }
    let points: f64 = rivals.iter().map(|rival| 0.5 + 0.5 * f64::from(rival.rank.cmp(&own[0].rank) as i8)).sum();
    let lead: f64 = rivals.iter().map(|rival| share(own[0].score) - share(rival.score)).sum();
    (points / rivals.len() as f64, lead / rivals.len() as f64)
}

fn chosen_axis(tunables: &[Tunable], text: &str) -> Result<Axis, String> {
    let (key, range) = text.split_once('=').map_or((text, None), |(key, range)| (key, Some(range)));
    let named = |knob: &Tunable| same_name(&knob.key, key) || same_name(knob.spec.name, key);
    let (knob, Tunable { spec, .. }) =
        match tunables.iter().enumerate().filter(|(_, knob)| named(knob)).collect::<Vec<_>>()[..] {
            [found] => found,
            [] => return Err(unknown("parameter", key, tunables.iter().map(|knob| &knob.key))),
            ref several => {
                return Err(format!(
                    "`{key}` could be {}",
                    several.iter().map(|(_, knob)| knob.key.as_str()).collect::<Vec<_>>().join(" or ")
                ));
            }
        };
    let ends = |range: &str| {
        range.split_once("..").and_then(|(low, high)| Some((low.trim().parse().ok()?, high.trim().parse().ok()?)))
    };
    let fits = |&(least, most): &(f64, f64)| {
        spec.min <= least
            && least < most
            && most <= spec.max
            && (spec.kind == ParamKind::Float || least.fract() + most.fract() == 0.0)
    };
    let ends = range.map_or(spec.is_bounded().then_some((spec.min, spec.max)), ends).filter(fits);
    let (least, most) =
        ends.ok_or_else(|| format!("give `{key}` a range as {key}=LOW..HIGH, within {}", spec.range()))?;
    Ok(Axis { knob, kind: spec.kind, least, most })
}
