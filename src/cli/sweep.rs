//! `rectangles sweep`

use rectangles_base::{Activity, Error, Result, plural, printable, same_name};
use rectangles_bots::{Bot, BotSpec, Role};
use rectangles_core::{PLAYERS, fresh_seed};
use rectangles_tournament::scenario::Scenario;
use rectangles_tournament::{Aim, Figure, Gauntlet, Merit, Plan, Runner, SweepRow};
use serde_json::json;

use super::args::{AdjudicationArgs, JobArgs, RuleArgs, within};
use super::run_control::{OnHangUp, RunControl};
use super::{Context, output};

const MAX_ROWS: usize = 500;
/// Names decide seats and seeds, so every row plays under this one.
const NAME_IN_THE_PLAN: &str = "A compared bot";

/// Compare bots, or values of a parameter, against the same opponents on the same seeds
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles sweep mondrian --param riskiness=0,0.3,0.6,1 --against diamond chaser
  rectangles sweep old.py new.py newer.py --against mondrian diamond champion --players 4
  rectangles sweep versions/ --against opponents/ --adjudicate")]
pub struct Args {
    /// The bots to compare, or folders of them. Every row is compared with the first
    #[arg(value_name = "BOT|FOLDER", required = true)]
    bots: Vec<BotSpec>,
    /// The opponents that they all play, or folders of them
    #[arg(long, value_name = "OPPONENT|FOLDER", required = true, num_args = 1..)]
    against: Vec<BotSpec>,
    /// Add a row for each of these values. With several parameters, every combination gets a row
    #[arg(long, value_name = "KEY=A,B,…", value_parser = values)]
    param: Vec<Values>,
    /// How many matches each row plays
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = within(1..=1_000_000_u64))]
    games: u64,
    /// How many players each match has [default: 2]
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = within(PLAYERS))]
    players: Vec<usize>,
    #[command(flatten)]
    adjudication: AdjudicationArgs,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Clone)]
struct Values {
    key: String,
    values: Vec<String>,
}

fn values(text: &str) -> Result<Values, &'static str> {
    let (key, list) = text.split_once('=').unwrap_or((text, ""));
    let values: Vec<String> = list.split(',').map(|value| value.trim().to_owned()).collect();
    if values.iter().any(|value| value.is_empty() || value.contains('=') || value.contains("..")) {
        return Err("expected one parameter and a list of its values, such as riskiness=0,0.5,1");
    }
    Ok(Values { key: key.trim().to_owned(), values })
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let specs = specs_of_rows(&entrants_in(&args.bots, context)?, &args.param)?;
    let bots = [specs.clone(), entrants_in(&args.against, context)?].concat();
    let flags = args.rules.flags();
    let mut bots = context.resolver.find_all(&bots, flags.host)?;
    let opponents = bots.split_off(specs.len());

    let sample = Some(Gauntlet::MAX_LINEUPS);
    let adjudicate = args.adjudication.adjudicate;
    let scenario = Scenario { players: args.players, gauntlet: true, games: Some(1), sample, adjudicate, ..flags };
    let mut names = vec![NAME_IN_THE_PLAN.to_owned()];
    names.extend(opponents.iter().map(|opponent| opponent.name.clone()));
    let plan = Plan::new(&scenario, names, scenario.seed.unwrap_or_else(fresh_seed))?;

    // An outside bot needs a core, whichever row it is in.
    let most_demanding = bots.iter().find(|bot| bot.program().is_some()).unwrap_or(&bots[0]);
    let seated = std::iter::once(most_demanding.clone()).chain(opponents);
    let mut gauntlet = Gauntlet::new(Runner::new(&plan, seated, scenario.limits(), args.jobs.jobs));
    let mut control = RunControl::new(None);
    control.catch_signals(OnHangUp::StopCleanly);
    let rows = play(&mut gauntlet, &bots, plan.seed, args.games, &mut control)?;

    for sentence in gauntlet.faults.sentences() {
        output::warn(sentence);
    }
    if context.json {
        for row in &rows {
            let mut line = json!(row);
            line["seed"] = json!(plan.seed);
            if adjudicate {
                (line["mean_score"], line["margin"]) = Default::default();
            }
            output::json(&line)?;
        }
    } else {
        print(&rows, &plan)?;
    }
    control.check_not_interrupted("")
}

/// The specs, with each folder of bots replaced by the bots in it.
fn entrants_in(specs: &[BotSpec], context: &Context) -> Result<Vec<BotSpec>> {
    let mut entrants = Vec::new();
    for item in context.resolver.expand(specs)? {
        match item.role {
            Role::Entered | Role::Recognised => entrants.push(item.spec),
            Role::LeftOut(reason) => output::warn(format!("Left out: {} {reason}", item.spec)),
            Role::PartOf(_) => {}
        }
    }
    Ok(entrants)
}

/// Each bot as it is, and then with every combination of the values.
fn specs_of_rows(bots: &[BotSpec], params: &[Values]) -> Result<Vec<BotSpec>> {
    for (place, Values { key, .. }) in params.iter().enumerate() {
        if params[..place].iter().any(|earlier| same_name(&earlier.key, key)) {
            return Err(Error::Input(format!("--param has `{key}` twice; give all its values in one list")));
        }
    }

    let mut specs = Vec::new();
    for bot in bots {
        let mut variants = vec![bot.clone()];
        for Values { key, values } in params {
            if bot.as_path().is_none() {
                return Err(Error::Input(format!("{bot} is a command, which has no parameters; give it a manifest")));
            }
            let with_each_value = |spec: &BotSpec| Vec::from_iter(values.iter().map(|it| spec.with_override(key, it)));
            variants = variants.iter().flat_map(with_each_value).take(MAX_ROWS + 1).collect();
        }
        specs.extend((!params.is_empty()).then(|| bot.clone()));
        specs.extend(variants);
    }
    if specs.len() > MAX_ROWS {
        return Err(Error::Input(format!("the sweep has more than the limit of {MAX_ROWS} rows")));
    }
    Ok(specs)
}

/// The rows that were played whole.
fn play(
    gauntlet: &mut Gauntlet,
    bots: &[Bot],
    seed: u64,
    matches: u64,
    control: &mut RunControl,
) -> Result<Vec<SweepRow>> {
    let games = matches.div_ceil(gauntlet.pass_length());
    let activity = Activity::counting("matches", 0, bots.len() as u64 * games * gauntlet.pass_length());
    let mut baseline: Option<Vec<Merit>> = None;
    let mut rows = Vec::new();
    for bot in bots {
        let played = gauntlet.play(bot, seed, games, &mut |header, result| {
            if let Some(result) = result {
                activity.advance(1);
                control.report_faults(header, result);
            }
            control.flow()
        });
        let Some(merits) = played? else { break };
        rows.push(SweepRow::new(bot, &merits, baseline.as_deref()));
        baseline.get_or_insert(merits);
    }
    Ok(rows)
}

fn print(rows: &[SweepRow], plan: &Plan) -> Result<()> {
    let Some(first) = rows.first() else { return Ok(()) };
    let has_ranks = plan.settings.iter().any(|setting| setting.players > 2);
    let has_faults = rows.iter().any(|row| row.faults > 0);

    // A match that stops once it is decided has no final scores.
    let has_scores = !plan.adjudicate;

    let mut headings = vec!["Bot", "Wins>", "Draws>", "Losses>"];
    headings.extend(has_scores.then_some("Score>"));
    headings.extend(["Points>", "Change>"]);
    headings.extend(has_scores.then_some(["Margin>", "Change>"]).into_iter().flatten());
    headings.extend(has_ranks.then_some(["Rank>", "Change>"]).into_iter().flatten());
    headings.extend(has_faults.then_some("Faults>"));
    let cells_of = |row: &SweepRow| {
        let mut cells = vec![row.name.clone()];
        cells.extend([row.results.wins, row.results.draws, row.results.losses].map(|count| count.to_string()));
        cells.extend(has_scores.then(|| format!("{:.0}", row.mean_score)));
        cells.extend(figure_cells(Aim::Points, row.points));
        cells.extend(has_scores.then(|| figure_cells(Aim::Margin, row.margin)).into_iter().flatten());
        cells.extend(has_ranks.then(|| figure_cells(Aim::Rank, row.rank)).into_iter().flatten());
        cells.extend(has_faults.then(|| row.faults.to_string()));
        cells
    };
    output::say(output::table(headings, rows.iter().map(cells_of)))?;

    let field = printable(&plan.bots[1..].join(", "));
    output::say(format!("\n{} for each row against {field}. Seed {}.", plural(first.matches, "match"), plan.seed))?;
    output::say(
        "A change is the difference from the first row, with its 95% interval. A * marks one that is unlikely to be luck.",
    )?;
    if has_scores {
        output::say("The margin is the lead over the best rival, as a share of the board.")?;
    }
    Ok(())
}

fn figure_cells(aim: Aim, Figure { mean, change }: Figure) -> [String; 2] {
    let change = change.map_or(String::new(), |change| {
        let is_clear = change.margin.is_some_and(|margin| change.mean.abs() > margin);
        format!("{}{}", aim.show_change(change), if is_clear { '*' } else { ' ' })
    });
    [aim.show(mean), change]
}
