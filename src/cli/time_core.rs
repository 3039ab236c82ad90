//! `rectangles time-core`: the baselines that benchmarks cannot get from whole commands, in microseconds.

use std::hint::black_box;
use std::time::Instant;

use serde_json::json;

use super::{Context, output};
use rectangles_arena::bots::MatchBuilder;
use rectangles_base::{Error, Result};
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
    let bots = context.resolver.find_all(&["mondrian", "diamond"].map(Into::into))?;
    let duels = |rounds: u32| {
        let started = Instant::now();
        for seed in 0..200 {
            black_box(
                MatchBuilder::default()
                    .start(&bots, Rules::default().with_max_rounds(rounds), seed, Keep::Result)?
                    .finish(),
            );
        }
        Ok::<_, Error>(1e6 * started.elapsed().as_secs_f64() / 200.0)
    };
    let mut paint = Vec::new();
    for (side, (name, is_painted)) in
        [50, 500, 2_048].into_iter().flat_map(|side| PATTERNS.map(|pattern| (side, pattern)))
    {
        paint.push(
            json!({"side": side, "pattern": name, "round": repainting(side, is_painted).map_err(Error::Failed)?}),
        );
    }
    output::json(
        &json!({"bare_round": bare_round(), "set_up": duels(1)?, "duel": duels(Rules::default().max_rounds)?, "paint": paint}),
    )
}

/// Four teams of random walkers on the rules alone.
fn bare_round() -> f64 {
    let (rules, mut random, mut rounds, started) = (Rules::default(), Rng::new(1), 0, Instant::now());
    while rounds < 300_000 {
        let (mut game, mut moves) = (Game::new(rules, 4), [Move::Stay; 32]);
        game.place(&moves.map(|_| random.cell(rules.bounds())));
        while game.end().is_none() {
            moves.fill_with(|| Move::STEPS[random.below(4)]);
            game.step(&moves);
        }
        rounds += game.round();
    }
    1e6 * started.elapsed().as_secs_f64() / f64::from(rounds)
}

/// Two rivals keep swapping places in the middle of the top row, so that every round searches from there.
fn repainting(side: i32, is_painted: fn(Pos, i32) -> bool) -> Result<f64, String> {
    const ROUNDS: u32 = 2_000;
    let rules = Rules::sized(side, side).with_robots(1).with_stall_rounds(u32::MAX);
    let (mut game, middle) = (Game::new(rules, 2), side / 8 * 4);
    let paint =
        Vec::from_iter(rules.bounds().cells().filter(|&pos| is_painted(pos, side)).map(|pos| (pos, Cell::Painted(0))));
    game.adopt(0, &[0, 0], &[Some(Pos::new(middle, 0)), Some(Pos::new(middle + 1, 0))], &paint)?;
    let started = Instant::now();
    (0..ROUNDS / 2)
        .for_each(|_| [[Move::East, Move::West], [Move::West, Move::East]].iter().for_each(|moves| game.step(moves)));
    Ok(1e6 * started.elapsed().as_secs_f64() / f64::from(ROUNDS))
}
