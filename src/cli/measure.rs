//! `rectangles measure`

use std::path::PathBuf;

use rectangles_base::{Activity, Result, plural, printable, with_commas};
use rectangles_core::fresh_seed;
use rectangles_ratings::Mean;
use rectangles_tournament::{Entrants, FaultCounts, Header, Measured, Plan, Runner, Subject, Survey};

use super::args::{JobArgs, PlanArgs, RuleArgs, within};
use super::context::Context;
use super::output::{self, BOLD};
use super::run_control::{OnHangUp, RunControl};
use crate::outputs::{Kind, Outputs};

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
    /// Give a row for each opponent in duels
    #[arg(long)]
    by_opponent: bool,
    /// Measure how well the robots notice that they are being chased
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
    let chart_file = Outputs::playing(&context.resolver, &scenario.bots).optional(&args.svg, Kind::Svg)?;
    let entrants = Entrants::check(&context.resolver, &scenario)?;
    for warning in &entrants.warnings {
        output::warn(warning);
    }
    let names = entrants.bots.iter().map(|bot| bot.name.clone()).collect();
    let specs = entrants.bots.iter().map(|bot| bot.spec.clone()).collect();
    let plan = Plan::new(&scenario, names, scenario.seed.unwrap_or_else(fresh_seed))?;
    let header = Header::new(plan.clone(), specs, scenario.limits());
    let runner = Runner::new(&plan, entrants.bots, scenario.limits(), args.jobs.jobs);

    let mut control = RunControl::new(None);
    control.catch_signals(OnHangUp::StopCleanly);
    let mut faults = FaultCounts::new(&plan.bots);
    let mut matches = 0;
    let activity = Activity::counting("matches", 0, plan.matches());
    let survey =
        Survey { runner: &runner, until: args.until, detectors: args.detectors, by_opponent: args.by_opponent };
    let mut rows = survey.run(|result| {
        if let Some(result) = result {
            matches += 1;
            activity.advance(1);
            faults.add(result);
            control.report_faults(&header, result);
        }
        control.flow()
    })?;
    drop(activity);

    if plan.fixed_bots == 1 {
        // These would only mirror the first bot's own rows.
        rows.retain(|row| row.against.as_ref() != plan.bots.first());
    }
    if let Some(reason) = faults.never_finished() {
        output::warn(format!("{reason}. Wins by forfeit say nothing about how well a bot plays."));
    }
    if context.json {
        for row in &rows {
            output::json(row)?;
        }
        output::note(format!("Seed {}.", plan.seed));
    } else {
        print(&rows, &faults, matches, &plan)?;
    }

    control.check_not_interrupted(if args.svg.is_some() { ". No chart was drawn" } else { "" })?;
    if let Some(file) = chart_file {
        let svg = args.plot.plot(&scenario.about, &rows, plan.is_gauntlet()).svg();
        file.write(|out| out.write_all(svg.as_bytes()))?;
    }
    Ok(())
}

fn print(rows: &[Measured], faults: &FaultCounts, matches: u64, plan: &Plan) -> Result<()> {
    for rows in rows.chunk_by(|a, b| a.setting == b.setting) {
        output::say(format!("{BOLD}{}{BOLD:#}\n{}\n", rows[0].setting, scores_table(rows)))?;
        if let Some(table) = alarms_table(rows) {
            output::say(table + "\n")?;
        }
    }
    for sentence in faults.sentences() {
        output::say(printable(&sentence))?;
    }

    let mut count = plural(plan.matches(), "match");
    if matches < plan.matches() {
        count = format!("{} of {count}", with_commas(matches));
    }
    output::say(format!("{count}, with 95% intervals. Seed {}.", plan.seed))
}

fn scores_table(rows: &[Measured]) -> String {
    let has_faults = rows.iter().any(|row| row.count.faults + row.opponent_faults > 0);
    let mut headings =
        vec!["Bot", "Wins>", "Draws>", "Score>", "First claim in>", "A quarter by>", "Half by>", "Three quarters by>"];
    if has_faults {
        headings.extend(["Faults>", "Opponents' faults>"]);
    }

    let cells = |row: &Measured| {
        let mut cells = vec![row.label(), or_dash(row.wins), row.draws.to_string(), or_dash(row.score)];
        cells.extend(row.milestones.map(or_dash));
        if has_faults {
            cells.extend([row.count.faults.to_string(), row.opponent_faults.to_string()]);
        }
        cells
    };
    output::table(headings, rows.iter().map(cells))
}

fn alarms_table(rows: &[Measured]) -> Option<String> {
    let percent = |share: Option<Mean>| or_dash(share.map(|share| share.times(100.0)));
    let cells = |row: &Measured| {
        let detector = row.detector.as_ref()?;
        Some(vec![
            row.label(),
            percent(detector.precision),
            percent(detector.recall),
            percent(detector.false_alarms),
            or_dash(detector.delay),
        ])
    };
    let headings = ["Chase alarms", "Precision %>", "Recall %>", "False alarms %>", "Delay in rounds>"];
    Some(output::table(headings, rows.iter().map(cells).collect::<Option<Vec<_>>>()?))
}

fn or_dash(figure: Option<impl ToString>) -> String {
    figure.map_or("-".to_owned(), |figure| figure.to_string())
}
