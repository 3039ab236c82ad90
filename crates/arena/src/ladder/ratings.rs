//! From a fit to the ratings that people see.

use super::contender::{BotId, Contender};
use super::covariance::Covariance;
use super::fit::Fit;
use super::history::History;
use crate::tournament::estimate::t_95;
use crate::tournament::rating::ELO_PER_LOGIT;

/// A bot plays this many matches before its rating counts.
pub const BURST: u64 = 20;
/// The rating of the median anchor.
const ANCHOR_ELO: f64 = 1000.0;
/// With no house bots, this many of the first bots are the anchors.
const FIRST_BOTS: usize = 9;
/// Two versions of an entrant's bot differ when they are this many standard errors apart.
const CLEAR_DIFFERENCE: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub elo: f64,
    /// Half the width of the 95% interval. One match gives none.
    pub margin: Option<f64>,
    pub matches: u64,
    pub is_provisional: bool,
}

#[derive(Clone, Default)]
pub struct Ratings {
    /// By bot.
    strengths: Vec<Option<Strength>>,
    covariance: Covariance,
    /// The logit that is shown as `ANCHOR_ELO`.
    anchor: f64,
}

/// In logits.
#[derive(Clone, Copy)]
pub(super) struct Strength {
    /// From its own results alone.
    pub own: f64,
    /// What it is ranked by, which is at most `own`.
    pub shown: f64,
    pub variance: f64,
    matches: u64,
}

impl History {
    /// `last` is only a warm start.
    pub fn fit(&self, contenders: &[Contender], last: &Ratings) -> Ratings {
        let fit = Fit::new(self, last.warm_start(self.bots(), contenders));
        let dispersion = self.dispersion();
        let strength = |bot: usize| {
            let own = fit.logits[bot];
            let matches = self.matches(bot);
            (matches > 0).then_some(Strength { own, shown: own, variance: dispersion / fit.information[bot], matches })
        };

        let playing = contenders.iter().map(|contender| contender.bot as usize).filter(|&bot| self.matches(bot) > 0);
        let covariance = Covariance::new(self, &fit, playing.collect());
        let mut ratings = Ratings { strengths: (0..self.bots()).map(strength).collect(), covariance, anchor: 0.0 };
        for contender in contenders {
            ratings.discount_luck(contender);
        }
        ratings.measure_against_the_field();
        ratings.anchor = ratings.median_anchor(contenders);
        ratings
    }
}

impl Ratings {
    /// Of any version, retired or not. It has none before its first match.
    pub fn of(&self, bot: BotId) -> Option<Estimate> {
        let Strength { shown, variance, matches, .. } = self.strength(bot)?;
        Some(Estimate {
            elo: ANCHOR_ELO + ELO_PER_LOGIT * (shown - self.anchor),
            margin: t_95(matches).map(|t| t * ELO_PER_LOGIT * variance.sqrt()),
            matches,
            is_provisional: matches < BURST,
        })
    }

    pub(super) fn strength(&self, bot: BotId) -> Option<Strength> {
        *self.strengths.get(bot as usize)?
    }

    /// Its own logit, or else that of the entrant's newest version that has one.
    pub(super) fn best_guess(&self, contender: &Contender) -> f64 {
        contender.versions().find_map(|version| self.strength(version)).map_or(0.0, |strength| strength.own)
    }

    /// Of the difference, if both were contenders with results at the time of the fit.
    pub(super) fn variance_between(&self, a: BotId, b: BotId) -> Option<f64> {
        self.covariance.between(a as usize, b as usize)
    }

    fn warm_start(&self, bots: usize, contenders: &[Contender]) -> Vec<f64> {
        let last_logit = |bot: usize| self.strength(bot as BotId).map_or(0.0, |strength| strength.own);
        let mut logits: Vec<f64> = (0..bots).map(last_logit).collect();
        for contender in contenders {
            if let Some(logit) = logits.get_mut(contender.bot as usize) {
                *logit = self.best_guess(contender);
            }
        }
        logits
    }

    /// Rates no version above the mean of the entrant's versions that the results cannot tell from it.
    ///
    /// The luckiest of many copies then gets the rating of them all, and a clear improvement keeps its own.
    fn discount_luck(&mut self, contender: &Contender) {
        let versions: Vec<Strength> = contender.versions().filter_map(|version| self.strength(version)).collect();
        for version in contender.versions() {
            let Some(Some(strength)) = self.strengths.get_mut(version as usize) else { continue };
            let alike = || versions.iter().filter(|other| !strength.clearly_differs_from(other));
            let weight: f64 = alike().map(|other| other.variance.recip()).sum();
            let sum: f64 = alike().map(|other| other.own / other.variance).sum();
            strength.shown = strength.shown.min(sum / weight);
        }
    }

    /// Two contenders that mostly meet each other are less sure of their place than their many matches suggest.
    fn measure_against_the_field(&mut self) {
        for (bot, variance) in self.covariance.against_the_mean() {
            if let Some(strength) = &mut self.strengths[bot] {
                strength.variance = variance;
            }
        }
    }

    /// A median, because a bot that always wins or always loses drifts away for ever.
    fn median_anchor(&self, contenders: &[Contender]) -> f64 {
        let house = contenders.iter().filter(|contender| contender.is_house);
        let mut anchors: Vec<Strength> = house.filter_map(|contender| self.strength(contender.bot)).collect();
        if anchors.is_empty() {
            anchors = self.strengths.iter().flatten().take(FIRST_BOTS).copied().collect();
        }
        anchors.sort_by(|a, b| a.own.total_cmp(&b.own));
        match anchors.len() {
            0 => 0.0,
            count => f64::midpoint(anchors[(count - 1) / 2].own, anchors[count / 2].own),
        }
    }
}

impl Strength {
    fn clearly_differs_from(&self, other: &Self) -> bool {
        (self.own - other.own).abs() > CLEAR_DIFFERENCE * (self.variance + other.variance).sqrt()
    }
}
