//! A multiway graph as DOT, SVG or JSON.

use std::io::{self, Write};
use std::path::Path;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::json;

use super::Graph;
use super::graph::Edge;

/// More nodes than this make an SVG that browsers cannot show.
pub const MOST_DRAWN: usize = 5_000;

const WINNING: &str = "#d98200";
const INNER: &str = "#1673d1";
const PLAIN: &str = "#b4b9c2";

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Dot,
    Svg,
    Json,
}

impl Format {
    pub const NAMES: [&str; 3] = ["dot", "svg", "json"];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))
            .map(|index| [Self::Dot, Self::Svg, Self::Json][index])
    }

    pub fn of_file(path: &Path) -> Option<Self> {
        Self::named(path.extension()?.to_str()?)
    }
}

/// A list that is written as it is made, since a graph's JSON is many times its size.
struct Lazy<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Lazy<I> {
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

    /// Its colour, and its weight for those who do not see the colour.
    fn stroke(&self, edge: &Edge) -> (&str, u8) {
        if edge.inner {
            (INNER, 4)
        } else if self.is_winning(edge) {
            (WINNING, 2)
        } else {
            (PLAIN, 1)
        }
    }

    fn outline(&self, node: usize) -> (&str, u8) {
        self.stroke(&Edge { from: node, to: node, inner: self.nodes[node].inner })
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let first = self.shown().start;
        let node = |id: usize| {
            let node = &self.nodes[id];
            json!({"id": id - first, "pegs": node.pegs.count_ones(), "board": self.picture(id), "winning": node.winning, "inner": node.inner})
        };
        let edge = |edge: &Edge| json!({"from": edge.from - first, "to": edge.to - first, "winning": self.nodes[edge.to].winning, "inner": edge.inner});
        let mut serializer = serde_json::Serializer::new(&mut *out);
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("version", &1)?;
        object.serialize_entry("nodes", &Lazy(self.shown().map(node)))?;
        object.serialize_entry("edges", &Lazy(self.edges.iter().map(edge)))?;
        object.end()?;
        writeln!(out)
    }

    fn write_dot(&self, out: &mut dyn Write) -> io::Result<()> {
        let first = self.shown().start;
        writeln!(out, "digraph pegs {{\n    node [shape=box, fontname=monospace];")?;
        for node in self.shown() {
            let (label, (colour, weight)) = (self.picture(node).join("\\l"), self.outline(node));
            writeln!(out, "    {} [label=\"{label}\\l\", color=\"{colour}\", penwidth={weight}];", node - first)?;
        }
        for edge in &self.edges {
            let (colour, weight) = self.stroke(edge);
            writeln!(out, "    {} -> {} [color=\"{colour}\", penwidth={weight}];", edge.from - first, edge.to - first)?;
        }
        writeln!(out, "}}")
    }

    fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        const HOLE: f32 = 12.0;
        let (shape, places) = (&self.root.shape, self.layout());
        let [near, far] = shape.extent();
        let [wide, high] = [0, 1].map(|axis| (HOLE * (far[axis] - near[axis] + 1.5)).round());
        let widest = self.layers.iter().map(|layer| layer.len()).max().unwrap_or(1) as f32;
        let (across, down) = (wide + HOLE, high + (3.0 * HOLE).max(widest * wide / 20.0).round());
        let (width, height) =
            (widest * across + HOLE, (self.layers.len().max(1) - 1) as f32 * down + high + 2.0 * HOLE);
        let top = |node: usize| (width / 2.0 + places[node][0] * across, HOLE + places[node][1] * down);
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" style="background:#fff">"#
        )?;
        let mut edges: Vec<&Edge> = self.edges.iter().collect();
        edges.sort_by_key(|edge| self.stroke(edge).1);
        for edge in edges {
            let ((x1, y1), (x2, y2), (colour, weight)) = (top(edge.from), top(edge.to), self.stroke(edge));
            writeln!(out, r#"<path d="M{x1} {}L{x2} {y2}" stroke="{colour}" stroke-width="{weight}"/>"#, y1 + high)?;
        }
        for node in self.shown() {
            let ((x, y), (colour, weight)) = (top(node), self.outline(node));
            write!(out, r#"<g transform="translate({} {y})">"#, x - wide / 2.0)?;
            write!(
                out,
                r##"<rect width="{wide}" height="{high}" rx="4" fill="#fff" stroke="{colour}" stroke-width="{weight}"/>"##
            )?;
            for (hole, &pos) in shape.holes.iter().enumerate() {
                let [x, y] = [0, 1].map(|axis| HOLE * (shape.place(pos)[axis] - near[axis] + 0.75));
                let look =
                    if self.nodes[node].pegs >> hole & 1 == 1 { r#"r="4.5""# } else { r##"r="2" fill="#b4b9c2""## };
                write!(out, r#"<circle cx="{x:.1}" cy="{y:.1}" {look}/>"#)?;
            }
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }
}
