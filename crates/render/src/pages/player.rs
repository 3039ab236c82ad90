//! One match, ready to be watched in a browser.

use maud::{Markup, PreEscaped, html};
use rectangles_base::{Error, Result, shortened, with_commas};
use rectangles_core::{Record, Seat};

use super::layout::{Assets, Page};
use super::match_data::MatchData;
use super::script::{player_script, script_json};

/// The browser holds two bytes for each, and plays them all once before it shows the first.
const MAX_MOVES: usize = 100_000_000;
const MAX_MEGABYTES: usize = 50;

/// A match as a whole [page](Self::page), as a [fragment](Self::fragment) of any page, or as an
/// [element](Self::element) for a page that has the [script](player_script).
pub struct Player {
    /// Where it opens, paused.
    pub round: Option<u32>,
    /// Whether it opens with patterns on.
    pub patterns: bool,
    title: String,
    json: String,
}

impl Player {
    /// It has the logs, marks, thinking times and fault messages of the seats in `logs_of`, and of no others. The
    /// record must have round 0. A match that is too large for a browser is refused.
    pub fn new(record: &Record, logs_of: &[Seat]) -> Result<Self> {
        check_size("robot moves", record.moves.len(), MAX_MOVES)?;
        let json = script_json(&MatchData::new(record, logs_of));
        check_size("MB of data", json.len().div_ceil(1_000_000), MAX_MEGABYTES)?;

        let names: Vec<String> = record.names.iter().map(|name| shortened(name, 60)).collect();
        Ok(Self { round: None, patterns: false, title: names.join(" v "), json })
    }

    /// One file that needs no other.
    pub fn page(&self) -> String {
        self.page_with(Assets::Inline, html! {})
    }

    /// HTML that brings its own script, such as a notebook shows. A page may have several.
    pub fn fragment(&self) -> String {
        html! { (self.markup(false)) script { (PreEscaped(player_script())) } }.into_string()
    }

    /// With `is_page` it fills the height that it is given, takes the keys, follows `#round=N` and starts by itself.
    pub fn element(&self, is_page: bool) -> String {
        self.markup(is_page).into_string()
    }

    /// A page of a site, with links above the player.
    pub fn page_with(&self, assets: Assets, navigation: Markup) -> String {
        let page = Page { title: &self.title, assets, has_player: true };
        page.around(html! { body.match { (navigation) main { h1.unseen { (self.title) } (self.markup(true)) } } })
    }

    /// As [`Self::element`].
    pub fn markup(&self, is_page: bool) -> Markup {
        html! {
            rectangles-player page[is_page] round=[self.round] patterns[self.patterns] {
                script type="application/json" { (PreEscaped(&self.json)) }
                noscript { "Watching a match needs JavaScript." }
            }
        }
    }
}

fn check_size(unit: &str, size: usize, max: usize) -> Result<()> {
    if size <= max {
        return Ok(());
    }
    let [size, max] = [size, max].map(|count| with_commas(count as u64));
    Err(Error::Input(format!(
        "the match is too large for a browser: it has {size} {unit}, and the limit is {max}. `rectangles watch` shows it"
    )))
}

#[cfg(test)]
mod tests {
    use rectangles_core::{Keep, Move, Pos, Rules};

    use super::*;

    fn record(name: &str) -> Record {
        let mut record = Record::new(Rules::sized(5, 5).with_robots(1), None, vec![name.to_owned()], Keep::Moves);
        record.places.push(Pos::new(1, 1));
        record
    }

    #[test]
    fn too_many_moves_are_refused_before_any_is_played() {
        let mut record = record("long");
        record.moves = vec![Move::Stay; MAX_MOVES + 1];

        let Err(error) = Player::new(&record, &[]) else { panic!("it was accepted") };

        assert!(error.to_string().contains("100,000,001 robot moves, and the limit is 100,000,000"), "{error}");
    }

    #[test]
    fn nothing_in_a_fragment_ends_its_scripts_early() {
        let fragment = Player::new(&record("</script><!--<script>"), &[]).unwrap().fragment();

        assert_eq!(["<script", "</script", "<!--"].map(|tag| fragment.matches(tag).count()), [2, 2, 0]);
    }
}
