//! From a fit to the ratings that people see. A version's rating comes from its own results, and from nothing else.

use super::contender::{BotId, Contender};
use super::covariance::Covariance;
use super::history::{History, PLACING_MATCHES};
use crate::elo::ELO_PER_LOGIT;
use crate::estimate::t_95;
use crate::fit::{Fit, Meetings};

/// The rating of the median anchor.
const ANCHOR_ELO: f64 = 1000.0;
/// In logits, which is a sixth of a point of Elo.
const PRECISION: f64 = 1e-3;
/// Intervals are measured against the field's mean. A bot with this much information counts half in that, so that one
/// whose own rating is vague does not blur everyone's.
const HALF_WEIGHT_INFORMATION: f64 = 5.0;

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub elo: f64,
    /// Half the width of the 95% interval. A bot that is still being placed has none.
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
    pub logit: f64,
    /// If its rivals' ratings were known exactly.
    pub own_variance: f64,
    /// Two contenders that mostly meet each other are less sure of their place than their many matches suggest.
    pub variance: f64,
    matches: u64,
}

impl History {
    /// `last` is only a warm start.
    pub fn fit(&self, contenders: &[Contender], last: &Ratings) -> Ratings {
        let fit = Fit::new(self, last.warm_start(self.bots(), contenders), PRECISION);
        let dispersion = self.dispersion();
        let strength = |bot: usize| {
            let own_variance = dispersion / fit.information[bot];
            let matches = self.matches(bot);
            (matches > 0).then_some(Strength { logit: fit.logits[bot], own_variance, variance: own_variance, matches })
        };
        let mut strengths: Vec<Option<Strength>> = (0..self.bots()).map(strength).collect();

        let playing = contenders.iter().map(|contender| contender.bot as usize).filter(|&bot| self.matches(bot) > 0);
        let covariance = Covariance::new(self, &fit, playing.collect());
        let weight_of = |bot: usize| match self.matches(bot) {
            ..PLACING_MATCHES => 0.0,
            _ => fit.information[bot] / (fit.information[bot] + HALF_WEIGHT_INFORMATION),
        };
        for (bot, variance) in covariance.against_the_mean(weight_of) {
            if let Some(strength) = &mut strengths[bot] {
                strength.variance = variance;
            }
        }
        let anchor = median(self.anchors().iter().map(|&bot| fit.logits[bot]).collect());
        Ratings { strengths, covariance, anchor }
    }
}

impl Ratings {
    /// Of any version, retired or not. It has none before its first match.
    pub fn of(&self, bot: BotId) -> Option<Estimate> {
        let Strength { logit, variance, matches, .. } = self.strength(bot)?;
        let is_provisional = matches < PLACING_MATCHES;
        Some(Estimate {
            elo: ANCHOR_ELO + ELO_PER_LOGIT * (logit - self.anchor),
            margin: t_95(matches).filter(|_| !is_provisional).map(|t| t * ELO_PER_LOGIT * variance.sqrt()),
            matches,
            is_provisional,
        })
    }

    pub(super) fn strength(&self, bot: BotId) -> Option<Strength> {
        *self.strengths.get(bot as usize)?
    }

    /// Its own logit, or else that of the entrant's newest version that has one. It only helps to choose rivals.
    pub(super) fn best_guess(&self, contender: &Contender) -> f64 {
        contender.versions().find_map(|version| self.strength(version)).map_or(0.0, |strength| strength.logit)
    }

    /// Of the difference, if both were contenders with results at the time of the fit.
    pub(super) fn variance_between(&self, a: BotId, b: BotId) -> Option<f64> {
        self.covariance.between(a as usize, b as usize)
    }

    fn warm_start(&self, bots: usize, contenders: &[Contender]) -> Vec<f64> {
        let last_logit = |bot: usize| self.strength(bot as BotId).map_or(0.0, |strength| strength.logit);
        let mut logits: Vec<f64> = (0..bots).map(last_logit).collect();
        for contender in contenders {
            if let Some(logit) = logits.get_mut(contender.bot as usize) {
                *logit = self.best_guess(contender);
            }
        }
        logits
    }
}

/// A median, because a bot that always wins or always loses drifts away for ever.
fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    match values.len() {
        0 => 0.0,
        count => f64::midpoint(values[(count - 1) / 2], values[count / 2]),
    }
}
