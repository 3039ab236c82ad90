//! The champion's constants. Each has a value for a duel with wet paint, a duel without, and a crowd.
//!
//! The values were fitted by playing pairs of slightly different champions against each other, as the study describes.

use super::crew::MAX_SQUAD;
use super::params::Params;
use crate::prelude::*;

/// From this many wet rounds on, a duel has the wet values. Below it, they shade into the dry ones.
const FULLY_WET: f32 = 12.0;
/// The dry values suit full teams, which catch each other at once. A smaller one must risk more, and cut more.
const FULL_TEAM: usize = 5;
const SMALL_TEAMS_BOLDNESS: f32 = 2.5;

macro_rules! style {
    ($($(#[$about:meta])* $name:ident: $values:expr,)*) => {
        #[derive(Clone, Copy, Default)]
        pub struct Style {
            $($(#[$about])* pub $name: f32,)*
        }

        impl Style {
            fn of_game(view: &View) -> Self {
                let wetness = (view.rules().wet as f32 / FULLY_WET).min(1.0);
                let choose = |[wet, dry, crowd]: [f32; 3]| {
                    if view.scores().len() == 2 { dry + wetness * (wet - dry) } else { crowd }
                };
                Self { $($name: choose($values),)* }
            }
        }
    };
}

style! {
    /// What `effort` is multiplied by. With wet paint a longer search pays most.
    diligence: [0.8, 1.0, 0.8],
    /// Rounds that are added to every job's time, for getting to the next.
    overhead: [20.0, 29.0, 6.8],
    /// The share of those rounds for which a job pays its robots' price.
    commitment: [0.24, 0.054, 0.052],
    /// How much better a new plan must be.
    loyalty: [0.0, 0.04, 0.077],
    /// The risk for each round that a job takes.
    decay: [0.0079, 0.0, 0.0099],
    /// The risk for each round of slack that an enemy robot has in reaching a border.
    stray: [0.11, 0.063, 0.0099],
    /// The further risk for each of the first few such rounds, if the robot has been hunting.
    hostile: [0.17, 0.32, 0.042],
    /// How hostile an enemy is taken to be at least.
    suspicion: [0.12, 0.6, 0.0],
    /// The rounds of slack that a hunter counts as having when it can only just reach a border.
    alertness: [1.6, 1.5, 1.3],
    /// The further risk for each round of slack, if the robot follows one of the crew.
    following: [0.27, 0.27, 0.3],
    /// The gain at which a job draws half of those risks.
    temptation: [6.1, 0.83, 6.0],
    /// The share of `stray` and `hostile` that falls away if the enemy robot has a rich job of its own.
    distraction: [0.99, 0.5, 0.0],
    /// The cuts expected from a robot that is heading straight for a border.
    crossing: [0.78, 1.8, 0.79],
    /// The time to mend a cut, in quarters of the job's own time.
    mending: [0.19, 0.8, 1.3],
    /// The risk that each expected cut adds.
    fragility: [0.63, 0.56, 0.14],
    /// How far it believes that a rival's earlier claim will spoil a job.
    burial: [0.55, 0.5, 0.42],
    /// The risk from each forecast job that paints a cell of the border first.
    collision: [0.22, 0.0, 0.13],
    /// The share of a forecast job's cells that a job is credited with for crossing it first.
    denial: [0.2, 0.0, 0.052],
    /// What a cell of [territory](super::territory) is worth, beside a cell that is claimed.
    positioning: [0.4, 0.1, 0.0],
    /// What going from far behind to far ahead is worth, in cells.
    first_blood: [45.0, 590.0, 250.0],
    /// The lead that is half safe: cells for each free robot in a duel, and a share of the board in a crowd.
    swing: [20.0, 40.0, 0.025],
    /// The effort spent on the rivals' plans, as a share of that on its own.
    spying: [0.63, 0.32, 0.44],
    /// What `overhead` is taken to be for a rival.
    rival_overhead: [6.1, 22.0, 9.7],
    /// How much the enemy is taken to fear our robots.
    respect: [0.14, 0.44, 0.0],
    /// How much less likely the enemy's job is if its crew is not heading for it.
    conviction: [0.62, 0.23, 0.7],
    /// How much less a forecast job is believed while little of its border is painted.
    evidence: [0.65, 0.19, 0.13],
    /// What a cell denied is worth, beside a cell gained.
    cutting: [2.1, 0.096, 0.06],
    /// How much less a cut is worth for the walk to it.
    remoteness: [0.066, 0.3, 0.3],
    /// A robot with more rounds of slack than this goes for the crew instead of the border.
    leeway: [100.0, 3.9, 1000.0],
    /// The share of a cut's worth that a robot has if it would be just too late.
    lateness: [0.013, 0.16, 0.25],
    /// The share of a cut's worth that a robot has by shadowing one of the crew.
    interception: [0.23, 1.0, 0.0],
    /// When ahead, the cells a round that a robot must earn to build instead of shadowing.
    marking: [0.0054, 0.39, 0.01],
    /// The same when not ahead.
    stealing: [0.032, 0.38, 0.0],
    /// How far `marking` rises as the lead narrows.
    vigilance: [0.6, 0.81, 0.0],
    /// What is added to `marking` for each cell between a robot and its quarry.
    pursuit: [0.0, 0.028, 0.0],
    /// What a round's delay costs a job, as a share of its worth.
    haste: [0.11, 0.17, 0.09],
    /// How much it minds a step that puts a forecast job out of reach.
    watchfulness: [0.13, 1.8, 1.0],
    /// How much less a rival's job is feared for each round that it takes.
    fading: [0.15, 0.14, 0.15],
    /// The share of the new jobs that are tried with at most three robots.
    small_crews: [0.88, 0.54, 0.9],
    /// The further distance at which it lists the rectangles that lack only a few strokes. At most 2.
    far_sight: [2.0, 0.0, 0.0],
    /// The rounds that the longest new jobs are sized for.
    longest_sketch: [4.6, 27.0, 21.0],
}

impl Style {
    /// The constants for this game, with the user's parameters applied.
    pub fn new(view: &View, params: &Params) -> Self {
        let style = Self::of_game(view);
        let is_small_dry_duel = view.scores().len() == 2 && view.rules().wet == 0 && view.rules().robots < FULL_TEAM;
        let boldness = if is_small_dry_duel { SMALL_TEAMS_BOLDNESS } else { 1.0 };
        let wariness = params.wariness / boldness;
        Self {
            stray: style.stray * wariness,
            hostile: style.hostile * wariness,
            crossing: style.crossing * wariness,
            cutting: style.cutting * params.defence * boldness,
            marking: style.marking * params.shadowing,
            stealing: style.stealing * params.shadowing,
            // The zones are too coarse for a larger team.
            positioning: if view.rules().robots <= MAX_SQUAD { style.positioning } else { 0.0 },
            ..style
        }
    }
}
