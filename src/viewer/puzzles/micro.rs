//! The table of Micro Robots.

use bevy_egui::egui::{
    Color32, Key, Painter, Pos2, ProgressBar, Rect, Slider, Stroke, StrokeKind, Ui, Vec2, epaint, vec2,
};

use super::pieces::{self, CHALK, HINT, INK};
use super::pointer::{Fit, Pointer};
use super::table::{Request, Table, Turn};
use crate::puzzles::micro::{Arrangement, COLOURS, Links, MicroRobots, PAINTS, Race, Square, Tiles};
use crate::puzzles::{Puzzle, Session};
use crate::viewer::desk::Desk;
use crate::viewer::theme;
use rectangles_base::{plural, write_whole};
use rectangles_core::fresh_seed;

/// Between tiles, in squares.
const GAP: f32 = 0.14;
const SHORTEST: Color32 = Color32::from_rgb(0x6d, 0x2e, 0x9f);

pub struct Floor {
    pub(super) pointer: Pointer,
    shows_links: bool,
    arranging: bool,
    lifted: Option<usize>,
    race: Option<Race>,
    seconds_a_move: f32,
    /// Whether the next new game is a throw of the race, and does not end it.
    is_throwing: bool,
    shows_shortest: bool,
}

impl Default for Floor {
    fn default() -> Self {
        Self {
            pointer: Pointer::default(),
            shows_links: false,
            arranging: false,
            lifted: None,
            race: None,
            seconds_a_move: 6.0,
            is_throwing: false,
            shows_shortest: false,
        }
    }
}

impl Table for Floor {
    type Game = MicroRobots;

    const RULES: &str = "Bring the robot to the flag. It moves any distance along its row or column, to a square of the same colour or number.\n\
        Click a square, or use the arrows and Enter.\nA game by Andreas Kuhnekath.";

    fn custom(ui: &mut Ui, tiles: &mut Tiles) {
        for size in [4, 6, 8] {
            ui.radio_value(tiles, Tiles::Generated(size), format!("{size} × {size}"));
        }
    }

    fn status(&self, session: &Session<MicroRobots>) -> String {
        let (start, moves) = (session.start(), plural(session.played(), "move"));
        let shortest = start.shortest_path().filter(|_| self.shows_shortest || session.position().is_won());
        let comparison = shortest.map(|path| format!(" · the shortest path, in purple, has {}", path.len()));
        format!("{} to {} · {moves}{}", start.robot, start.target, comparison.unwrap_or_default())
    }

    fn changed(&mut self, _: &Desk, _: &Session<MicroRobots>, is_new: bool) {
        if is_new {
            self.race = self.race.take().filter(|_| std::mem::take(&mut self.is_throwing));
            self.race.iter_mut().for_each(Race::throw);
            (self.lifted, self.shows_shortest) = (None, false);
        }
    }

    fn panel(&mut self, ui: &mut Ui, turn: &mut Turn<MicroRobots>) {
        let start = *turn.session.start();
        theme::section(ui, "Board");
        let mut rolled = false;
        ui.add_enabled_ui(self.race.is_none(), |ui| {
            ui.horizontal(|ui| {
                rolled = ui.button("Roll the dice").on_hover_text("D").clicked()
                    || (ui.is_enabled() && theme::shortcut(ui, Key::D));
                ui.toggle_value(&mut self.arranging, "Arrange");
                if ui.button("Print…").on_hover_text("The tiles as an SVG").clicked() {
                    turn.desk.ask_to_save("Save the tiles", "tiles.svg", move |path| {
                        write_whole(path, |out| out.write_all(start.board.svg().as_bytes()))
                    });
                }
            })
        });
        if self.arranging {
            ui.small("Choose a tile, then another to swap them, or the same again to turn it.");
        }
        ui.checkbox(&mut self.shows_links, "Show all links");
        theme::section(ui, "Match to five points");
        ui.add(Slider::new(&mut self.seconds_a_move, 1.0..=20.0).integer().text("seconds a move"))
            .on_hover_text("The computer's speed");
        if self.race_panel(ui, turn) || rolled {
            turn.request = Some(Request::Replace(start.rolled(fresh_seed())));
        }
    }

    fn board(&mut self, ui: &mut Ui, turn: &mut Turn<MicroRobots>) {
        let (start, game) = (turn.session.start(), turn.session.position());
        let (size, squares) = (game.board.size(), game.board.cells());
        let place =
            |cell: usize| [cell % size, cell / size].map(|index| index as f32 + GAP * (2 * index / size) as f32);
        let quarter = |cell: usize| 2 * (2 * (cell / size) / size) + 2 * (cell % size) / size;
        let (fit, response, painter) = Fit::allocate(ui, [[0.0; 2], place(size * size - 1)], 0.65);
        let centre = |square: Square| fit.at(place(squares.iter().position(|&own| own == square).unwrap_or(0)));
        match self.pointer.choose(ui, &response, fit, squares.iter().map(|&square| centre(square))) {
            Some(cell) if self.arranging => {
                turn.request = self.lift(quarter(cell)).map(|laid| Request::Replace(start.arranged(laid)))
            }
            chosen => turn.request = chosen.map(|cell| Request::Move(squares[cell])),
        }
        painter.rect_filled(fit.area, 0.15 * fit.unit, Color32::from_rgb(0x2a, 0x2b, 0x31));
        let links = Links::new(&game.board);
        for (cell, &square) in squares.iter().enumerate() {
            let [_, red, green, blue] = PAINTS[square.colour()].to_be_bytes();
            let is_dimmed = self.lifted.is_some_and(|lifted| self.arranging && lifted != quarter(cell));
            let fill = Color32::from_rgb(red, green, blue).lerp_to_gamma(INK, if is_dimmed { 0.55 } else { 0.0 });
            let area = Rect::from_center_size(centre(square), Vec2::splat(0.92 * fit.unit));
            let is_open = self.pointer.at == Some(cell) && links.from(game.robot).any(|linked| linked == square);
            painter.rect(
                area,
                0.12 * fit.unit,
                fill,
                Stroke::new(if is_open { 4.0 } else { 0.0 }, CHALK),
                StrokeKind::Outside,
            );
            pieces::label(&painter, area.center(), square.number(), 0.46 * fit.unit, INK);
            pieces::label(
                &painter,
                area.min + Vec2::splat(0.15 * fit.unit),
                COLOURS[square.colour()],
                0.19 * fit.unit,
                INK,
            );
        }
        for (from, to) in squares
            .iter()
            .filter(|_| self.shows_links)
            .flat_map(|&from| links.from(from).map(move |to| (from, to)))
            .filter(|(from, to)| from < to)
        {
            draw_link(&painter, fit, [centre(from), centre(to)]);
        }
        let trail = |steps: &[Square], shift: f32, colour: Color32| {
            let points = Vec::from_iter(
                [start.robot].iter().chain(steps).map(|&square| centre(square) + Vec2::splat(shift * fit.unit)),
            );
            points.windows(2).for_each(|step| pieces::arrow(&painter, [step[0], step[1]], 0.7 * fit.unit, colour));
        };
        trail(&turn.session.moves()[..turn.session.played()], 0.27, INK);
        start
            .shortest_path()
            .filter(|_| self.shows_shortest || game.is_won())
            .into_iter()
            .for_each(|path| trail(&path, -0.27, SHORTEST));
        turn.hint.into_iter().for_each(|to| pieces::arrow(&painter, [centre(game.robot), centre(to)], fit.unit, HINT));
        for (square, sign) in [(game.target, "🏁"), (game.robot, "")] {
            let (area, badge) = (
                Rect::from_center_size(centre(square), Vec2::splat(0.92 * fit.unit)),
                centre(square) + vec2(0.3, -0.3) * fit.unit,
            );
            painter.rect_stroke(area, 0.12 * fit.unit, Stroke::new(0.07 * fit.unit, INK), StrokeKind::Inside);
            painter.rect_stroke(area, 0.12 * fit.unit, Stroke::new(0.05 * fit.unit, CHALK), StrokeKind::Outside);
            painter.circle(badge, 0.24 * fit.unit, CHALK, Stroke::new(2.0, INK));
            pieces::label(&painter, badge, sign, 0.28 * fit.unit, INK);
        }
        draw_robot(&painter, centre(game.robot) + vec2(0.3, -0.28) * fit.unit, 0.14 * fit.unit);
        self.pointer.draw(&painter, fit);
    }
}

impl Floor {
    /// The arrangement that choosing this tile makes, if one was already lifted.
    fn lift(&mut self, tile: usize) -> Option<Arrangement> {
        let (mut laid, Some(lifted)) = (Arrangement::AS_IT_IS, self.lifted.replace(tile)) else { return None };
        laid.0.swap(lifted, tile);
        laid.0[tile].1 = usize::from(lifted == tile);
        Some(laid)
    }

    /// Returns whether the dice are to be thrown.
    fn race_panel(&mut self, ui: &mut Ui, turn: &Turn<MicroRobots>) -> bool {
        let Some(race) = &mut self.race else {
            self.is_throwing = ui.button("Start a match").clicked();
            (self.race, self.arranging) = (self.is_throwing.then(Race::default), self.arranging && !self.is_throwing);
            return self.is_throwing;
        };
        // Time in another scene does not count.
        let seconds = ui.input(|input| input.unstable_dt).min(0.5);
        let start = turn.session.start();
        self.shows_shortest |=
            race.advance(seconds, [start, turn.session.position()], self.seconds_a_move, turn.was_helped);
        ui.strong(format!("You {} · Computer {}", race.yours, race.computers));
        if let Some(progress) = race.rival_progress(start, self.seconds_a_move) {
            ui.add(ProgressBar::new(progress).text("The computer is thinking"));
            ui.ctx().request_repaint_after_secs(0.1);
        } else if race.is_over() {
            ui.label(if race.yours > race.computers { "You win the match." } else { "The computer wins the match." });
        } else {
            self.is_throwing =
                theme::primary(ui, "Next throw").on_hover_text("D").clicked() || theme::shortcut(ui, Key::D);
        }
        if ui.button("End the match").clicked() {
            self.race = None;
        }
        self.is_throwing
    }
}

/// Links bow out by their length, so that those along one line stay apart.
fn draw_link(painter: &Painter, fit: Fit, [from, to]: [Pos2; 2]) {
    let along = (to - from).normalized() * fit.unit;
    let bow = along.rot90() * (0.35 + 0.13 * from.distance(to) / fit.unit);
    let points = [from + 0.22 * (along + along.rot90()), from.lerp(to, 0.5) + bow, to + 0.22 * (along.rot90() - along)];
    for stroke in [Stroke::new(3.5, CHALK), Stroke::new(1.8, INK)] {
        painter.add(epaint::QuadraticBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke));
    }
    for end in [points[0], points[2]] {
        painter.circle_filled(end, 3.5, INK);
    }
}

fn draw_robot(painter: &Painter, centre: Pos2, size: f32) {
    painter.rect_filled(Rect::from_center_size(centre, vec2(2.0, 1.5) * size), 0.3 * size, INK);
    painter.line_segment([centre, centre - vec2(0.0, 1.3 * size)], Stroke::new(0.2 * size, INK));
    for side in [-0.45, 0.45] {
        painter.circle_filled(centre + vec2(side, -0.1) * size, 0.24 * size, CHALK);
    }
}
