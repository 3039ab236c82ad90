//! The fast referee against a slow and obvious one, and the invariants of the rules.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::{Move, Pos, Rect};

#[derive(Clone, Debug)]
struct Script {
    rules: Rules,
    players: usize,
    places: Vec<Pos>,
    rounds: Vec<Vec<Move>>,
}

const ROUNDS: usize = 160;

/// Robots that mostly walk round rectangles, so that many close, nest and get cut.
fn script(width: i32, height: i32, players: usize, robots: usize, collisions: Collisions, seed: u64) -> Script {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let rules = Rules { robots, collisions, ..Rules::sized(width, height) };
    let mut rounds = vec![Vec::new(); ROUNDS];
    let mut places = Vec::new();
    for _ in 0..players * robots {
        // Start near the last column and row, where a long board crosses into its next word.
        let x = random.random_range((width - 14).max(0)..width);
        let y = random.random_range((height - 14).max(0)..height);
        places.push(Pos::new(x, y));
        for (round, step) in rounds.iter_mut().zip(laps(&mut random, width, height)) {
            round.push(step);
        }
    }
    Script { rules, players, places, rounds }
}

/// One robot's moves: laps of random rectangles, with a few random moves after each.
fn laps(random: &mut Xoshiro256PlusPlus, width: i32, height: i32) -> Vec<Move> {
    let all_moves = [Move::North, Move::East, Move::South, Move::West, Move::Stay];
    let mut moves = Vec::new();
    while moves.len() < ROUNDS {
        let longest = if random.random_bool(0.1) { 70 } else { 8 };
        let sides = [random.random_range(1..height.min(longest)), random.random_range(1..width.min(longest))];
        let first_turn = random.random_range(0..4);
        for turn in first_turn..first_turn + 4 {
            moves.extend(std::iter::repeat_n(Move::STEPS[turn % 4], sides[turn % 2] as usize));
        }
        for _ in 0..random.random_range(0..4) {
            moves.push(all_moves[random.random_range(0..all_moves.len())]);
        }
    }
    moves
}

fn scripts() -> impl Strategy<Value = Script> {
    let size = prop_oneof![(3..14, 3..14), (62..72, 3..9), (3..9, 62..72), (126..134, 3..6)];
    let collisions = prop::sample::select(&Collisions::ALL[..]);
    let wet = prop_oneof![Just(0), 1..12u32];
    (size, 1..4usize, 1..5usize, collisions, wet, any::<u64>()).prop_map(
        |((width, height), players, robots, collisions, wet, seed)| {
            let dry = script(width, height, players, robots, collisions, seed);
            Script { rules: dry.rules.with_wet(wet), ..dry }
        },
    )
}

impl Script {
    fn start(&self) -> Game {
        let mut game = Game::new(self.rules, self.players);
        game.place(&self.places);
        game
    }

    fn play(&self) -> Game {
        let mut game = self.start();
        for moves in &self.rounds {
            game.step(moves);
        }
        game
    }
}

/// Steps 2 and 3 of a round, word for word.
fn settle_slowly(cells: &mut [Vec<Cell>], laid_in: &mut HashMap<Pos, u32>, round: u32, robots: &[Pos], rules: &Rules) {
    let before = cells.to_vec();
    paint_slowly(cells, robots, rules);
    for pos in rules.bounds().cells() {
        let (old, new) = (before[pos.y as usize][pos.x as usize], &mut cells[pos.y as usize][pos.x as usize]);
        if laid_in.get(&pos).is_some_and(|laid| (laid + 1..=laid + rules.wet).contains(&round)) {
            *new = old;
        } else if *new != old && *new != Cell::Blank {
            laid_in.insert(pos, round);
        }
    }
    claim_slowly(cells, rules);
}

fn paint_slowly(cells: &mut [Vec<Cell>], robots: &[Pos], rules: &Rules) {
    for &pos in robots {
        let seats: Vec<Seat> = (0..robots.len()).filter(|&i| robots[i] == pos).map(|i| i / rules.robots).collect();
        let collision = match rules.collisions {
            Collisions::Rivals => seats.iter().any(|&seat| seat != seats[0]),
            Collisions::Any => seats.len() > 1,
        };
        let cell = &mut cells[pos.y as usize][pos.x as usize];
        if !matches!(cell, Cell::Claimed(_)) {
            *cell = if collision { Cell::Blank } else { Cell::Painted(seats[0]) };
        }
    }
}

fn claim_slowly(cells: &mut [Vec<Cell>], rules: &Rules) {
    let mut closed = Vec::new();
    for corner in rules.bounds().cells() {
        let Cell::Painted(seat) = cells[corner.y as usize][corner.x as usize] else { continue };
        let own = |x: i32, y: i32| cells[y as usize][x as usize] == Cell::Painted(seat);
        for right in (corner.x..rules.width).take_while(|&x| own(x, corner.y)).skip(2) {
            for bottom in (corner.y..rules.height).take_while(|&y| own(corner.x, y) && own(right, y)).skip(2) {
                if (corner.x..right).all(|x| own(x, bottom)) {
                    closed.push((Rect::new(corner, Pos::new(right, bottom)), seat));
                }
            }
        }
    }

    closed.sort_by_key(|(rect, _)| rect.area());
    for (rect, seat) in closed {
        for pos in rect.inside().cells() {
            let cell = &mut cells[pos.y as usize][pos.x as usize];
            if !matches!(cell, Cell::Claimed(_)) {
                *cell = Cell::Claimed(seat);
            }
        }
    }
}

/// All that can be asked of a game.
fn state_of(game: &Game) -> impl PartialEq + std::fmt::Debug {
    let progress = (game.round(), game.rounds_since_claim(), game.claimed(), game.end());
    let wetness: Vec<u32> = game.board().bounds().cells().map(|pos| game.wet_rounds(pos)).collect();
    (game.board(), game.robots(), game.scores(), game.changes(), game.claims(), game.position_hash(), progress, wetness)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn agrees_with_the_slow_referee(script in scripts()) {
        let rules = script.rules;
        let mut game = script.start();
        let mut robots = script.places.clone();
        let mut cells = vec![vec![Cell::Blank; rules.width as usize]; rules.height as usize];
        let mut laid_in = HashMap::new();
        settle_slowly(&mut cells, &mut laid_in, 0, &robots, &rules);
        for moves in &script.rounds {
            if game.end().is_some() {
                break;
            }
            let before = game.board().clone();
            game.step(moves);
            for (robot, &step) in robots.iter_mut().zip(moves) {
                if rules.bounds().contains(robot.after(step)) {
                    *robot = robot.after(step);
                }
            }
            settle_slowly(&mut cells, &mut laid_in, game.round(), &robots, &rules);
            for (&pos, laid) in laid_in.iter().filter(|(pos, _)| matches!(game.board().at(**pos), Cell::Painted(_))) {
                prop_assert_eq!(game.wet_rounds(pos), (laid + rules.wet).saturating_sub(game.round()));
            }
            let text: Vec<String> = cells.iter().map(|row| row.iter().map(|cell| cell.letter()).collect()).collect();
            prop_assert_eq!(game.board().rows(), text);

            let mut listed = game.changes().to_vec();
            listed.sort_by_key(|pos| (pos.y, pos.x));
            let changed: Vec<Pos> = rules.bounds().cells().filter(|&pos| before.at(pos) != game.board().at(pos)).collect();
            prop_assert_eq!(listed, changed);
        }
    }

    #[test]
    fn undo_goes_back_through_every_state(script in scripts()) {
        let mut game = script.start();
        let mut plain = script.start();
        let mut earlier = Vec::new();
        for moves in &script.rounds {
            earlier.push(plain.clone());
            plain.step(moves);
            // A detour must leave no trace.
            game.try_step(&script.rounds[0]);
            game.set_robot(0, None);
            game.undo();
            game.try_step(moves);
            prop_assert_eq!(state_of(&game), state_of(&plain));
        }
        for before in earlier.iter().rev() {
            game.undo();
            prop_assert_eq!(state_of(&game), state_of(before));
        }
    }

    #[test]
    fn hashes_are_equal_exactly_when_positions_are(mut script in scripts()) {
        script.rules.wet = 0;
        let mut game = script.start();
        let mut hashes = HashMap::new();
        let mut positions = HashMap::new();
        for moves in &script.rounds {
            game.step(moves);
            let position = (game.board().rows(), game.robots().to_vec());
            let hash = game.position_hash();
            prop_assert_eq!(*hashes.entry(position.clone()).or_insert(hash), hash);
            prop_assert_eq!(&*positions.entry(hash).or_insert(position.clone()), &position);
        }

        let cells: Vec<_> = script.rules.bounds().cells().map(|pos| (pos, game.board().at(pos))).collect();
        let mut rebuilt = Game::new(script.rules, script.players);
        rebuilt.adopt(0, game.scores(), game.robots(), &cells).unwrap();
        prop_assert_eq!(rebuilt.position_hash(), game.position_hash());
    }

    #[test]
    fn scores_count_the_claimed_cells(script in scripts()) {
        let game = script.play();
        for (seat, &score) in game.scores().iter().enumerate() {
            let cells = script.rules.bounds().cells().filter(|&pos| game.board().at(pos) == Cell::Claimed(seat));
            prop_assert_eq!(cells.count() as u32, score);
        }
    }

    #[test]
    fn mirroring_turning_and_renumbering_change_nothing_else(script in scripts()) {
        // Transposing and mirroring generate every symmetry; reversing the robots renumbers them and the seats.
        let Rules { width, height, .. } = script.rules;
        let maps: [(Rules, &dyn Fn(Pos) -> Pos); 2] = [
            (Rules { width: height, height: width, ..script.rules }, &Pos::transposed),
            (script.rules, &|pos| Pos::new(width - 1 - pos.x, pos.y)),
        ];
        let game = script.play();
        for (rules, map) in maps {
            let map_move = |&step: &Move| map(Pos::default()).toward(map(Pos::default().after(step)));
            let image = Script {
                rules,
                players: script.players,
                places: script.places.iter().rev().map(|&pos| map(pos)).collect(),
                rounds: script.rounds.iter().map(|moves| moves.iter().rev().map(map_move).collect()).collect(),
            }
            .play();
            prop_assert_eq!((image.round(), image.end()), (game.round(), game.end()));
            for pos in script.rules.bounds().cells() {
                let expected = match game.board().at(pos) {
                    Cell::Blank => Cell::Blank,
                    Cell::Painted(seat) => Cell::Painted(script.players - 1 - seat),
                    Cell::Claimed(seat) => Cell::Claimed(script.players - 1 - seat),
                };
                prop_assert_eq!(image.board().at(map(pos)), expected);
            }
        }
    }

    #[test]
    fn rectangle_questions_agree_with_counting(script in scripts(), corners in prop::array::uniform6(0..1000)) {
        let game = script.play();
        let board = game.board();
        let cell = |i: usize| Pos::new(corners[i] % script.rules.width, corners[i + 1] % script.rules.height);
        let rect = Rect::new(cell(0), cell(2));
        let from = cell(4);
        let border = || rect.cells().filter(|&pos| rect.borders(pos));
        let gaps = || border().filter(|&pos| !board.is_painted_by(pos, 0));
        let roomy = rect.inside().area() > 0;
        prop_assert_eq!(board.count_free(rect), rect.cells().filter(|&pos| board.is_free(pos)).count() as i32);
        prop_assert_eq!(board.can_close(rect), roomy && border().all(|pos| board.is_free(pos)));
        prop_assert_eq!(board.count_gaps(rect, 0), gaps().count() as i32);
        if roomy {
            let nearest = gaps().filter(|&pos| pos != from).map(|pos| pos.distance(from)).min();
            prop_assert_eq!(board.nearest_gap(rect, 0, from).map(|pos| pos.distance(from)), nearest);
            prop_assert!(border().all(|pos| rect.border_cell(rect.border_steps(pos)) == pos));
        }
    }

    #[test]
    fn sight_hides_exactly_the_robots_past_the_radius(mut script in scripts(), radius in 0..9u32) {
        script.rules.vision = Some(radius);
        let game = script.start();
        let mut sight = Sight::default();
        sight.update(&game, 0);
        for (seen, pos) in sight.robots(&game).iter().zip(&script.places) {
            let near = script.places[..script.rules.robots].iter().any(|own| own.distance(*pos) <= radius as i32);
            prop_assert_eq!(*seen, near.then_some(*pos));
        }
    }
}

/// The properties above would all hold of games in which nothing is ever claimed.
#[test]
fn most_scripts_claim_cells() {
    let claims = |&seed: &u64| script(10, 10, 2, 2, Collisions::Rivals, seed).play().claimed() > 0;
    let scoring = (0..20).filter(claims).count();
    assert!(scoring >= 15, "{scoring} of 20");
}

#[test]
fn ties_share_a_rank_and_faults_come_last() {
    assert_eq!(ranks(&[5, 9, 5, 1], |_| false), [2, 1, 2, 4]);
    assert_eq!(ranks(&[5, 9, 0, 7], |seat| seat % 2 == 1), [1, 3, 2, 4]);
}

fn two_lone_robots() -> Game {
    let mut game = Game::new(Rules::sized(5, 5).with_robots(1), 2);
    game.place(&[Pos::new(1, 1), Pos::new(4, 4)]);
    game
}

#[test]
fn wet_paint_is_safe_for_its_rounds_and_no_longer() {
    let mut game = Game::new(Rules::sized(5, 5).with_robots(1).with_wet(2), 2);
    game.place(&[Pos::new(1, 0), Pos::new(2, 0)]);
    let mut hashes = Vec::new();
    // Seat 0 stands on its own paint, which does not wet it again, and shares the cell from round 1.
    for (step, row) in [(Move::West, ".ab.."), (Move::Stay, ".ab.."), (Move::Stay, "..b..")] {
        game.step(&[Move::Stay, step]);
        assert_eq!(game.board().rows()[0], row);
        hashes.push(game.position_hash());
    }
    assert_ne!(hashes[0], hashes[1]);
}

#[test]
fn a_robot_that_is_put_in_paints_and_collides() {
    let mut game = two_lone_robots().with_robots(&[Some(Pos::new(1, 1)), None]);
    game.set_robot(1, Some(Pos::new(3, 1)));
    assert_eq!(game.board().rows()[1], ".a...");
    game.step(&[Move::East, Move::Stay]);
    assert_eq!(game.board().rows()[1], ".aab.");
    game.step(&[Move::Stay, Move::West]);
    assert_eq!(game.board().rows()[1], ".a.b.");
}

#[test]
#[should_panic = "there is no `try_step` to undo"]
fn a_plain_step_cannot_be_undone() {
    let mut game = two_lone_robots();
    game.try_step(&[Move::East]);
    game.step(&[Move::East]);
    game.undo();
}

#[test]
#[should_panic = "a robot is put off the board"]
fn a_robot_cannot_be_put_off_the_board() {
    two_lone_robots().set_robot(1, Some(Pos::new(5, 0)));
}
