//! A multiway graph as DOT, SVG or JSON. Nodes are numbered from the first that is shown.

use std::io::{self, Write};
use std::path::Path;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::json;

use super::graph::{Edge, Graph, Highlight};
use crate::bitset::contains;

/// More nodes than this make an SVG that browsers cannot show.
pub const MAX_DRAWN_NODES: usize = 5_000;
/// The distance between holes in an SVG.
const HOLE_SPACING: f32 = 12.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Dot,
    Svg,
    Json,
}

impl Format {
    pub const NAMES: [&str; 3] = ["dot", "svg", "json"];

    pub fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "dot" => Some(Self::Dot),
            "svg" => Some(Self::Svg),
            "json" => Some(Self::Json),
            _ => None,
        }
    }

    pub fn of_file(path: &Path) -> Option<Self> {
        Self::named(path.extension()?.to_str()?)
    }
}

/// The width is for those who do not see the colour.
struct Stroke {
    colour: &'static str,
    width: u8,
}

fn stroke(highlight: Highlight) -> Stroke {
    match highlight {
        Highlight::Plain => Stroke { colour: "#b4b9c2", width: 1 },
        Highlight::Winning => Stroke { colour: "#d98200", width: 2 },
        Highlight::Inner => Stroke { colour: "#1673d1", width: 4 },
    }
}

/// A list that is written as it is made, since a graph's JSON is many times its size.
struct StreamedList<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for StreamedList<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

impl Graph {
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Dot => self.write_dot(out),
            Format::Svg => self.write_svg(out),
            Format::Json => self.write_json(out),
        }
    }

    fn picture(&self, node: usize) -> Vec<String> {
        self.position(node).drawing().picture()
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let first = self.shown().start;
        let node_json = |index: usize| {
            let node = &self.nodes[index];
            json!({
                "id": index - first,
                "pegs": node.pegs.count_ones(),
                "board": self.picture(index),
                "winning": node.winning,
                "inner": node.inner,
            })
        };
        let edge_json = |edge: &Edge| {
            json!({
                "from": edge.from - first,
                "to": edge.to - first,
                "winning": self.nodes[edge.to].winning,
                "inner": edge.inner,
            })
        };

        let mut serializer = serde_json::Serializer::new(&mut *out);
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("version", &1)?;
        object.serialize_entry("nodes", &StreamedList(self.shown().map(node_json)))?;
        object.serialize_entry("edges", &StreamedList(self.edges.iter().map(edge_json)))?;
        object.end()?;
        writeln!(out)
    }

    fn write_dot(&self, out: &mut dyn Write) -> io::Result<()> {
        let first = self.shown().start;
        writeln!(out, "digraph pegs {{\n    node [shape=box, fontname=monospace];")?;
        for node in self.shown() {
            let label = self.picture(node).join("\\l");
            let Stroke { colour, width } = stroke(self.node_highlight(node));
            writeln!(out, "    {} [label=\"{label}\\l\", color=\"{colour}\", penwidth={width}];", node - first)?;
        }
        for edge in &self.edges {
            let Stroke { colour, width } = stroke(self.edge_highlight(edge));
            writeln!(out, "    {} -> {} [color=\"{colour}\", penwidth={width}];", edge.from - first, edge.to - first)?;
        }
        writeln!(out, "}}")
    }

    fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        let [top_left, bottom_right] = self.root.shape.extent();
        let node_size = [0, 1].map(|axis| (HOLE_SPACING * (bottom_right[axis] - top_left[axis] + 1.5)).round());
        let [node_width, node_height] = node_size;

        // Wider graphs get more room between layers, or their edges would lie flat.
        let widest_layer = self.layers.iter().map(|layer| layer.len()).max().unwrap_or(1) as f32;
        let column_step = node_width + HOLE_SPACING;
        let row_step = node_height + (3.0 * HOLE_SPACING).max(widest_layer * node_width / 20.0).round();
        let width = widest_layer * column_step + HOLE_SPACING;
        let height = self.layers.len().saturating_sub(1) as f32 * row_step + node_height + 2.0 * HOLE_SPACING;

        let places = self.layout();
        let top_centre = |node: usize| {
            let [across, down] = places[node];
            (width / 2.0 + across * column_step, HOLE_SPACING + down * row_step)
        };

        let namespace = "http://www.w3.org/2000/svg";
        writeln!(out, r#"<svg xmlns="{namespace}" viewBox="0 0 {width} {height}" style="background:#fff">"#)?;
        let mut edges: Vec<&Edge> = self.edges.iter().collect();
        edges.sort_by_key(|edge| self.edge_highlight(edge));
        for edge in edges {
            let (x1, y1) = top_centre(edge.from);
            let (x2, y2) = top_centre(edge.to);
            let Stroke { colour, width } = stroke(self.edge_highlight(edge));
            let y1 = y1 + node_height;
            writeln!(out, r#"<path d="M{x1} {y1}L{x2} {y2}" stroke="{colour}" stroke-width="{width}"/>"#)?;
        }
        for node in self.shown() {
            let (x, y) = top_centre(node);
            write!(out, r#"<g transform="translate({} {y})">"#, x - node_width / 2.0)?;
            self.write_svg_node(node, node_size, top_left, out)?;
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }

    fn write_svg_node(&self, node: usize, size: [f32; 2], top_left: [f32; 2], out: &mut dyn Write) -> io::Result<()> {
        let Stroke { colour, width } = stroke(self.node_highlight(node));
        write!(out, r#"<rect width="{}" height="{}" rx="4" "#, size[0], size[1])?;
        write!(out, r##"fill="#fff" stroke="{colour}" stroke-width="{width}"/>"##)?;

        let shape = &self.root.shape;
        for (hole, &pos) in shape.holes.iter().enumerate() {
            let [x, y] = [0, 1].map(|axis| HOLE_SPACING * (shape.point_of(pos)[axis] - top_left[axis] + 0.75));
            let style = if contains(self.nodes[node].pegs, hole) { r#"r="4.5""# } else { r##"r="2" fill="#b4b9c2""## };
            write!(out, r#"<circle cx="{x:.1}" cy="{y:.1}" {style}/>"#)?;
        }
        Ok(())
    }
}
