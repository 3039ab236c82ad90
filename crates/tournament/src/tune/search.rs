//! Searches a bot's parameters: plays the optimiser's settings generation by generation, and confirms the best.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use rectangles_base::{Error, Result};
use rectangles_bots::Bot;
use rectangles_core::derive_seed;
use rectangles_ratings::Mean;
use rectangles_sim::recipe::{Tunable, Tunables};

use super::axis::Axis;
use super::model::Sample;
use super::optimiser::{GENERATIONS, Optimiser, POPULATION};
use super::state::TuningState;
use crate::gauntlet::{Gauntlet, Watch};
use crate::header::Header;
use crate::merit::{Aim, Merit};

/// The search is given up once a bot has faulted in every match of so many different games.
const GAMES_TO_GIVE_UP: u64 = 5;
/// The rest of a time budget is for the confirmation.
const SHARE_OF_TIME_TO_SEARCH: f64 = 0.85;
/// The confirmation is played in parts, so that running out of time loses only the last.
const CONFIRMATION_PARTS: u64 = 16;

#[derive(Clone, Copy)]
pub struct Budget {
    /// About how many the search plays, with those that it resumes from.
    pub matches: u64,
    /// How many the old and the new bot then each play.
    pub confirm: u64,
    /// For both together.
    pub time: Option<Duration>,
}

pub struct Tuner {
    pub gauntlet: Gauntlet,
    pub state: TuningState,
    /// The settings that were played in this run's latest generation, even if that was cut short.
    pub latest: Vec<Tried>,
    original: Bot,
    tunables: Vec<Tunable>,
    axes: Vec<Axis>,
    aim: Aim,
    budget: Budget,
    started: Instant,
}

/// Where the search stands after a generation.
pub struct Generation<'a> {
    pub state: &'a TuningState,
    /// The aim's mean figure over the generation's settings.
    pub mean: f64,
    /// The searched parameters, with the best values so far.
    pub best: Vec<Tunable>,
}

/// One setting of a generation.
pub struct Tried {
    /// The searched parameters, with its values.
    pub values: Vec<Tunable>,
    /// The aim's mean figure.
    pub figure: f64,
    pub matches: usize,
}

/// The aim's figure on fresh seeds.
#[derive(Clone, Copy)]
pub struct Confirmation {
    pub before: f64,
    pub after: f64,
    pub change: Mean,
    pub matches: u64,
}

impl Tuner {
    /// `keys` are `KEY` or `KEY=LOW..HIGH`; with none, every parameter of the first bot that has a range is searched.
    pub fn new(gauntlet: Gauntlet, keys: &[String], aim: Aim, budget: Budget) -> Result<Self> {
        let original = gauntlet.runner.bots().next().expect("a plan has a bot").clone();
        let tunables = original.tunables();
        let axes = Axis::all(&tunables, keys).map_err(|cause| Error::Input(format!("{}: {cause}", original.name)))?;
        if axes.is_empty() {
            return Err(Error::Input(format!(
                "{} has no parameter with a range to search. In a manifest, give a parameter a `min` and a `max`",
                original.name
            )));
        }

        let runner = &gauntlet.runner;
        if aim == Aim::Rank && runner.plan.settings.iter().all(|setting| setting.players == 1) {
            return Err(Error::Input("--aim rank needs rivals, since a bot that plays alone is always first".into()));
        }

        let ranges: Vec<String> = axes.iter().map(|axis| axis.describe(&tunables)).collect();
        let mut terms = Header::new(runner.plan.clone(), Vec::new(), runner.limits).all_terms();
        terms.push(format!("the opponents {}", runner.plan.bots[1..].join(", ")));
        terms.push(format!("--param {}", ranges.join(",")));
        terms.extend(aim.to_possible_value().map(|aim| format!("--aim {}", aim.get_name())));
        let state = TuningState::new(runner.plan.seed, terms, runner.bots().map(Bot::fingerprint).collect());
        Ok(Self { gauntlet, state, latest: Vec::new(), original, tunables, axes, aim, budget, started: Instant::now() })
    }

    /// Goes on from a stored search, or says how that one differs.
    pub fn resume(&mut self, stored: TuningState) -> Result<(), String> {
        let bots = Vec::from_iter(self.gauntlet.runner.bots());
        if let Some(reason) = stored.obstacle_to(&self.state, &bots, self.axes.len()) {
            return Err(format!("holds a different search: {reason}"));
        }
        self.state.samples = stored.samples;
        Ok(())
    }

    /// Returns the best bot, and tells `report` of each generation. There is none if `watch` breaks, if a bot faults in
    /// every match, or if the time is up before a generation ends.
    pub fn search(
        &mut self,
        watch: &mut Watch,
        mut report: impl FnMut(Generation) -> Result<()>,
    ) -> Result<Option<Bot>> {
        let matches_before = self.state.matches();
        let (mut best, mut settings) = self.next_generation();
        for generations_left in (1..=GENERATIONS - self.state.generations() % GENERATIONS).rev() {
            let games = self.games_for_each_setting(generations_left, self.state.matches() - matches_before);
            if games == 0 {
                break;
            }
            let Some(mean) = self.play_generation(settings, games, watch)? else {
                if self.time_left(SHARE_OF_TIME_TO_SEARCH) == Some(Duration::ZERO) {
                    break;
                }
                return Ok(None);
            };

            let games_so_far = (self.state.matches() - matches_before) / self.matches_per_game();
            let has_only_forfeits = self.gauntlet.faults.never_finished().is_some();
            if has_only_forfeits && games_so_far >= GAMES_TO_GIVE_UP {
                return Ok(None);
            }
            (best, settings) = self.next_generation();
            // A report would save these forfeits, and a resumed search would learn from them.
            if has_only_forfeits {
                continue;
            }
            report(Generation { state: &self.state, mean, best: self.values_at(&best) })?;
        }
        let has_learnt = !self.state.samples.is_empty() && self.gauntlet.faults.never_finished().is_none();
        Ok(has_learnt.then(|| self.bot_at(&best)))
    }

    /// The old and the new bot play the same fresh seeds. `None` if `watch` breaks or the time is up before they have.
    pub fn confirm(&mut self, bot: &Bot, watch: &mut Watch) -> Result<Option<Confirmation>> {
        let seed = derive_seed(self.state.seed, "confirm", self.state.generations());
        let original = self.original.clone();
        let mut old = Vec::new();
        let mut new = Vec::new();
        let all_games = self.budget.confirm.div_ceil(self.gauntlet.pass_length());
        for part in 0..CONFIRMATION_PARTS.min(all_games) {
            let games = (all_games - part).div_ceil(CONFIRMATION_PARTS);
            let seed = derive_seed(seed, "part", part);
            let Some(old_part) = self.play(&original, seed, games, 1.0, watch)? else { break };
            let Some(new_part) = self.play(bot, seed, games, 1.0, watch)? else { break };
            old.extend(old_part);
            new.extend(new_part);
        }

        Ok((!old.is_empty()).then(|| Confirmation {
            before: self.aim.mean(&old),
            after: self.aim.mean(&new),
            change: self.aim.change(&old, &new),
            matches: old.len() as u64,
        }))
    }

    /// How many matches the search and the confirmation play at most, with those resumed from.
    pub fn most_matches(&self) -> u64 {
        let rounded_up = |matches: u64, unit: u64| matches.div_ceil(unit).saturating_mul(unit);
        let search = rounded_up(self.budget.matches, self.matches_per_game()).max(self.state.matches());
        search.saturating_add(2 * rounded_up(self.budget.confirm, self.gauntlet.pass_length()))
    }

    fn next_generation(&self) -> (Vec<f64>, Vec<Vec<f64>>) {
        let snap = |axis: usize, position: f64| rounded(self.axes[axis].position(self.axes[axis].value(position)));
        let start = self.axes.iter().map(|axis| rounded(axis.position(self.tunables[axis.tunable].value))).collect();
        let seed = derive_seed(self.state.seed, "tune", self.state.generations());
        Optimiser { start, snap: &snap }.next_generation(&self.state.samples, seed)
    }

    /// The matches of a generation in which each setting plays one game of every line-up.
    fn matches_per_game(&self) -> u64 {
        POPULATION as u64 * self.gauntlet.pass_length()
    }

    /// An even share of the matches that are left, or of the time. `played` counts only this run's matches.
    fn games_for_each_setting(&self, generations_left: u64, played: u64) -> u64 {
        let matches_left = self.budget.matches.saturating_sub(self.state.matches());
        let by_matches = matches_left.div_ceil(generations_left * self.matches_per_game());
        let Some(time_left) = self.time_left(SHARE_OF_TIME_TO_SEARCH) else { return by_matches };

        // Nothing is known of the speed at first, so the first generation is as short as can be.
        let affordable = played as f64 * time_left.div_duration_f64(self.started.elapsed());
        let by_time = affordable as u64 / (generations_left * self.matches_per_game());
        by_matches.min(by_time.max(1))
    }

    /// Returns the aim's mean figure. A generation that is cut short is dropped.
    fn play_generation(&mut self, settings: Vec<Vec<f64>>, games: u64, watch: &mut Watch) -> Result<Option<f64>> {
        let generation = self.state.generations();
        let seed = derive_seed(self.state.seed, "generation", generation);
        let mut samples: Vec<Sample> = Vec::new();
        let mut sum = 0.0;
        for point in settings {
            // The same setting on the same seeds would only play the same matches again.
            let repeat = samples.iter().filter(|earlier| earlier.point == point).count() as u64;
            let seed = derive_seed(seed, "repeat", repeat);
            let Some(merits) = self.play(&self.bot_at(&point), seed, games, SHARE_OF_TIME_TO_SEARCH, watch)? else {
                return Ok(None);
            };
            if samples.is_empty() {
                self.latest.clear();
            }
            let figure = self.aim.mean(&merits);
            self.latest.push(Tried { values: self.values_at(&point), figure, matches: merits.len() });
            sum += figure;
            let fitness = rounded(self.aim.fitness(&merits));
            samples.push(Sample { point, fitness, matches: merits.len() as u64, generation, repeat });
        }
        self.state.samples.extend(samples);
        Ok(Some(sum / POPULATION as f64))
    }

    /// `None` if `watch` breaks, or if this share of the time is used up.
    fn play(&mut self, bot: &Bot, seed: u64, games: u64, share: f64, watch: &mut Watch) -> Result<Option<Vec<Merit>>> {
        let deadline = self.time_left(share).map(|left| Instant::now() + left);
        self.gauntlet.play(bot, seed, games, &mut |header, result| {
            watch(header, result)?;
            let is_late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if is_late { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    /// Until this share of the time budget is used up, if there is one.
    fn time_left(&self, share: f64) -> Option<Duration> {
        Some(self.budget.time?.mul_f64(share).saturating_sub(self.started.elapsed()))
    }

    /// The searched parameters, with their values at a point.
    fn values_at(&self, point: &[f64]) -> Vec<Tunable> {
        let values = self.bot_at(point).tunables();
        self.axes.iter().map(|axis| values[axis.tunable].clone()).collect()
    }

    /// Its spec has the values as overrides, so that a match in which it faults can be repeated.
    fn bot_at(&self, point: &[f64]) -> Bot {
        let mut values: Vec<f64> = self.tunables.iter().map(|tunable| tunable.value).collect();
        let mut spec = self.original.spec.clone();
        for (axis, &position) in self.axes.iter().zip(point) {
            let tunable = &self.tunables[axis.tunable];
            values[axis.tunable] = axis.value(position);
            spec = spec.with_override(&tunable.key, &tunable.spec.kind.show(values[axis.tunable]));
        }
        let mut bot = self.original.with_values(&values);
        bot.spec = spec;
        bot
    }
}

/// Few digits come back from a file exactly, so a resumed search goes on as if it had never stopped.
fn rounded(value: f64) -> f64 {
    (value * 1e9).round() / 1e9
}
