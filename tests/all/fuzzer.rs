//! Feeds a reader seeded mutations of good input. It may accept or refuse, but never panic.
//!
//! The crates' own tests include this file too. `RECTANGLES_FUZZ=1000000 cargo test fuzz` tries more.

#![allow(dead_code, reason = "each crate uses a part")]

use std::path::{Path, PathBuf};

use rectangles_base::Rng;

const TOKENS: [&str; 30] = [
    "0",
    "1",
    "-1",
    "2",
    "255",
    "256",
    "2048",
    "2147483647",
    "-2147483648",
    "4294967295",
    "18446744073709551615",
    "1e308",
    "NaN",
    "null",
    "None",
    "\"",
    "(",
    ")",
    "[",
    "]",
    "{",
    ",",
    ":",
    "\n",
    "\n\n",
    " ",
    "é",
    "İ",
    "\u{1b}",
    "/*",
];

fn mutate(text: &str, random: &mut Rng) -> String {
    // Words and numbers are kept whole, so that more of the mutants get past the syntax.
    let letters: Vec<char> = text.chars().collect();
    let mut parts: Vec<String> = match random.below(3) {
        0 => letters.iter().map(char::to_string).collect(),
        _ => letters.chunk_by(|a, b| a.is_alphanumeric() && b.is_alphanumeric()).map(String::from_iter).collect(),
    };
    for _ in 0..=random.below(3) {
        let at = random.below(parts.len());
        let other = random.below(parts.len());
        let token = TOKENS[random.below(TOKENS.len())];
        let number = (at..parts.len()).find(|&index| parts[index].parse::<u64>().is_ok()).unwrap_or(at);
        match random.below(8) {
            0 => parts[at].clear(),
            1 => parts[at] = parts[other].clone(),
            2 => parts[at] += token,
            3 => parts[at] = token.to_owned(),
            4 => parts[at] = parts[other..].iter().take(12).map(String::as_str).collect(),
            5 if random.below(4) == 0 => parts.truncate(at + 1),
            _ => parts[number] = TOKENS[random.below(12)].to_owned(),
        }
    }
    parts.concat()
}

/// `read` says whether it accepted the text, and should also use what it read.
pub fn fuzz(samples: &[impl AsRef<str>], read: impl Fn(&str) -> bool) {
    let tries: u64 = std::env::var("RECTANGLES_FUZZ").map_or(600, |count| count.parse().unwrap());
    assert!(samples.iter().all(|sample| read(sample.as_ref())));
    let accepts = |&seed: &u64| {
        let text = mutate(samples[seed as usize % samples.len()].as_ref(), &mut Rng::new(seed));
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| read(&text)))
            .unwrap_or_else(|_| panic!("on this input:\n{text}"))
    };
    assert!((1..tries).contains(&((0..tries).filter(accepts).count() as u64)));
}

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(project_file("tests/fixtures/v1").join(name)).unwrap()
}

pub fn fuzz_files(names: &[&str], read: impl Fn(&str) -> bool) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(names[0]);
    fuzz(&Vec::from_iter(names.iter().map(|name| fixture(name))), |text| {
        std::fs::write(&path, text).unwrap();
        read(path.to_str().unwrap())
    });
}

/// A path from the top of the repository, whichever crate is being tested.
pub fn project_file(path: &str) -> PathBuf {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    folders.find(|folder| folder.join("Cargo.lock").exists()).unwrap().join(path)
}
