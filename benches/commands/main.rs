//! Times whole commands. `cargo bench --no-default-features -- NAME…` runs the named benchmarks, or all of them.

mod classics;
#[cfg(feature = "league")]
mod course;
#[cfg(feature = "league")]
mod editor;
#[cfg(feature = "league")]
mod league;
mod noisy_problems;
mod outside;
mod pages;
mod puzzles;
mod referee;
mod rounds;
mod similar;
mod soak;
mod support;
mod tournaments;
mod tuning;

const BENCHMARKS: &[(&str, fn())] = &[
    ("core", rounds::core),
    ("scaling", rounds::scaling),
    ("growth", rounds::growth),
    #[cfg(feature = "viewer")]
    ("viewer", rounds::viewer),
    ("peg", puzzles::peg),
    ("boxoff", puzzles::boxoff),
    ("virus", puzzles::virus),
    ("micro-robots", puzzles::micro_robots),
    ("strength", classics::strength),
    ("champion", classics::champion),
    ("contest-end", classics::contest_end),
    ("duels", classics::duels),
    ("pipes", outside::pipes),
    ("clock", outside::clock),
    ("sandbox", outside::sandbox),
    ("python-kit", outside::python_kit),
    ("class", outside::class),
    ("jobs", tournaments::jobs),
    ("storage", tournaments::storage),
    ("million", tournaments::million),
    ("tuning", tuning::optima),
    ("adjudication", tuning::adjudication),
    ("pages", pages::player),
    #[cfg(feature = "league")]
    ("league", league::load),
    #[cfg(feature = "league")]
    ("soak-league", league::soak),
    #[cfg(feature = "league")]
    ("course", course::pages),
    #[cfg(feature = "league")]
    ("deadline-night", course::deadline_night),
    ("similar", similar::error_rates),
    #[cfg(feature = "league")]
    ("test-runs", editor::test_runs),
    #[cfg(feature = "league")]
    ("steps", editor::steps),
    ("soak", soak::built_in),
    ("soak-outside", soak::outside),
];

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if words == [outside::AS_BOT] {
        return outside::trivial_bot();
    }
    // `cargo test --all-targets` starts this program too, and wants nothing of it.
    if !std::env::args().any(|word| word == "--bench") {
        return;
    }

    for (name, benchmark) in BENCHMARKS {
        if words.is_empty() || words.iter().any(|word| word == name) {
            println!("\n{name}");
            benchmark();
        }
    }
}
