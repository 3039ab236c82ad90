//! The view of Virus 2 and Flood-It.

use std::collections::BTreeSet;
use std::f32::consts::TAU;
use std::ops::Range;

use bevy_egui::egui::{Button, Key, Painter, Panel, Pos2, Response, RichText, Shape, Stroke, Ui, Vec2, vec2};
use rectangles_base::plural;
use rectangles_puzzles::virus::{Layout, MAX_COLOURS, MAX_SIDE, Options, Solution, Virus};
use rectangles_puzzles::{AnySession, Puzzle, Session};

use super::cursor::Cursor;
use super::draw::{self, HINT, INK, WHITE};
use super::search::BackgroundSearch;
use super::transform::{Transform, allocate_board};
use super::view::{Action, PuzzleView, ViewContext, number_row};
use super::virus_levels;
use crate::viewer::shared::SharedState;
use crate::viewer::theme;

const PAR_SECONDS: f64 = 4.0;
/// The distance between columns of hexagons that are one unit high.
const HEX_COLUMN: f32 = 0.866_025_4;
/// In points. Smaller cells show no letter.
const MIN_LABELLED_CELL: f32 = 11.0;

#[derive(Default)]
pub struct VirusView {
    cursor: Cursor,
    shows_clusters: bool,
    par_search: Option<BackgroundSearch<Solution>>,
    par: Option<Solution>,
}

impl PuzzleView for VirusView {
    type Game = Virus;

    const RULES: &str = "The outlined region is the virus. \
        Give it a colour, and it absorbs the cells of that colour that touch it. \
        Absorb the whole board within the move limit. Par is what the solver needs.\n\
        Click a colour or a cell, type its digit, or use the arrows and Enter.";
    const LEVELS: &[&str] = virus_levels::BOARDS;

    fn deal_level(level: usize, options: Options, seed: u64) -> Session<Virus> {
        virus_levels::deal(level, options, seed)
    }

    fn session_of(game: AnySession) -> Option<Session<Virus>> {
        if let AnySession::Virus(session) = game { Some(session) } else { None }
    }

    fn edit_options(ui: &mut Ui, options: &mut Options) {
        let before = *options;
        number_row(ui, "Width", &mut options.width, MAX_SIDE);
        number_row(ui, "Height", &mut options.height, MAX_SIDE);
        number_row(ui, "Colours", &mut options.colours, MAX_COLOURS);
        let layouts =
            [(Layout::Hex, "Hexagons"), (Layout::Square, "Squares"), (Layout::SquareFromCentre, "From the centre")];
        for (layout, name) in layouts {
            ui.label("");
            ui.radio_value(&mut options.layout, layout, name);
            ui.end_row();
        }

        if *options != before {
            *options = Options::with_usual_limit(options.width, options.height, options.colours, options.layout);
        }
        number_row(ui, "Moves", &mut options.move_limit, 9_999);
    }

    fn status(&self, session: &Session<Virus>) -> String {
        let limit = plural(session.start().options().move_limit, "move");
        let mut status = format!("{} of {limit}", session.played());
        if let Some(par) = &self.par {
            let remark = if par.optimal { ", the fewest possible" } else { "" };
            status += &format!(" · par {}{remark}", par.moves.len());
        }
        status
    }

    fn on_new_game(&mut self, shared: &SharedState, start: &Virus) {
        let start = start.clone();
        self.par = None;
        self.par_search = Some(BackgroundSearch::start(shared, PAR_SECONDS, move |budget| start.par(budget)));
    }

    fn show_panel(&mut self, ui: &mut Ui, context: &mut ViewContext<Virus>) {
        if let Some(par) = BackgroundSearch::take(&mut self.par_search) {
            self.par = Some(par);
        }
        theme::section(ui, "View");
        ui.checkbox(&mut self.shows_clusters, "Clusters as a graph");

        let options = context.session.start().options();
        if context.session.position().is_won() && context.effort.level.is_none() && options.move_limit > 1 {
            let move_limit = options.move_limit - 1;
            ui.add_space(8.0);
            let next_round = theme::primary_button(ui, &format!("Next round: {}", plural(move_limit, "move")));
            if next_round.clicked() || theme::shortcut(ui, Key::Enter) {
                context.action = Some(Action::Deal(Options { move_limit, ..options }));
            }
        }
    }

    fn show_board(&mut self, ui: &mut Ui, context: &mut ViewContext<Virus>) {
        let virus = context.session.position();
        let options = virus.options();
        let gains = gains_by_colour(virus);
        let hinted = virus.letters().iter().position(|&letter| Some(letter) == context.hint);

        let bar = Panel::bottom("colours").frame(theme::backdrop(ui).inner_margin(10)).show_separator_line(false);
        let buttons =
            bar.show(ui, |ui| ui.horizontal_wrapped(|ui| show_colour_buttons(ui, virus, &gains, hinted)).inner).inner;

        let (transform, response, painter) = allocate_board(ui, [[0.0; 2], bottom_right(options)], 0.6);
        let canvas = Canvas { painter: &painter, transform, virus, corners: cell_corners(options.layout) };
        let chosen_cell = self.cursor.update(ui, &response, transform, cells(virus).map(|cell| canvas.centre(cell)));
        let colour_outside_virus = |cell: usize| (!virus.is_absorbed(cell)).then(|| virus.colour_of(cell));
        if let Some(colour) = buttons.chosen.or(chosen_cell.and_then(colour_outside_virus)) {
            context.action = Some(Action::Move(virus.letters()[colour]));
        }

        canvas.draw_cells(self.shows_clusters);
        canvas.draw_cluster_borders();
        if self.shows_clusters {
            canvas.draw_cluster_graph();
        }
        canvas.draw_virus_outline();

        let previewed = hinted.or(buttons.hovered).or(self.cursor.cell.and_then(colour_outside_virus));
        if let Some(colour) = previewed {
            let ink = if hinted.is_some() { HINT } else { INK };
            for &cell in &gains[colour] {
                draw::ring(&painter, canvas.centre(cell), 0.33 * transform.unit, ink);
            }
        }
        self.cursor.draw(&painter, transform);
    }
}

fn cells(virus: &Virus) -> Range<usize> {
    0..virus.options().width * virus.options().height
}

/// The cells that each colour would absorb.
fn gains_by_colour(virus: &Virus) -> Vec<Vec<usize>> {
    let frontier = virus.frontier();
    let mut gains = vec![Vec::new(); virus.letters().len()];
    for cell in cells(virus).filter(|&cell| frontier[virus.cluster_of(cell)]) {
        gains[virus.colour_of(cell)].push(cell);
    }
    gains
}

/// What the player is doing with the colours' buttons.
#[derive(Default)]
struct ButtonInput {
    hovered: Option<usize>,
    chosen: Option<usize>,
}

fn show_colour_buttons(ui: &mut Ui, virus: &Virus, gains: &[Vec<usize>], hinted: Option<usize>) -> ButtonInput {
    const BUTTON_AND_GAP: f32 = 74.0;
    let spare_width = ui.available_width() - BUTTON_AND_GAP * virus.letters().len() as f32;
    ui.add_space(spare_width.max(0.0) / 2.0);

    let mut input = ButtonInput::default();
    for (colour, &letter) in virus.letters().iter().enumerate() {
        let button = colour_button(ui, colour, letter, gains[colour].len(), hinted == Some(colour));
        // Letters are other shortcuts already.
        let key = if letter.is_ascii_digit() { Key::from_name(&letter.to_string()) } else { None };
        if button.clicked() || key.is_some_and(|key| theme::shortcut(ui, key)) {
            input.chosen.get_or_insert(colour);
        }
        if button.hovered() {
            input.hovered = Some(colour);
        }
    }
    input
}

fn colour_button(ui: &mut Ui, colour: usize, letter: char, gain: usize, is_hinted: bool) -> Response {
    let fill = theme::seat(colour);
    // A disabled button fades toward the background, where light ink would vanish.
    let ink = if gain > 0 { theme::ink_on(fill) } else { ui.visuals().strong_text_color() };
    let text = RichText::new(format!("{letter}  +{gain}")).color(ink);
    let outline = if is_hinted { Stroke::new(4.0, HINT) } else { Stroke::NONE };
    ui.add_enabled(gain > 0, Button::new(text).fill(fill).stroke(outline).min_size(vec2(66.0, 36.0)))
}

fn point_of(options: Options, cell: usize) -> [f32; 2] {
    let (column, row) = (cell % options.width, cell / options.width);
    if options.layout != Layout::Hex {
        return [column as f32, row as f32];
    }
    let drop = if column % 2 == 1 { 0.5 } else { 0.0 };
    [HEX_COLUMN * column as f32, row as f32 + drop]
}

/// No cell's centre is further right or lower.
fn bottom_right(options: Options) -> [f32; 2] {
    let [right, _] = point_of(options, options.width - 1);
    let drop = if options.layout == Layout::Hex { 0.5 } else { 0.0 };
    [right, (options.height - 1) as f32 + drop]
}

/// From a cell's centre, clockwise, starting with the two ends of the upper side.
fn cell_corners(layout: Layout) -> Vec<Vec2> {
    let (sides, radius) = if layout == Layout::Hex { (6, 0.5 / HEX_COLUMN) } else { (4, 0.5_f32.sqrt()) };
    let angle = |corner: i32| TAU * ((corner as f32 - 0.5) / sides as f32 - 0.25);
    (0..sides).map(|corner| radius * Vec2::angled(angle(corner))).collect()
}

/// Draws on the board by its cells.
struct Canvas<'a> {
    painter: &'a Painter,
    transform: Transform,
    virus: &'a Virus,
    corners: Vec<Vec2>,
}

impl Canvas<'_> {
    fn centre(&self, cell: usize) -> Pos2 {
        self.transform.to_screen(point_of(self.virus.options(), cell))
    }

    /// In the graph of clusters, the virus is one node, however many it has absorbed.
    fn node_of(&self, cell: usize) -> usize {
        if self.virus.is_absorbed(cell) { 0 } else { self.virus.cluster_of(cell) }
    }

    /// As a `background`, the cells are pale and have no letters.
    fn draw_cells(&self, background: bool) {
        let unit = self.transform.unit;
        for cell in cells(self.virus) {
            let colour = self.virus.colour_of(cell);
            let fill = theme::seat(colour).lerp_to_gamma(WHITE, if background { 0.65 } else { 0.0 });
            let centre = self.centre(cell);
            // Cells overlap a little, so that no seam shows.
            let points = self.corners.iter().map(|&corner| centre + corner * (unit + 0.8)).collect();
            self.painter.add(Shape::convex_polygon(points, fill, Stroke::NONE));

            if !background && !self.virus.is_absorbed(cell) && unit > MIN_LABELLED_CELL {
                let letter = self.virus.letters()[colour];
                draw::label(self.painter, centre, letter, (0.42 * unit).max(9.0), theme::ink_on(fill));
            }
        }
    }

    fn draw_cluster_borders(&self) {
        self.draw_sides(Stroke::new(1.0, theme::faded(INK, 0.6)), |cell, neighbour| {
            neighbour.is_some_and(|neighbour| cell < neighbour && self.node_of(cell) != self.node_of(neighbour))
        });
    }

    fn draw_virus_outline(&self) {
        let is_absorbed = |cell: usize| self.virus.is_absorbed(cell);
        for stroke in [Stroke::new(6.0, WHITE), Stroke::new(3.0, INK)] {
            self.draw_sides(stroke, |cell, neighbour| is_absorbed(cell) && !neighbour.is_some_and(is_absorbed));
        }
    }

    /// `is_drawn` is asked about each cell and what lies beyond each of its sides.
    fn draw_sides(&self, stroke: Stroke, is_drawn: impl Fn(usize, Option<usize>) -> bool) {
        for cell in cells(self.virus) {
            let corner =
                |index: usize| self.centre(cell) + self.corners[index % self.corners.len()] * self.transform.unit;
            for (side, neighbour) in self.virus.options().neighbours(cell).enumerate() {
                if is_drawn(cell, neighbour) {
                    self.painter.line_segment([corner(side), corner(side + 1)], stroke);
                }
            }
        }
    }

    fn draw_cluster_graph(&self) {
        let mut cells_of_node = vec![Vec::new(); self.virus.cluster_count()];
        let mut edges = BTreeSet::new();
        for cell in cells(self.virus) {
            let node = self.node_of(cell);
            cells_of_node[node].push(cell);
            let neighbours = self.virus.options().neighbours(cell).flatten().map(|neighbour| self.node_of(neighbour));
            edges.extend(neighbours.filter(|&other| node < other).map(|other| (node, other)));
        }
        let centres: Vec<Pos2> = cells_of_node.iter().map(|cells| self.mean_centre(cells)).collect();

        for (a, b) in edges {
            let width = if a == 0 { 2.5 } else { 1.2 };
            self.painter.line_segment([centres[a], centres[b]], Stroke::new(width, INK));
        }
        let unit = self.transform.unit;
        for (centre, cells) in centres.into_iter().zip(&cells_of_node) {
            let Some(&cell) = cells.first() else { continue };
            let colour = self.virus.colour_of(cell);
            let fill = theme::seat(colour);
            self.painter.circle(centre, 0.27 * unit, fill, Stroke::new(1.0, INK));
            draw::label(self.painter, centre, self.virus.letters()[colour], 0.36 * unit, theme::ink_on(fill));
        }
    }

    fn mean_centre(&self, cells: &[usize]) -> Pos2 {
        let sum = cells.iter().fold(Vec2::ZERO, |sum, &cell| sum + self.centre(cell).to_vec2());
        (sum / cells.len().max(1) as f32).to_pos2()
    }
}
