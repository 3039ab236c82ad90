//! `rectangles duel`

use rectangles_base::{Activity, Error, Result, plural, printable};
use rectangles_core::fresh_seed;
use rectangles_ratings::{Mean, Sprt, Verdict};
use rectangles_tournament::{Duel, Header, Plan, Runner};
use serde_json::{Value, json};

use super::args::{AdjudicationArgs, JobArgs, RuleArgs, within};
use super::context::Context;
use super::output;
use super::run_control::{OnHangUp, RunControl};

/// Play two bots until it is clear whether the first is better
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles duel new.py old.py
  rectangles duel mondrian:riskiness=0.2 mondrian --elo1 10 --games 50000")]
pub struct Args {
    /// The bot that may be better, such as your new version
    first: String,
    /// The bot that it must beat
    second: String,
    /// A lead of this many Elo points counts as not better
    #[arg(long, value_name = "ELO", default_value_t = 0.0, allow_negative_numbers = true, value_parser = within(-1000.0..=1000.0))]
    elo0: f64,
    /// A lead of this many Elo points counts as better. A smaller lead takes more matches to find
    #[arg(long, value_name = "ELO", default_value_t = 30.0, allow_negative_numbers = true, value_parser = within(-1000.0..=1000.0))]
    elo1: f64,
    /// How often it may say "better" by mistake
    #[arg(long, value_name = "P", default_value_t = 0.05, value_parser = within(1e-9..=0.5))]
    alpha: f64,
    /// How often it may say "not better" by mistake
    #[arg(long, value_name = "P", default_value_t = 0.05, value_parser = within(1e-9..=0.5))]
    beta: f64,
    /// Give up after this many matches
    #[arg(long, value_name = "N", default_value_t = 5_000, value_parser = within(1..=1_000_000_000_u64))]
    games: u64,
    #[command(flatten)]
    adjudication: AdjudicationArgs,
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

    let mut scenario = args.rules.scenario(&[args.first, args.second])?;
    scenario.games = Some(args.games.div_ceil(scenario.rules_grid()?.len() as u64));
    scenario.adjudicate = args.adjudication.adjudicate;
    let bots = context.resolver.find_all(&scenario.bots, scenario.host)?;
    let names = bots.iter().map(|bot| bot.name.clone()).collect();
    let plan = Plan::new(&scenario, names, scenario.seed.unwrap_or_else(fresh_seed))?;
    let runner = Runner::new(&plan, bots, scenario.limits(), args.jobs.jobs);
    let header = Header::new(plan, scenario.bots.clone(), scenario.limits());

    let mut control = RunControl::new(None);
    control.catch_signals(OnHangUp::StopCleanly);
    let duel = play(&runner, &header, sprt, &mut control)?;

    if let Some(warning) = duel.tally.warning_of_repeats() {
        output::warn(warning);
    }
    if context.json {
        output::json(&to_json(&duel, header.plan.seed))?;
    } else {
        print(&duel, &header.plan, control.flow().is_break())?;
    }
    control.check_not_interrupted("")
}

fn play(runner: &Runner, header: &Header, sprt: Sprt, control: &mut RunControl) -> Result<Duel> {
    let activity = Activity::start("Playing");
    let (lower, upper) = sprt.bounds();
    Duel::play(runner, sprt, |duel, result| {
        if let Some(result) = result {
            control.report_faults(header, result);
            let matches = plural(duel.results.matches(), "match");
            let evidence = sprt.log_likelihood_ratio(duel.results);
            activity.set_detail(format!("{matches}, and the evidence is {evidence:.2}. It stops at {upper:.2} (better) or {lower:.2} (not better)"));
        }
        control.flow()
    })
}

fn to_json(duel: &Duel, seed: u64) -> Value {
    let advantage = duel.advantage();
    let interval_end = |side: f64| Some(advantage?.mean + side * advantage?.margin?);
    json!({
        "verdict": duel.verdict(),
        "matches": duel.results.matches(),
        "wins": duel.results.wins,
        "draws": duel.results.draws,
        "losses": duel.results.losses,
        "elo": advantage.map(|advantage| advantage.mean),
        "low": interval_end(-1.0),
        "high": interval_end(1.0),
        "llr": advantage.map(|_| duel.sprt.log_likelihood_ratio(duel.results)),
        "faults": duel.faults,
        "seed": seed,
    })
}

fn print(duel: &Duel, plan: &Plan, was_interrupted: bool) -> Result<()> {
    let first = &plan.bots[0];
    let second = &plan.bots[1];
    let verdict = match (duel.faults.never_finished(), duel.verdict()) {
        (Some(reason), _) => format!("No verdict: {reason}."),
        (None, Verdict::Better) => format!("{first} is better than {second}."),
        (None, Verdict::NotBetter) => {
            format!("{first} is not better than {second}: its advantage, if any, is under {} Elo.", duel.sprt.elo1)
        }
        (None, Verdict::Undecided) if was_interrupted => format!("Undecided between {first} and {second}."),
        (None, Verdict::Undecided) => {
            format!("Undecided between {first} and {second}: these matches are too few to be sure. Raise --games.")
        }
    };
    output::say(printable(&verdict))?;

    let advantage = match duel.advantage() {
        Some(Mean { mean, margin: Some(margin) }) => format!("; {mean:+.0} ± {margin:.0} Elo"),
        _ => String::new(),
    };
    let matches = plural(duel.results.matches(), "match");
    output::say(format!("{matches}: {}{advantage}. Seed {}.", duel.results.in_words(), plan.seed))?;
    for sentence in duel.faults.sentences() {
        output::say(printable(&sentence))?;
    }
    Ok(())
}
