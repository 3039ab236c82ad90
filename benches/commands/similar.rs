//! How often `similar` misses a copy, and how often it lists two bots that were written apart.
//!
//! The bots in `benches/similar` all draw small squares of one size with the Python kit, each in a way of its own.

use std::path::Path;

use rectangles_tournament::similar::MIN_AGREEMENT;

use crate::support::{PROJECT, number, timed_lines};

const NEW_NAMES: [(&str, &str); 5] =
    [("Player", "Champ"), ("SIDE", "LENGTH"), ("game:", "state:"), ("game.", "state."), ("(game", "(state")];

type Copier = fn(&str) -> String;

pub fn error_rates() {
    let folder = tempfile::tempdir().expect("a folder");
    let kinds: [(&str, Copier); 5] = [
        ("original", str::to_owned),
        ("renamed-and-reordered", disguised),
        ("side-7", |code| disguised(&code.replace("SIDE = 6", "SIDE = 7"))),
        ("side-9", |code| disguised(&code.replace("SIDE = 6", "SIDE = 9"))),
        ("new-comments", |code| format!("# My own work.\n{}", code.replace("\n\n", "\n\n\n"))),
    ];
    let mut authors = Vec::new();
    for file in Path::new(PROJECT).join("benches/similar").read_dir().expect("the bots are there").flatten() {
        let author = file.path().file_stem().expect("a name").display().to_string();
        let code = std::fs::read_to_string(file.path()).expect("it is text");
        for (kind, copy) in kinds {
            std::fs::write(folder.path().join(format!("{author}+{kind}.py")), copy(&code)).expect("it is written");
        }
        authors.push(author);
    }

    let (pairs, seconds) = timed_lines(&format!("similar '{}' --agreement 0", folder.path().display()));
    let agreement = |a: String, b: String| {
        let has =
            |pair: &serde_json::Value, name: &str| ["a", "b"].iter().any(|key| pair[key].to_string().contains(name));
        pairs.iter().find(|pair| has(pair, &a) && has(pair, &b)).map_or(0.0, |pair| number(&pair["agreement"]))
    };
    let show = |what: &str, mut shares: Vec<f64>| {
        shares.sort_by(f64::total_cmp);
        let listed = shares.iter().filter(|&&share| share >= MIN_AGREEMENT).count();
        println!("  {what}: {listed} of {} pairs are listed; agreements {shares:.2?}", shares.len());
    };
    for (kind, _) in &kinds[1..] {
        show(
            kind,
            authors.iter().map(|author| agreement(format!("{author}+original"), format!("{author}+{kind}"))).collect(),
        );
    }
    let apart = authors.iter().enumerate().flat_map(|(index, a)| authors[..index].iter().map(move |b| (a, b)));
    show("written apart", apart.map(|(a, b)| agreement(format!("{a}+original"), format!("{b}+original"))).collect());
    println!("  {} bots took {seconds:.0} s", authors.len() * kinds.len());
}

/// With other names, and the class before the function that it calls.
fn disguised(code: &str) -> String {
    let renamed = NEW_NAMES.iter().fold(code.to_owned(), |code, (old, new)| code.replace(old, new));
    let mut parts: Vec<&str> = renamed.split("\n\n\n").collect();
    parts.swap(1, 2);
    parts.join("\n\n\n")
}
