//! The bots that a program has with no file: the shipped recipes, and each stage on its own.

use std::collections::BTreeSet;

use rectangles_base::{Source, same_name};

use super::read::RecipeFile;
use super::registry::Registry;
use super::roles::Recipe;
use super::strategy::StrategyKind;

macro_rules! with_texts {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("RECIPES"), "/", $name, ".ron")))),*]
    };
}

/// Each name, with its text from the repository's `bots`. They are listed, since users keep their own bots there too.
pub const SHIPPED: &[(&str, &str)] = with_texts! {
    "army" "big-square" "champion" "chaser" "corners" "diamond" "duelist" "gathering-mondrian" "grudge-mondrian"
    "hand-off-mondrian" "harasser" "idle" "localized" "mission" "mission-mondrian" "mondrian" "opportunist" "pincer"
    "plain-diamond" "plain-mondrian" "raider" "random" "sly-chaser" "sower" "spiral" "spiral-mondrian" "traceback"
    "wary-mondrian"
};

pub fn shipped_recipe_text(name: &str) -> Option<&'static str> {
    SHIPPED.iter().find(|(own, _)| same_name(own, name)).map(|&(_, text)| text)
}

#[doc(hidden)]
impl Registry {
    /// In alphabetical order.
    pub fn built_in_names(&self) -> BTreeSet<&'static str> {
        let stages = self.all().iter().filter(|strategy| strategy.kind == StrategyKind::Stage);
        SHIPPED.iter().map(|&(name, _)| name).chain(stages.map(|stage| stage.name)).collect()
    }

    /// A stage that the program's author added comes first, then a shipped recipe, then a shipped stage.
    pub fn built_in_bot(&self, name: &str) -> Option<RecipeFile> {
        let stage = self.find(StrategyKind::Stage, name);
        let is_added = stage.is_some_and(|stage| !stage.is_shipped);
        if !is_added && let Some(text) = shipped_recipe_text(name) {
            let source = Source::new(name, text);
            let file = source.root().and_then(|root| RecipeFile::read(root, &self.only_shipped()));
            return Some(file.expect("a shipped recipe is valid"));
        }
        stage.map(|stage| RecipeFile { name: None, about: stage.about.to_owned(), recipe: Recipe::of_stage(stage) })
    }
}
