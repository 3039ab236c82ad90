//! Loads and tries every entrant before a tournament, so that all problems are known at once.

use std::time::{Duration, Instant};

use super::{Plan, Setting, cores, in_parallel};
use crate::bots::{Bot, BotSpec, Limits, MatchBuilder, Resolver, name_repeats};
use rectangles_base::{Error, Result, plural};
use rectangles_core::Keep;
use rectangles_core::Rules;

/// How long a trial goes on after the first reply.
const TRIAL_TIME: Duration = Duration::from_millis(150);
const SPARRING_PARTNER: &str = "localized";

/// The bots that can play.
pub struct Field {
    pub bots: Vec<Bot>,
    /// What the user should know about the others, and about those that faulted in their trial.
    pub warnings: Vec<String>,
    /// The mean time of a first round and of a later one, in the trials.
    pace: (Duration, Duration),
}

struct Trial {
    fault: Option<String>,
    first_round: Duration,
    later_round: Duration,
}

impl Field {
    /// A bot that cannot be loaded or started is an error, and one that faults in its trial is a warning. With
    /// `skip_broken` both are left out, unless `veterans` names them.
    pub fn check(
        resolver: &Resolver,
        specs: &[BotSpec],
        setting: Setting,
        limits: Limits,
        skip_broken: bool,
        veterans: &[String],
    ) -> Result<Self> {
        let (mut bots, mut broken) = (Vec::new(), Vec::new());
        for spec in specs.iter().map(|spec| resolver.expand(spec)).collect::<Result<Vec<_>>>()?.concat() {
            match resolver.find(&spec).and_then(|bot| bot.prepare().map(|()| bot)) {
                Ok(bot) => bots.push(bot),
                Err(error) => broken.push(error.to_string()),
            }
        }
        name_repeats(&mut bots);
        let partner = resolver.shipped(SPARRING_PARTNER);
        let trials = in_parallel(bots.len(), cores(), |bot| try_one(&bots[bot], &partner, setting, limits));
        let (mut field, mut faulty) =
            (Self { bots: Vec::new(), warnings: Vec::new(), pace: Default::default() }, Vec::new());
        for (bot, trial) in bots.into_iter().zip(trials) {
            match trial {
                Err(error) => broken.push(error.to_string()),
                Ok(Trial { fault: Some(fault), .. }) if skip_broken && !veterans.contains(&bot.name) => {
                    broken.push(fault)
                }
                Ok(Trial { fault, first_round, later_round }) => {
                    faulty.extend(fault);
                    field.pace = (field.pace.0 + first_round, field.pace.1 + later_round);
                    field.bots.push(bot);
                }
            }
        }
        if !broken.is_empty() && !skip_broken {
            let count = plural(broken.len(), "bot");
            return Err(Error::Input(format!(
                "{count} cannot play (--skip-broken goes on without):\n{}",
                [broken, faulty].concat().join("\n")
            )));
        }
        field.warnings.extend(broken.into_iter().map(|problem| format!("left out: {problem}")));
        field.warnings.extend(
            faulty.into_iter().map(|fault| format!("{fault}\nIt plays all the same; --skip-broken leaves it out.")),
        );
        let count = field.bots.len().max(1) as u32;
        field.pace = (field.pace.0 / count, field.pace.1 / count);
        Ok(field)
    }

    /// A rough time for this many of a plan's matches.
    pub fn estimate(&self, plan: &Plan, matches: u64, jobs: usize) -> Duration {
        // Duels of the classic bots last about this long.
        let rounds = |rules: &Rules| f64::from(rules.max_rounds.min(7 * (rules.width + rules.height) as u32));
        let mean_rounds =
            plan.settings.iter().map(|setting| rounds(&setting.rules)).sum::<f64>() / plan.settings.len() as f64;
        let seconds = (self.pace.0.as_secs_f64() + self.pace.1.as_secs_f64() * mean_rounds) * matches as f64
            / jobs.min(cores()) as f64;
        Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
    }
}

fn try_one(bot: &Bot, partner: &Bot, setting: Setting, limits: Limits) -> Result<Trial> {
    let started = Instant::now();
    let seats = [bot].into_iter().chain(std::iter::repeat_n(partner, setting.players - 1));
    let mut arena = MatchBuilder::new(limits).start(seats, setting.rules, 0, Keep::Result)?;
    arena.step();
    let first_round = started.elapsed();
    while !arena.is_over() && arena.record().faults[0].is_none() && started.elapsed() < first_round + TRIAL_TIME {
        arena.step();
    }
    let fault = arena.record().faults[0].as_ref().map(|fault| format!("{} in its trial: {fault}", bot.name));
    Ok(Trial { fault, first_round, later_round: (started.elapsed() - first_round) / arena.game().round().max(1) })
}
