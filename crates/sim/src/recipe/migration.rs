//! Opens the recipes and scenarios that set parameters of the champion which the second release had.

use std::collections::BTreeSet;
use std::sync::Mutex;

use rectangles_base::{Notice, same_name};

use super::strategy::Strategy;

/// None of these names may be given to a parameter again, since old files would set it.
const DROPPED_FROM_CHAMPION: [&str; 47] = [
    "opening",
    "crowd_opening",
    "inset",
    "layout",
    "overhead",
    "crowd_overhead",
    "commitment",
    "stray",
    "crowd_stray",
    "hostile",
    "alertness",
    "following",
    "crossing",
    "mending",
    "fragility",
    "burial",
    "suspicion",
    "crowd_suspicion",
    "first_blood",
    "swing",
    "crowd_swing",
    "spying",
    "respect",
    "conviction",
    "crowd_conviction",
    "cutting",
    "crowd_cutting",
    "leeway",
    "lateness",
    "marking",
    "stealing",
    "crowd_marking",
    "vigilance",
    "caution",
    "interception",
    "foresight",
    "pursuit",
    "wet_discount",
    "range",
    "grip",
    "loyalty",
    "haste",
    "stickiness",
    "daring",
    "thrift",
    "fading",
    "tightness",
];

pub fn dropped_params(strategy: &Strategy) -> &'static [&'static str] {
    if strategy.is_shipped && strategy.name == "champion" { &DROPPED_FROM_CHAMPION } else { &[] }
}

/// Whether the key of an override, such as `marking` or `champion2.marking`, names a dropped parameter.
pub fn is_dropped(strategy: &Strategy, key: &str) -> bool {
    let (owner, field) = key.split_once('.').unwrap_or((strategy.name, key));
    let owner = owner.trim_end_matches(|letter: char| letter.is_ascii_digit());
    same_name(owner, strategy.name) && dropped_params(strategy).iter().any(|name| same_name(name, field))
}

/// `place` is the file or the bot that sets them. A file is read several times in one run, but is reported once.
pub fn tell_of_dropped(place: &str, names: &[&str]) {
    static TOLD: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let text = format!(
        "{place} sets parameters that the champion no longer has, so it plays without them: {}. \
         `rectangles bots champion` lists those that it has.",
        names.join(", ")
    );
    if !names.is_empty() && TOLD.lock().expect("no holder panics").insert(text.clone()) {
        Notice::Warning.tell(text);
    }
}
