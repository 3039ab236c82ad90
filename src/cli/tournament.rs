//! `rectangles tournament`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::HumanDuration;

use super::args::{JobArgs, PlanArgs, RuleArgs, within};
use super::progress::Progress;
use super::{Context, output, report};
use rectangles_arena::tournament::{Replays, Request, Shard, Slurm, Tournament};
use rectangles_base::{Error, Result, plural, write_whole};

/// Play many matches on all cores, and rate the bots
///
/// Every rule that takes a value also takes a list, such as --size 20,50; all combinations are played.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles tournament mondrian diamond chaser wary-mondrian --games 200
  rectangles tournament my_bot.py mondrian diamond --gauntlet --size 20,50 --vision none,4
  rectangles tournament students/ --out class.db --hours 8 --total-ms 20000 --skip-broken
  rectangles tournament students/ --out class.db --slurm 40 --sbatch \"--time=2:00:00\"")]
pub struct Args {
    /// The entrants, folders of them, or one scenario
    #[arg(value_name = "BOT|FOLDER|SCENARIO", required = true)]
    bots: Vec<String>,
    #[command(flatten)]
    plan: PlanArgs,
    #[command(flatten)]
    jobs: JobArgs,
    /// Store every match in this SQLite file; the same command then resumes
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Which matches' moves are stored
    #[arg(long, default_value = "all", ignore_case = true)]
    replays: Replays,
    /// Let changed and added bots play their own matches into the file
    #[arg(long, requires = "out")]
    refresh: bool,
    /// Go on without entrants that cannot start or that fault in their trial
    #[arg(long)]
    skip_broken: bool,
    /// Stop after this long
    #[arg(long, value_name = "H", value_parser = within(0.0..=100_000.0))]
    hours: Option<f64>,
    /// Play only this part of the plan, for `merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Run as a Slurm job array of this many tasks, and merge them
    #[arg(long, value_name = "TASKS", requires = "out", conflicts_with = "shard", value_parser = within(1..=10_000_u64))]
    slurm: Option<u64>,
    /// Further options for sbatch
    #[arg(long, value_name = "OPTIONS", requires = "slurm", allow_hyphen_values = true)]
    sbatch: Option<String>,
    /// Keeps the number of matches played in this file. It is how Slurm tasks report.
    #[arg(long, hide = true)]
    progress_file: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let Args { out, replays, refresh, skip_broken, shard, .. } = args;
    let scenario = args.rules.scenario(&args.bots)?.overridden_by(args.plan.scenario());
    let options = shlex::split(&args.sbatch.unwrap_or_default())
        .ok_or_else(|| Error::Input("--sbatch has a quote that is not closed".to_owned()))?;
    let request = Request { scenario, jobs: args.jobs.jobs, out, replays, shard, refresh, skip_broken };
    let mut tournament = Tournament::open(&request, &context.resolver)?;
    tournament.field.warnings.iter().for_each(output::warn);

    let before = tournament.tally.matches;
    let mut progress = Progress::start(before, tournament.header.planned(), args.hours);
    if let Some(tasks) = args.slurm.filter(|_| tournament.remaining() > 0) {
        let slurm =
            Slurm { tasks, jobs: request.jobs.unwrap_or(1), options: &options, scenario: &request.scenario, refresh };
        slurm.run(&mut tournament, |done, news| {
            progress.bar.set_position(done);
            news.iter().for_each(|news| progress.bar.suspend(|| output::note(news)));
            progress.flow()
        })?;
    } else {
        progress.bar.suspend(|| announce(&tournament));
        play_here(&mut tournament, &mut progress, args.progress_file)?;
    }
    progress.bar.finish_and_clear();

    report::print(&tournament.report(), context.json, false)?;
    let played = tournament.tally.matches - before;
    if played > 0 {
        let seconds = progress.elapsed().as_secs_f64();
        output::note(format!(
            "Played {} in {seconds:.1} s: {:.1} matches a second.",
            plural(played, "match"),
            played as f64 / seconds
        ));
    }
    let advice = if request.out.is_some() {
        "; the same command goes on from here"
    } else {
        "; with --out a run can be resumed"
    };
    if tournament.remaining() > 0 {
        progress.verdict(advice)?;
        output::note(format!("The time is up{advice}."));
    }
    Ok(())
}

fn announce(tournament: &Tournament) {
    let Tournament { header, field, tally, jobs, .. } = tournament;
    let stored = if tally.matches > 0 { format!(" ({} stored already)", tally.matches) } else { String::new() };
    let estimate = field.estimate(&header.plan, tournament.remaining(), *jobs).max(Duration::from_secs(1));
    let (bots, matches, jobs) =
        (plural(field.bots.len(), "bot"), plural(tournament.remaining(), "match"), plural(*jobs, "job"));
    if tournament.remaining() > 0 {
        output::note(format!(
            "{bots}, {matches} to play{stored}, {jobs}, seed {}: roughly {}.",
            header.plan.seed,
            HumanDuration(estimate)
        ));
    }
}

fn play_here(tournament: &mut Tournament, progress: &mut Progress, progress_file: Option<PathBuf>) -> Result<()> {
    // A lost progress report is no reason to stop.
    let tell =
        |matches: u64| progress_file.iter().for_each(|path| _ = write_whole(path, |out| writeln!(out, "{matches}")));
    let mut told = Instant::now();
    tournament.play(|header, tally, played| {
        played.iter().for_each(|played| progress.count(header, played));
        if told.elapsed() > Duration::from_secs(1) {
            told = Instant::now();
            tell(tally.matches);
        }
        progress.flow()
    })?;
    tell(tournament.tally.matches);
    Ok(())
}
