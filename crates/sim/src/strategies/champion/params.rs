//! What a user can change in the champion. Its other constants are in [`style`](super::style).

use crate::prelude::*;

/// Declares each parameter once, for the registry and for a struct that is cheap to read in a search.
macro_rules! params {
    ($($name:ident: $type:ty = $kind:ident($default:literal in $range:expr), $about:literal;)*) => {
        pub struct Params {
            $(pub $name: $type,)*
        }

        impl Params {
            pub fn read(view: &View) -> Self {
                $(let $name = view.get(const { Param::$kind(stringify!($name), $default, $range, $about) }) as $type;)*
                Self { $($name,)* }
            }

            pub fn declare(stage: Registration<'_>) -> Registration<'_> {
                stage$(.param(Param::$kind(stringify!($name), $default, $range, $about)))*
            }
        }
    };
}

params! {
    effort: f32 = float(24.0 in 1.0..=1000.0), "How long it searches in each round. Its thinking time grows about in proportion";
    wariness: f32 = float(1.0 in 0.0..=5.0), "How much it fears that enemies will break its rectangles. Above 1 it draws smaller ones";
    defence: f32 = float(1.0 in 0.0..=5.0), "How much it values breaking the enemy's rectangles";
    shadowing: f32 = float(1.0 in 0.0..=50.0), "How much it values following the enemy's robots";
    square: f32 = float(0.0 in 0.0..=25.0), "The rounds that its first square takes, with 8 robots on 50 × 50. At 0 it picks its own opening, and ignores the parameters below";
    squares: usize = int(1 in 1..=4), "How many squares it starts on";
    scouts: f32 = float(0.0 in 0.0..=1.0), "The share of its robots that start spread over the board, and not on a square";
    shift: f32 = float(0.0 in 0.0..=1.0), "Where the squares are, from the middle (0) to the corners (1)";
    spread: f32 = float(0.6 in 0.0..=1.0), "Where the scouts are, from the middle (0) to the edge (1)";
    stance: usize = int(0 in 0..=2), "How robots stand round a square: evenly (0), in pairs at its corners (1), or in pairs at the middle of its sides (2)";
}
