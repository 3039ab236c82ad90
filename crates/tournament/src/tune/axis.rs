//! The ranges that a search covers.

use rectangles_base::{same_name, unknown};
use rectangles_sim::recipe::{ParamKind, Tunable};

/// One parameter's range, mapped onto 0 to 1.
pub struct Axis {
    /// Its place among the bot's tunables.
    pub tunable: usize,
    kind: ParamKind,
    min: f64,
    max: f64,
}

impl Axis {
    /// `keys` are `KEY` or `KEY=LOW..HIGH`, and the last for a parameter holds. With none, there is an axis for every
    /// parameter that has a range.
    pub fn all(tunables: &[Tunable], keys: &[String]) -> Result<Vec<Self>, String> {
        if keys.is_empty() {
            return Ok((0..tunables.len()).filter_map(|tunable| Self::whole(tunables, tunable)).collect());
        }
        let mut axes: Vec<Self> = Vec::new();
        for key in keys {
            let axis = Self::parse(tunables, key)?;
            axes.retain(|earlier| earlier.tunable != axis.tunable);
            axes.push(axis);
        }
        Ok(axes)
    }

    /// As `KEY=LOW..HIGH`.
    pub fn describe(&self, tunables: &[Tunable]) -> String {
        format!("{}={}..{}", tunables[self.tunable].key, self.min, self.max)
    }

    /// The parameter's own range, if it has both ends.
    fn whole(tunables: &[Tunable], tunable: usize) -> Option<Self> {
        let spec = &tunables[tunable].spec;
        spec.is_bounded().then_some(Self { tunable, kind: spec.kind, min: spec.min, max: spec.max })
    }

    /// Reads `KEY` or `KEY=LOW..HIGH`.
    fn parse(tunables: &[Tunable], text: &str) -> Result<Self, String> {
        let key = text.split_once('=').map_or(text, |(key, _)| key);
        let tunable = find(tunables, key)?;
        let axis = match text.split_once('=') {
            Some((_, range)) => Self::narrowed(tunables, tunable, range),
            None => Self::whole(tunables, tunable),
        };
        axis.ok_or_else(|| {
            format!("give `{key}` a range as {key}=LOW..HIGH, within {}", tunables[tunable].spec.range())
        })
    }

    pub fn position(&self, value: f64) -> f64 {
        let warp = |offset: f64| if self.is_logarithmic() { offset.ln_1p() } else { offset };
        let offset = value.clamp(self.min, self.max) - self.min;
        warp(offset) / warp(self.max - self.min).max(f64::MIN_POSITIVE)
    }

    /// A whole number, or a decimal to about four digits of the range.
    pub fn value(&self, position: f64) -> f64 {
        let span = self.max - self.min;
        let offset = if self.is_logarithmic() { (position * span.ln_1p()).exp_m1() } else { position * span };
        let decimals = if self.kind == ParamKind::Float { 3.0 - span.max(1e-9).log10().floor() } else { 0.0 };
        let scale = 10_f64.powf(decimals);
        (((self.min + offset) * scale).round() / scale).clamp(self.min, self.max)
    }

    fn narrowed(tunables: &[Tunable], tunable: usize, range: &str) -> Option<Self> {
        let spec = &tunables[tunable].spec;
        let (low, high) = range.split_once("..")?;
        let min: f64 = low.trim().parse().ok()?;
        let max: f64 = high.trim().parse().ok()?;

        let is_within = spec.min <= min && min < max && max <= spec.max;
        let suits_kind = spec.kind == ParamKind::Float || (min.fract() == 0.0 && max.fract() == 0.0);
        (is_within && suits_kind && (max - min).is_finite()).then_some(Self { tunable, kind: spec.kind, min, max })
    }

    /// A wide range of counts is searched by ratio, since 5 to 10 matters as much as 500 to 1000.
    fn is_logarithmic(&self) -> bool {
        self.kind == ParamKind::Int && self.min >= 0.0 && self.max > 20.0 * (self.min + 1.0)
    }
}

fn find(tunables: &[Tunable], key: &str) -> Result<usize, String> {
    let is_meant = |tunable: &Tunable| same_name(&tunable.key, key) || same_name(tunable.spec.name, key);
    let meant: Vec<usize> = (0..tunables.len()).filter(|&index| is_meant(&tunables[index])).collect();
    match meant[..] {
        [only] => Ok(only),
        [] => Err(unknown("parameter", key, tunables.iter().map(|tunable| &tunable.key))),
        _ => {
            let keys: Vec<&str> = meant.iter().map(|&index| tunables[index].key.as_str()).collect();
            Err(format!("`{key}` could be {}", keys.join(" or ")))
        }
    }
}
