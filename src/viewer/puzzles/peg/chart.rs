//! Draws a multiway graph, with a small picture of its board for each node that has the room.

use bevy_egui::egui::{Color32, Key, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use super::atlas::Map;
use crate::puzzles::peg::Peg;
use crate::viewer::puzzles::pieces::{self, CHALK, INK};
use crate::viewer::puzzles::pointer::Fit;
use crate::viewer::theme;

const WINNING: Color32 = Color32::from_rgb(0xe8, 0x85, 0x1c);
const INNER: Color32 = Color32::from_rgb(0x2b, 0x7f, 0xe0);
const PLAIN: Color32 = Color32::from_gray(0x99);
/// In points.
const SMALLEST_PICTURE: f32 = 14.0;
const TALLEST_LAYER: f32 = 170.0;
const AXIS: f32 = 34.0;

pub struct Chart {
    pub node_size: f32,
    zoom: f32,
    /// From the middle of the view to the middle of the graph, as a share of the graph's size.
    pan: Vec2,
    /// Where each node was in the last frame.
    pub areas: Vec<Rect>,
}

impl Default for Chart {
    fn default() -> Self {
        Self { node_size: 1.0, zoom: 1.0, pan: Vec2::ZERO, areas: Vec::new() }
    }
}

impl Chart {
    pub fn fit(&mut self) {
        (self.zoom, self.pan) = (1.0, Vec2::ZERO);
    }

    /// Returns the node that was clicked.
    pub fn show(&mut self, ui: &mut Ui, map: &Map, current: &Peg) -> Option<usize> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let (graph, view) = (&map.graph, response.rect.with_min_x(response.rect.min.x + AXIS).shrink(8.0));
        let whole = self.steer(ui, &response, view, graph.layers.len().max(1) as f32);
        let row = whole.height() / graph.layers.len().max(1) as f32;
        self.areas = vec![Rect::NOTHING; graph.nodes.len()];
        for layer in &graph.layers {
            // Each layer spreads over the width, so only the crowded ones need zooming.
            let spacing = (whole.width() / layer.len() as f32).min(row.min(TALLEST_LAYER));
            let side = ((0.88 * spacing).min(0.62 * row) * self.node_size).max(3.0);
            for node in layer.clone() {
                let [x, y] = map.places[node];
                self.areas[node] = Rect::from_center_size(
                    pos2(whole.center().x + x * spacing, whole.min.y + (y + 0.5) * row),
                    Vec2::splat(side),
                );
            }
        }
        let thinning = (400.0 * self.zoom / graph.edges.len() as f32).sqrt().clamp(0.2, 1.0);
        let strokes = [Stroke::new(0.8, PLAIN), Stroke::new(2.0, WINNING), Stroke::new(3.5, INNER)];
        for (rank, stroke) in strokes.into_iter().enumerate() {
            for edge in graph
                .edges
                .iter()
                .filter(|edge| rank == if edge.inner { 2 } else { usize::from(graph.is_winning(edge)) })
            {
                let ends = [self.areas[edge.from].center_bottom(), self.areas[edge.to].center_top()];
                if response.rect.intersects(Rect::from_points(&ends)) {
                    painter.line_segment(ends, Stroke { width: stroke.width * thinning, ..stroke });
                }
            }
        }
        let edging = |node: usize| {
            strokes[if graph.nodes[node].inner { 2 } else { usize::from(graph.nodes[node].winning == Some(true)) }]
        };
        for node in graph.shown().filter(|&node| response.rect.intersects(self.areas[node])) {
            draw_node(&painter, self.areas[node], &graph.position(node), edging(node));
        }
        for area in graph.node_of(current.pegs).map(|node| self.areas[node]).into_iter() {
            painter.rect_stroke(
                area.expand(4.0),
                5.0,
                Stroke::new(3.0, ui.visuals().text_color()),
                StrokeKind::Outside,
            );
        }
        painter.rect_filled(response.rect.with_max_x(response.rect.min.x + AXIS), 0.0, theme::wall(ui).fill);
        for layer in &graph.layers {
            let place = pos2(response.rect.min.x + AXIS / 2.0, self.areas[layer.start].center().y);
            pieces::label(
                &painter,
                place,
                graph.nodes[layer.start].pegs.count_ones(),
                13.0,
                ui.visuals().weak_text_color(),
            );
        }
        let mouse = response.interact_pointer_pos().or(response.hover_pos()).filter(|_| !response.dragged())?;
        let distance = |node: &usize| self.areas[*node].center().distance(mouse);
        let node = graph
            .shown()
            .filter(|&node| self.areas[node].expand(5.0).contains(mouse))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        draw_node(
            &painter,
            Rect::from_center_size(self.areas[node].center(), self.areas[node].size().max(Vec2::splat(90.0))),
            &graph.position(node),
            edging(node),
        );
        response.clicked().then_some(node)
    }

    /// Applies the wheel, dragging and keys. Returns where the whole graph is.
    fn steer(&mut self, ui: &Ui, response: &Response, view: Rect, layers: f32) -> Rect {
        let size_at = |zoom: f32| {
            vec2(view.width() * zoom, (view.height() * zoom).min(TALLEST_LAYER * layers).max(view.height()))
        };
        let key = |key: Key| f32::from(theme::shortcut(ui, key));
        let wheel = if response.hovered() {
            ui.input(|input| input.smooth_scroll_delta.y / 250.0 + input.zoom_delta().ln())
        } else {
            0.0
        };
        let (before, anchor) =
            (size_at(self.zoom), response.hover_pos().map_or(Vec2::ZERO, |mouse| mouse - view.center()));
        self.zoom =
            (self.zoom * (wheel + 0.4 * (key(Key::Plus) + key(Key::Equals) - key(Key::Minus))).exp()).clamp(1.0, 200.0);
        let (size, arrows) = (
            size_at(self.zoom),
            vec2(key(Key::ArrowLeft) - key(Key::ArrowRight), key(Key::ArrowUp) - key(Key::ArrowDown)),
        );
        let slack = (size - view.size()) / size / 2.0;
        self.pan = (self.pan + anchor / size - anchor / before + (response.drag_delta() + 80.0 * arrows) / size)
            .clamp(-slack, slack);
        Rect::from_center_size(view.center() + self.pan * size, size)
    }
}

fn draw_node(painter: &Painter, area: Rect, position: &Peg, edging: Stroke) {
    if area.width() < SMALLEST_PICTURE {
        painter.rect_filled(area, 1.0, edging.color);
        return;
    }
    painter.rect(area, 3.0, CHALK, edging, StrokeKind::Middle);
    let fit = Fit::new(area, position.shape.extent(), 0.75);
    for (hole, &pos) in position.shape.holes.iter().enumerate() {
        let (radius, colour) = if position.has_peg(hole) { (0.4, INK) } else { (0.15, PLAIN) };
        painter.circle_filled(fit.at(position.shape.place(pos)), radius * fit.unit, colour);
    }
}
