//! The view of Micro Robots.

use bevy_egui::egui::epaint::QuadraticBezierShape;
use bevy_egui::egui::{Color32, Key, Painter, Pos2, ProgressBar, Rect, Slider, Stroke, StrokeKind, Ui, Vec2, vec2};
use rectangles_base::plural;
use rectangles_core::fresh_seed;
use rectangles_puzzles::micro::{Arrangement, Board, Links, MicroRobots, Race, Square, Tiles};
use rectangles_puzzles::{AnySession, Puzzle, Session};

use super::cursor::Cursor;
use super::draw::{self, HINT, INK, WHITE};
use super::transform::{Transform, allocate_board};
use super::view::{Action, PuzzleView, ViewContext, clicked_or_key};
use crate::outputs::{self, Outputs};
use crate::viewer::shared::SharedState;
use crate::viewer::theme;

/// Between tiles, in squares.
const MIN_MOVES: usize = 4;
const GAP: f32 = 0.14;
const BACKGROUND: Color32 = Color32::from_rgb(0x2a, 0x2b, 0x31);
const SHORTEST_PATH: Color32 = Color32::from_rgb(0x6d, 0x2e, 0x9f);
const HOW_POINTS_ARE_WON: &str = "Reach the flag by any path before the computer's bar fills, and the point is yours. \
    If it fills, or you take a hint, the point is the computer's. A longer path gives you more time.";

pub struct MicroRobotsView {
    pub(super) cursor: Cursor,
    shows_links: bool,
    is_arranging: bool,
    selected_tile: Option<usize>,
    race: Option<Race>,
    /// The computer's speed.
    seconds_per_move: f32,
    /// Whether the next new game is a throw of the race. Any other new game ends the race.
    next_game_is_a_throw: bool,
    lost_this_throw: bool,
}

impl Default for MicroRobotsView {
    fn default() -> Self {
        Self {
            cursor: Cursor::default(),
            shows_links: false,
            is_arranging: false,
            selected_tile: None,
            race: None,
            seconds_per_move: 6.0,
            next_game_is_a_throw: false,
            lost_this_throw: false,
        }
    }
}

impl PuzzleView for MicroRobotsView {
    type Game = MicroRobots;

    const RULES: &str = "Bring the robot to the flag. \
        It moves any distance along its row or column, to a square of the same colour or number.\n\
        Click a square, or use the arrows and Enter.\n\
        A game by Andreas Kuhnekath.";
    const LEVELS: &[&str] = &["4x4", "side1", "side2", "8x8"];

    fn is_worth_solving(start: &MicroRobots) -> bool {
        start.shortest_path().is_some_and(|path| path.len() >= MIN_MOVES)
    }

    fn session_of(game: AnySession) -> Option<Session<MicroRobots>> {
        if let AnySession::MicroRobots(session) = game { Some(session) } else { None }
    }

    fn edit_options(ui: &mut Ui, tiles: &mut Tiles) {
        for size in [4, 6, 8] {
            ui.radio_value(tiles, Tiles::Generated(size), format!("{size} × {size}"));
        }
    }

    fn status(&self, session: &Session<MicroRobots>) -> String {
        let start = session.start();
        let mut status = format!("{} to {} · {}", start.robot, start.target, plural(session.played(), "move"));
        if let Some(path) = self.revealed_path(session) {
            status += &format!(" · the shortest path, numbered in purple, has {}", path.len());
        } else if session.position().is_won() {
            status += ", the fewest possible";
        }
        status
    }

    fn on_new_game(&mut self, _: &SharedState, _: &MicroRobots) {
        match &mut self.race {
            Some(race) if self.next_game_is_a_throw => race.start_throw(),
            _ => self.race = None,
        }
        self.next_game_is_a_throw = false;
        self.selected_tile = None;
        self.lost_this_throw = false;
    }

    fn show_panel(&mut self, ui: &mut Ui, context: &mut ViewContext<MicroRobots>) {
        theme::section(ui, "Board");
        ui.add_enabled_ui(self.race.is_none(), |ui| ui.horizontal(|ui| self.show_board_buttons(ui, context)));
        if self.is_arranging {
            ui.small("Choose a tile, then another to swap them, or the same again to turn it.");
        }
        ui.checkbox(&mut self.shows_links, "Show all links");

        theme::section(ui, "Match to five points");
        ui.small(HOW_POINTS_ARE_WON);
        let speed = Slider::new(&mut self.seconds_per_move, 1.0..=20.0).integer().text("seconds a move");
        ui.add(speed).on_hover_text("The computer's speed");
        if self.race.is_some() {
            self.show_race(ui, context);
        } else if ui.button("Start a match").clicked() {
            self.race = Some(Race::default());
            self.is_arranging = false;
            self.next_game_is_a_throw = true;
            roll_the_dice(context);
        }
    }

    fn show_board(&mut self, ui: &mut Ui, context: &mut ViewContext<MicroRobots>) {
        let session = context.session;
        let position = session.position();
        let size = position.board.size();
        let squares = position.board.cells();
        let (transform, response, painter) = allocate_board(ui, [[0.0; 2], point_of(squares.len() - 1, size)], 0.65);
        let canvas = Canvas { painter: &painter, transform, board: &position.board };

        let centres = squares.iter().map(|&square| canvas.centre(square));
        match self.cursor.update(ui, &response, transform, centres) {
            Some(cell) if self.is_arranging => self.choose_tile(tile_of(cell, size), context),
            Some(cell) => context.action = Some(Action::Move(squares[cell])),
            None => {}
        }

        let links = Links::new(&position.board);
        painter.rect_filled(transform.area, 0.15 * transform.unit, BACKGROUND);
        for (cell, &square) in squares.iter().enumerate() {
            let is_dimmed = self.is_arranging && self.selected_tile.is_some_and(|tile| tile != tile_of(cell, size));
            let is_offered = self.cursor.cell == Some(cell) && links.are_linked(position.robot, square);
            canvas.draw_square(square, is_dimmed, is_offered);
        }
        if self.shows_links {
            canvas.draw_links(&links);
        }

        let start = session.start().robot;
        canvas.draw_path(start, &session.moves()[..session.played()], INK);
        if let Some(to) = context.hint {
            canvas.draw_path(position.robot, &[to], HINT);
        }
        canvas.draw_target(position.target);
        canvas.draw_robot(position.robot);
        if let Some(path) = self.revealed_path(session) {
            canvas.number_steps(&path);
        }
        self.cursor.draw(&painter, transform);
    }
}

impl MicroRobotsView {
    /// The shortest path from the start, once it gives nothing away, unless the player has found one as short.
    fn revealed_path(&self, session: &Session<MicroRobots>) -> Option<Vec<Square>> {
        let path = session.start().shortest_path()?;
        let is_shown = if session.position().is_won() { path.len() < session.played() } else { self.lost_this_throw };
        is_shown.then_some(path)
    }

    fn choose_tile(&mut self, tile: usize, context: &mut ViewContext<MicroRobots>) {
        let Some(first) = self.selected_tile.replace(tile) else { return };
        let arrangement = if first == tile { Arrangement::turning(tile) } else { Arrangement::swapping(first, tile) };
        context.action = Some(Action::StartFrom(context.session.start().arranged(arrangement)));
    }

    fn show_board_buttons(&mut self, ui: &mut Ui, context: &mut ViewContext<MicroRobots>) {
        if clicked_or_key(ui.button("Roll the dice"), Key::D, ui) {
            roll_the_dice(context);
        }
        ui.toggle_value(&mut self.is_arranging, "Arrange");
        if ui.button("Print…").on_hover_text("The tiles as an SVG").clicked() {
            let svg = context.session.start().board.to_svg();
            context.shared.ask_to_save("Save the tiles", "tiles.svg", move |path| {
                Outputs::default().file(path, outputs::Kind::Svg)?.write(|out| out.write_all(svg.as_bytes()))
            });
        }
    }

    fn show_race(&mut self, ui: &mut Ui, context: &mut ViewContext<MicroRobots>) {
        let Some(race) = &mut self.race else { return };
        let start = context.session.start();
        let position = context.session.position();
        // Time in another scene does not count.
        let seconds = ui.input(|input| input.unstable_dt).min(0.5);
        self.lost_this_throw |=
            race.advance(seconds, start, position, self.seconds_per_move, context.effort.was_helped);
        // The shortest path is shown now.
        context.effort.was_helped |= self.lost_this_throw;

        ui.strong(format!("You {} · Computer {}", race.your_points, race.computer_points));
        if let Some(progress) = race.computer_progress(start, self.seconds_per_move) {
            ui.label("The computer is thinking");
            ui.add(ProgressBar::new(progress).desired_height(8.0));
            ui.ctx().request_repaint_after_secs(0.1);
        } else if race.is_over() {
            let you_won = race.your_points > race.computer_points;
            ui.label(if you_won { "You win the match." } else { "The computer wins the match." });
        } else if clicked_or_key(theme::primary_button(ui, "Next throw"), Key::D, ui) {
            self.next_game_is_a_throw = true;
            roll_the_dice(context);
        }

        if ui.button("End the match").clicked() {
            self.race = None;
        }
    }
}

fn roll_the_dice(context: &mut ViewContext<MicroRobots>) {
    context.action = Some(Action::StartFrom(context.session.start().rolled_again(fresh_seed())));
}

fn point_of(cell: usize, size: usize) -> [f32; 2] {
    let with_gap = |index: usize| if index < size / 2 { index as f32 } else { index as f32 + GAP };
    [with_gap(cell % size), with_gap(cell / size)]
}

fn tile_of(cell: usize, size: usize) -> usize {
    let is_right = cell % size >= size / 2;
    let is_lower = cell / size >= size / 2;
    2 * usize::from(is_lower) + usize::from(is_right)
}

/// Draws on the board by its squares.
struct Canvas<'a> {
    painter: &'a Painter,
    transform: Transform,
    board: &'a Board,
}

impl Canvas<'_> {
    fn centre(&self, square: Square) -> Pos2 {
        let cell = self.board.cells().iter().position(|&own| own == square).unwrap_or(0);
        self.transform.to_screen(point_of(cell, self.board.size()))
    }

    fn area(&self, square: Square) -> Rect {
        Rect::from_center_size(self.centre(square), Vec2::splat(0.92 * self.transform.unit))
    }

    fn draw_square(&self, square: Square, is_dimmed: bool, is_offered: bool) {
        let unit = self.transform.unit;
        let area = self.area(square);
        let [_, red, green, blue] = square.rgb().to_be_bytes();
        let fill = Color32::from_rgb(red, green, blue).lerp_to_gamma(INK, if is_dimmed { 0.55 } else { 0.0 });
        let outline = if is_offered { Stroke::new(4.0, WHITE) } else { Stroke::NONE };

        self.painter.rect(area, 0.12 * unit, fill, outline, StrokeKind::Outside);
        draw::label(self.painter, area.center(), square.number(), 0.46 * unit, INK);
        draw::label(self.painter, area.min + Vec2::splat(0.15 * unit), square.colour_letter(), 0.19 * unit, INK);
    }

    fn draw_links(&self, links: &Links) {
        for &from in self.board.cells() {
            for to in links.neighbours(from).filter(|&to| from < to) {
                self.draw_link(self.centre(from), self.centre(to));
            }
        }
    }

    /// Links bow out by their length, so that those along one line stay apart.
    fn draw_link(&self, from: Pos2, to: Pos2) {
        let along = (to - from).normalized() * self.transform.unit;
        let sideways = along.rot90();
        let length = from.distance(to) / self.transform.unit;
        let start = from + 0.22 * (sideways + along);
        let bow = from.lerp(to, 0.5) + sideways * (0.35 + 0.13 * length);
        let end = to + 0.22 * (sideways - along);

        for stroke in [Stroke::new(3.5, WHITE), Stroke::new(1.8, INK)] {
            let curve =
                QuadraticBezierShape::from_points_stroke([start, bow, end], false, Color32::TRANSPARENT, stroke);
            self.painter.add(curve);
        }
        self.painter.circle_filled(start, 3.5, INK);
        self.painter.circle_filled(end, 3.5, INK);
    }

    /// It runs through the squares' lower right corners, clear of their digits and letters.
    fn draw_path(&self, start: Square, steps: &[Square], colour: Color32) {
        let unit = self.transform.unit;
        let point = |square: Square| self.centre(square) + Vec2::splat(0.33 * unit);
        let mut from = start;
        for &to in steps {
            draw::arrow(self.painter, point(from), point(to), 0.5 * unit, colour);
            from = to;
        }
    }

    fn number_steps(&self, steps: &[Square]) {
        let unit = self.transform.unit;
        for (number, &square) in (1..).zip(steps) {
            let badge = self.centre(square) + vec2(-0.3, 0.3) * unit;
            self.painter.circle(badge, 0.14 * unit, SHORTEST_PATH, Stroke::new(1.5, WHITE));
            draw::label(self.painter, badge, number, 0.19 * unit, WHITE);
        }
    }

    fn draw_target(&self, square: Square) {
        let badge = self.draw_frame_with_badge(square);
        draw::label(self.painter, badge, "🏁", 0.28 * self.transform.unit, INK);
    }

    fn draw_robot(&self, square: Square) {
        let size = 0.14 * self.transform.unit;
        let head = self.draw_frame_with_badge(square) + vec2(0.0, 0.02) * self.transform.unit;
        let top_of_antenna = head - vec2(0.0, 1.3 * size);

        self.painter.rect_filled(Rect::from_center_size(head, vec2(2.0, 1.5) * size), 0.3 * size, INK);
        self.painter.line_segment([head, top_of_antenna], Stroke::new(0.2 * size, INK));
        for eye in [vec2(-0.45, -0.1), vec2(0.45, -0.1)] {
            self.painter.circle_filled(head + eye * size, 0.24 * size, WHITE);
        }
    }

    /// Returns the centre of the badge, which is left empty.
    fn draw_frame_with_badge(&self, square: Square) -> Pos2 {
        let unit = self.transform.unit;
        let area = self.area(square);
        self.painter.rect_stroke(area, 0.12 * unit, Stroke::new(0.07 * unit, INK), StrokeKind::Inside);
        self.painter.rect_stroke(area, 0.12 * unit, Stroke::new(0.05 * unit, WHITE), StrokeKind::Outside);

        let badge = self.centre(square) + vec2(0.3, -0.3) * unit;
        self.painter.circle(badge, 0.24 * unit, WHITE, Stroke::new(2.0, INK));
        badge
    }
}
