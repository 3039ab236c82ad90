//! The multiway graph's view: which part of the graph is shown, and its controls.

use std::sync::Arc;

use bevy_egui::egui::{DragValue, Key, Panel, Sense, Slider, Ui, Vec2, WidgetType};
use rectangles_base::{Error, plural};
use rectangles_puzzles::Session;
use rectangles_puzzles::peg::{Format, Graph, Jump, MAX_DRAWN_NODES, Peg, Scope, WinningPositions};

use super::graph_canvas::{GraphCanvas, draw_position};
use super::graph_searches::GraphSearches;
use crate::outputs::{self, Outputs};
use crate::viewer::puzzles::view::{Action, ViewContext, clicked_or_key};
use crate::viewer::shared::SharedState;
use crate::viewer::task::Task;
use crate::viewer::theme;

/// Of a graph that is too large, so many nodes are shown round the position.
const MAX_NEARBY_NODES: usize = 100;
/// What the solver gets for each next position, while the winning ones are not all known.
const SECONDS_PER_NEXT_POSITION: f64 = 0.25;
const LEGEND: &str = "Thick orange paths win, and thicker blue ones stay within an embedded board. \
    Wheel or + and - zoom; drag or arrows pan. Click a position to go to it.";

struct LaidOutGraph {
    graph: Arc<Graph>,
    /// From [`Graph::layout`].
    places: Vec<[f32; 2]>,
    /// If this is only the part from the current position on: the jumps from the start to it.
    path_to_root: Option<Vec<Jump>>,
    lighting: Lighting,
}

/// What says which positions can be won.
#[derive(Clone)]
enum Lighting {
    Nothing,
    /// It may miss some.
    Solver,
    Complete(Arc<WinningPositions>),
}

impl LaidOutGraph {
    fn new(session: &Session<Peg>, scope: Scope, lighting: Lighting) -> Self {
        let mut graph = Graph::new(session.start(), &scope);
        let mut path_to_root = None;
        if graph.is_cut_short {
            graph = Graph::new(session.position(), &Scope { max_nodes: MAX_NEARBY_NODES, ..scope });
            path_to_root = Some(session.moves()[..session.played()].to_vec());
        }
        match &lighting {
            Lighting::Nothing => {}
            Lighting::Solver => graph.mark_solved_moves(SECONDS_PER_NEXT_POSITION),
            Lighting::Complete(winning) => graph.mark_winning(winning),
        }
        Self { places: graph.layout(), graph: Arc::new(graph), path_to_root, lighting }
    }

    fn is_partial(&self) -> bool {
        self.path_to_root.is_some()
    }

    fn summary(&self) -> String {
        if !self.is_partial() {
            return format!(
                "{} and {}",
                plural(self.graph.shown().len(), "node"),
                plural(self.graph.edges.len(), "edge")
            );
        }
        let next = Vec::from_iter(self.graph.edges.iter().filter(|edge| edge.from == 0).map(|edge| edge.to));
        let winning = next.iter().filter(|&&node| self.graph.is_known_to_win(node)).count();
        let choices = plural(next.len(), "next position");
        match self.lighting {
            _ if next.is_empty() => "No move leads on from here.".to_owned(),
            Lighting::Nothing => format!("{choices}. Looking for wins…"),
            Lighting::Solver => format!("{choices}, of which at least {winning} can be won. Grey ones may win too."),
            Lighting::Complete(_) => format!("{choices}, of which {winning} can be won."),
        }
    }

    fn path_from_start(&self, node: usize) -> Vec<Jump> {
        let mut path = self.path_to_root.clone().unwrap_or_default();
        path.extend(self.graph.path_to(node));
        path
    }
}

pub struct GraphView {
    merged: bool,
    min_pegs: usize,
    max_pegs: usize,
    searches: GraphSearches,
    shown: Option<LaidOutGraph>,
    /// The next graph to be shown.
    building: Option<Task<LaidOutGraph>>,
    needs_rebuilding: bool,
    pub canvas: GraphCanvas,
}

impl Default for GraphView {
    fn default() -> Self {
        Self {
            merged: true,
            min_pegs: 1,
            max_pegs: usize::MAX,
            searches: GraphSearches::default(),
            shown: None,
            building: None,
            needs_rebuilding: true,
            canvas: GraphCanvas::default(),
        }
    }
}

impl GraphView {
    pub fn on_new_game(&mut self) {
        *self = Self { merged: self.merged, ..Self::default() };
    }

    pub fn on_position_changed(&mut self) {
        self.needs_rebuilding |= self.shown.as_ref().is_none_or(LaidOutGraph::is_partial);
    }

    pub fn show_panel(&mut self, ui: &mut Ui, context: &mut ViewContext<Peg>) {
        self.needs_rebuilding |= ui.checkbox(&mut self.merged, "Merge symmetric positions").changed();
        ui.horizontal(|ui| self.show_crop(ui, context.session.start().peg_count()));
        ui.add(Slider::new(&mut self.canvas.node_size, 0.4..=3.0).show_value(false).text("Node size"));
        ui.horizontal(|ui| {
            if clicked_or_key(ui.button("Fit"), Key::F, ui) {
                self.canvas.fit();
            }
            if let Some(shown) = &self.shown
                && ui.button("Export…").clicked()
            {
                ask_to_export(context.shared, Arc::clone(&shown.graph));
            }
        });
        ui.small(LEGEND);
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut ViewContext<Peg>) {
        self.update(context.shared, context.session);
        let Some(shown) = &self.shown else {
            ui.centered_and_justified(|ui| ui.weak("Drawing the graph…"));
            return;
        };

        Panel::top("graph").frame(theme::backdrop(ui).inner_margin(8)).show_separator_line(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.label(shown.summary());
                self.searches.show_progress(ui);
            });
        });
        if shown.is_partial() {
            if self.searches.has_layer_counts() {
                let panel = Panel::right("layers").frame(theme::panel(ui)).resizable(false).exact_size(150.0);
                panel.show(ui, |ui| self.searches.show_layer_counts(ui, self.merged));
            }
            if let Some(played) = show_trail(ui, context.session) {
                context.action = Some(Action::GoBackTo(played));
            }
        }
        context.effort.was_helped |= !context.effort.has_been_won;
        if let Some(node) = self.canvas.show(ui, &shown.graph, &shown.places, context.session.position()) {
            context.action = Some(Action::PlayFromStart(shown.path_from_start(node)));
        }
    }

    fn show_crop(&mut self, ui: &mut Ui, pegs_at_start: usize) {
        ui.label("Pegs");
        let max = ui.add(DragValue::new(&mut self.max_pegs).range(self.min_pegs..=pegs_at_start).speed(0.1));
        ui.label("down to");
        let min = ui.add(DragValue::new(&mut self.min_pegs).range(1..=self.max_pegs).speed(0.1));
        self.needs_rebuilding |= max.changed() || min.changed();
    }

    fn update(&mut self, shared: &SharedState, session: &Session<Peg>) {
        self.needs_rebuilding |= self.searches.update(shared, session.start());
        if let Some(built) = Task::take(&mut self.building) {
            self.shown = Some(built);
        }

        // The solver is slow, so the graph is first shown without it.
        let is_unlit = self.shown.as_ref().is_some_and(|shown| matches!(shown.lighting, Lighting::Nothing));
        if self.needs_rebuilding || (is_unlit && self.building.is_none()) {
            let lighting = match &self.searches.winning {
                Some(winning) => Lighting::Complete(Arc::clone(winning)),
                None if self.needs_rebuilding => Lighting::Nothing,
                None => Lighting::Solver,
            };
            self.needs_rebuilding = false;
            let scope = Scope { merged: self.merged, pegs: self.min_pegs..=self.max_pegs, max_nodes: MAX_DRAWN_NODES };
            let session = session.clone();
            let build = move || LaidOutGraph::new(&session, scope, lighting);
            self.building = Some(Task::spawn(&shared.context, build));
        }
    }
}

/// The latest of the positions that led here. Returns the number of moves to the one that was clicked.
fn show_trail(ui: &mut Ui, session: &Session<Peg>) -> Option<usize> {
    const SIDE: f32 = 54.0;
    let mut clicked = None;
    Panel::top("trail").frame(theme::backdrop(ui).inner_margin(8)).show_separator_line(false).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.set_min_height(SIDE);
            ui.weak(if session.played() == 0 { "Click a position to walk on." } else { "The way here" });
            let room = (ui.available_width() / (SIDE + ui.spacing().item_spacing.x)) as usize;
            let mut earlier = session.clone();
            for played in session.played().saturating_sub(room)..session.played() {
                earlier.go_to(played);
                let (area, response) = ui.allocate_exact_size(Vec2::splat(SIDE), Sense::CLICK);
                theme::set_accessible_name(&response, WidgetType::Button, &format!("Back to move {played}"));
                draw_position(ui.painter(), earlier.position(), area, ui.style().interact(&response).fg_stroke);
                clicked = clicked.or(response.clicked().then_some(played));
            }
        });
    });
    clicked
}

fn ask_to_export(shared: &mut SharedState, graph: Arc<Graph>) {
    shared.ask_to_save("Export as .svg, .dot or .json", "graph.svg", move |path| {
        let Some(format) = Format::of_file(path) else {
            return Err(Error::in_file(path, "the name must end in .svg, .dot or .json"));
        };
        Outputs::default().file(path, outputs::Kind::Graph(format))?.write(|out| graph.write(format, out))
    });
}
