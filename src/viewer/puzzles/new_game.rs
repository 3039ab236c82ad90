//! The choice of the next game, and its deal.

use std::collections::BTreeMap;

use bevy_egui::egui::{CollapsingHeader, ComboBox, Grid, Key, Ui, WidgetType};
use rectangles_puzzles::{Puzzle, Session, short_seed};

use super::game::{Game, category_of_level, clock_text};
use super::view::{OptionsOf, PuzzleView, clicked_or_key};
use crate::viewer::shared::SharedState;
use crate::viewer::task::Task;
use crate::viewer::theme;

pub struct NewGame<V: PuzzleView> {
    options: OptionsOf<V>,
    /// From 0, while the options are those of a level.
    level: Option<usize>,
    dealing: Option<Task<Game<V::Game>>>,
}

fn parse<V: PuzzleView>(word: &str) -> OptionsOf<V> {
    word.parse().expect("the presets and levels are valid")
}

fn good_seed<P: Puzzle>(options: P::Options, is_worth_solving: fn(&P) -> bool) -> u64 {
    /// Some options may have no such deal.
    const MAX_TRIES: usize = 200;

    let mut seeds = std::iter::repeat_with(short_seed).take(MAX_TRIES);
    seeds.find(|&seed| is_worth_solving(&P::deal(options, seed))).unwrap_or_else(short_seed)
}

impl<V: PuzzleView> Default for NewGame<V> {
    fn default() -> Self {
        Self { options: parse::<V>(V::LEVELS[0]), level: Some(0), dealing: None }
    }
}

impl<V: PuzzleView> NewGame<V> {
    pub fn is_dealing(&self) -> bool {
        self.dealing.is_some()
    }

    pub fn take_dealt(&mut self) -> Option<Game<V::Game>> {
        Task::take(&mut self.dealing)
    }

    /// Makes the next game one like this.
    pub fn follow(&mut self, game: &Game<V::Game>) {
        self.dealing = None;
        if game.session.seed.is_some() {
            self.options = game.session.start().options();
            self.level = game.effort.level;
        }
    }

    pub fn deal(&mut self, shared: &SharedState, options: OptionsOf<V>) {
        let worthy: fn(&V::Game) -> bool = V::is_worth_solving;
        let deal = move || Game::dealt(Session::deal(options, good_seed(options, worthy)), None);
        self.dealing = Some(Task::spawn(&shared.context, deal));
    }

    pub fn deal_level(&mut self, shared: &SharedState, level: usize) {
        let options = parse::<V>(V::LEVELS[level]);
        let worthy: fn(&V::Game) -> bool = V::is_worth_solving;
        let deal_level: fn(_, _, _) -> _ = V::deal_level;
        let deal = move || Game::dealt(deal_level(level, options, good_seed(options, worthy)), Some(level));
        self.dealing = Some(Task::spawn(&shared.context, deal));
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &SharedState, best_seconds: &BTreeMap<String, f64>) {
        // Options can be dealt exactly if their word can be read back.
        let checked = self.options.to_string().parse::<OptionsOf<V>>();
        ui.horizontal(|ui| {
            let button = ui.add_enabled_ui(checked.is_ok(), |ui| theme::primary_button(ui, "New")).inner;
            if clicked_or_key(button, Key::N, ui) {
                match self.level {
                    Some(level) => self.deal_level(shared, level),
                    None => self.deal(shared, self.options),
                }
            }
            self.show_presets(ui, shared, best_seconds);
        });

        let before = self.options;
        CollapsingHeader::new("Custom").show(ui, |ui| {
            Grid::new("custom").show(ui, |ui| V::edit_options(ui, &mut self.options));
        });
        if self.options != before {
            self.level = None;
        }
        if let Err(cause) = checked {
            ui.colored_label(ui.visuals().error_fg_color, cause);
        }
    }

    fn show_presets(&mut self, ui: &mut Ui, shared: &SharedState, best_seconds: &BTreeMap<String, f64>) {
        let level_title = |level: usize| format!("Level {} of {}", level + 1, V::LEVELS.len());
        let preset = V::Game::PRESETS.iter().find(|(_, word)| parse::<V>(word) == self.options);
        let current = self.level.map_or(preset.map_or("Custom", |(title, _)| title).to_owned(), level_title);

        let menu = ComboBox::from_id_salt("preset").width(ui.available_width()).height(500.0).selected_text(&current);
        let menu = menu.show_ui(ui, |ui| {
            for level in 0..V::LEVELS.len() {
                let mut title = level_title(level);
                if let Some(&seconds) = best_seconds.get(&category_of_level(level)) {
                    title += &format!(", won in {}", clock_text(seconds));
                }
                if ui.selectable_label(self.level == Some(level), title).clicked() {
                    self.deal_level(shared, level);
                }
            }
            ui.separator();
            for &(title, word) in V::Game::PRESETS {
                if ui.selectable_label(current == title, title).clicked() {
                    self.deal(shared, parse::<V>(word));
                }
            }
        });
        theme::set_accessible_name(&menu.response, WidgetType::ComboBox, "Preset");
    }
}

#[test]
fn micro_robots_never_opens_on_a_short_path() {
    use rectangles_puzzles::micro::MicroRobots;

    use super::micro::MicroRobotsView;

    let options = parse::<MicroRobotsView>(MicroRobotsView::LEVELS[0]);
    for _ in 0..10 {
        let start = MicroRobots::deal(options, good_seed(options, MicroRobotsView::is_worth_solving));
        assert!(start.shortest_path().unwrap().len() >= 4);
    }
}
