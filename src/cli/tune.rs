//! `rectangles tune`

use std::path::{Path, PathBuf};

use rectangles_arena::bots::BotSpec;
use rectangles_arena::scenario::Scenario;
use rectangles_arena::tournament::{FaultCounts, Plan, Runner, Tuned, Tuner};
use rectangles_base::{Activity, Error, Result, plural, printable};
use rectangles_core::{PLAYERS, fresh_seed};
use rectangles_sim::recipe::{Tunable, Tunables};
use serde_json::{Map, Value, json};

use super::args::{JobArgs, RuleArgs, within};
use super::context::Context;
use super::output;
use super::run_control::{OnHangUp, RunControl};
use crate::outputs::{Kind, OutputFile, Outputs};

/// Many opponents in crowded matches would make more line-ups than the search has matches.
const MAX_LINEUPS: u64 = 50;

/// Search a bot's parameters against some opponents, and write the result as a new bot
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles tune big-square diamond corners
  rectangles tune my-bot.ron mondrian --param side=4..12 --out better.ron")]
pub struct Args {
    /// A recipe or a manifest
    bot: String,
    /// The bots to beat
    #[arg(value_name = "OPPONENT", required = true)]
    opponents: Vec<String>,
    /// A parameter to search, with a narrower range if you like [default: all]
    #[arg(long, value_name = "KEY[=LOW..HIGH]", value_delimiter = ',')]
    param: Vec<String>,
    /// Matches for the search
    #[arg(long, value_name = "N", default_value_t = 8_000, value_parser = within(1..=100_000_000_u64))]
    games: u64,
    /// Matches on fresh seeds, for each of the old bot and the new
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = within(1..=1_000_000_u64))]
    confirm: u64,
    /// Players in each match [default: 2]
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = within(PLAYERS))]
    players: Vec<usize>,
    /// The new bot's file [default: NAME-tuned.ron]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let out = args.out.unwrap_or_else(|| default_file(&args.bot));
    let folder = out.parent().unwrap_or(Path::new(""));

    let scenario = args.rules.scenario(&[vec![args.bot], args.opponents].concat())?;
    let scenario =
        Scenario { players: args.players, gauntlet: true, games: Some(1), sample: Some(MAX_LINEUPS), ..scenario };
    let file = Outputs::playing(&context.resolver, &scenario.bots).file(&out, Kind::Bot);
    let file = file.map_err(|error| Error::Input(format!("{error} (--out names the new bot's file)")))?;

    let bots = context.resolver.find_all(&scenario.bots, scenario.host)?;
    let old_values = bots[0].tunables();
    let names = bots.iter().map(|bot| bot.name.clone()).collect();
    let plan = Plan::new(&scenario, names, scenario.seed.unwrap_or_else(fresh_seed))?;
    let runner = Runner::new(&plan, bots, scenario.limits(), args.jobs.jobs);

    let mut tuner = Tuner::new(runner, &args.param, args.games, args.confirm)?;
    let tuned = search(&mut tuner)?;

    // The values are printed even if they cannot be saved, since they took long to find.
    let saved = tuned.as_ref().map(|tuned| save(tuned, &plan, &file, folder));
    if context.json {
        output::json(&to_json(tuned.as_ref(), &tuner.faults, &out, plan.seed))?;
    } else {
        print(tuned.as_ref(), &tuner.faults, &old_values, plan.seed)?;
    }
    if let Some(saved) = saved {
        saved?;
        output::note(format!("Wrote {}.", out.display()));
    }
    Ok(())
}

fn default_file(bot: &str) -> PathBuf {
    let target = BotSpec::parse(bot).target().to_string();
    let stem = Path::new(&target).file_stem().unwrap_or_default();
    format!("{}-tuned.ron", stem.display()).into()
}

/// `None` if a bot faulted in every match.
fn search(tuner: &mut Tuner) -> Result<Option<Tuned>> {
    let mut control = RunControl::new(None);
    control.catch_signals(OnHangUp::StopCleanly);
    let activity = Activity::counting("matches", 0, tuner.total_matches());
    let tuned = tuner.run(&mut |header, result| {
        if let Some(result) = result {
            activity.advance(1);
            control.report_faults(header, result);
        }
        control.flow()
    })?;
    control.check_not_interrupted("; nothing was written")?;
    Ok(tuned)
}

fn save(tuned: &Tuned, plan: &Plan, file: &OutputFile, folder: &Path) -> Result<()> {
    let origin = format!("{}, tuned against {} with seed {}.", plan.bots[0], plan.bots[1..].join(", "), plan.seed);
    let text = format!("// {}\n// {}\n{}", printable(&origin), finding(tuned), tuned.bot.to_ron(folder));
    file.write(|out| out.write_all(text.as_bytes()))
}

fn finding(tuned: &Tuned) -> String {
    let verdict = if tuned.is_confirmed() { "The gain is confirmed" } else { "No gain is confirmed" };
    let before = 100.0 * tuned.before;
    let after = 100.0 * tuned.after;
    let margin = tuned.margin.map_or(String::new(), |margin| format!(" (± {:.1})", 100.0 * margin));
    let matches = plural(tuned.matches, "match");
    format!("{verdict}: from {before:.1}% to {after:.1}% of the points{margin} in {matches} on fresh seeds.")
}

fn to_json(tuned: Option<&Tuned>, faults: &FaultCounts, out: &Path, seed: u64) -> Value {
    let values = tuned.map_or(Vec::new(), |tuned| tuned.bot.tunables());
    let params: Map<_, _> = values.into_iter().map(|new| (new.key, new.spec.kind.json(new.value))).collect();
    json!({
        "file": tuned.map(|_| out.to_string_lossy()),
        "params": params,
        "before": tuned.map(|tuned| tuned.before),
        "after": tuned.map(|tuned| tuned.after),
        "margin": tuned.and_then(|tuned| tuned.margin),
        "confirmed": tuned.is_some_and(Tuned::is_confirmed),
        "faults": faults,
        "seed": seed,
    })
}

fn print(tuned: Option<&Tuned>, faults: &FaultCounts, old_values: &[Tunable], seed: u64) -> Result<()> {
    if let Some(tuned) = tuned {
        let changed = old_values.iter().zip(tuned.bot.tunables()).filter(|(old, new)| old.value != new.value);
        let rows =
            changed.map(|(old, new)| vec![new.key, old.spec.kind.show(old.value), new.spec.kind.show(new.value)]);
        let table = output::table(["Parameter", "Was>", "Now>"], rows);
        output::say(format!("{table}\n\n{} Seed {seed}.", finding(tuned)))?;
    } else if let Some(reason) = faults.never_finished() {
        output::say(printable(&format!("Nothing was tuned or written: {reason}. Seed {seed}.")))?;
    }
    for sentence in faults.sentences() {
        output::say(printable(&sentence))?;
    }
    Ok(())
}
