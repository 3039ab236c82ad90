//! The champion's parts against slow and obvious answers, and its results against the shipped bots.

use rectangles_core::Rng;

use super::border::{distance_to_border, for_border, nearest_on_border};
use super::crew::Crew;
use super::ground::Ground;
use super::job::Job;
use super::matching::best_matching;
use super::routes::{Router, Schedule, min_rounds};
use super::selection::{Candidate, best_set};
use super::snaps;
use super::territory::Territory;
use crate::prelude::*;
use crate::recipe::{Tunable, Tunables};
use crate::strategies::near_misses::NearMisses;
use crate::tests::support::{check_views, play, until};

fn random_rect(dice: &mut Dice) -> Rect {
    Rect::sized(dice.cell(Rect::sized(Pos::new(0, 0), 30, 30)), dice.range(3..=20), dice.range(3..=20))
}

#[test]
fn the_distance_to_a_border_is_that_to_its_nearest_cell() {
    let rect = Rect::sized(Pos::new(3, 4), 7, 5);
    let mut border = Vec::new();
    for_border(rect, |pos| border.push(pos));
    assert!(border.iter().copied().eq((0..rect.perimeter()).map(|steps| rect.border_cell(steps))));

    for pos in Rect::sized(Pos::new(0, 0), 14, 14).cells() {
        let distance = border.iter().map(|cell| cell.distance(pos)).min().unwrap();
        assert_eq!(distance_to_border(rect, pos), distance);
        assert_eq!(nearest_on_border(rect, pos).distance(pos), distance);
    }
}

#[test]
fn the_matching_is_the_best_of_all() {
    fn best_total(worths: &[[f32; 6]], taken: u32) -> f32 {
        let Some((row, rest)) = worths.split_first() else { return 0.0 };
        let free = (0..6).filter(|column| taken >> column & 1 == 0);
        free.map(|column| row[column] + best_total(rest, taken | 1 << column)).fold(f32::MIN, f32::max)
    }

    let mut random = Rng::new(1);
    for rows in (0..=6).cycle().take(140) {
        let worths: Vec<[f32; 6]> = (0..rows).map(|_| [(); 6].map(|()| random.below(20) as f32 - 8.0)).collect();
        let columns = best_matching(rows, 6, |row, column| worths[row][column]);
        assert_eq!(columns.iter().copied().collect::<Crew>().len(), rows);
        let total: f32 = worths.iter().zip(columns).map(|(row, column)| row[column]).sum();
        assert_eq!(total, best_total(&worths, 0));
    }
}

#[test]
fn two_jobs_replace_a_better_one_that_needs_a_robot_of_each() {
    let candidate = |left: i32, robots: &[usize], profit: f32| {
        let mut schedule = Schedule::default();
        schedule.crew = robots.iter().copied().collect();
        let rect = Rect::sized(Pos::new(left, 0), 5, 5);
        Candidate {
            job: Job { rect, gain: 9, schedule, chance: 1.0, is_certain: true, value: profit, load: 1.0 },
            profit,
        }
    };
    let candidates = [
        candidate(0, &[1, 2], 10.0),
        candidate(10, &[0, 1], 8.0),
        candidate(12, &[2, 3], 7.0),
        candidate(20, &[2, 3], 6.0),
    ];
    let lefts =
        |min_profit| Some(Vec::from_iter(best_set(&candidates, 4, min_profit)?.iter().map(|job| job.rect.left)));

    assert_eq!(lefts(0.0), Some(vec![10, 20]));
    assert_eq!(lefts(14.0), None);
}

/// On the paint that random walkers left.
#[test]
fn a_schedule_paints_every_gap_once_in_the_time_promised() {
    fn check(view: View, mut dice: Dice) {
        let ground = Ground::new(&view);
        let rect = random_rect(&mut dice);
        if view.round() == 0 || ground.board.gain(rect) == 0 {
            return;
        }
        let robots: Vec<Pos> = (0..dice.range(1..=9)).map(|_| dice.cell(ground.board.bounds())).collect();
        let crew: Crew = (0..robots.len()).collect();
        let gaps = ground.board.count_gaps(rect, 0);
        let mut router = Router::default();
        router.survey(ground, 0, rect);
        let schedule = router.solve(rect, &robots, crew, 1, 999).unwrap();
        assert!(min_rounds(rect, gaps, &robots, crew) <= schedule.rounds);

        let mut visits = Vec::new();
        router.timetable(|pos, round| visits.push((round, pos)));
        assert_eq!(visits.len() as i32, gaps);
        assert_eq!(visits.iter().map(|&(round, _)| round).max(), Some(schedule.rounds));
        for &(round, pos) in &visits {
            assert!(rect.borders(pos) && !ground.board.is_painted_by(pos, 0));
            assert_eq!(visits.iter().filter(|visit| visit.1 == pos).count(), 1);
            assert!(round >= ground.dry_in(pos));
        }
        for leg in schedule.legs() {
            let &(round, _) = visits.iter().find(|visit| visit.1 == leg.target).unwrap();
            assert!(round >= robots[leg.robot].distance(leg.target));
            assert!(visits.contains(&(leg.rounds, leg.end)));
        }
    }
    check_views(check, until(200));
    check_views(check, until(200).with_wet(30));
}

#[test]
fn a_robot_gains_territory_by_leaving_its_team_for_the_rivals_side() {
    fn check(view: View, _: Dice) {
        let team = [Pos::new(5, 25); 8];
        let foes = [Pos::new(44, 25); 8];
        let mut territory = Territory::new(Ground::new(&view));
        territory.update(view.board(), &team, foes.into_iter());
        let gain = |x: i32| territory.gain(0, team[0], Pos::new(x, 25));

        assert_eq!(gain(5), 0.0);
        assert!(gain(0) < 0.0 && 0.0 < gain(15) && gain(15) < gain(30));
        // One robot in sixteen cannot turn a tenth of the board.
        assert!(gain(30) < 250.0, "{}", gain(30));
    }
    check_views(check, until(1));
}

#[test]
fn it_plays_on_boards_with_fewer_cells_than_zones() {
    for (width, height) in [(3, 3), (3, 40), (7, 5)] {
        let rules = Rules::sized(width, height).with_wet(16).with_max_rounds(30);
        let outcome = play(&["champion", "idle"], rules, 1);
        assert_eq!(outcome.record.faults, [None, None]);
        assert!(width * height == 9 || outcome.game.scores()[0] > 0, "{width} × {height}");
    }
}

#[test]
fn it_beats_builders_and_chasers_with_and_without_vision() {
    for (rival, vision) in [
        ("mondrian", None),
        ("big-square", None),
        ("chaser", None),
        ("traceback", None),
        ("gathering-mondrian", None),
        ("sower", None),
        ("mondrian", Some(2)),
        ("corners", Some(2)),
    ] {
        assert_eq!(play(&["champion", rival], until(150).with_vision(vision), 1).ranks, [1, 2], "{rival}");
    }
}

#[test]
fn it_scores_by_ambush_when_every_robot_is_followed_already() {
    let late = "Recipe(stages: [Idle(until: Round(100)), Champion])";
    let rules = until(400).with_stall_rounds(400);
    let ranks = |seed| play(&[late, "chaser"], rules, seed).ranks;
    let wins = (1..=20).filter(|&seed| ranks(seed) == [1, 2]).count();
    assert!(wins >= 10, "{wins}");
}

#[test]
fn it_builds_on_while_shadowed_if_paint_stays_wet() {
    let score_after = |rounds| play(&["champion", "chaser"], until(rounds).with_wet(12), 1).game.scores()[0];
    let (when_caught, later) = (score_after(50), score_after(150));
    assert!(later >= when_caught + 100, "{when_caught}, then {later}");
}

#[test]
fn it_stops_a_square_that_a_whole_team_draws_blindly() {
    let blind = "Recipe(stages: [Champion(square: 9, stance: 2, wariness: 0, defence: 0, shadowing: 0)])";
    let stopped = (1..=10).filter(|&seed| play(&["champion", blind], until(12), seed).game.scores()[1] < 100).count();
    assert!(stopped >= 8, "{stopped}");
}

/// On the paint that random walkers left.
#[test]
fn the_snaps_are_all_that_one_round_can_close() {
    fn check(view: View, _: Dice) {
        let robots: Vec<Pos> = view.robots()[..3].iter().flatten().copied().collect();
        let snaps = snaps::find(view.board(), 0, &robots, &mut NearMisses::default());
        let steps = [Move::North, Move::East, Move::South, Move::West, Move::Stay];
        let corners = || view.board().bounds().cells();
        for rect in
            corners().flat_map(|a| corners().filter(move |b| a.x < b.x && a.y < b.y).map(move |b| Rect::new(a, b)))
        {
            let closes = |choice: usize| {
                let lands_on =
                    |pos| (0..robots.len()).any(|it| robots[it].after(steps[choice / [1, 5, 25][it] % 5]) == pos);
                let mut border = (0..rect.perimeter()).map(|steps| rect.border_cell(steps));
                border.all(|pos| view.board().is_painted_by(pos, 0) || lands_on(pos))
            };
            let can_snap = view.board().gain(rect) > 0 && view.board().count_gaps(rect, 0) <= 3 && (0..125).any(closes);
            assert_eq!(snaps.iter().any(|snap| snap.rect == rect), can_snap, "{rect:?}");
        }
    }
    check_views(check, Rules::sized(9, 9).with_robots(3).with_max_rounds(300).with_stall_rounds(300));
}

#[test]
fn it_plays_at_both_ends_of_every_parameter() {
    let champion = Registry::default().built_in_bot("champion").unwrap().recipe;
    for Tunable { spec, .. } in champion.tunables() {
        for value in [spec.min, spec.max] {
            let square = if spec.name == "square" { "" } else { "square: 8," };
            let recipe = format!("Recipe(stages: [Champion({square} {}: {})])", spec.name, spec.kind.show(value));
            assert_eq!(play(&[&recipe, "mondrian"], until(2), 1).record.faults, [None, None], "{recipe}");
        }
    }
}
