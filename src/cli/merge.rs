//! `rectangles merge`

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{Context, output, report};
use rectangles_base::{Result, plural};
use rectangles_tournament::{Report, Store, merge};

const MAX_NAMED: usize = 12;
/// How many missing matches are looked at to find their shards.
const MAX_SEARCHED: usize = 10_000;

/// Join the parts of a tournament into one results file, or rescue what is left of a damaged one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rectangles merge all.db shard-1.db shard-2.db")]
pub struct Args {
    /// The file to make, or to add to
    out: PathBuf,
    /// The results files to join
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (store, header) = merge(&args.out, &args.files)?;
    let (tally, done) = store.tally(&header)?;
    let missing_count = header.planned().saturating_sub(tally.matches);
    if missing_count > 0 {
        let missing = (0..header.plan.matches()).filter(|&index| done.lacks(index));
        let missing: Vec<u64> = missing.take(MAX_SEARCHED).collect();
        let mut warning = format!("{} missing: {}", plural(missing_count, "match"), list(&missing));

        let shard_count = Store::open(&args.files[0])?.1.shard.count;
        if shard_count > 1 {
            let shards: BTreeSet<u64> = missing.iter().map(|index| index % shard_count + 1).collect();
            warning += &format!(" (of {shard_count} shards, from {})", list(&Vec::from_iter(shards)));
        }
        output::warn(warning);
    }
    report::print(&Report::new(&header, &tally), context.json, false)
}

fn list(numbers: &[u64]) -> String {
    let mut shown: Vec<String> = numbers.iter().take(MAX_NAMED).map(u64::to_string).collect();
    if numbers.len() > MAX_NAMED {
        shown.push("…".to_owned());
    }
    shown.join(", ")
}
