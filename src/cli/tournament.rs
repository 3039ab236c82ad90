//! `rectangles tournament`

use std::ops::ControlFlow;
use std::time::Instant;

use serde_json::json;

use super::args::{RuleArgs, within};
use super::{Context, output};
use crate::files::{Result, plural};
use crate::game::PLAYERS;
use crate::scenario::Scenario;
use crate::sim::fresh_seed;
use crate::tournament::{Plan, Runner, default_jobs};

/// Play a round robin on all cores
#[derive(clap::Args)]
pub struct Args {
    /// The entrants, or one scenario
    #[arg(value_name = "BOT|SCENARIO", required = true)]
    bots: Vec<String>,
    /// Players in each match [default: 2]
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = within(PLAYERS))]
    players: Vec<usize>,
    /// Matches for each line-up [default: 100]
    #[arg(long, value_name = "N", value_parser = within(1..=u64::MAX))]
    games: Option<u64>,
    /// Matches played at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = within(1..=1024_usize))]
    jobs: Option<usize>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let flags = Scenario { players: args.players, games: args.games, ..Scenario::default() };
    let scenario = args.rules.scenario(&args.bots)?.overridden_by(flags);
    let bots = context.catalogue.find_all(&scenario.bots)?;
    let plan = Plan::new(
        &scenario,
        bots.iter().map(|bot| bot.name.clone()).collect(),
        scenario.seed.unwrap_or_else(fresh_seed),
    )?;
    let (bar, started) = (indicatif::ProgressBar::new(plan.matches()), Instant::now());
    let (mut totals, mut rounds) = (vec![[0_u64; 4]; bots.len()], 0);
    Runner { plan: &plan, bots: &bots, jobs: args.jobs.unwrap_or_else(default_jobs) }.run(
        0..plan.matches(),
        |played| {
            let firsts = played.seats.iter().filter(|seat| seat.rank == 1).count();
            for seat in &played.seats {
                totals[seat.bot][if seat.rank > 1 { 2 } else { usize::from(firsts > 1) }] += 1;
                totals[seat.bot][3] += u64::from(seat.score);
            }
            rounds += u64::from(played.rounds);
            bar.inc(1);
            Ok(ControlFlow::Continue(()))
        },
    )?;
    bar.finish_and_clear();
    let mut table: Vec<_> = plan
        .bots
        .iter()
        .zip(totals)
        .map(|(name, [w, d, l, s])| (name, w, d, l, s as f64 / (w + d + l) as f64))
        .collect();
    table.sort_by_key(|row| std::cmp::Reverse(row.1));
    if context.json {
        let standings = table.iter().map(|(name, wins, draws, losses, score)| json!({"name": name, "wins": wins, "draws": draws, "losses": losses, "mean_score": score}));
        return output::json(
            &json!({"matches": plan.matches(), "rounds": rounds, "standings": standings.collect::<Vec<_>>()}),
        );
    }
    let rows = table.iter().map(|(name, wins, draws, losses, score)| {
        vec![name.to_string(), wins.to_string(), draws.to_string(), losses.to_string(), format!("{score:.1}")]
    });
    output::say(output::table(["Bot", "Wins>", "Draws>", "Losses>", "Mean score>"], rows))?;
    let rate = plan.matches() as f64 / started.elapsed().as_secs_f64();
    output::say(format!(
        "\n{}, {}, {rate:.0} matches a second. Seed {}.",
        plural(plan.matches(), "match"),
        plural(rounds, "round"),
        plan.seed
    ))
}
