//! `rectangles tune`

use std::path::{Path, PathBuf};
use std::time::Duration;

use rectangles_base::{Activity, Error, Result, plural, printable, with_commas};
use rectangles_bots::{Bot, BotSpec};
use rectangles_core::{PLAYERS, fresh_seed};
use rectangles_sim::recipe::{Tunable, Tunables};
use rectangles_tournament::scenario::Scenario;
use rectangles_tournament::{
    Aim, Budget, Confirmation, FaultCounts, Gauntlet, Generation, Header, MatchResult, Plan, Runner, Tried, Tuner,
    TuningState,
};
use serde_json::{Map, Value, json};

use super::args::{AdjudicationArgs, JobArgs, RuleArgs, within};
use super::context::Context;
use super::output;
use super::run_control::{OnHangUp, RunControl};
use crate::outputs::{Kind, OutputFile, Outputs};

const DEFAULT_MATCHES: u64 = 8_000;
const MAX_MATCHES: u64 = 100_000_000;
/// Of a generation's line, which is for following the search. The table at the end has them all.
const MAX_VALUES_SHOWN: usize = 6;

/// Search a bot's parameters against some opponents, and write the result as a new bot
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles tune big-square diamond corners
  rectangles tune my-bot.ron mondrian --param side=4..12 --out better.ron
  rectangles tune my-bot.ron mondrian champion --aim margin --hours 8 --state night.json")]
pub struct Args {
    /// The bot to improve. It must be a shipped bot, a recipe or a manifest
    bot: String,
    /// The bots to beat
    #[arg(value_name = "OPPONENT", required = true)]
    opponents: Vec<String>,
    /// A parameter to search, with a narrower range if you like [default: all]
    #[arg(long, value_name = "KEY[=LOW..HIGH]", value_delimiter = ',')]
    param: Vec<String>,
    /// What to improve
    #[arg(long, default_value = "points", ignore_case = true)]
    aim: Aim,
    /// How many matches the search plays [default: 8000, or as many as fit into --hours]
    #[arg(long, value_name = "N", value_parser = within(1..=MAX_MATCHES))]
    games: Option<u64>,
    /// Finish the search and its confirmation within this time
    #[arg(long, value_name = "H", value_parser = within(0.0..=100_000.0))]
    hours: Option<f64>,
    /// Save the search in this file as it goes. If it is stopped, the same command goes on from there
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// How many matches the old and the new bot each play at the end, to confirm the gain
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = within(1..=1_000_000_u64))]
    confirm: u64,
    /// How many players each match has [default: 2]
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = within(PLAYERS))]
    players: Vec<usize>,
    /// The new bot's file [default: NAME-tuned.ron]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    adjudication: AdjudicationArgs,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

/// The best bot that the search found.
struct Tuned {
    bot: Bot,
    aim: Aim,
    /// `None` if there was no time for it.
    confirmation: Option<Confirmation>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let adjudicate = args.adjudication.adjudicate;
    if adjudicate && args.aim == Aim::Margin {
        return Err(Error::Input("--aim margin needs final scores, which --adjudicate does not wait for".to_owned()));
    }
    let out = args.out.unwrap_or_else(|| default_file(&args.bot));
    let folder = out.parent().unwrap_or(Path::new(""));

    let scenario = args.rules.scenario(&[vec![args.bot], args.opponents].concat())?;
    let sample = Some(Gauntlet::MAX_LINEUPS);
    let scenario = Scenario { players: args.players, gauntlet: true, games: Some(1), sample, adjudicate, ..scenario };
    let mut outputs = Outputs::playing(&context.resolver, &scenario.bots);
    let file = outputs.file(&out, Kind::New);
    let file = file.map_err(|error| Error::Input(format!("{error} (--out names the new bot's file)")))?;
    let state_file = outputs.optional(&args.state, Kind::TuningState)?;
    let stored_at = args.state.as_deref().filter(|path| Kind::TuningState.is_kind_of(path));
    let stored = stored_at.map(TuningState::load).transpose()?;

    let bots = context.resolver.find_all(&scenario.bots, scenario.host)?;
    let old_values = bots[0].tunables();
    let names = bots.iter().map(|bot| bot.name.clone()).collect();
    let seed = scenario.seed.or(stored.as_ref().map(|stored| stored.seed)).unwrap_or_else(fresh_seed);
    let plan = Plan::new(&scenario, names, seed)?;
    let gauntlet = Gauntlet::new(Runner::new(&plan, bots, scenario.limits(), args.jobs.jobs));

    let budget = Budget {
        matches: args.games.unwrap_or(if args.hours.is_some() { MAX_MATCHES } else { DEFAULT_MATCHES }),
        confirm: args.confirm,
        time: args.hours.map(|hours| Duration::from_secs_f64(hours * 3600.0)),
    };
    let mut tuner = Tuner::new(gauntlet, &args.param, args.aim, budget)?;
    if let Some((stored, path)) = stored.zip(stored_at) {
        tuner.resume(stored).map_err(|cause| Error::in_file(path, cause))?;
        output::note(format!("Going on after generation {}.", tuner.state.generations()));
    }
    let tuned = search(&mut tuner, args.aim, budget, state_file.as_ref())?;

    // The values are printed even if they cannot be saved, since they took long to find.
    let saved = tuned.as_ref().map(|tuned| save(tuned, &plan, &file, folder));
    let faults = &tuner.gauntlet.faults;
    let is_cut_short = tuned.as_ref().is_none_or(|tuned| tuned.confirmation.is_none());
    let so_far = if is_cut_short && faults.never_finished().is_none() { &tuner.latest[..] } else { &[] };
    if context.json {
        output::json(&to_json(tuned.as_ref(), &tuner, so_far, args.aim, &out))?;
    } else {
        print_so_far(so_far, args.aim)?;
        print(tuned.as_ref(), faults, &old_values, seed)?;
    }
    let Some(saved) = saved else {
        let reason = faults.never_finished().unwrap_or("the time was up before one generation ended".to_owned());
        return Err(Error::Failed(printable(&format!("nothing was tuned or written: {reason} (seed {seed})"))));
    };
    saved?;
    output::note(format!("Wrote {}.", out.display()));
    Ok(())
}

fn default_file(bot: &str) -> PathBuf {
    let target = BotSpec::parse(bot).target().to_string();
    let stem = Path::new(&target).file_stem().unwrap_or_default();
    format!("{}-tuned.ron", stem.display()).into()
}

/// `None` if a bot faulted in every match, or if there was no time for one generation.
fn search(tuner: &mut Tuner, aim: Aim, budget: Budget, state_file: Option<&OutputFile>) -> Result<Option<Tuned>> {
    let mut control = RunControl::new(None);
    control.catch_signals(OnHangUp::StopCleanly);
    let activity = match budget.time {
        Some(_) => Activity::start("Tuning"),
        None => Activity::counting("matches", tuner.state.matches(), tuner.most_matches()),
    };
    let mut watch = |header: &Header, result: Option<&MatchResult>| {
        if let Some(result) = result {
            activity.advance(1);
            control.report_faults(header, result);
        }
        control.flow()
    };

    let best = tuner.search(&mut watch, |generation| {
        output::note(describe(&generation, aim));
        state_file.map_or(Ok(()), |file| file.write(|out| generation.state.write(out)))
    })?;
    let mut tuned = None;
    if let Some(bot) = best {
        tuned = Some(Tuned { confirmation: tuner.confirm(&bot, &mut watch)?, bot, aim });
    }

    control.check_not_interrupted(match state_file {
        Some(_) => ". Run the same command again to go on",
        None => ". Nothing was written. If you give --state, a search can go on after it has stopped",
    })?;
    Ok(tuned)
}

fn in_words(values: &[Tunable]) -> String {
    let setting = |tunable: &Tunable| format!("{}={}", tunable.key, tunable.spec.kind.show(tunable.value));
    let mut words: Vec<String> = values.iter().take(MAX_VALUES_SHOWN).map(setting).collect();
    words.extend((values.len() > MAX_VALUES_SHOWN).then(|| "…".to_owned()));
    words.join(",")
}

fn describe(Generation { state, mean, best }: &Generation, aim: Aim) -> String {
    format!(
        "Generation {}: mean {}, {} matches in all, best so far {}",
        state.generations(),
        aim.show(*mean),
        with_commas(state.matches()),
        in_words(best)
    )
}

fn save(tuned: &Tuned, plan: &Plan, file: &OutputFile, folder: &Path) -> Result<()> {
    let origin = format!("{}, tuned against {} with seed {}.", plan.bots[0], plan.bots[1..].join(", "), plan.seed);
    let text = format!("// {}\n// {}\n{}", printable(&origin), tuned.finding(), tuned.bot.to_ron(folder));
    file.write(|out| out.write_all(text.as_bytes()))
}

impl Tuned {
    fn is_confirmed(&self) -> bool {
        self.confirmation.is_some_and(|confirmation| self.aim.is_gain(confirmation.change))
    }

    fn finding(&self) -> String {
        let Some(Confirmation { before, after, change, matches }) = self.confirmation else {
            return "No gain is confirmed: the time was up.".to_owned();
        };
        let verdict = if self.is_confirmed() { "The gain is confirmed" } else { "No gain is confirmed" };
        let figure = match self.aim {
            Aim::Points => "the share of the points",
            Aim::Margin => "the margin over the best rival",
            Aim::Rank => "the mean rank",
        };
        let [before, after] = [before, after].map(|figure| self.aim.show(figure));
        let change = self.aim.show_change(change);
        let matches = plural(matches, "match");
        format!("{verdict}: {figure} went from {before} to {after} ({change}) in {matches} on fresh seeds.")
    }
}

fn params_json(values: &[Tunable]) -> Map<String, Value> {
    values.iter().map(|tunable| (tunable.key.clone(), tunable.spec.kind.json(tunable.value))).collect()
}

fn to_json(tuned: Option<&Tuned>, tuner: &Tuner, so_far: &[Tried], aim: Aim, out: &Path) -> Value {
    let params = params_json(&tuned.map_or(Vec::new(), |tuned| tuned.bot.tunables()));
    let setting = |it: &Tried| json!({"params": params_json(&it.values), "figure": it.figure, "matches": it.matches});
    let confirmation = tuned.and_then(|tuned| tuned.confirmation);
    json!({
        "file": tuned.map(|_| out.to_string_lossy()),
        "params": params,
        "aim": aim,
        "before": confirmation.map(|confirmation| confirmation.before),
        "after": confirmation.map(|confirmation| confirmation.after),
        "margin": confirmation.and_then(|confirmation| confirmation.change.margin),
        "confirmed": tuned.is_some_and(Tuned::is_confirmed),
        "so_far": Vec::from_iter(so_far.iter().map(setting)),
        "generations": tuner.state.generations(),
        "matches": tuner.state.matches(),
        "faults": tuner.gauntlet.faults,
        "seed": tuner.state.seed,
    })
}

/// What a search that ran out of time has found out.
fn print_so_far(so_far: &[Tried], aim: Aim) -> Result<()> {
    if so_far.is_empty() {
        return Ok(());
    }
    let mut best_first = Vec::from_iter(so_far);
    best_first.sort_by(|a, b| a.figure.total_cmp(&b.figure));
    if aim != Aim::Rank {
        best_first.reverse();
    }
    let heading = match aim {
        Aim::Points => "Points>",
        Aim::Margin => "Margin>",
        Aim::Rank => "Rank>",
    };
    let row = |it: &&Tried| vec![in_words(&it.values), aim.show(it.figure), it.matches.to_string()];
    output::say("The time was up. These are the settings that were played last, and the best may only be lucky.\n")?;
    output::say(output::table(["Setting", heading, "Matches>"], best_first.iter().map(row)) + "\n")
}

fn print(tuned: Option<&Tuned>, faults: &FaultCounts, old_values: &[Tunable], seed: u64) -> Result<()> {
    if let Some(tuned) = tuned {
        let changed = old_values.iter().zip(tuned.bot.tunables()).filter(|(old, new)| old.value != new.value);
        let row = |(old, new): (&Tunable, Tunable)| {
            vec![new.key, old.spec.kind.show(old.value), new.spec.kind.show(new.value)]
        };
        let rows: Vec<Vec<String>> = changed.map(row).collect();
        if rows.is_empty() {
            output::say("No parameter changed.")?;
        } else {
            output::say(output::table(["Parameter", "Was>", "Now>"], rows))?;
        }
        output::say(format!("\n{} Seed {seed}.", tuned.finding()))?;
    }
    for sentence in faults.sentences() {
        output::say(printable(&sentence))?;
    }
    Ok(())
}
