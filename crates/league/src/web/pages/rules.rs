//! The game as this league plays it, and the kits.

use axum::response::Response;
use maud::{Markup, html};
use rectangles_base::{plural, with_commas};
use rectangles_bots::STAND_IN;
use rectangles_core::Collisions;
use rectangles_tournament::scenario::{Scenario, command_line};

use super::layout;
use crate::failure::Result;
use crate::league::League;
use crate::limits::{MAX_UPLOADS_IN_AN_HOUR, MAX_WAITING_UPLOADS};
use crate::recipes::Recipes;
use crate::web::visit::Visit;

pub async fn page(visit: Visit) -> Result<Response> {
    let league = visit.league();
    let main = html! {
        h1 { "Rules and kits" }
        (the_game(league))
        (kits(league))
        (the_ladder(league, visit.settings.recipes))
        p.note { "Ken Ross set Rectangles for Columbia University's course W4444." }
    };
    Ok(layout::page(&visit, "Rules and kits", main))
}

fn the_game(league: &League) -> Markup {
    let rules = &league.game.rules;
    html! {
        h2 { "The game" }
        p {
            "Each of " (league.game.players) " players has " (plural(rules.robots, "robot")) " on a board of "
            (rules.width) " × " (rules.height) " cells. You choose where yours start. Then, in every round:"
        }
        ol {
            li { b { "Move. " } "All robots at once go north, east, south or west, or stay. Nothing blocks them but the edge." }
            li {
                b { "Paint. " } "Each robot paints the cell that it stands on, over anyone's paint, unless that cell is claimed. "
                "A cell turns blank if " @if rules.collisions == Collisions::Any { "any two robots" } @else { "robots of different players" }
                " share it."
            }
            li {
                b { "Claim. " } "When your paint covers the whole border of a rectangle of at least 3 × 3, you claim every "
                "unclaimed cell inside. A claimed cell is yours for good, and is worth one point."
            }
        }
        p {
            "The match ends when the board is full, after " (plural(rules.stall_rounds, "round")) " without a claim, or after round "
            (with_commas(rules.max_rounds.into())) ". Most points wins."
        }
        @for (rule, value) in rules.variations() { p { b { (rule.title) ": " (value) ". " } (rule.help()) } }
    }
}

fn kits(league: &League) -> Markup {
    let mut bots = vec!["my-bot".into()];
    bots.extend((1..league.game.players).map(|_| STAND_IN.into()));
    let trial = Scenario { bots, ..Scenario::default() }.with_rules(&league.game.rules);
    html! {
        h2 #kits { "Start from a kit" }
        p.row { @for kit in &league.kits { a.button href={ "/kits/" (kit.filename()) } download { (kit.language) } } }
        p {
            "A kit has a bot that plays at once, the library that it uses, and the full rules and protocol. Edit the example, "
            "and hand in that one file on " a href="/me" { "your page" } ", or a zip of the folder if your bot has more. What it "
            "writes to standard error is its log, which only you can read. You need nothing else, but the Rectangles program "
            "plays matches on your own computer:"
        }
        pre { (command_line("play", &trial.words())) }
    }
}

fn the_ladder(league: &League, recipes: Recipes) -> Markup {
    let allowed = &league.allowances;
    let time = |ms: u32| {
        if ms == 0 { "No limit".to_owned() } else { format!("{} ms of processor time", with_commas(ms.into())) }
    };
    html! {
        h2 { "The ladder" }
        p {
            "An upload is built and plays one trial. If it gets through without a fault it becomes your new version, and if not, "
            "the last good one goes on. A new version is placed by its first matches, and then mostly plays bots of about its own strength. "
            "Only your rank in a match counts. The same code again keeps the rating that it has. " (recipes.rule())
        }
        p { "A bot that crashes, answers wrongly or passes a limit ranks last in that match. It has no network, and keeps nothing from one match to the next." }
        div.scroll { table.limits {
            tr { th.text { "The first reply" } td.text { (time(allowed.start_ms)) } }
            tr { th.text { "Each later reply" } td.text { (time(allowed.move_ms)) } }
            tr { th.text { "All later replies" } td.text { (time(allowed.total_ms)) } }
            tr { th.text { "Memory" } td.text { (with_commas(allowed.memory_mb.into())) " MB" } }
            tr {
                th.text { "Uploads" }
                td.text.wraps { (allowed.upload_mb) " MiB each, " (MAX_UPLOADS_IN_AN_HOUR) " in an hour, and " (MAX_WAITING_UPLOADS) " waiting" }
            }
        } }
    }
}
