//! Shares the ladder's time, so that a slow bot plays fewer matches and the others do not wait for it.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use crate::store::EntrantId;

/// What is usual is taken from this many of the latest matches.
const RECENT_MATCHES: usize = 60;
/// A match is slow if it takes this many times as long as is usual, and at least [`NEVER_SLOW`].
const SLOW_FACTOR: u32 = 3;
const NEVER_SLOW: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Turns {
    recent: VecDeque<Duration>,
    /// How long the ladder worked for each of them, which is less when several are played at once.
    intervals: VecDeque<Duration>,
    last_end: Option<Instant>,
    /// How long each entrant's matches take, with most weight on the last few.
    paces: HashMap<EntrantId, Duration>,
    /// The slow entrants, and when each has its next turn.
    slow: HashMap<EntrantId, Instant>,
}

impl Turns {
    /// `fair_share` is the part of the time in which each entrant could play if all had the same.
    pub fn add_match(&mut self, entrants: &[EntrantId], spent: Duration, fair_share: f64, now: Instant) {
        self.recent.push_front(spent);
        self.recent.truncate(RECENT_MATCHES);
        let interval = self.last_end.replace(now).map_or(spent, |last_end| spent.min(now - last_end));
        self.intervals.push_front(interval);
        self.intervals.truncate(RECENT_MATCHES);

        let slow_match = self.slow_match();
        for &entrant in entrants {
            let pace = self.paces.entry(entrant).or_default();
            *pace = (*pace * 3 + spent) / 4;
            if spent <= slow_match {
                self.slow.remove(&entrant);
            } else if *pace >= spent / 2 {
                // One slow match may be its rival's doing, but its pace shows several in a row.
                self.slow.insert(entrant, now + spent.mul_f64((1.0 / fair_share - 1.0).max(0.0)));
            }
        }
    }

    /// How often a match has ended lately, leaving out the time in which none was played.
    pub fn interval(&self) -> Option<Duration> {
        self.intervals.iter().sum::<Duration>().checked_div(self.intervals.len() as u32)
    }

    /// A match that takes longer than this is slow.
    pub fn slow_match(&self) -> Duration {
        let mut times = Vec::from_iter(self.recent.iter().copied());
        times.sort();
        let usual = times.get(times.len() / 4).copied().unwrap_or_default();
        NEVER_SLOW.max(SLOW_FACTOR * usual)
    }

    pub fn is_slow(&self, entrant: EntrantId) -> bool {
        self.slow.contains_key(&entrant)
    }

    /// Whether it has had its share of the time for now.
    pub fn is_resting(&self, entrant: EntrantId, now: Instant) -> bool {
        self.slow.get(&entrant).is_some_and(|&next_turn| now < next_turn)
    }
}

#[test]
fn sleepy_bots_get_their_share_of_the_time_and_no_more() {
    const ENTRANTS: u32 = 8;
    let is_sleepy = |entrant: &EntrantId| *entrant < 2;
    let mut rng = rectangles_core::Rng::new(1);
    let mut turns = Turns::default();
    let start = Instant::now();
    let mut now = start;
    let mut asleep = Duration::ZERO;
    let mut sleepy_matches = 0;

    while now - start < Duration::from_secs(3_600) {
        let mut free: Vec<_> = (0..ENTRANTS).filter(|&entrant| !turns.is_resting(entrant, now)).collect();
        rng.shuffle(&mut free);
        let pair = &free[..2];
        let spent = Duration::from_millis(if pair.iter().any(is_sleepy) { 10_000 } else { 100 });
        if pair.iter().any(is_sleepy) {
            asleep += spent;
            sleepy_matches += 1;
        }
        now += spent;
        turns.add_match(pair, spent, 1.0 / f64::from(ENTRANTS), now);
    }

    // With turns by matches, the two would take 99% of the time.
    let share = asleep.as_secs_f64() / (now - start).as_secs_f64();
    assert!((0.2..0.3).contains(&share) && sleepy_matches > 70, "{share} in {sleepy_matches} matches");
}
