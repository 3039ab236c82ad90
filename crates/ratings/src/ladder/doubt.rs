//! What a ladder does not know yet: about one contender, and about the order of two.

use super::contender::{BotId, Contender};
use super::history::History;
use super::ratings::Ratings;
use crate::elo::{ELO_PER_LOGIT, expected_score};

/// Two contenders are in order when they are this many standard errors apart.
const SURE: f64 = 3.0;
/// Two contenders are level when their difference has this standard error, and their order is still not sure.
const FINEST_ERROR: f64 = 12.0 / ELO_PER_LOGIT;
/// The best of 20 equal versions is 1.9 standard errors above the truth, which this makes 7 points.
const FINEST_ERROR_OF_MANY_VERSIONS: f64 = 3.7 / ELO_PER_LOGIT;
/// Of a bot with no results, in squared logits.
const UNKNOWN_VARIANCE: f64 = 2.0;
/// House bots take no place, so a doubt about one is worth this share.
const WORTH_WITHOUT_A_PLACE: f64 = 0.3;

/// A contender, with its strength in logits.
pub struct Candidate {
    pub bot: BotId,
    pub is_house: bool,
    pub logit: f64,
    pub variance: f64,
    pub played: u64,
    /// Whether its author has tried so many versions that this one's rating could be picked for its luck.
    pub may_be_lucky: bool,
}

impl Candidate {
    /// In the order of their ids.
    pub fn all(contenders: &[Contender], history: &History, ratings: &Ratings) -> Vec<Self> {
        let mut candidates: Vec<Self> = contenders.iter().map(|each| Self::new(each, history, ratings)).collect();
        candidates.sort_by_key(|candidate| candidate.bot);
        candidates.dedup_by_key(|candidate| candidate.bot);
        candidates
    }

    fn new(contender: &Contender, history: &History, ratings: &Ratings) -> Self {
        let strength = ratings.strength(contender.bot);
        let versions = contender.versions().filter(|&version| ratings.strength(version).is_some()).count();
        let wanted_error = (FINEST_ERROR / (versions as f64).sqrt()).max(FINEST_ERROR_OF_MANY_VERSIONS);
        let is_vague = strength.is_some_and(|strength| strength.own_variance.sqrt() > wanted_error);
        Self {
            bot: contender.bot,
            is_house: contender.is_house,
            logit: ratings.best_guess(contender),
            variance: strength.map_or(UNKNOWN_VARIANCE, |strength| strength.variance),
            played: history.matches(contender.bot as usize),
            may_be_lucky: versions > 1 && !contender.is_house && is_vague,
        }
    }
}

/// About the order of two contenders.
#[derive(Clone, Copy)]
pub struct Doubt {
    /// In proportion to how much their next match lowers the chance of a wrong place. It is 0 once they are settled.
    pub worth: f64,
    pub variance: f64,
    /// The variance at which they would be settled, if their ratings stayed as they are.
    pub settling_variance: f64,
    /// 1 for an even pair, and towards 0 for one whose result is foregone.
    pub evenness: f64,
}

impl Doubt {
    pub fn new(a: &Candidate, b: &Candidate, ratings: &Ratings) -> Self {
        let variance = ratings.variance_between(a.bot, b.bot).unwrap_or(a.variance + b.variance);
        let gap = (a.logit - b.logit).abs();
        let expected = expected_score(gap);
        let evenness = 4.0 * expected * (1.0 - expected);

        // This makes it a score test. By the plain gap, a bot that wins every match would need hundreds to be sure.
        let evidence = 2.0 * (gap / 2.0).sinh();
        let settling_variance = FINEST_ERROR.max(evidence / SURE).powi(2);
        let is_settled = a.bot == b.bot || variance < settling_variance;
        let at_stake = if a.is_house || b.is_house { WORTH_WITHOUT_A_PLACE } else { 1.0 };
        let worth = if is_settled { 0.0 } else { at_stake * evenness * variance * (-0.5 * gap * gap / variance).exp() };
        Self { worth, variance, settling_variance, evenness }
    }

    pub fn is_settled(&self) -> bool {
        self.variance < self.settling_variance
    }
}
