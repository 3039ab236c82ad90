//! `rectangles measure`

use std::path::PathBuf;

use super::args::{JobArgs, PlanArgs, RuleArgs, within};
use super::output::BOLD;
use super::{Context, output};
use crate::outputs::{Kind, Outputs};
use rectangles_arena::tournament::{Entrants, Mean, Measured, Plan, Runner, Survey};
use rectangles_base::{Activity, Result, plural};
use rectangles_core::fresh_seed;
use rectangles_render::Subject;

/// Play a tournament's matches, and show when bots score and how well they notice chasers
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles measure mondrian diamond corners --svg scores.svg
  rectangles measure chaser mondrian --gauntlet --vision 0,2,4,none --svg fog.svg --plot wins
  rectangles measure wary-mondrian chaser idle --gauntlet --by-opponent --detectors")]
pub struct Args {
    /// The entrants, folders of them, or one scenario
    #[arg(value_name = "BOT|FOLDER|SCENARIO", required = true)]
    bots: Vec<String>,
    #[command(flatten)]
    plan: PlanArgs,
    /// A row for each opponent in duels
    #[arg(long)]
    by_opponent: bool,
    /// Score the robots' chase alarms: precision, recall and delay
    #[arg(long)]
    detectors: bool,
    /// Follow the scores up to this round
    #[arg(long, value_name = "ROUND", default_value_t = 400, value_parser = within(1..=u32::MAX))]
    until: u32,
    /// Draw a chart
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// What the chart shows
    #[arg(long, default_value = "course", requires = "svg", ignore_case = true)]
    plot: Subject,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let scenario = args.rules.scenario(&args.bots)?.overridden_by(args.plan.scenario());
    let svg = Outputs::playing(&context.resolver, &scenario.bots).optional(&args.svg, Kind::Svg)?;
    let field = Entrants::check(&context.resolver, &scenario)?;
    field.warnings.iter().for_each(output::warn);
    let plan = Plan::new(
        &scenario,
        field.bots.iter().map(|bot| bot.name.clone()).collect(),
        scenario.seed.unwrap_or_else(fresh_seed),
    )?;
    let runner = Runner::new(&plan, field.bots, scenario.limits(), args.jobs.jobs);
    let activity = Activity::counting("matches", 0, plan.matches());
    let mut rows =
        Survey { runner: &runner, until: args.until, detectors: args.detectors, by_opponent: args.by_opponent }
            .run(|| activity.advance(1))?;
    drop(activity);
    rows.retain(|row| !(plan.gauntlet && row.against.as_ref() == plan.bots.first()));
    if context.json {
        rows.iter().try_for_each(output::json)?;
        output::note(format!("Seed {}.", plan.seed));
    } else {
        rows.chunk_by(|a, b| a.setting == b.setting).try_for_each(print)?;
        output::say(format!("{}, with 95% intervals. Seed {}.", plural(plan.matches(), "match"), plan.seed))?;
    }
    svg.iter().try_for_each(|file| {
        file.write(|out| out.write_all(args.plot.plot(&scenario.about, &rows, plan.gauntlet).svg().as_bytes()))
    })
}

fn print(rows: &[Measured]) -> Result<()> {
    let shown = |mean: Option<Mean>| mean.map_or("-".to_owned(), |mean| mean.to_string());
    let outcome = |row: &Measured| {
        Vec::from_iter(
            [row.label(), row.wins.to_string(), row.draws.to_string(), shown(row.score)]
                .into_iter()
                .chain(row.milestones.map(shown)),
        )
    };
    let headings =
        ["Bot", "Wins>", "Draws>", "Score>", "First claim in>", "A quarter by>", "Half by>", "Three quarters by>"];
    output::say(format!("{BOLD}{}{BOLD:#}\n{}\n", rows[0].setting, output::table(headings, rows.iter().map(outcome))))?;
    let percent = |mean: Option<Mean>| {
        shown(mean.map(|Mean { mean, margin }| Mean { mean: 100.0 * mean, margin: 100.0 * margin }))
    };
    let alarms = Vec::from_iter(rows.iter().filter_map(|row| {
        let detector = row.detector.as_ref()?;
        Some(vec![
            row.label(),
            percent(detector.precision),
            percent(detector.recall),
            percent(detector.false_alarms),
            shown(detector.delay),
        ])
    }));
    if alarms.is_empty() {
        return Ok(());
    }
    output::say(
        output::table(["Chase alarms", "Precision %>", "Recall %>", "False alarms %>", "Delay in rounds>"], alarms)
            + "\n",
    )
}
