//! Shows every bot the same matches, round by round, and compares what each would have done.
//!
//! The matches go on as they were recorded, whatever a bot answers. So one different move does not lead to different
//! positions ever after, as it would in real play.

use rectangles_base::{Error, Result};
use rectangles_bots::{Bot, Limits, MatchBuilder, Resolver};
use rectangles_core::{Keep, Move, Record, Rules};
use rectangles_sim::engine::Match;

/// The bot that is being compared takes the place of the first of each pair.
const MATCHES: [[&str; 2]; 4] =
    [["mondrian", "diamond"], ["spiral", "mondrian"], ["random", "spiral"], ["diamond", "chaser"]];
const ROUNDS: u32 = 150;
/// Two bots can agree on a few moves by chance. This is a share of all the moves that are asked for.
const MIN_COMPARED: f64 = 0.1;

pub struct Positions {
    records: Vec<Record>,
    rival: Bot,
    pub limits: Limits,
}

/// A move for each robot in each round of each match. A bot that has faulted stays.
pub struct Moves(Vec<Move>);

#[derive(Debug, PartialEq)]
pub struct Agreement {
    pub same: u64,
    pub compared: u64,
}

impl Positions {
    pub fn new(resolver: &Resolver, rules: Rules, limits: Limits) -> Result<Self> {
        rules.check(2).map_err(Error::Input)?;
        let builder = MatchBuilder::default();
        let mut records = Vec::new();
        for (seed, names) in (1..).zip(MATCHES) {
            let setup = builder.setup(&names.map(|name| resolver.shipped(name)), rules, seed, Keep::Moves)?;
            records.push(builder.play_until(setup, |played| played.game().round() >= ROUNDS)?.record);
        }
        Ok(Self { records, rival: resolver.shipped("idle"), limits })
    }

    pub fn show_to(&self, bot: &Bot) -> Result<Moves> {
        let builder = MatchBuilder::new(self.limits);
        let mut moves = Vec::new();
        for record in &self.records {
            let mut setup =
                builder.setup([bot, &self.rival], record.rules, record.seed.unwrap_or_default(), Keep::Moves)?;
            setup.branch_of = Some(record.clone());
            builder.play_until(setup, |shown: &Match| {
                if shown.game().round() > 0 {
                    moves.extend(shown.orders_of(0));
                }
                // The round that ends a match is not asked about, and so it is left out for all.
                shown.game().round() + 1 >= record.rounds()
            })?;
        }
        Ok(Moves(moves))
    }
}

impl Moves {
    pub fn are_all_stays(&self) -> bool {
        self.0.iter().all(|&step| step == Move::Stay)
    }

    /// `None` if it is below `min`, or if too few moves are left to judge by. Left out are the moves in which both stay,
    /// and those in which both do as the starter that explains the most.
    pub fn agreement(&self, other: &Self, starters: &[&Self], min: f64) -> Option<Agreement> {
        let pairs = || self.0.iter().zip(&other.0);
        let is_shared = |(own, others): (&Move, &Move)| own == others && *own != Move::Stay;
        let shared = pairs().filter(|&pair| is_shared(pair)).count();
        let different = pairs().filter(|(own, others)| own != others).count();
        let is_enough = |same: usize| {
            let compared = (same + different) as f64;
            same as f64 >= min * compared && compared >= (MIN_COMPARED * self.0.len() as f64).max(1.0)
        };
        // Leaving more out can only lower the agreement, and most pairs stop here.
        if !is_enough(shared) {
            return None;
        }
        let explained_by =
            |starter: &&Self| pairs().zip(&starter.0).filter(|&(pair, its)| is_shared(pair) && pair.0 == its).count();
        let same = shared - starters.iter().map(explained_by).max().unwrap_or_default();
        is_enough(same).then_some(Agreement { same: same as u64, compared: (same + different) as u64 })
    }
}

#[test]
fn staying_and_what_a_starter_does_count_for_nothing() {
    let moves = |letters: &str| Moves(letters.chars().map(|letter| Move::from_letter(letter).unwrap()).collect());
    let stay = Move::Stay.letter();
    let a = moves(&format!("NNNNE{stay}"));
    let b = moves(&format!("NNNNN{stay}"));
    let starter = moves("NNEEEE");

    assert_eq!(a.agreement(&b, &[], 0.7), Some(Agreement { same: 4, compared: 5 }));
    assert_eq!(a.agreement(&b, &[&starter], 0.5), Some(Agreement { same: 2, compared: 3 }));
    assert_eq!(a.agreement(&b, &[&starter], 0.7), None);
    assert_eq!(a.agreement(&a, &[&a], 0.5), None);
}
