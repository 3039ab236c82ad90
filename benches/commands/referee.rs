//! The baselines that whole commands cannot give, in microseconds.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use rectangles_core::{Cell, Game, Keep, Move, Pos, Rng, Rules};
use rectangles_sim::engine::{Match, SeatSetup, Setup};
use rectangles_sim::prelude::Registry;

type Pattern = (&'static str, fn(Pos, i32) -> bool);

/// Whether a cell of a board with this side is painted. None closes a rectangle.
const PATTERNS: [Pattern; 4] = [
    ("blank", |_, _| false),
    ("stripes", |pos, _| pos.y % 2 == 0),
    ("comb", |pos, _| pos.y == 0 || pos.x % 2 == 0),
    // The stub at the end of every other tooth looks like the start of a far side.
    ("hooked comb", |pos, side| pos.y == 0 || pos.x % 4 == 0 || (pos.y == side - 1 && pos.x % 4 != 3)),
];

pub fn print_costs() {
    for side in [50, 500] {
        search(side);
    }

    let set_up = duel(Rules::default().with_max_rounds(1));
    let percent = 100.0 * set_up / duel(Rules::default());
    println!("  setting up, with rounds 0 and 1: {set_up:.0} µs, {percent:.1}% of a duel of mondrian and diamond");

    for side in [50, 500, 2_048] {
        for (name, is_painted) in PATTERNS {
            println!("  {name} on {side}: {:.2} µs a round", repainting(side, is_painted));
        }
    }
}

fn microseconds_each(started: Instant, count: u32) -> f64 {
    1e6 * started.elapsed().as_secs_f64() / f64::from(count)
}

fn duel(rules: Rules) -> f64 {
    const DUELS: u32 = 200;
    let registry = Registry::default();
    let seats = ["mondrian", "diamond"]
        .map(|name| (name, Arc::new(registry.built_in_bot(name).expect("it is shipped").recipe)));
    let started = Instant::now();
    for seed in 0..DUELS {
        let seats =
            seats.iter().map(|(name, recipe)| SeatSetup { name: (*name).to_owned(), recipe: Some(recipe.clone()) });
        black_box(Match::new(Setup::new(seats.collect(), rules, seed.into(), Keep::Result)).finish());
    }
    microseconds_each(started, DUELS)
}

/// Four teams of random walkers on the rules alone.
pub fn bare_round(rules: Rules) -> f64 {
    let mut rng = Rng::new(1);
    let mut rounds = 0;
    let started = Instant::now();
    while rounds < 300_000 {
        let mut game = Game::new(rules, 4);
        let mut moves = [Move::Stay; 32];
        game.place(&moves.map(|_| rng.cell(rules.bounds())));
        while game.end().is_none() {
            moves.fill_with(|| Move::STEPS[rng.below(4)]);
            game.step(&moves);
        }
        rounds += game.round();
    }
    microseconds_each(started, rounds)
}

/// Random moves from one position of the same walkers, going back by undoing or by copying.
fn search(side: i32) {
    const ROUNDS: u32 = 20_000;
    let rules = Rules::sized(side, side).with_max_rounds(600);
    let time = |advance: fn(&mut Game, &[Move])| {
        let mut rng = Rng::new(1);
        let mut moves = [Move::Stay; 32];
        let mut game = Game::new(rules, 4);
        game.place(&moves.map(|_| rng.cell(rules.bounds())));
        for _ in 0..200 {
            moves.fill_with(|| Move::STEPS[rng.below(4)]);
            game.step(&moves);
        }
        let started = Instant::now();
        for _ in 0..ROUNDS {
            moves.fill_with(|| Move::STEPS[rng.below(4)]);
            advance(&mut game, &moves);
        }
        microseconds_each(started, ROUNDS)
    };
    let undo = time(|game, moves| {
        game.try_step(moves);
        game.undo();
    });
    let copy = time(|game, moves| black_box(game.clone()).step(moves));
    let step = bare_round(rules);
    let [undo, copy] = [undo / step, copy / step];
    println!("  a step on {side}: {step:.2} µs; {undo:.2} times that with undoing it, {copy:.1} times on a fresh copy");
}

/// Two rivals keep swapping places in the middle of the top row, so that every round searches from there.
fn repainting(side: i32, is_painted: fn(Pos, i32) -> bool) -> f64 {
    const ROUNDS: u32 = 2_000;
    let rules = Rules::sized(side, side).with_robots(1).with_stall_rounds(u32::MAX);
    let painted = rules.bounds().cells().filter(|&pos| is_painted(pos, side));
    let paint: Vec<_> = painted.map(|pos| (pos, Cell::Painted(0))).collect();
    let middle = side / 8 * 4;
    let mut game = Game::new(rules, 2);
    game.adopt(0, &[0, 0], &[Some(Pos::new(middle, 0)), Some(Pos::new(middle + 1, 0))], &paint)
        .expect("the position is valid");

    let started = Instant::now();
    for _ in 0..ROUNDS / 2 {
        game.step(&[Move::East, Move::West]);
        game.step(&[Move::West, Move::East]);
    }
    microseconds_each(started, ROUNDS)
}
