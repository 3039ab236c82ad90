//! Which recipes a league takes. A recipe is made of shipped strategies, so it may be none of the entrant's own work.

use std::path::Path;
use std::str::FromStr;

use rectangles_base::unknown;
use rectangles_bots::Bot;
use rectangles_sim::recipe::Registry;
use serde::{Deserialize, Serialize};

const CHAMPION: &str = "champion";
const PROGRAM: &str = "rectangles";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Recipes {
    #[default]
    Own,
    Any,
    None,
}

impl Recipes {
    pub(crate) const ALL: [Self; 3] = [Self::Own, Self::Any, Self::None];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Own => "own",
            Self::Any => "any",
            Self::None => "none",
        }
    }

    pub(crate) fn rule(self) -> &'static str {
        match self {
            Self::Own => "A recipe is accepted unless it is a shipped bot unchanged or uses the Champion stage.",
            Self::Any => "Any recipe is accepted, even the shipped champion.",
            Self::None => "Recipes are not accepted.",
        }
    }

    /// The error is for the entrant.
    pub(crate) fn check(self, bot: &Bot, registry: &Registry) -> Result<(), String> {
        let what_it_is = match (self, bot.recipe()) {
            (Self::Any, _) => None,
            (_, None) => starts_this_program(bot).then(|| "a manifest that starts Rectangles itself".to_owned()),
            (Self::None, Some(_)) => Some("a recipe".to_owned()),
            (Self::Own, Some(recipe)) if recipe.parts().any(|part| part.strategy.name == CHAMPION) => {
                Some("a recipe with the Champion stage".to_owned())
            }
            (Self::Own, Some(recipe)) => {
                let text = recipe.to_ron("");
                let is_same =
                    |name: &&str| registry.built_in_bot(name).is_some_and(|bot| bot.recipe.to_ron("") == text);
                registry.built_in_names().into_iter().find(is_same).map(|name| format!("the shipped bot `{name}`"))
            }
        };
        let refusal = |what| format!("This is {what}, which this league does not accept. Hand in a bot of your own.");
        what_it_is.map(refusal).map_or(Ok(()), Err)
    }
}

impl FromStr for Recipes {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|choice| choice.name() == word);
        found.ok_or_else(|| unknown("choice", word, Self::ALL.map(Self::name)))
    }
}

/// As `rectangles serve champion` does, where Rectangles is among the system's programs.
fn starts_this_program(bot: &Bot) -> bool {
    let is_this_program = |pair: &[String]| Path::new(&pair[0]).ends_with(PROGRAM) && pair[1] == "serve";
    bot.program().is_some_and(|program| program.words.windows(2).any(is_this_program))
}
