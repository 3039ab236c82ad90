//! The statistics, on simulated players of known strength.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rectangles_core::End;
use rectangles_ratings::{ELO_PER_LOGIT, Orders, Rating};

use super::header::Header;
use super::match_result::{MatchResult, SeatResult};
use super::plan::Plan;
use super::report::Report;
use super::tally::Tally;
use crate::scenario::Scenario;

fn plan(bots: usize, scenario: Scenario) -> Plan {
    Plan::new(&scenario, (0..bots).map(|bot| format!("bot {bot}")).collect(), 7).unwrap()
}

/// Ranks from strengths plus Gumbel noise, which makes every pair's odds exactly Bradley–Terry.
fn race(random: &mut Xoshiro256PlusPlus, elos: &[f64]) -> Vec<u32> {
    let form: Vec<f64> = elos.iter().map(|elo| elo / ELO_PER_LOGIT - (-random.random::<f64>().ln()).ln()).collect();
    form.iter().map(|own| 1 + form.iter().filter(|&other| other > own).count() as u32).collect()
}

fn fit_all(orders: &Orders, bots: usize) -> Vec<Rating> {
    orders.fit(bots).into_iter().map(Option::unwrap).collect()
}

/// How often the intervals of six simulated bots hold their true ratings.
fn coverage(players: usize, games: u64) -> f64 {
    const RUNS: usize = 300;
    let elos = [-200.0, -100.0, -20.0, 20.0, 100.0, 200.0];
    let plan = plan(6, Scenario { players: vec![players], games: Some(games), ..Scenario::default() });
    let lineups: Vec<Vec<usize>> = (0..plan.matches()).map(|index| plan.scheduled(index).seats).collect();

    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut covered = 0;
    for _ in 0..RUNS {
        let mut orders = Orders::default();
        for seats in &lineups {
            let strengths: Vec<f64> = seats.iter().map(|&bot| elos[bot]).collect();
            orders.add(seats.iter().copied().zip(race(&mut random, &strengths)));
        }
        for (rating, truth) in fit_all(&orders, 6).iter().zip(elos) {
            covered += usize::from((rating.elo - truth).abs() <= rating.margin.unwrap());
        }
    }
    covered as f64 / (RUNS * elos.len()) as f64
}

#[test]
fn intervals_cover_the_truth_95_times_in_100_for_duels_and_for_crowds() {
    for (players, games) in [(2, 20), (4, 10), (6, 100)] {
        let share = coverage(players, games);
        assert!((0.93..0.97).contains(&share), "{players} players: {share}");
    }
}

#[test]
fn intervals_of_a_few_matches_are_not_too_narrow() {
    for (players, games) in [(2, 1), (6, 3), (6, 6)] {
        let share = coverage(players, games);
        assert!(share > 0.93, "{players} players, {games} games: {share}");
    }
}

/// Each seat's bot and score.
type Scores = [(usize, u32); 2];

fn duel_result(index: u64, scores: Scores) -> MatchResult {
    let seats = [0, 1].map(|seat| {
        let (bot, score) = scores[seat];
        let (_, rival_score) = scores[1 - seat];
        SeatResult { bot, score, rank: 1 + u32::from(score < rival_score), thinking_us: 0, fault: None }
    });
    MatchResult {
        index,
        game: 0,
        setting: 0,
        seed: 0,
        rounds: 9,
        end: Some(End::Stalled),
        digest: index,
        seats: seats.into(),
        replay: None,
    }
}

/// Of a round robin of one game, on a board with 100 cells to claim.
fn report(bots: usize, duels: &[Scores]) -> Report {
    let plan = plan(
        bots,
        Scenario { games: Some(1), ..Scenario::default() }.with_rules(&rectangles_core::Rules::sized(12, 12)),
    );
    let header = Header::new(plan, vec!["idle".into(); bots], Default::default());
    let mut tally = Tally::new(bots);
    for (index, &scores) in (0..).zip(duels) {
        tally.add(&duel_result(index, scores));
    }
    Report::new(&header, &tally)
}

fn ranks(report: &Report) -> Vec<String> {
    report.standings.iter().map(|bot| bot.rank_text()).collect()
}

#[test]
fn offence_and_defence_tell_builders_from_spoilers_in_any_order() {
    let [a, b, c] = [[(0, 60), (1, 40)], [(0, 0), (2, 10)], [(1, 0), (2, 10)]];
    let standings = report(3, &[a, b, c]).standings;

    assert_eq!(standings, report(3, &[c, a, b]).standings);
    let figures: Vec<_> = standings.iter().map(|bot| (bot.bot, bot.offence.unwrap(), bot.defence.unwrap())).collect();
    assert_eq!(figures, [(2, 0.1, 0.25), (0, 0.3, -0.1), (1, 0.2, -0.15)]);
}

#[test]
fn one_match_gives_no_interval_and_one_line_up_no_defence() {
    let report = report(2, &[[(0, 60), (1, 40)]]);

    let winner = &report.standings[0];
    assert!(winner.rating > Some(0.0) && winner.low.is_none() && winner.defence.is_none());
    let headings = report.standings_table().headings.join(" ");
    assert!(!headings.contains("Defence") && !headings.contains("interval"), "{headings}");
    assert_eq!(report.warnings, [""; 0]);
}

#[test]
fn bots_with_no_matches_are_unranked_and_shift_no_rating() {
    let duels = [[(0, 60), (2, 40)], [(2, 0), (0, 10)]];
    let few = report(3, &duels);
    let many = report(6, &duels);

    assert_eq!(ranks(&many), ["1", "2", "-", "-", "-", "-"]);
    assert_eq!(few.standings[..2], many.standings[..2]);
    assert!(many.standings[2].rating.is_none() && many.standings[2].mean_score.is_none());
    assert!(many.warnings[0].contains("unbalanced: bots have played 0 to 2 matches"), "{:?}", many.warnings);
    assert!(many.warnings[1].ends_with("bot 1, bot 3, bot 4, bot 5."), "{:?}", many.warnings);
}

#[test]
fn equal_ratings_share_a_rank() {
    assert_eq!(ranks(&report(3, &[[(0, 5), (1, 5)], [(0, 9), (2, 1)], [(1, 7), (2, 1)]])), ["1=", "1=", "3"]);
}

#[test]
fn groups_that_never_met_are_named_and_ranked_apart() {
    let report = report(5, &[[(0, 9), (1, 5)], [(2, 9), (3, 1)], [(3, 7), (4, 1)]]);

    assert_eq!(ranks(&report), ["1", "2", "3", "1", "2"]);
    assert_eq!(report.standings.iter().map(|bot| bot.group.unwrap()).collect::<Vec<_>>(), [1, 1, 1, 2, 2]);
    assert!(report.warnings[1].ends_with("(bot 2, bot 3, bot 4), (bot 0, bot 1)."), "{:?}", report.warnings);
}
