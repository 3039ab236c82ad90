//! `rectangles time-core`: the baselines that benchmarks cannot get from whole commands, in microseconds.

use std::hint::black_box;
use std::time::Instant;

use serde_json::{Value, json};

use super::{Context, output};
use rectangles_base::{Error, Result};
use rectangles_bots::{Bot, MatchBuilder};
use rectangles_core::{Cell, Game, Move, Pos, Rules};
use rectangles_core::{Keep, Rng};

type Pattern = (&'static str, fn(Pos, i32) -> bool);

/// Whether a cell of a board with this side is painted. None closes a rectangle.
const PATTERNS: [Pattern; 4] = [
    ("blank", |_, _| false),
    ("stripes", |pos, _| pos.y % 2 == 0),
    ("comb", |pos, _| pos.y == 0 || pos.x % 2 == 0),
    // The stub at the end of every other tooth looks like the start of a far side.
    ("hooked comb", |pos, side| pos.y == 0 || pos.x % 4 == 0 || (pos.y == side - 1 && pos.x % 4 != 3)),
];

pub fn run(context: &Context) -> Result<()> {
    let bots = ["mondrian", "diamond"].map(|name| context.resolver.shipped(name));
    let mut paint = Vec::new();
    for side in [50, 500, 2_048] {
        for (name, is_painted) in PATTERNS {
            let round = repainting(side, is_painted).map_err(Error::Failed)?;
            paint.push(json!({"side": side, "pattern": name, "round": round}));
        }
    }
    output::json(&json!({
        "bare_round": bare_round(Rules::default()),
        "search": search(),
        "set_up": duel(&bots, Rules::default().with_max_rounds(1))?,
        "duel": duel(&bots, Rules::default())?,
        "paint": paint,
    }))
}

fn microseconds_each(started: Instant, count: u32) -> f64 {
    1e6 * started.elapsed().as_secs_f64() / f64::from(count)
}

fn duel(bots: &[Bot], rules: Rules) -> Result<f64> {
    const DUELS: u32 = 200;
    let started = Instant::now();
    for seed in 0..DUELS {
        black_box(MatchBuilder::default().play(bots, rules, seed.into(), Keep::Result)?);
    }
    Ok(microseconds_each(started, DUELS))
}

/// Four teams of random walkers on the rules alone.
fn bare_round(rules: Rules) -> f64 {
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
fn search() -> Value {
    const ROUNDS: u32 = 20_000;
    let mut times = Vec::new();
    for side in [50, 500] {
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
        times.push(json!({"side": side, "step": bare_round(rules), "undo": undo, "copy": copy}));
    }
    times.into()
}

/// Two rivals keep swapping places in the middle of the top row, so that every round searches from there.
fn repainting(side: i32, is_painted: fn(Pos, i32) -> bool) -> Result<f64, String> {
    const ROUNDS: u32 = 2_000;
    let rules = Rules::sized(side, side).with_robots(1).with_stall_rounds(u32::MAX);
    let painted = rules.bounds().cells().filter(|&pos| is_painted(pos, side));
    let paint: Vec<_> = painted.map(|pos| (pos, Cell::Painted(0))).collect();
    let middle = side / 8 * 4;
    let mut game = Game::new(rules, 2);
    game.adopt(0, &[0, 0], &[Some(Pos::new(middle, 0)), Some(Pos::new(middle + 1, 0))], &paint)?;

    let started = Instant::now();
    for _ in 0..ROUNDS / 2 {
        game.step(&[Move::East, Move::West]);
        game.step(&[Move::West, Move::East]);
    }
    Ok(microseconds_each(started, ROUNDS))
}
