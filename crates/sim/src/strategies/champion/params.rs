//! The champion's constants, as parameters that `tune` can reach.

use crate::prelude::*;

/// Declares each constant once, for the registry and for a struct that is cheap to read in a search.
macro_rules! params {
    ($($name:ident = $default:literal in $range:expr, $about:literal;)*) => {
        pub struct Params {
            $(pub $name: f32,)*
        }

        impl Params {
            pub fn read(view: &View) -> Self {
                $(let $name = view.get(const { Param::float(stringify!($name), $default, $range, $about) }) as f32;)*
                Self { $($name,)* }
            }

            pub fn declare(stage: Registration<'_>) -> Registration<'_> {
                stage$(.param(Param::float(stringify!($name), $default, $range, $about)))*
            }
        }
    };
}

params! {
    effort = 30.0 in 1.0..=1000.0, "Changes to the plan that are tried each round, for every eight robots";
    opening = 8.5 in 0.0..=20.0, "Rounds for a duel's first square, with 8 robots on 50 × 50; other games scale from it";
    crowd_opening = 11.5 in 0.0..=20.0, "The same with more than two players";
    inset = 0.75 in 0.0..=1.0, "Where a duel's first square is, from a corner (0) to the middle (1)";
    overhead = 12.0 in 0.5..=30.0, "Rounds that are added to every job's time, for getting to the next";
    stray = 0.02 in 0.0..=0.2, "The cuts expected for each round that an enemy robot has to spare in reaching a border";
    hostile = 0.9 in 0.0..=2.5, "The risk for each such round, if the robot has been hunting or erasing";
    crossing = 0.4 in 0.0..=2.0, "The cuts expected from a robot that is heading straight for a border";
    mending = 0.5 in 0.0..=2.0, "The time to mend a cut, as a share of the way to it";
    fragility = 0.3 in 0.0..=1.5, "The risk that each expected cut adds";
    suspicion = 0.15 in 0.0..=1.0, "How hostile a duel's enemy is taken to be at first";
    first_blood = 600.0 in 0.0..=1000.0, "What taking the lead from a hostile enemy in a duel is worth, in cells";
    cutting = 0.7 in 0.0..=2.0, "What a cell denied is worth, beside a cell gained";
    crowd_cutting = 0.0 in 0.0..=2.0, "The same with more than two players";
    marking = 5.0 in 0.0..=10.0, "When ahead in a duel, the cells a round that a robot must earn to build instead of shadowing";
    stealing = 2.8 in 0.0..=10.0, "The same when not ahead";
    range = 7.0 in 1.0..=50.0, "The distance to a quarry at which shadowing it is worth half as much";
    loyalty = 0.02 in 0.0..=0.5, "How much better a new plan must be";
}
