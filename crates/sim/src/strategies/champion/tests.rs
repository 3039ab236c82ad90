//! The champion's parts against slow and obvious answers, and its results against the shipped bots.

use rectangles_core::Rng;

use super::border::{distance_to_border, for_border, nearest_on_border};
use super::crew::Crew;
use super::ground::Ground;
use super::matching::best_matching;
use super::routes::{Router, min_rounds};
use crate::prelude::*;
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
        }
    }
    check_views(check, until(200));
    check_views(check, until(200).with_wet(30));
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
fn every_parameter_of_the_first_release_still_loads_over_its_whole_range() {
    let ranges = [
        ("effort", 1.0, 1000.0),
        ("opening", 0.0, 20.0),
        ("crowd_opening", 0.0, 20.0),
        ("inset", 0.0, 1.0),
        ("overhead", 0.5, 30.0),
        ("stray", 0.0, 0.2),
        ("hostile", 0.0, 2.5),
        ("crossing", 0.0, 2.0),
        ("mending", 0.0, 2.0),
        ("fragility", 0.0, 1.5),
        ("suspicion", 0.0, 1.0),
        ("first_blood", 0.0, 1000.0),
        ("cutting", 0.0, 2.0),
        ("crowd_cutting", 0.0, 2.0),
        ("marking", 0.0, 10.0),
        ("stealing", 0.0, 10.0),
        ("range", 1.0, 50.0),
        ("loyalty", 0.0, 0.5),
    ];
    for (name, min, max) in ranges {
        for value in [min, max] {
            let recipe = format!("Recipe(stages: [Champion({name}: {value:?})])");
            assert_eq!(play(&[&recipe, "mondrian"], until(2), 1).record.faults, [None, None], "{recipe}");
        }
    }
}
