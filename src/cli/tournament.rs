//! `rectangles tournament`

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rectangles_base::{Activity, Error, Result, plural, with_commas, write_whole};
use rectangles_tournament::{Replays, Request, Shard, Slurm, Tournament};

use super::args::{AdjudicationArgs, JobArgs, PlanArgs, RuleArgs, within};
use super::run_control::{OnHangUp, RunControl};
use super::{Context, output, report};

const TASK_REPORT_EVERY: Duration = Duration::from_secs(1);

/// Play many matches on all cores, and rate the bots
///
/// Every rule that takes a value also takes a list, such as --size 20,50; all combinations are played.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles tournament mondrian diamond chaser wary-mondrian --games 200
  rectangles tournament my_bot.py mondrian diamond --gauntlet --size 20,50 --vision none,4
  rectangles tournament download.zip --out class.db --hours 8 --total-ms 20000
  rectangles tournament students/ --out class.db --slurm 40 --sbatch \"--time=2:00:00\"")]
pub struct Args {
    /// The entrants, folders of them, the download from a course system, or one scenario
    #[arg(value_name = "BOT|FOLDER|SCENARIO", required = true)]
    bots: Vec<String>,
    #[command(flatten)]
    plan: PlanArgs,
    #[command(flatten)]
    adjudication: AdjudicationArgs,
    #[command(flatten)]
    jobs: JobArgs,
    /// Store every match in this file. If the run is stopped, the same command goes on from there
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Which matches to store the moves of, so that they can be watched
    #[arg(long, default_value = "all", ignore_case = true)]
    replays: Replays,
    /// Update the file after bots have changed. Only changed and new bots play, and missing or broken bots keep their results
    #[arg(long, requires = "out")]
    refresh: bool,
    /// Drop this bot's stored matches and play them again, whether or not it seems to have changed
    #[arg(long, value_name = "NAME|PATH", requires = "out")]
    redo: Vec<String>,
    /// Leave out the bots that cannot start, or that fail in a short trial match
    #[arg(long)]
    skip_broken: bool,
    /// Stop after this many hours
    #[arg(long, value_name = "H", value_parser = within(0.0..=100_000.0))]
    hours: Option<f64>,
    /// Play only part I of N parts of the tournament. `merge` joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Share the tournament among this many tasks on a Slurm cluster
    #[arg(long, value_name = "TASKS", requires = "out", conflicts_with = "shard", value_parser = within(1..=100_000_u64))]
    slurm: Option<u64>,
    /// Further options for sbatch
    #[arg(long, value_name = "OPTIONS", requires = "slurm", allow_hyphen_values = true)]
    sbatch: Option<String>,
    /// Makes this run a Slurm task, which builds nothing and keeps the number of matches that it has played in this file.
    #[arg(long, hide = true)]
    task_progress: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let mut control = RunControl::new(args.hours);
    let sbatch_options = shlex::split(&args.sbatch.unwrap_or_default())
        .ok_or_else(|| Error::Input("--sbatch has a quote that is not closed".to_owned()))?;
    if let Some(tasks) = args.slurm {
        Slurm::check_tasks(tasks)?;
    }

    let mut request = Request {
        scenario: args.rules.scenario(&args.bots)?.overridden_by(args.plan.scenario()),
        jobs: args.jobs.jobs,
        out: args.out,
        replays: args.replays,
        shard: args.shard,
        refresh: args.refresh,
        redo: args.redo,
        skip_broken: args.skip_broken,
        is_task: args.task_progress.is_some(),
    };
    request.scenario.adjudicate = args.adjudication.adjudicate;
    request.scenario.host.is_already_built = request.is_task;
    let Some(mut tournament) = open(&request, &control, context)? else {
        output::note("The time is up, before the entrants were ready. No match was played.");
        return Ok(());
    };

    let advice = match request.out {
        Some(_) => ". Run the same command again to go on",
        None => ". If you give --out, a tournament can go on after it has stopped",
    };
    let started = Instant::now();
    let stored_before = tournament.tally.matches;
    let activity = Activity::counting("matches", stored_before, stored_before + tournament.remaining());
    if let Some(tasks) = args.slurm {
        control.catch_signals(OnHangUp::Exit);
        let slurm = Slurm {
            tasks,
            jobs: request.jobs.unwrap_or(1),
            options: &sbatch_options,
            scenario: &request.scenario,
            is_redo: !request.redo.is_empty(),
        };
        slurm.run(&mut tournament, |done| {
            activity.set_done(done);
            control.flow()
        })?;
    } else {
        control.catch_signals(OnHangUp::StopCleanly);
        announce(&tournament);
        let played = play_here(&mut tournament, &mut control, &activity, args.task_progress.as_deref());
        played.map_err(|error| match error {
            Error::Machine(cause) => Error::Machine(format!("{cause}{advice}")),
            other => other,
        })?;
    }
    drop(activity);

    report::print(&tournament.report(), context.json, false)?;
    let played = tournament.tally.matches.saturating_sub(stored_before);
    if played > 0 {
        let seconds = started.elapsed().as_secs_f64();
        let rate = played as f64 / seconds;
        output::note(format!("Played {} in {seconds:.1} s: {rate:.1} matches a second.", plural(played, "match")));
    }
    if tournament.remaining() > 0 {
        control.check_not_interrupted(advice)?;
        output::note(format!("The time is up{advice}."));
    }
    Ok(())
}

/// `None` if building and trying the entrants took all the time that there is.
fn open(request: &Request, control: &RunControl, context: &Context) -> Result<Option<Tournament>> {
    let request = request.clone();
    let resolver = context.resolver.clone();
    let Some(opened) = control.in_time(move || Tournament::open(&request, &resolver)) else { return Ok(None) };
    let tournament = opened?;
    for warning in &tournament.warnings {
        output::warn(warning);
    }
    Ok(Some(tournament))
}

fn announce(tournament: &Tournament) {
    if tournament.remaining() == 0 {
        return;
    }
    let plan = &tournament.header.plan;
    let stored = match tournament.tally.matches {
        0 => String::new(),
        stored => format!(" ({} stored already)", with_commas(stored)),
    };
    let bots = plural(plan.bots.len(), "bot");
    let matches = plural(tournament.remaining(), "match");
    let jobs = plural(tournament.runner.jobs, "job");
    output::note(format!("{bots}, {matches} to play{stored}, {jobs}, seed {}.", plan.seed));
}

fn play_here(
    tournament: &mut Tournament,
    control: &mut RunControl,
    activity: &Activity,
    task_progress: Option<&Path>,
) -> Result<()> {
    let mut played = 0_u64;
    let mut last_report = Instant::now();
    tournament.play(|header, _, result| {
        if let Some(result) = result {
            played += 1;
            activity.advance(1);
            control.report_faults(header, result);
        }
        if let Some(file) = task_progress
            && last_report.elapsed() > TASK_REPORT_EVERY
        {
            // A lost progress report is no reason to stop.
            _ = write_whole(file, |out| writeln!(out, "{played}"));
            last_report = Instant::now();
        }
        control.flow()
    })
}
