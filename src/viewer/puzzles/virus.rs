//! The table of Virus 2 and Flood-It.

use std::collections::BTreeSet;

use bevy_egui::egui::{Button, Key, Painter, Panel, Pos2, RichText, Shape, Stroke, Ui, Vec2, vec2};

use super::pieces::{self, CHALK, HINT, INK};
use super::pointer::{Fit, Pointer};
use super::solving::Solving;
use super::table::{Request, Table, Turn, number_row};
use crate::puzzles::virus::{Layout, MOST_COLOURS, MOST_SIDE, Options, Solution, Virus};
use crate::puzzles::{Puzzle, Session};
use crate::viewer::desk::Desk;
use crate::viewer::theme;
use rectangles_base::plural;

const PAR_SECONDS: f64 = 4.0;
/// The distance between columns of hexagons that are one unit high.
const COLUMN: f32 = 0.866_025_4;

#[derive(Default)]
pub struct Dish {
    pointer: Pointer,
    shows_clusters: bool,
    finding_par: Option<Solving<Solution>>,
    par: Option<Solution>,
}

fn place(options: Options, cell: usize) -> [f32; 2] {
    let (x, y) = (cell % options.width, (cell / options.width) as f32);
    if options.layout == Layout::Hex { [COLUMN * x as f32, y + 0.5 * (x % 2) as f32] } else { [x as f32, y] }
}

/// Clockwise, starting with the two ends of the upper side.
fn corners(layout: Layout) -> Vec<Vec2> {
    let (sides, radius) = if layout == Layout::Hex { (6, 0.5 / COLUMN) } else { (4, 0.5_f32.sqrt()) };
    (0..sides)
        .map(|corner| radius * Vec2::angled(std::f32::consts::TAU * ((corner as f32 - 0.5) / sides as f32 - 0.25)))
        .collect()
}

impl Table for Dish {
    type Game = Virus;

    const RULES: &str = "The outlined region is the virus. Give it a colour, and it absorbs the cells of that colour that touch it. \
        Absorb the whole board within the move limit; each round allows one move fewer.\n\
        Click a colour or a cell, type its digit, or use the arrows and Enter.";

    fn custom(ui: &mut Ui, options: &mut Options) {
        let before = *options;
        number_row(ui, "Width", &mut options.width, MOST_SIDE);
        number_row(ui, "Height", &mut options.height, MOST_SIDE);
        number_row(ui, "Colours", &mut options.colours, MOST_COLOURS);
        for (layout, name) in
            [(Layout::Hex, "Hexagons"), (Layout::Square, "Squares"), (Layout::SquareFromCentre, "From the centre")]
        {
            ui.label("");
            ui.radio_value(&mut options.layout, layout, name);
            ui.end_row();
        }
        if *options != before {
            *options = Options::with_usual_limit(options.width, options.height, options.colours, options.layout);
        }
        number_row(ui, "Moves", &mut options.limit, 9_999);
    }

    fn status(&self, session: &Session<Virus>) -> String {
        let par = self
            .par
            .as_ref()
            .map(|par| format!(" · par {}{}", par.moves.len(), if par.optimal { ", the fewest possible" } else { "" }));
        format!(
            "{} of {}{}",
            session.played(),
            plural(session.start().options().limit, "move"),
            par.unwrap_or_default()
        )
    }

    fn changed(&mut self, desk: &Desk, session: &Session<Virus>, is_new: bool) {
        if is_new {
            let start = session.start().clone();
            (self.par, self.finding_par) =
                (None, Some(Solving::start(desk, PAR_SECONDS, move |budget| start.par(budget))));
        }
    }

    fn panel(&mut self, ui: &mut Ui, turn: &mut Turn<Virus>) {
        self.par = Solving::take(&mut self.finding_par).or(self.par.take());
        theme::section(ui, "View");
        ui.checkbox(&mut self.shows_clusters, "Clusters as a graph");
        let options = turn.session.start().options();
        if turn.session.position().is_won() && options.limit > 1 {
            ui.add_space(8.0);
            if theme::primary(ui, &format!("Next round: {}", plural(options.limit - 1, "move"))).clicked()
                || theme::shortcut(ui, Key::Enter)
            {
                turn.request = Some(Request::Deal(Options { limit: options.limit - 1, ..options }));
            }
        }
    }

    fn board(&mut self, ui: &mut Ui, turn: &mut Turn<Virus>) {
        let (virus, options) = (turn.session.position(), turn.session.position().options());
        let (cells, frontier) = (0..options.width * options.height, virus.frontier());
        let gains = |cell: usize, colour: usize| frontier[virus.cluster_of(cell)] && virus.colour_of(cell) == colour;
        let (mut preview, mut chosen) = (None, None);
        Panel::bottom("colours").frame(theme::wall(ui).inner_margin(10)).show_separator_line(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.add_space(((ui.available_width() - 74.0 * virus.letters().len() as f32) / 2.0).max(0.0));
                for (colour, &letter) in virus.letters().iter().enumerate() {
                    let (gain, fill) = (cells.clone().filter(|&cell| gains(cell, colour)).count(), theme::seat(colour));
                    // A disabled button fades toward the wall, where light ink would vanish.
                    let ink = if gain > 0 { theme::ink_on(fill) } else { ui.visuals().strong_text_color() };
                    let face = RichText::new(format!("{letter}  +{gain}")).color(ink);
                    let edge = if turn.hint == Some(letter) { Stroke::new(4.0, HINT) } else { Stroke::NONE };
                    let button =
                        ui.add_enabled(gain > 0, Button::new(face).fill(fill).stroke(edge).min_size(vec2(66.0, 36.0)));
                    let key = Key::from_name(&letter.to_string()).filter(|_| letter.is_ascii_digit());
                    preview = button.hovered().then_some(colour).or(preview);
                    chosen = chosen
                        .or((button.clicked() || key.is_some_and(|key| theme::shortcut(ui, key))).then_some(colour));
                }
            });
        });
        let far = [
            place(options, options.width - 1)[0],
            options.height as f32 - if options.layout == Layout::Hex { 0.5 } else { 1.0 },
        ];
        let (fit, response, painter) = Fit::allocate(ui, [[0.0; 2], far], 0.6);
        let centre = |cell: usize| fit.at(place(options, cell));
        let colour_outside = |cell: usize| Some(virus.colour_of(cell)).filter(|_| !virus.is_absorbed(cell));
        chosen = chosen.or(self.pointer.choose(ui, &response, fit, cells.clone().map(centre)).and_then(colour_outside));
        let hinted = virus.letters().iter().position(|&letter| Some(letter) == turn.hint);
        preview = hinted.or(preview).or(self.pointer.at.and_then(colour_outside));
        turn.request = chosen.map(|colour| Request::Move(virus.letters()[colour]));

        let corners = corners(options.layout);
        for cell in cells.clone() {
            let fill =
                theme::seat(virus.colour_of(cell)).lerp_to_gamma(CHALK, if self.shows_clusters { 0.65 } else { 0.0 });
            painter.add(Shape::convex_polygon(
                corners.iter().map(|&corner| centre(cell) + corner * (fit.unit + 0.8)).collect(),
                fill,
                Stroke::NONE,
            ));
            if !self.shows_clusters && !virus.is_absorbed(cell) && fit.unit > 11.0 {
                pieces::label(
                    &painter,
                    centre(cell),
                    virus.letters()[virus.colour_of(cell)],
                    (0.42 * fit.unit).max(9.0),
                    theme::ink_on(fill),
                );
            }
        }
        let outline = |parts: &dyn Fn(usize, Option<usize>) -> bool, stroke: Stroke| {
            for cell in cells.clone() {
                for (side, _) in options.around(cell).enumerate().filter(|&(_, next)| parts(cell, next)) {
                    painter.line_segment(
                        [side, (side + 1) % corners.len()].map(|corner| centre(cell) + corners[corner] * fit.unit),
                        stroke,
                    );
                }
            }
        };
        outline(
            &|cell, next| next.is_some_and(|next| cell < next && node_of(virus, cell) != node_of(virus, next)),
            Stroke::new(1.0, theme::faded(INK, 0.6)),
        );
        if self.shows_clusters {
            draw_clusters(&painter, fit, virus, &self.pointer.cells);
        }
        let is_gained = |cell: usize| preview.is_some_and(|colour| gains(cell, colour));
        for stroke in [Stroke::new(6.0, CHALK), Stroke::new(3.0, INK)] {
            outline(&|cell, next| virus.is_absorbed(cell) && !next.is_some_and(|next| virus.is_absorbed(next)), stroke);
        }
        cells.filter(|&cell| is_gained(cell)).for_each(|cell| {
            pieces::ring(&painter, centre(cell), 0.33 * fit.unit, if turn.hint.is_some() { HINT } else { INK })
        });
        self.pointer.draw(&painter, fit);
    }
}

/// The virus is one node, however many clusters it has absorbed.
fn node_of(virus: &Virus, cell: usize) -> usize {
    if virus.is_absorbed(cell) { 0 } else { virus.cluster_of(cell) }
}

fn draw_clusters(painter: &Painter, fit: Fit, virus: &Virus, centres: &[Pos2]) {
    let (mut members, mut links) = (vec![Vec::new(); virus.cluster_count()], BTreeSet::new());
    for cell in 0..centres.len() {
        members[node_of(virus, cell)].push(cell);
        links.extend(
            virus
                .options()
                .around(cell)
                .flatten()
                .map(|next| (node_of(virus, cell), node_of(virus, next)))
                .filter(|(a, b)| a < b),
        );
    }
    let middle = |cells: &Vec<usize>| {
        (cells.iter().fold(Vec2::ZERO, |sum, &cell| sum + centres[cell].to_vec2()) / cells.len().max(1) as f32)
            .to_pos2()
    };
    let nodes: Vec<Pos2> = members.iter().map(middle).collect();
    for (a, b) in links {
        painter.line_segment([nodes[a], nodes[b]], Stroke::new(if a == 0 { 2.5 } else { 1.2 }, INK));
    }
    for (&node, colour) in
        nodes.iter().zip(&members).filter_map(|(node, cells)| Some((node, virus.colour_of(*cells.first()?))))
    {
        painter.circle(node, 0.27 * fit.unit, theme::seat(colour), Stroke::new(1.0, INK));
        pieces::label(painter, node, virus.letters()[colour], 0.36 * fit.unit, theme::ink_on(theme::seat(colour)));
    }
}
