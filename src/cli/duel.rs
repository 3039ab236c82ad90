//! `rectangles duel`

use serde_json::json;

use super::args::{JobArgs, RuleArgs, within};
use super::run_control::{OnHangUp, RunControl};
use super::{Context, output};
use rectangles_arena::scenario::Scenario;
use rectangles_arena::tournament::{Duel, Header, Plan, Report, Runner, Sprt, Verdict};
use rectangles_base::{Activity, Error, Result, plural, printable};
use rectangles_core::fresh_seed;

/// Play two bots until it is clear whether the first is better
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles duel new.py old.py
  rectangles duel mondrian:riskiness=0.2 mondrian --elo1 10 --games 50000")]
pub struct Args {
    /// The bot in question
    first: String,
    /// The bot that it must beat
    second: String,
    /// The advantage in Elo that counts as not better
    #[arg(long, value_name = "ELO", default_value_t = 0.0, allow_negative_numbers = true, value_parser = within(-1000.0..=1000.0))]
    elo0: f64,
    /// The advantage in Elo that counts as better; a smaller one takes more games
    #[arg(long, value_name = "ELO", default_value_t = 30.0, allow_negative_numbers = true, value_parser = within(-1000.0..=1000.0))]
    elo1: f64,
    /// The accepted chance of a wrong "better"
    #[arg(long, value_name = "P", default_value_t = 0.05, value_parser = within(1e-9..=0.5))]
    alpha: f64,
    /// The accepted chance of a wrong "not better"
    #[arg(long, value_name = "P", default_value_t = 0.05, value_parser = within(1e-9..=0.5))]
    beta: f64,
    /// Give up after this many matches
    #[arg(long, value_name = "N", default_value_t = 5_000, value_parser = within(1..=1_000_000_000_u64))]
    games: u64,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let sprt = Sprt { elo0: args.elo0, elo1: args.elo1, alpha: args.alpha, beta: args.beta };
    if sprt.elo0 >= sprt.elo1 {
        return Err(Error::Input(format!("--elo1 must be above --elo0, which is {}", sprt.elo0)));
    }
    let scenario = args.rules.scenario(&[args.first, args.second])?;
    let scenario = Scenario { games: Some(args.games.div_ceil(scenario.rules_grid()?.len() as u64)), ..scenario };
    let bots = context.resolver.find_all(&scenario.bots, scenario.host)?;
    let plan = Plan::new(
        &scenario,
        bots.iter().map(|bot| bot.name.clone()).collect(),
        scenario.seed.unwrap_or_else(fresh_seed),
    )?;
    let runner = Runner::new(&plan, bots.clone(), scenario.limits(), args.jobs.jobs);
    let header = Header::new(plan, scenario.bots.clone(), scenario.limits());

    let mut control = RunControl::new(None);
    control.catch_signals(OnHangUp::StopCleanly);
    let activity = Activity::start("Playing");
    let (lower, upper) = sprt.bounds();
    let duel = Duel::play(&runner, sprt, |duel, played| {
        if let Some(played) = played {
            control.report_faults(&header, played);
            activity.set_detail(format!(
                "{}, evidence {:.2} of {lower:.2} to {upper:.2}",
                plural(duel.results.matches(), "match"),
                sprt.log_likelihood_ratio(duel.results)
            ));
        }
        control.flow()
    })?;
    drop(activity);

    Report::new(&header, &duel.tally).caveat().iter().for_each(output::warn);
    let (results, (elo, margin), seed) = (duel.results, duel.advantage(), header.plan.seed);
    if context.json {
        output::json(&json!({
            "verdict": duel.verdict, "matches": results.matches(), "wins": results.wins, "draws": results.draws, "losses": results.losses,
            "elo": elo, "low": elo - margin, "high": elo + margin, "llr": sprt.log_likelihood_ratio(results), "seed": seed,
        }))?;
    } else {
        let [first, second] = [0, 1].map(|bot| printable(&bots[bot].name));
        output::say(match duel.verdict {
            Verdict::Better => format!("{first} is better than {second}."),
            Verdict::NotBetter => {
                format!("{first} is not better than {second}: its advantage, if any, is under {} Elo.", sprt.elo1)
            }
            Verdict::Undecided => format!("Undecided between {first} and {second}. Raise --games to go further."),
        })?;
        let record = format!("{} won, {} drawn, {} lost", results.wins, results.draws, results.losses);
        output::say(format!(
            "{}: {record}; {elo:+.0} ± {margin:.0} Elo. Seed {seed}.",
            plural(results.matches(), "match")
        ))?;
    }
    control.check_not_interrupted("")
}
