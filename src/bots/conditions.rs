//! Reads and writes the conditions of `when` and `until`.

use crate::files::{Node, Result};
use crate::game::PLAYERS;
use crate::sim::Condition;

pub const NAMES: [&str; 10] =
    ["Round", "Claimed", "Quiet", "Players", "PlayersAtLeast", "Leading", "Trailing", "Not", "All", "Any"];

pub fn read(node: Node) -> Result<Condition> {
    let name = NAMES[node.choice("condition", &NAMES)?];
    let arguments = node.arguments();
    let only = |example: &str| match arguments[..] {
        [argument] => Ok(argument),
        _ => Err(node.error(format!("`{name}` takes one value, as in `{name}({example})`"))),
    };
    let margin = || if arguments.is_empty() { Ok(1) } else { only("50")?.whole("the margin", 0..=u32::MAX) };
    let parts = || arguments.iter().flat_map(|argument| argument.list()).map(read).collect::<Result<Vec<_>>>();
    Ok(match name {
        "Round" => Condition::Round(only("100")?.whole("the round", 0..=u32::MAX)?),
        "Claimed" => Condition::Claimed(only("0.7")?.number("the share", 0.0..=1.0)?),
        "Quiet" => Condition::Quiet(only("50")?.whole("the number of rounds", 0..=u32::MAX)?),
        "Players" => Condition::Players(only("2")?.whole("the number of players", PLAYERS)?),
        "PlayersAtLeast" => Condition::PlayersAtLeast(only("3")?.whole("the number of players", PLAYERS)?),
        "Leading" => Condition::Leading(margin()?),
        "Trailing" => Condition::Trailing(margin()?),
        "Not" => Condition::Not(Box::new(read(only("Leading")?)?)),
        "All" => Condition::All(parts()?),
        _ => Condition::Any(parts()?),
    })
}

/// The variants are named as in the files.
pub fn write(condition: &Condition) -> String {
    format!("{condition:?}")
}
