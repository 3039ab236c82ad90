//! Draws a multiway graph, with a small picture of its board for each node that has the room.

use bevy_egui::egui::{Color32, Key, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use rectangles_puzzles::peg::{Graph, Highlight, Peg};

use crate::viewer::puzzles::draw::{self, INK, WHITE};
use crate::viewer::puzzles::transform::Transform;
use crate::viewer::theme;

const WINNING: Color32 = Color32::from_rgb(0xe8, 0x85, 0x1c);
const INNER: Color32 = Color32::from_rgb(0x2b, 0x7f, 0xe0);
const PLAIN: Color32 = Color32::from_gray(0x99);

// In points.
const MIN_PICTURE_SIDE: f32 = 14.0;
const HOVERED_SIDE: f32 = 90.0;
const MAX_LAYER_HEIGHT: f32 = 170.0;
const AXIS_WIDTH: f32 = 34.0;
const PAN_PER_KEY: f32 = 80.0;

pub struct GraphCanvas {
    pub node_size: f32,
    zoom: f32,
    /// From the middle of the view to the middle of the graph, as a share of the graph's size.
    pan: Vec2,
    /// Where each node was in the last frame.
    pub node_areas: Vec<Rect>,
}

impl Default for GraphCanvas {
    fn default() -> Self {
        Self { node_size: 1.0, zoom: 1.0, pan: Vec2::ZERO, node_areas: Vec::new() }
    }
}

impl GraphCanvas {
    pub fn fit(&mut self) {
        self.zoom = 1.0;
        self.pan = Vec2::ZERO;
    }

    /// `places` is the graph's layout. Returns the node that was clicked.
    pub fn show(&mut self, ui: &mut Ui, graph: &Graph, places: &[[f32; 2]], current: &Peg) -> Option<usize> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let visible = response.rect;
        let (axis, beside_axis) = visible.split_left_right_at_x(visible.min.x + AXIS_WIDTH);
        let layer_count = graph.layers.len().max(1) as f32;
        let whole_graph = self.zoom_and_pan(ui, &response, beside_axis.shrink(8.0), layer_count);
        self.place_nodes(graph, places, whole_graph, layer_count);

        self.draw_edges(&painter, graph, visible);
        for node in graph.shown().filter(|&node| visible.intersects(self.node_areas[node])) {
            draw_node(&painter, graph, node, self.node_areas[node]);
        }
        if let Some(node) = graph.node_of(current) {
            let stroke = Stroke::new(3.0, ui.visuals().text_color());
            painter.rect_stroke(self.node_areas[node].expand(4.0), 5.0, stroke, StrokeKind::Outside);
        }
        self.draw_axis(ui, &painter, graph, axis);

        let hovered = self.node_under_mouse(&response, graph)?;
        let area = self.node_areas[hovered];
        let enlarged = Rect::from_center_size(area.center(), area.size().max(Vec2::splat(HOVERED_SIDE)));
        draw_node(&painter, graph, hovered, enlarged);
        response.clicked().then_some(hovered)
    }

    /// Applies the wheel, dragging and keys. Returns where the whole graph is.
    fn zoom_and_pan(&mut self, ui: &Ui, response: &Response, view: Rect, layer_count: f32) -> Rect {
        let size_at = |zoom: f32| {
            let height = (view.height() * zoom).min(MAX_LAYER_HEIGHT * layer_count);
            vec2(view.width() * zoom, height.max(view.height()))
        };
        let key = |key: Key| f32::from(theme::shortcut(ui, key));

        let old_size = size_at(self.zoom);
        let mut zoom_steps = 0.4 * (key(Key::Plus) + key(Key::Equals) - key(Key::Minus));
        if response.hovered() {
            zoom_steps += ui.input(|input| input.smooth_scroll_delta.y / 250.0 + input.zoom_delta().ln());
        }
        self.zoom = (self.zoom * zoom_steps.exp()).clamp(1.0, 200.0);
        let size = size_at(self.zoom);

        // What is under the mouse stays there while zooming.
        let mouse = response.hover_pos().map_or(Vec2::ZERO, |mouse| mouse - view.center());
        self.pan += mouse / size - mouse / old_size;

        let arrows = vec2(key(Key::ArrowLeft) - key(Key::ArrowRight), key(Key::ArrowUp) - key(Key::ArrowDown));
        self.pan += (response.drag_delta() + PAN_PER_KEY * arrows) / size;
        let max_pan = (size - view.size()) / size / 2.0;
        self.pan = self.pan.clamp(-max_pan, max_pan);

        Rect::from_center_size(view.center() + self.pan * size, size)
    }

    fn place_nodes(&mut self, graph: &Graph, places: &[[f32; 2]], whole_graph: Rect, layer_count: f32) {
        let layer_height = whole_graph.height() / layer_count;
        self.node_areas = vec![Rect::NOTHING; graph.nodes.len()];
        for layer in &graph.layers {
            // Each layer spreads over the width, so only the crowded ones need zooming.
            let spacing = (whole_graph.width() / layer.len() as f32).min(layer_height).min(MAX_LAYER_HEIGHT);
            let usual_side = (0.88 * spacing).min(0.62 * layer_height);
            let size = Vec2::splat((usual_side * self.node_size).max(3.0));
            for node in layer.clone() {
                let [across, down] = places[node];
                let centre = whole_graph.center_top() + vec2(across * spacing, (down + 0.5) * layer_height);
                self.node_areas[node] = Rect::from_center_size(centre, size);
            }
        }
    }

    fn draw_edges(&self, painter: &Painter, graph: &Graph, visible: Rect) {
        // The more edges share the view, the thinner they are.
        let thickness = (400.0 * self.zoom / graph.edges.len() as f32).sqrt().clamp(0.2, 1.0);
        for highlight in [Highlight::Plain, Highlight::Winning, Highlight::Inner] {
            let mut stroke = stroke_of(highlight);
            stroke.width *= thickness;
            for edge in graph.edges.iter().filter(|edge| graph.edge_highlight(edge) == highlight) {
                let ends = [self.node_areas[edge.from].center_bottom(), self.node_areas[edge.to].center_top()];
                if visible.intersects(Rect::from_points(&ends)) {
                    painter.line_segment(ends, stroke);
                }
            }
        }
    }

    /// Each layer's number of pegs.
    fn draw_axis(&self, ui: &Ui, painter: &Painter, graph: &Graph, axis: Rect) {
        painter.rect_filled(axis, 0.0, theme::backdrop(ui).fill);
        for layer in &graph.layers {
            let centre = pos2(axis.center().x, self.node_areas[layer.start].center().y);
            let pegs = graph.position(layer.start).peg_count();
            draw::label(painter, centre, pegs, 13.0, ui.visuals().weak_text_color());
        }
    }

    fn node_under_mouse(&self, response: &Response, graph: &Graph) -> Option<usize> {
        if response.dragged() {
            return None;
        }
        let mouse = response.interact_pointer_pos().or(response.hover_pos())?;
        let distance = |node: usize| self.node_areas[node].center().distance(mouse);
        let near = graph.shown().filter(|&node| self.node_areas[node].expand(5.0).contains(mouse));
        near.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }
}

fn stroke_of(highlight: Highlight) -> Stroke {
    match highlight {
        Highlight::Plain => Stroke::new(0.8, PLAIN),
        Highlight::Winning => Stroke::new(2.0, WINNING),
        Highlight::Inner => Stroke::new(3.5, INNER),
    }
}

fn draw_node(painter: &Painter, graph: &Graph, node: usize, area: Rect) {
    let outline = stroke_of(graph.node_highlight(node));
    if area.width() < MIN_PICTURE_SIDE {
        painter.rect_filled(area, 1.0, outline.color);
        return;
    }
    draw_position(painter, &graph.position(node), area, outline);
}

pub fn draw_position(painter: &Painter, position: &Peg, area: Rect, outline: Stroke) {
    painter.rect(area, 3.0, WHITE, outline, StrokeKind::Middle);
    let transform = Transform::fit(area, position.shape.extent(), 0.75);
    for (hole, &pos) in position.shape.holes.iter().enumerate() {
        let (radius, colour) = if position.has_peg(hole) { (0.4, INK) } else { (0.15, PLAIN) };
        painter.circle_filled(transform.to_screen(position.shape.point_of(pos)), radius * transform.unit, colour);
    }
}
