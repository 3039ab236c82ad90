//! The multiway graph's view: which part of the graph is shown, and the searches behind it.

use std::sync::{Arc, Mutex};

use bevy_egui::egui::{DragValue, Grid, Key, Panel, ScrollArea, Slider, Ui};
use indicatif::HumanCount;

use super::chart::Chart;
use crate::puzzles::peg::{Format, Graph, Jump, Layer, MOST_DRAWN, Peg, Scope, Winning};
use crate::puzzles::{Exhausted, Session};
use crate::viewer::puzzles::solving::Solving;
use crate::viewer::puzzles::table::{Request, Turn};
use crate::viewer::task::{Task, lock};
use crate::viewer::theme;
use rectangles_base::{Error, plural, write_whole};

const SEARCH_SECONDS: f64 = 60.0;
/// Of a graph that is too large, so many nodes are shown round the position.
const NEARBY_NODES: usize = 250;

/// A graph with its layout, and the jumps from the start to its root if it is only a part.
pub struct Map {
    pub graph: Arc<Graph>,
    pub places: Vec<[f32; 2]>,
    lead: Option<Vec<Jump>>,
}

/// What is known of the whole graph, which holds for as long as the game does.
#[derive(Default)]
struct Survey {
    winning: Option<Arc<Winning>>,
    layers: Arc<Mutex<Vec<Layer>>>,
    finding: Option<Solving<Result<Winning, Exhausted>>>,
    counting: Option<Solving<Result<(), Exhausted>>>,
    has_begun: bool,
    remark: Option<String>,
}

pub struct Atlas {
    merged: bool,
    crop: [usize; 2],
    survey: Survey,
    map: Option<Map>,
    drawing: Option<Task<Map>>,
    is_stale: bool,
    pub chart: Chart,
}

impl Default for Atlas {
    fn default() -> Self {
        Self {
            merged: true,
            crop: [1, usize::MAX],
            survey: Survey::default(),
            map: None,
            drawing: None,
            is_stale: true,
            chart: Chart::default(),
        }
    }
}

impl Atlas {
    pub fn changed(&mut self, is_new: bool) {
        if is_new {
            *self = Self { merged: self.merged, ..Self::default() };
        }
        self.is_stale |= self.map.as_ref().is_none_or(|map| map.lead.is_some());
    }

    pub fn panel(&mut self, ui: &mut Ui, turn: &mut Turn<Peg>) {
        self.is_stale |= ui.checkbox(&mut self.merged, "Merge symmetric positions").changed();
        ui.horizontal(|ui| {
            let [least, most] = &mut self.crop;
            ui.label("Pegs");
            self.is_stale |=
                ui.add(DragValue::new(most).range(*least..=turn.session.start().count()).speed(0.1)).changed();
            ui.label("down to");
            self.is_stale |= ui.add(DragValue::new(least).range(1..=*most).speed(0.1)).changed();
        });
        ui.add(Slider::new(&mut self.chart.node_size, 0.4..=3.0).show_value(false).text("Node size"));
        ui.horizontal(|ui| {
            if ui.button("Fit").on_hover_text("F").clicked() || theme::shortcut(ui, Key::F) {
                self.chart.fit();
            }
            if let Some(map) = self.map.as_ref().filter(|_| ui.button("Export…").clicked()) {
                let graph = Arc::clone(&map.graph);
                turn.desk.ask_to_save("Export as .svg, .dot or .json", "graph.svg", move |path| {
                    let format = Format::of_file(path)
                        .ok_or_else(|| Error::in_file(path, "the name must end in .svg, .dot or .json"))?;
                    write_whole(path, |out| graph.write(format, out))
                });
            }
        });
        ui.small("Thick orange paths win, and thicker blue ones stay within an embedded board. Wheel or + and - zoom; drag or arrows pan. Click a node to play from it.");
    }

    pub fn show(&mut self, ui: &mut Ui, turn: &mut Turn<Peg>) {
        self.update(turn);
        let Some(map) = &self.map else {
            ui.centered_and_justified(|ui| ui.weak("Drawing the graph…"));
            return;
        };
        Panel::top("graph").frame(theme::wall(ui).inner_margin(8)).show_separator_line(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                let size = format!(
                    "{} and {}",
                    plural(map.graph.shown().len(), "node"),
                    plural(map.graph.edges.len(), "edge")
                );
                ui.label(if map.lead.is_some() {
                    format!("Too large to draw. Round this position: {size}.")
                } else {
                    size
                });
                let survey = &mut self.survey;
                if survey.finding.as_ref().is_some_and(|search| search.progress(ui))
                    || survey.counting.as_ref().is_some_and(|search| search.progress(ui))
                {
                    (survey.finding, survey.counting, survey.remark) =
                        (None, None, Some("The search was cancelled.".to_owned()));
                }
                survey.remark.iter().for_each(|remark| _ = ui.weak(remark));
            });
        });
        if map.lead.is_some() {
            Panel::right("layers")
                .frame(theme::panel(ui))
                .resizable(false)
                .exact_size(150.0)
                .show(ui, |ui| self.survey.layer_counts(ui, self.merged));
        }
        let clicked = self.chart.show(ui, map, turn.session.position());
        turn.request =
            clicked.map(|node| Request::Line([map.lead.clone().unwrap_or_default(), map.graph.path_to(node)].concat()));
    }

    fn update(&mut self, turn: &Turn<Peg>) {
        let (survey, start) = (&mut self.survey, turn.session.start().clone());
        if !std::mem::replace(&mut survey.has_begun, true) {
            survey.finding =
                Some(Solving::start(turn.desk, SEARCH_SECONDS, move |budget| Winning::find(&start, None, budget)));
        } else if let Some(found) = Solving::take(&mut survey.finding) {
            survey.remark =
                found.as_ref().err().map(|lack| format!("Winning paths are not lit: the search is {lack}."));
            (survey.winning, self.is_stale) = (found.ok().map(Arc::new), true);
            let layers = Arc::clone(&survey.layers);
            survey.counting = Some(Solving::start(turn.desk, SEARCH_SECONDS, move |budget| {
                start.count_layers(budget, |layer| lock(&layers).push(layer))
            }));
        } else if let Some(Err(lack)) = Solving::take(&mut survey.counting) {
            survey.remark.get_or_insert(format!("The remaining layers are {lack}."));
        }
        self.map = Task::take(&mut self.drawing).or(self.map.take());
        if self.drawing.is_none() && std::mem::take(&mut self.is_stale) {
            let scope = Scope { merged: self.merged, pegs: self.crop[0]..=self.crop[1], most_nodes: MOST_DRAWN };
            let (session, winning) = (turn.session.clone(), survey.winning.clone());
            self.drawing = Some(Task::spawn(&turn.desk.context, move || Map::new(session, scope, winning.as_deref())));
        }
    }
}

impl Map {
    fn new(mut session: Session<Peg>, scope: Scope, winning: Option<&Winning>) -> Self {
        let (mut graph, mut lead) = (Graph::new(session.start(), &scope), None);
        if graph.is_cut_short {
            // One jump back, so that the other choices show too.
            session.go_to(session.played().saturating_sub(1));
            graph = Graph::new(session.position(), &Scope { most_nodes: NEARBY_NODES, ..scope });
            lead = Some(session.moves()[..session.played()].to_vec());
        }
        winning.into_iter().for_each(|winning| graph.light(winning));
        Self { places: graph.layout(), graph: Arc::new(graph), lead }
    }
}

impl Survey {
    fn layer_counts(&self, ui: &mut Ui, merged: bool) {
        let layers = lock(&self.layers).clone();
        let rows = layers.iter().map(|layer| {
            [layer.pegs, if merged { layer.classes } else { layer.positions }]
                .map(|count| HumanCount(count as u64).to_string())
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Grid::new("layer counts").min_row_height(10.0).min_col_width(30.0).show(ui, |ui| {
                for row in
                    [["Pegs", if merged { "Classes" } else { "Positions" }].map(String::from)].into_iter().chain(rows)
                {
                    row.into_iter().for_each(|cell| _ = ui.small(cell));
                    ui.end_row();
                }
            });
        });
    }
}
