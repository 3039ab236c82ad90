//! Plays a match inside a unit test.
//!
//! ```
//! use rectangles_sim::prelude::*;
//! use rectangles_sim::testing::TestMatch;
//!
//! #[derive(Component, Default)]
//! struct Framer;
//!
//! fn draw_the_frame(view: View, mut robots: Robots<Framer>) {
//!     for (robot, _) in robots.iter() {
//!         robot.trace(&view, view.board().bounds());
//!     }
//! }
//!
//! let mut registry = Registry::default();
//! registry.stage::<Framer>("framer", "Draws the whole frame.").system(draw_the_frame);
//!
//! let result = TestMatch::new(&registry, ["framer", "idle"])
//!     .rules(Rules::sized(7, 7).with_robots(1))
//!     .place(&[Pos::new(0, 0), Pos::new(3, 3)])
//!     .play()?;
//!
//! assert_eq!(result.scores(), [25, 0]);
//! assert_eq!(result.game_at(1).robots()[0], Some(Pos::new(1, 0)));
//! # Ok::<(), String>(())
//! ```
//!
//! Code that needs only a position can have one with no match round it: see [`Game::new`].

use std::sync::Arc;

use rectangles_base::{Error, Source, plural, unknown};
use rectangles_core::{Game, Keep, Pos, Record, Rules};

use crate::engine::{Match, Outcome, SeatSetup, Setup};
use crate::recipe::{Overrides, Recipe, RecipeFile, Registry, Tunables};

/// A match between strategies of a [`Registry`] and shipped bots. It has the default rules and seed 0 unless it is told
/// otherwise.
#[derive(Clone)]
pub struct TestMatch<'a> {
    registry: &'a Registry,
    bots: Vec<String>,
    rules: Rules,
    seed: u64,
    places: Option<Vec<Pos>>,
}

impl<'a> TestMatch<'a> {
    /// The bots are in seat order. Each is the name of a stage or of a shipped bot, which may have parameters as in
    /// `"mondrian:jitter=0"`, or else the text of a recipe.
    pub fn new(registry: &'a Registry, bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let bots = bots.into_iter().map(Into::into).collect();
        Self { registry, bots, rules: Rules::default(), seed: 0, places: None }
    }

    /// Plays by these rules.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Plays the match that `rectangles play --seed` would.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Starts the robots on these cells, whatever the bots choose. They are in the order of [`Game::robots`].
    pub fn place(self, cells: &[Pos]) -> Self {
        Self { places: Some(cells.to_vec()), ..self }
    }

    /// Plays to the end. An unknown bot, impossible rules or places, and a strategy that panics are all errors.
    pub fn play(&self) -> Result<TestResult, String> {
        let outcome = Match::new(self.setup(Keep::Moves)?).finish();
        for (name, fault) in self.bots.iter().zip(&outcome.record.faults) {
            if let Some(fault) = fault {
                return Err(format!("{name}: {fault}"));
            }
        }
        Ok(TestResult(outcome))
    }

    pub(crate) fn setup(&self, keep: Keep) -> Result<Setup, String> {
        self.rules.check(self.bots.len())?;
        let mut seats = Vec::new();
        for bot in &self.bots {
            let recipe = recipe_of(self.registry, bot).map_err(|error| error.to_string())?;
            seats.push(SeatSetup { name: bot.clone(), recipe: Some(Arc::new(recipe)) });
        }

        let mut setup = Setup::new(seats, self.rules, self.seed, keep);
        if let Some(places) = &self.places {
            setup.branch_of = Some(self.opening_with(places)?);
        }
        Ok(setup)
    }

    fn opening_with(&self, places: &[Pos]) -> Result<Record, String> {
        let robots = self.bots.len() * self.rules.robots;
        if places.len() != robots {
            return Err(format!("{} for {}", plural(places.len(), "place"), plural(robots, "robot")));
        }
        if let Some(outside) = places.iter().find(|&&place| !self.rules.bounds().contains(place)) {
            return Err(format!("({}, {}) is off the board", outside.x, outside.y));
        }

        let mut opening = Record::new(self.rules, None, self.bots.clone(), Keep::Moves);
        opening.places = places.to_vec();
        Ok(opening)
    }
}

pub(crate) fn recipe_of(registry: &Registry, bot: &str) -> Result<Recipe, Error> {
    let (name, overrides) = Overrides::split_from(bot);
    if name.contains('(') {
        let source = Source::new("recipe", bot);
        return Ok(RecipeFile::read(source.root()?, registry)?.recipe);
    }

    let Some(RecipeFile { mut recipe, .. }) = registry.built_in_bot(name) else {
        return Err(Error::Input(unknown("bot", name, registry.built_in_names())));
    };
    if let Some(overrides) = overrides {
        recipe.apply_overrides(name, &overrides)?;
    }
    Ok(recipe)
}

/// How a [`TestMatch`] went.
pub struct TestResult(Outcome);

impl TestResult {
    /// Claimed cells by seat.
    pub fn scores(&self) -> &[u32] {
        self.0.game.scores()
    }

    /// By seat, from 1. Equal scores share a rank.
    pub fn ranks(&self) -> &[u32] {
        &self.0.ranks
    }

    /// The game at its end.
    pub fn game(&self) -> &Game {
        &self.0.game
    }

    /// The game after a round, or at its end if that comes first.
    pub fn game_at(&self, round: u32) -> Game {
        self.0.record.game_at(round)
    }
}

impl std::fmt::Debug for TestResult {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("TestResult").field("scores", &self.scores()).field("ranks", &self.ranks()).finish()
    }
}
