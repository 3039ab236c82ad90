//! Gives every entrant a name of its own.

use std::collections::HashSet;

use super::bot::Bot;

/// Makes names unique, among these bots and apart from those that are `taken`. Different bots of one name get their
/// paths, as in `MyBot (class/ann)`, and the same bot again, or a second person of one name, gets a number, as in `mondrian#2`.
pub fn make_names_unique(bots: &mut [&mut Bot], taken: &[String]) {
    let entries: Vec<_> = bots.iter().map(|bot| (bot.name.clone(), bot.spec.entrant())).collect();
    let mut taken: HashSet<String> = taken.iter().cloned().collect();
    let stored_names = taken.clone();
    for bot in bots {
        let entrant = bot.spec.entrant();
        let has_namesake = entries.iter().any(|(name, other)| *name == bot.name && *other != entrant);
        let is_typed_name = bot.name == bot.spec.to_string();
        let is_stored_for_another =
            stored_names.iter().any(|name| *name == bot.name || name.starts_with(&format!("{} (", bot.name)));
        if (has_namesake || is_stored_for_another) && !is_typed_name && bot.spec.person().is_none() {
            bot.name = format!("{} ({})", bot.name, bot.spec);
        }

        let plain_name = bot.name.clone();
        let mut number = 1;
        while !taken.insert(bot.name.clone()) {
            number += 1;
            bot.name = format!("{plain_name}#{number}");
        }
    }
}
