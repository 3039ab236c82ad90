//! The game as this league plays it, and the kits.

use axum::response::Response;
use maud::{Markup, html};
use rectangles_base::{plural, shell_word, with_commas};
use rectangles_bots::STAND_IN;
use rectangles_core::Collisions;
use rectangles_ratings::ladder::PLACING_MATCHES;
use rectangles_tournament::scenario::{Scenario, command_line};

use super::layout;
use crate::failure::Result;
use crate::league::League;
use crate::limits::{MAX_UPLOADS_IN_AN_HOUR, MAX_WAITING_UPLOADS};
use crate::practice::pictures;
use crate::recipes::Recipes;
use crate::web::visit::Visit;

pub async fn page(visit: Visit) -> Result<Response> {
    let league = visit.league();
    let main = html! {
        h1 { "Rules and kits" }
        (the_game(league))
        (writing_a_bot(&visit))
        (on_your_own_computer(&visit))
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
        div.pictures {
            @for scene in pictures::scenes(rules) {
                figure { img src={ "/pictures/" (scene.file) } alt=""; figcaption { (scene.caption) } }
            }
        }
        p {
            "The match ends when the board is full, after " (plural(rules.stall_rounds, "round")) " without a claim, or after round "
            (with_commas(rules.max_rounds.into())) ". Most points wins."
        }
        @for (rule, value) in rules.variations() { p { b { (rule.title) ": " (value) ". " } (rule.help()) } }
        figure.whole-match {
            img src={ "/pictures/" (pictures::WHOLE_MATCH) } alt="";
            figcaption { "Shipped bots, early in a match under this league's rules. Lines are paint, and filled blocks are claimed cells." }
        }
    }
}

fn writing_a_bot(visit: &Visit) -> Markup {
    let languages = visit.site.languages.get(visit.settings.python.as_deref());
    let kits = &visit.league().kits;
    html! {
        h2 { "Write a bot" }
        p { "You need only this browser. The editor starts with a bot that plays, and the lesson improves on it in three parts." }
        p.row { a.button.primary href="/lesson" { "First lesson" } a.button href="/editor" { "Editor" } }
        div.scroll { table.limits {
            tr { th.text { "Language" } th.text { "On this server" } th {} }
            @for (language, version) in languages.versions {
                tr {
                    td.text { (language) } td.text.wraps { (version.as_deref().unwrap_or("Not installed")) }
                    td { @for kit in kits.iter().filter(|kit| kit.language == language) { a href={ "/reference/" (kit.extension()) } { "Reference" } } }
                }
            }
        } }
        details {
            summary { "Python's packages on this server: " (languages.python_packages.len()) }
            p { "A bot can import the standard library and these. Only the organiser can install more." }
            p.note { (languages.python_packages.join(", ")) }
        }
    }
}

fn on_your_own_computer(visit: &Visit) -> Markup {
    let league = visit.league();
    let mut bots = vec!["my-bot".into()];
    bots.extend((1..league.game.players).map(|_| STAND_IN.into()));
    let trial = Scenario { bots, ..Scenario::default() }.with_rules(&league.game.rules);
    let offered = offered_files(visit);
    html! {
        h2 #kits { "On your own computer" }
        p {
            "A kit has a bot that plays at once, the library that it uses, and the full rules and protocol. Edit the example, "
            "and hand in that one file on " a href="/me" { "your page" } ", or a zip of the folder if your bot has more. What it "
            "prints is its log, which no other entrant can read."
        }
        p.row { @for kit in &league.kits { a.button href={ "/kits/" (kit.filename()) } download { (kit.language) } } }
        @if !offered.is_empty() {
            p { "The organiser offers these. Take the one for your system." }
            ul {
                @for file in &offered {
                    li {
                        a href={ "/downloads/" (file) } { (file) }
                        @if file.ends_with(".whl") { ", which " code { "pip install " (shell_word(file)) } " installs" }
                    }
                }
            }
        }
        p { "With the Rectangles program, this plays a match under this league's rules:" }
        pre { (command_line("play", &trial.words())) }
        p { "And this plays a private test match here on the server. Your token is on your page." }
        pre { "rectangles submit my-bot --to " (visit.url()) " --token TOKEN --test --against " (STAND_IN) }
    }
}

/// The plain files in the league's `downloads` folder whose names are safe in a link and in a header.
pub fn offered_files(visit: &Visit) -> Vec<String> {
    let entries = visit.league().store.downloads().read_dir().into_iter().flatten().flatten();
    let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    let is_plain = |name: &String| {
        !name.starts_with('.') && name.chars().all(|sign| sign.is_ascii_alphanumeric() || " +-._()".contains(sign))
    };
    let mut names: Vec<String> =
        files.filter_map(|file| file.file_name().into_string().ok()).filter(is_plain).collect();
    names.sort();
    names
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
            "your last working version goes on playing. A new version gets its place after " (PLACING_MATCHES) " matches, and then mostly plays bots of about its own strength. "
            "Only your rank in a match counts. If you upload the same code again, it keeps its rating. " (recipes.rule())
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
