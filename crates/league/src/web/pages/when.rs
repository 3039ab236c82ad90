//! Times on pages. The script puts each in the reader's zone; without it they are in the server's.

use maud::{Markup, html};

use crate::time::{self, Time};

pub fn long(moment: Time) -> Markup {
    html! { time datetime=(time::exact(moment)) data-style="long" { (time::long(moment)) } }
}

pub fn short(moment: Time) -> Markup {
    html! { time datetime=(time::exact(moment)) data-style="short" { (time::short(moment)) } }
}

/// A field for a date and time, which is read in the server's zone.
pub fn field(label: &str, name: &str, value: Option<Time>, is_required: bool) -> Markup {
    html! {
        label {
            (label) ", in the server's zone (" (time::formatted(time::now(), "%Z")) ")"
            input type="datetime-local" name=(name) value=[value.map(|time| time::formatted(time, "%FT%R"))] required[is_required];
        }
    }
}
