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
    effort = 30.0 in 1.0..=1000.0, "How hard it searches: twice the tries to change its plan in a round, for every eight robots";
    opening = 5.0 in 0.0..=20.0, "Rounds for a duel's first square, with 8 robots on 50 × 50; other games scale from it";
    crowd_opening = 6.5 in 0.0..=40.0, "The same with more than two players";
    inset = 1.0 in 0.0..=1.0, "Where a duel's first squares are, from the corners (0) to where the layout has them (1)";
    layout = 0.0 in 0.0..=4.0, "Which of a duel's layouts it starts in, or 0 to draw one";
    overhead = 30.0 in 0.5..=100.0, "Rounds that are added to every job's time in a duel, for getting to the next";
    crowd_overhead = 13.0 in 0.5..=100.0, "The same with more than two players";
    commitment = 0.07 in 0.0..=1.0, "The share of those rounds for which a job pays its robots' price";
    stray = 0.028 in 0.0..=0.2, "The risk for each round of slack that an enemy robot has in reaching a border, in a duel";
    crowd_stray = 0.02 in 0.0..=0.2, "The same with more than two players";
    hostile = 0.5 in 0.0..=2.5, "The further risk for each of the first few such rounds, if the robot has been hunting";
    alertness = 1.3 in 0.0..=8.0, "The rounds of slack that a hunter counts as having when it can only just reach a border";
    following = 0.3 in 0.0..=2.0, "The further risk for each such round, if the robot follows one of the crew";
    crossing = 0.9 in 0.0..=2.0, "The cuts expected from a robot that is heading straight for a border";
    mending = 0.8 in 0.0..=2.0, "The time to mend a cut, in quarters of the job's own time";
    fragility = 0.33 in 0.0..=1.5, "The risk that each expected cut adds";
    burial = 0.5 in 0.0..=1.0, "How far it believes that a rival's earlier claim will spoil a job";
    suspicion = 0.55 in 0.0..=1.0, "How hostile a duel's enemy is taken to be at least";
    crowd_suspicion = 0.1 in 0.0..=1.0, "With more than two players, the share of a robot's hostility that is taken to be aimed at us";
    first_blood = 1000.0 in 0.0..=5000.0, "What going from far behind to far ahead is worth, in cells";
    swing = 20.0 in 0.0..=200.0, "The lead that is half safe while no enemy is near, in cells for each robot";
    crowd_swing = 0.025 in 0.0..=1.0, "The same with more than two players, as a share of the board";
    spying = 0.6 in 0.0..=3.0, "The effort spent on the rivals' plans, as a share of that on its own";
    respect = 0.28 in 0.0..=1.0, "How much a duel's enemy is taken to fear our robots, as `hostile` is ours";
    conviction = 0.22 in 0.0..=1.0, "How much less likely the enemy's job is in a duel if its crew is not heading for it";
    crowd_conviction = 0.7 in 0.0..=1.0, "The same with more than two players";
    cutting = 0.15 in 0.0..=10.0, "What a cell denied is worth, beside a cell gained";
    crowd_cutting = 0.05 in 0.0..=2.0, "The same with more than two players, for the leader's cells";
    leeway = 3.0 in 0.0..=100.0, "In a duel, a robot with more rounds of slack than this goes for the crew instead of the border";
    lateness = 0.25 in 0.0..=1.0, "The share of a cut's worth that a robot has if it would be just too late";
    marking = 0.7 in 0.0..=10.0, "When ahead in a duel, the cells a round that a robot must earn to build instead of shadowing";
    stealing = 0.4 in 0.0..=10.0, "The same when not ahead";
    crowd_marking = 0.01 in 0.0..=10.0, "The same with more than two players";
    vigilance = 0.6 in 0.0..=5.0, "How far `marking` rises as the lead narrows";
    caution = 0.05 in 0.0..=1.0, "How much the enemy's jobs are still feared during an ambush";
    interception = 1.1 in 0.0..=5.0, "The share of a cut's worth that a robot has by shadowing one of the crew";
    foresight = 0.1 in 0.0..=1.0, "How far its own jobs count as a lead before they are closed";
    pursuit = 0.015 in 0.0..=3.0, "What is added to `marking` for each cell between a robot and its quarry";
    wet_discount = 1.5 in 0.0..=5.0, "How much less shadowing is worth for each round that paint stays wet";
    range = 3.0 in 1.0..=50.0, "The distance to a quarry at which shadowing it is worth about half as much";
    grip = 0.9 in 0.0..=1.0, "The share of a shadow's worth that depends on `range`";
    loyalty = 0.07 in 0.0..=0.5, "How much better a new plan must be";
    haste = 0.09 in 0.0..=2.0, "What a round's delay costs a job, as a share of its worth";
    stickiness = 0.5 in 0.01..=5.0, "What a round's delay costs a shadow, as a share of the worth of a cell";
    daring = 0.5 in 0.0..=5.0, "The same for an ambush, as a share of its worth";
    thrift = 0.7 in 0.0..=5.0, "The same for a step that closes a rectangle for a follower";
    fading = 0.15 in 0.0..=2.0, "How much less a rival's job is feared for each round that it takes";
    tightness = 0.1 in 0.0..=1.0, "The share of its loss that is expected when a robot can only just reach it";
}
