//! A strategy's parameters, declared once for the code, the recipes, the listings and the tuner.

use std::marker::PhantomData;
use std::ops::RangeInclusive;

/// A number or switch that recipes and the command line can set. Declare it as a constant, name it in
/// [`Registration::param`](super::Registration::param), and read it with [`View::get`](super::View::get).
///
/// ```
/// # use rectangles::prelude::*;
/// const SIDE: Param<i32> = Param::int("side", 6, 3..=50, "The side of each square");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Param<T> {
    pub(super) spec: ParamSpec,
    pub(super) decode: fn(f64) -> T,
    kind: PhantomData<T>,
}

impl<T> Param<T> {
    const fn new(spec: ParamSpec, decode: fn(f64) -> T) -> Self {
        assert!(spec.least <= spec.default && spec.default <= spec.most, "a default must be within its range");
        Self { spec, decode, kind: PhantomData }
    }
}

impl Param<i32> {
    /// A whole number.
    pub const fn int(name: &'static str, default: i32, range: RangeInclusive<i32>, about: &'static str) -> Self {
        let (default, least, most) = (default as f64, *range.start() as f64, *range.end() as f64);
        Self::new(ParamSpec { name, about, kind: ParamKind::Int, default, least, most }, |value| value as i32)
    }
}

impl Param<f64> {
    /// A number with a fraction.
    pub const fn float(name: &'static str, default: f64, range: RangeInclusive<f64>, about: &'static str) -> Self {
        let (least, most) = (*range.start(), *range.end());
        Self::new(ParamSpec { name, about, kind: ParamKind::Float, default, least, most }, |value| value)
    }
}

impl Param<bool> {
    /// A switch.
    pub const fn flag(name: &'static str, default: bool, about: &'static str) -> Self {
        let default = default as u8 as f64;
        Self::new(ParamSpec { name, about, kind: ParamKind::Flag, default, least: 0.0, most: 1.0 }, |value| {
            value != 0.0
        })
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
            Self::Int => format!("{value}"),
            Self::Float => format!("{value:?}"),
            Self::Flag => format!("{}", value != 0.0),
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
    pub least: f64,
    pub most: f64,
}

impl ParamSpec {
    /// What stands for no limit.
    const FAR: f64 = 1e15;

    /// A parameter of an outside bot, which takes any value of its kind.
    pub fn open(kind: ParamKind) -> Self {
        let (least, most) = if kind == ParamKind::Flag { (0.0, 1.0) } else { (-Self::FAR, Self::FAR) };
        Self { name: "the value", about: "", kind, default: 0.0, least, most }
    }

    pub fn is_bounded(&self) -> bool {
        self.most - self.least < 2.0 * Self::FAR
    }

    pub fn range(&self) -> String {
        if !self.is_bounded() {
            return "any".to_owned();
        }
        let joint = if self.kind == ParamKind::Flag { "or" } else { "to" };
        format!("{} {joint} {}", self.kind.show(self.least), self.kind.show(self.most))
    }
}
