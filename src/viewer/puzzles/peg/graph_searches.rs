//! The searches behind the multiway graph: first for the winning positions, then for the size of each layer.
//!
//! What they find holds for as long as the game does.

use std::sync::{Arc, Mutex};

use bevy_egui::egui::{Grid, ScrollArea, Ui};
use rectangles_base::with_commas;
use rectangles_puzzles::Exhausted;
use rectangles_puzzles::peg::{LayerCount, Peg, WinningPositions};

use crate::viewer::puzzles::search::BackgroundSearch;
use crate::viewer::shared::SharedState;
use crate::viewer::task::lock;

const SEARCH_SECONDS: f64 = 60.0;

#[derive(Default)]
pub struct GraphSearches {
    pub winning: Option<Arc<WinningPositions>>,
    /// It grows while the layers are counted.
    layers: Arc<Mutex<Vec<LayerCount>>>,
    has_started: bool,
    winning_search: Option<BackgroundSearch<Result<WinningPositions, Exhausted>>>,
    layer_search: Option<BackgroundSearch<Result<(), Exhausted>>>,
    /// Why something is missing.
    remark: Option<String>,
}

impl GraphSearches {
    /// Starts each search in its turn. Returns whether the one for winning positions has just ended.
    pub fn update(&mut self, shared: &SharedState, start: &Peg) -> bool {
        if !self.has_started {
            self.has_started = true;
            self.start_winning_search(shared, start.clone());
        } else if let Some(result) = BackgroundSearch::take(&mut self.winning_search) {
            match result {
                Ok(winning) => self.winning = Some(Arc::new(winning)),
                Err(limit) => self.remark = Some(format!("The search for every win is {limit}.")),
            }
            self.start_layer_search(shared, start.clone());
            return true;
        } else if let Some(Err(limit)) = BackgroundSearch::take(&mut self.layer_search) {
            self.remark.get_or_insert(format!("The remaining layers are {limit}."));
        }
        false
    }

    pub fn show_progress(&mut self, ui: &mut Ui) {
        let cancelled = match (&self.winning_search, &self.layer_search) {
            (Some(search), _) => search.show_progress(ui),
            (_, Some(search)) => search.show_progress(ui),
            (None, None) => false,
        };
        if cancelled {
            self.winning_search = None;
            self.layer_search = None;
            self.remark = Some("The search was cancelled.".to_owned());
        }
        if let Some(remark) = &self.remark {
            ui.weak(remark);
        }
    }

    pub fn has_layer_counts(&self) -> bool {
        !lock(&self.layers).is_empty()
    }

    pub fn show_layer_counts(&self, ui: &mut Ui, merged: bool) {
        let layers = lock(&self.layers).clone();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Grid::new("layer counts").min_row_height(10.0).min_col_width(30.0).show(ui, |ui| {
                ui.small("Pegs");
                ui.small(if merged { "Classes" } else { "Positions" });
                ui.end_row();
                for layer in layers {
                    let count = if merged { layer.classes } else { layer.positions };
                    ui.small(layer.pegs.to_string());
                    ui.small(with_commas(count as u64));
                    ui.end_row();
                }
            });
        });
    }

    fn start_winning_search(&mut self, shared: &SharedState, start: Peg) {
        let search =
            BackgroundSearch::start(shared, SEARCH_SECONDS, move |budget| WinningPositions::find(&start, budget));
        self.winning_search = Some(search);
    }

    fn start_layer_search(&mut self, shared: &SharedState, start: Peg) {
        let layers = Arc::clone(&self.layers);
        let search = BackgroundSearch::start(shared, SEARCH_SECONDS, move |budget| {
            start.count_layers(budget, |layer| lock(&layers).push(layer))
        });
        self.layer_search = Some(search);
    }
}
