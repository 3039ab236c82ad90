//! `rectangles merge`

use std::path::PathBuf;

use super::{Context, output, report};
use rectangles_arena::tournament::{Report, Store, merge};
use rectangles_base::{Result, plural};

const MOST_NAMED: usize = 12;

/// Join the shards of a tournament into one results file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rectangles merge all.db shard-1.db shard-2.db")]
pub struct Args {
    /// The file to make, or to add to
    out: PathBuf,
    /// The shards
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (store, header) = merge(&args.out, &args.files)?;
    let (tally, done) = store.tally(&header)?;
    let missing = header.planned().saturating_sub(tally.matches);
    if missing > 0 {
        let named: Vec<u64> = done.missing(header.plan.matches()).take(10_000).collect();
        let list = |numbers: &[u64]| {
            let shown: Vec<String> = numbers.iter().take(MOST_NAMED).map(u64::to_string).collect();
            shown.join(", ") + if numbers.len() > MOST_NAMED { ", …" } else { "" }
        };
        let count = Store::open(&args.files[0])?.1.shard.count;
        let shards: std::collections::BTreeSet<u64> = named.iter().map(|index| index % count + 1).collect();
        output::warn(format!(
            "{} missing: {} (of {count} shards, from {})",
            plural(missing, "match"),
            list(&named),
            list(&Vec::from_iter(shards))
        ));
    }
    report::print(&Report::new(&header, &tally), context.json, false)
}
