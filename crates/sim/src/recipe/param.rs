//! A strategy's parameters, declared once for the code, the recipes, the listings and the tuner.

use std::ops::RangeInclusive;

use rectangles_base::{Node, Result, decimal};

/// A number or switch that recipes and the command line can set. Declare it as a constant, name it in
/// [`Registration::param`](crate::prelude::Registration::param), and read it with
/// [`View::get`](crate::prelude::View::get).
///
/// ```
/// # use rectangles_sim::prelude::*;
/// const SIDE: Param<i32> = Param::int("side", 6, 3..=50, "The side of each square");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Param<T> {
    pub(crate) spec: ParamSpec,
    pub(crate) decode: fn(f64) -> T,
}

impl<T> Param<T> {
    const fn new(spec: ParamSpec, decode: fn(f64) -> T) -> Self {
        assert!(spec.min <= spec.default && spec.default <= spec.max, "a default must be within its range");
        Self { spec, decode }
    }
}

impl Param<i32> {
    /// A whole number.
    pub const fn int(name: &'static str, default: i32, range: RangeInclusive<i32>, about: &'static str) -> Self {
        let min = *range.start() as f64;
        let max = *range.end() as f64;
        let spec = ParamSpec { name, about, kind: ParamKind::Int, default: default as f64, min, max };
        Self::new(spec, |value| value as i32)
    }
}

impl Param<f64> {
    /// A number with a fraction.
    pub const fn float(name: &'static str, default: f64, range: RangeInclusive<f64>, about: &'static str) -> Self {
        let spec = ParamSpec { name, about, kind: ParamKind::Float, default, min: *range.start(), max: *range.end() };
        Self::new(spec, |value| value)
    }
}

impl Param<bool> {
    /// A switch.
    pub const fn flag(name: &'static str, default: bool, about: &'static str) -> Self {
        let default = if default { 1.0 } else { 0.0 };
        let spec = ParamSpec { name, about, kind: ParamKind::Flag, default, min: 0.0, max: 1.0 };
        Self::new(spec, |value| value != 0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParamKind {
    Int,
    Float,
    Flag,
}

impl ParamKind {
    pub fn json(self, value: f64) -> serde_json::Value {
        match self {
            Self::Int => (value as i64).into(),
            Self::Float => value.into(),
            Self::Flag => (value != 0.0).into(),
        }
    }

    /// A value as recipes write it.
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Int => value.to_string(),
            Self::Float => decimal(value),
            Self::Flag => (value != 0.0).to_string(),
        }
    }
}

/// A parameter without its Rust type. Values of every kind are held as `f64`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ParamSpec {
    pub name: &'static str,
    pub about: &'static str,
    pub kind: ParamKind,
    pub default: f64,
    pub min: f64,
    pub max: f64,
}

impl ParamSpec {
    /// What stands for no limit.
    const UNBOUNDED: f64 = 1e15;

    /// A parameter of an outside bot, which takes any value of its kind.
    pub fn unbounded(kind: ParamKind) -> Self {
        let (min, max) = if kind == ParamKind::Flag { (0.0, 1.0) } else { (-Self::UNBOUNDED, Self::UNBOUNDED) };
        Self { name: "the value", about: "", kind, default: 0.0, min, max }
    }

    pub fn is_bounded(&self) -> bool {
        self.max - self.min < 2.0 * Self::UNBOUNDED
    }

    /// Reads a value of this kind, within this range.
    pub fn read(&self, node: Node) -> Result<f64> {
        match self.kind {
            ParamKind::Int => node.whole(self.name, self.min as i64..=self.max as i64).map(|value| value as f64),
            ParamKind::Float => node.number(self.name, self.min..=self.max),
            ParamKind::Flag => node.flag().map(f64::from),
        }
    }

    pub fn range(&self) -> String {
        if !self.is_bounded() {
            return "any".to_owned();
        }
        let conjunction = if self.kind == ParamKind::Flag { "or" } else { "to" };
        format!("{} {conjunction} {}", self.kind.show(self.min), self.kind.show(self.max))
    }
}
