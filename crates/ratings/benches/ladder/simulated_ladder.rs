//! A ladder of imaginary bots whose strengths are known. The tests use it too.

use rectangles_core::Rng;
use rectangles_ratings::ladder::{BotId, Contender, History, Progress, Ratings, next_matches};

const BATCH: usize = 32;

pub struct Simulation {
    /// By bot.
    pub true_elo: Vec<f64>,
    pub contenders: Vec<Contender>,
    pub history: History,
    pub ratings: Ratings,
    pub players: usize,
    pub rng: Rng,
}

impl Simulation {
    pub fn new(true_elo: Vec<f64>, players: usize, seed: u64) -> Self {
        let contender = |bot| Contender { bot, is_house: false, earlier: Vec::new() };
        let contenders = (0..true_elo.len() as BotId).map(contender).collect();
        let rng = Rng::new(seed);
        Self { true_elo, contenders, history: History::default(), ratings: Ratings::default(), players, rng }
    }

    /// Strengths are drawn evenly from 0 to `range`.
    pub fn of_random_bots(bots: usize, range: f64, players: usize, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let true_elo = (0..bots).map(|_| range * rng.fraction()).collect();
        Self::new(true_elo, players, rng.bits())
    }

    /// Gumbel noise on each strength makes every pair of a match follow the Elo curve.
    pub fn play(&mut self, lineup: &[BotId]) {
        let scale = 400.0 / std::f64::consts::LN_10;
        let perform = |&bot: &BotId| self.true_elo[bot as usize] - scale * (-self.rng.fraction().ln()).ln();
        let performances: Vec<f64> = lineup.iter().map(perform).collect();
        let rank = |own: &f64| 1 + performances.iter().filter(|&other| other > own).count() as u32;
        let finishers: Vec<_> = lineup.iter().copied().zip(performances.iter().map(rank)).collect();
        self.history.add(&finishers);
    }

    pub fn refit(&mut self) {
        self.ratings = self.history.fit(&self.contenders, &self.ratings);
    }

    pub fn progress(&self) -> Progress {
        Progress::of(&self.history, &self.ratings, &self.contenders, self.players)
    }

    pub fn next_batch(&mut self, count: usize) -> Vec<Vec<BotId>> {
        next_matches(&self.history, &self.ratings, &self.contenders, self.players, count, self.rng.bits())
    }

    /// Returns how many matches were played, which is less than `most` if the ladder went idle.
    pub fn run(&mut self, most: usize) -> usize {
        let mut played = 0;
        loop {
            self.refit();
            let batch = self.next_batch(BATCH.min(most - played));
            if batch.is_empty() {
                return played;
            }
            played += batch.len();
            for lineup in batch {
                self.play(&lineup);
            }
        }
    }

    /// Duels go through every pair in turn. Larger matches are dealt from shuffles of all the bots.
    pub fn run_round_robin(&mut self, matches: usize) {
        let mut bots: Vec<BotId> = self.contenders.iter().map(|contender| contender.bot).collect();
        let mut lineups: Vec<Vec<BotId>> = Vec::new();
        while lineups.len() < matches {
            if self.players == 2 {
                lineups.extend(pairs(bots.len()).map(|(a, b)| vec![bots[a], bots[b]]));
            } else {
                self.rng.shuffle(&mut bots);
                lineups.extend(bots.chunks_exact(self.players).map(<[BotId]>::to_vec));
            }
        }
        for lineup in &lineups[..matches] {
            self.play(lineup);
        }
        self.refit();
    }

    /// Gives a contender a new version.
    pub fn resubmit(&mut self, entrant: usize, true_elo: f64) -> BotId {
        let bot = self.true_elo.len() as BotId;
        self.true_elo.push(true_elo);
        self.switch_to(entrant, bot);
        bot
    }

    pub fn switch_to(&mut self, entrant: usize, bot: BotId) {
        let contender = &mut self.contenders[entrant];
        contender.earlier.push(contender.bot);
        contender.earlier.retain(|&version| version != bot);
        contender.bot = bot;
    }

    pub fn elo(&self, bot: BotId) -> f64 {
        self.ratings.of(bot).expect("it has played").elo
    }

    /// The pairs of contenders that are rated in the wrong order.
    pub fn wrong_pairs(&self) -> usize {
        let is_wrong = |a: BotId, b: BotId| {
            (self.elo(a) - self.elo(b)) * (self.true_elo[a as usize] - self.true_elo[b as usize]) < 0.0
        };
        pairs(self.contenders.len()).filter(|&(a, b)| is_wrong(self.contenders[a].bot, self.contenders[b].bot)).count()
    }
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|a| (0..a).map(move |b| (a, b)))
}

/// The mean number of wrong pairs among 30 bots: after a round robin of `matches`, and after a ladder of half as many.
pub fn wrong_pairs_of_both(players: usize, range: f64, matches: usize, trials: u64) -> (f64, f64) {
    let mut by_round_robin = 0;
    let mut by_ladder = 0;
    for seed in 0..trials {
        let mut round_robin = Simulation::of_random_bots(30, range, players, seed);
        round_robin.run_round_robin(matches);
        by_round_robin += round_robin.wrong_pairs();

        let mut ladder = Simulation::of_random_bots(30, range, players, seed);
        ladder.run(matches / 2);
        by_ladder += ladder.wrong_pairs();
    }
    (by_round_robin as f64 / trials as f64, by_ladder as f64 / trials as f64)
}

/// The share of the intervals that hold the true rating, among 20 bots that have played about this many matches each.
pub fn share_covered(players: usize, matches_each: usize, trials: u64) -> f64 {
    let mut covered = 0;
    for seed in 0..trials {
        let mut ladder = Simulation::of_random_bots(20, 600.0, players, seed);
        ladder.run(20 * matches_each / players);
        let errors: Vec<f64> = (0..20).map(|bot| ladder.elo(bot) - ladder.true_elo[bot as usize]).collect();
        let offset = errors.iter().sum::<f64>() / 20.0;
        let margin = |bot: usize| ladder.ratings.of(bot as BotId).and_then(|estimate| estimate.margin);
        covered += (0..20).filter(|&bot| Some((errors[bot] - offset).abs()) <= margin(bot)).count();
    }
    covered as f64 / (20 * trials) as f64
}

/// How an entrant uses up to 20 copies of one bot.
#[derive(Clone, Copy, Debug)]
pub enum Reroll {
    /// Hands in all of them, and goes back to the one with the best rating.
    KeepTheLuckiest,
    /// Stops at the first that is rated 15 Elo above the truth.
    UntilLucky,
}

/// The Elo that rerolling gains over three honest entrants with the same bot.
///
/// The ladder plays at most `matches_a_copy` before each new copy, and at most `matches_at_the_end` after the last choice.
pub fn gain_by_rerolling(reroll: Reroll, matches_a_copy: usize, matches_at_the_end: usize, seed: u64) -> f64 {
    let mut ladder = Simulation::new(vec![0.0, 0.0, 0.0, 0.0, -200.0, -100.0, 100.0, 200.0], 4, seed);
    let gain_of = |ladder: &Simulation, bot| ladder.elo(bot) - (1..4).map(|twin| ladder.elo(twin)).sum::<f64>() / 3.0;

    let mut copies = vec![0];
    ladder.run(matches_a_copy);
    while copies.len() < 20 {
        if matches!(reroll, Reroll::UntilLucky) && gain_of(&ladder, ladder.contenders[0].bot) > 15.0 {
            break;
        }
        copies.push(ladder.resubmit(0, 0.0));
        ladder.run(matches_a_copy);
    }
    if matches!(reroll, Reroll::KeepTheLuckiest) {
        copies.sort_by(|&a, &b| ladder.elo(b).total_cmp(&ladder.elo(a)));
        ladder.switch_to(0, copies[0]);
    }
    ladder.run(matches_at_the_end);
    gain_of(&ladder, ladder.contenders[0].bot)
}

/// The rating of a bot that was improved in 30 small steps, less that of the same bot uploaded once.
pub fn gain_by_improving(seed: u64) -> f64 {
    let mut ladder = Simulation::new(vec![-200.0, 0.0, -150.0, -90.0, -30.0, 30.0, 90.0], 2, seed);
    for step in 1..=30 {
        ladder.run(100);
        ladder.resubmit(0, -200.0 + 200.0 * f64::from(step) / 30.0);
    }
    ladder.run(3_000);
    ladder.elo(ladder.contenders[0].bot) - ladder.elo(1)
}

/// After `matches`: how many more the ladder says that it needs, and how many it then takes until every place is settled.
pub fn forecast_and_truth(bots: usize, players: usize, matches: usize, seed: u64) -> (u64, u64) {
    let mut ladder = Simulation::of_random_bots(bots, 600.0, players, seed);
    ladder.run(matches);
    let forecast = ladder.progress().matches_needed;
    let mut played = 0;
    while ladder.progress().matches_needed > 0 {
        played += ladder.run(BATCH) as u64;
    }
    (forecast, played)
}
