//! A multiway graph that is small enough to hold: a node for each position, and an edge for each jump.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

use super::move_generator::MoveGenerator;
use super::position::{Jump, Peg};
use super::shape::{Pegs, set_of};
use super::winning::WinningPositions;
use crate::budget::Budget;
use crate::puzzle::{Puzzle, Verdict};

/// This many nodes and their edges stay within the memory limit.
pub const MAX_NODES: usize = 2_000_000;
const LAYOUT_PASSES: usize = 4;

/// How much of a graph is wanted.
#[derive(Clone)]
pub struct Scope {
    /// Whether symmetric positions are one node.
    pub merged: bool,
    /// The counts of pegs to show.
    pub pegs: RangeInclusive<usize>,
    pub max_nodes: usize,
}

pub struct Node {
    /// A position that `parent` really leads to, even when the node stands for its mirror images too.
    pub(super) pegs: Pegs,
    parent: Option<Parent>,
    /// Whether it can still be won, if that is known.
    pub(super) winning: Option<bool>,
    /// Whether it can be reached within the inner board.
    pub(super) inner: bool,
}

/// The node from which another was first reached, and the holes of that jump.
#[derive(Clone, Copy)]
struct Parent {
    node: u32,
    holes: [u8; 3],
}

pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub(super) inner: bool,
}

/// How a node or an edge stands out, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Highlight {
    Plain,
    Winning,
    /// It is part of the inner board's own graph.
    Inner,
}

pub struct Graph {
    pub(super) root: Peg,
    /// Layer after layer, including those above the crop.
    pub nodes: Vec<Node>,
    /// The nodes of each layer within the crop.
    pub layers: Vec<Range<usize>>,
    pub edges: Vec<Edge>,
    /// Whether it stops short, since the next layer would have been too many nodes.
    pub is_cut_short: bool,
    generator: MoveGenerator,
}

/// A layer that was just added.
struct NewLayer {
    node_of_class: HashMap<Pegs, usize>,
    /// The jumps into it, as sorted pairs of nodes.
    links: Vec<(usize, usize)>,
}

/// The game on the inner board alone. It is followed in real positions, since merging may turn a node's picture out of
/// the inner board.
struct InnerGame {
    holes: Pegs,
    /// Those of the last layer, each with its node.
    positions: Vec<(Pegs, usize)>,
}

impl Graph {
    pub fn new(root: &Peg, scope: &Scope) -> Self {
        let mut symmetries = root.shape.symmetries_keeping(&[root.allowed_finishes()]);
        if !scope.merged {
            symmetries.truncate(1);
        }
        let mut graph = Self {
            root: root.clone(),
            nodes: vec![Node { pegs: root.pegs, parent: None, winning: None, inner: false }],
            layers: Vec::new(),
            edges: Vec::new(),
            is_cut_short: false,
            generator: MoveGenerator::new(&root.shape, symmetries),
        };

        let mut inner_game = InnerGame::new(root);
        let mut layer = 0..1;
        for peg_count in (1..=root.peg_count()).rev() {
            for &(_, node) in &inner_game.positions {
                graph.nodes[node].inner = true;
            }
            let is_shown = scope.pegs.contains(&peg_count);
            if is_shown {
                graph.layers.push(layer.clone());
            }
            if peg_count <= *scope.pegs.start() {
                break;
            }

            let Some(next) = graph.add_layer_after(layer.clone(), scope.max_nodes) else { break };
            let inner_links = inner_game.advance(&graph, &next);
            if is_shown {
                for (from, to) in next.links {
                    graph.edges.push(Edge { from, to, inner: inner_links.binary_search(&(from, to)).is_ok() });
                }
            }
            layer = layer.end..graph.nodes.len();
        }
        graph
    }

    /// Adds the nodes that are one jump on. Returns `None` if there are none, or too many.
    fn add_layer_after(&mut self, layer: Range<usize>, max_nodes: usize) -> Option<NewLayer> {
        let mut node_of_class = HashMap::new();
        let mut links = Vec::new();
        for from in layer.clone() {
            let before = self.nodes[from].pegs;
            for holes in self.root.shape.jumps(before) {
                let pegs = before ^ set_of(holes);
                let to = *node_of_class.entry(self.generator.class_of(pegs)).or_insert(self.nodes.len());
                if to == self.nodes.len() {
                    let parent = Parent { node: from as u32, holes: holes.map(|hole| hole as u8) };
                    self.nodes.push(Node { pegs, parent: Some(parent), winning: None, inner: false });
                }
                links.push((from, to));
            }
            if self.nodes.len() > max_nodes {
                self.nodes.truncate(layer.end);
                self.is_cut_short = true;
                return None;
            }
        }

        links.sort_unstable();
        links.dedup();
        (!links.is_empty()).then_some(NewLayer { node_of_class, links })
    }

    /// `winning` may be for any position that leads to the root.
    pub fn mark_winning(&mut self, winning: &WinningPositions) {
        for node in &mut self.nodes {
            node.winning = Some(winning.contains(node.pegs));
        }
    }

    /// Marks each position next to the root that the solver wins from in so many seconds, and the way that it does.
    pub fn mark_solved_moves(&mut self, seconds_each: f64) {
        let next = Vec::from_iter(self.edges.iter().filter(|edge| edge.from == 0).map(|edge| edge.to));
        for node in next {
            let mut position = self.position(node);
            let Verdict::Solved(jumps) = position.solve(&Budget::seconds(seconds_each)) else { continue };
            self.nodes[0].winning = Some(true);
            self.nodes[node].winning = Some(true);
            for jump in jumps {
                position = position.after(jump).expect("the solver's jumps are legal");
                let Some(node) = self.node_of(&position) else { break };
                self.nodes[node].winning = Some(true);
            }
        }
    }

    pub fn is_known_to_win(&self, node: usize) -> bool {
        self.nodes[node].winning == Some(true)
    }

    /// The nodes within the crop.
    pub fn shown(&self) -> Range<usize> {
        match (self.layers.first(), self.layers.last()) {
            (Some(first), Some(last)) => first.start..last.end,
            _ => 0..0,
        }
    }

    pub fn position(&self, node: usize) -> Peg {
        Peg { pegs: self.nodes[node].pegs, ..self.root.clone() }
    }

    /// The node that stands for a position, if it is shown.
    pub fn node_of(&self, position: &Peg) -> Option<usize> {
        let class = self.generator.class_of(position.pegs);
        // Counting the pegs is the quicker test.
        let is_in_class =
            |pegs: Pegs| pegs.count_ones() == class.count_ones() && self.generator.class_of(pegs) == class;
        self.shown().find(|&node| is_in_class(self.nodes[node].pegs))
    }

    pub fn node_highlight(&self, node: usize) -> Highlight {
        self.highlight(node, self.nodes[node].inner)
    }

    pub fn edge_highlight(&self, edge: &Edge) -> Highlight {
        self.highlight(edge.to, edge.inner)
    }

    fn highlight(&self, node: usize, is_inner: bool) -> Highlight {
        if is_inner {
            Highlight::Inner
        } else if self.is_known_to_win(node) {
            Highlight::Winning
        } else {
            Highlight::Plain
        }
    }

    /// The jumps from the root to a node.
    pub fn path_to(&self, mut node: usize) -> Vec<Jump> {
        let mut path = Vec::new();
        while let Some(parent) = self.nodes[node].parent {
            path.push(self.root.jump_along(parent.holes.map(usize::from)));
            node = parent.node as usize;
        }
        path.reverse();
        path
    }

    /// Each node's place: across in node widths from the middle, and down in layers.
    ///
    /// Each layer is sorted by the mean place of its nodes' neighbours, a few times over, which keeps edges short.
    pub fn layout(&self) -> Vec<[f32; 2]> {
        let mut neighbours = vec![Vec::new(); self.nodes.len()];
        for edge in &self.edges {
            neighbours[edge.from].push(edge.to);
            neighbours[edge.to].push(edge.from);
        }

        let mut places = vec![[0.0; 2]; self.nodes.len()];
        for pass in 0..LAYOUT_PASSES {
            for (depth, layer) in self.layers.iter().enumerate() {
                let mean_of_neighbours = |node: usize| {
                    // In the first pass, the layer below has no places yet.
                    let placed = neighbours[node].iter().filter(|&&other| pass > 0 || other < node);
                    let across: Vec<f32> = placed.map(|&other| places[other][0]).collect();
                    across.iter().sum::<f32>() / across.len().max(1) as f32
                };
                let mut order: Vec<(f32, usize)> = layer.clone().map(|node| (mean_of_neighbours(node), node)).collect();
                order.sort_by(|(a, _), (b, _)| a.total_cmp(b));

                let middle = (layer.len() - 1) as f32 / 2.0;
                for (rank, &(_, node)) in order.iter().enumerate() {
                    places[node] = [rank as f32 - middle, depth as f32];
                }
            }
        }
        places
    }
}

impl InnerGame {
    /// It has no positions if there is no inner board, or if the root has a peg outside it.
    fn new(root: &Peg) -> Self {
        let is_inner = |&hole: &usize| root.inner.is_some_and(|inner| inner.contains(root.shape.holes[hole]));
        let holes = set_of((0..root.shape.holes.len()).filter(is_inner));
        let positions = if root.pegs & !holes == 0 { vec![(root.pegs, 0)] } else { Vec::new() };
        Self { holes, positions }
    }

    /// Makes every jump that stays on the inner board, and returns them as sorted pairs of nodes.
    fn advance(&mut self, graph: &Graph, next: &NewLayer) -> Vec<(usize, usize)> {
        let mut links = Vec::new();
        for (before, from) in std::mem::take(&mut self.positions) {
            for holes in graph.root.shape.jumps(before) {
                let after = before ^ set_of(holes);
                if after & !self.holes == 0 {
                    let to = next.node_of_class[&graph.generator.class_of(after)];
                    self.positions.push((after, to));
                    links.push((from, to));
                }
            }
        }
        self.positions.sort_unstable();
        self.positions.dedup();
        links.sort_unstable();
        links
    }
}
