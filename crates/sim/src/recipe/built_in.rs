//! The bots that a program has with no file: the shipped recipes, and each stage on its own.

use std::collections::BTreeSet;

use include_dir::{Dir, File, include_dir};
use rectangles_base::{Source, same_name};

use super::read::RecipeFile;
use super::registry::Registry;
use super::roles::Recipe;
use super::strategy::StrategyKind;

/// A package can embed only its own files, so these repeat the repository's `bots` folder. A test keeps them equal.
static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/recipes");

fn name_of(file: &'static File) -> &'static str {
    file.path().file_stem().and_then(|stem| stem.to_str()).expect("a shipped recipe has a plain name")
}

pub fn shipped_recipe_text(name: &str) -> Option<&'static str> {
    SHIPPED.files().find(|file| same_name(name_of(file), name))?.contents_utf8()
}

#[doc(hidden)]
impl Registry {
    /// In alphabetical order.
    pub fn built_in_names(&self) -> BTreeSet<&'static str> {
        let stages = self.all().iter().filter(|strategy| strategy.kind == StrategyKind::Stage);
        SHIPPED.files().map(name_of).chain(stages.map(|stage| stage.name)).collect()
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
