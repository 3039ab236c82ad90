//! A multiway graph that is small enough to hold: a node for each position, and an edge for each jump.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

use super::engine::Engine;
use super::shape::{Pegs, set_of};
use super::{Jump, Peg, Winning};

/// This many nodes and their edges stay within the memory limit.
pub const MOST_NODES: usize = 2_000_000;

#[derive(Clone)]
pub struct Scope {
    /// Whether symmetric positions are one node.
    pub merged: bool,
    /// The counts of pegs to show.
    pub pegs: RangeInclusive<usize>,
    pub most_nodes: usize,
}

pub struct Node {
    /// A position that `parent` really leads to, even when the node stands for its mirror images too.
    pub pegs: Pegs,
    parent: Option<(u32, [u8; 3])>,
    /// Whether it can still be won, if that is known.
    pub winning: Option<bool>,
    /// Whether it can be reached within the inner board.
    pub inner: bool,
}

pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub inner: bool,
}

pub struct Graph {
    pub root: Peg,
    /// Layer after layer, including those above the crop.
    pub nodes: Vec<Node>,
    /// Those within the crop.
    pub layers: Vec<Range<usize>>,
    pub edges: Vec<Edge>,
    /// Whether it stops short, since the next layer would have been too many nodes.
    pub is_cut_short: bool,
    classes: Engine,
}

impl Graph {
    pub fn new(root: &Peg, scope: &Scope) -> Self {
        let (shape, mut symmetries) = (&root.shape, root.shape.symmetries_keeping(&[root.goals()]));
        symmetries.truncate(if scope.merged { usize::MAX } else { 1 });
        let node = |pegs, parent| Node { pegs, parent, winning: None, inner: false };
        let (mut nodes, mut layers, mut edges) = (vec![node(root.pegs, None)], Vec::new(), Vec::new());
        let (classes, mut layer, mut is_cut_short) = (Engine::new(shape, symmetries), 0..1, false);
        // The inner game is followed in real positions, since merging may turn a node's picture out of the inner board.
        let inner_holes = set_of(
            (0..shape.holes.len()).filter(|&hole| root.inner.is_some_and(|inner| inner.contains(shape.holes[hole]))),
        );
        let mut inner =
            Vec::from_iter(Some((root.pegs, 0)).filter(|_| inner_holes != 0 && root.pegs & !inner_holes == 0));
        for pegs in (1..=root.count()).rev() {
            inner.iter().for_each(|&(_, index)| nodes[index].inner = true);
            layers.extend(scope.pegs.contains(&pegs).then(|| layer.clone()));
            if pegs <= *scope.pegs.start() {
                break;
            }
            let (mut numbers, mut links) = (HashMap::new(), Vec::new());
            for from in layer.clone() {
                let before = nodes[from].pegs;
                for jump in shape.jumps(before) {
                    let to = *numbers.entry(classes.class_of(before ^ set_of(jump))).or_insert_with(|| {
                        nodes.push(node(before ^ set_of(jump), Some((from as u32, jump.map(|hole| hole as u8)))));
                        nodes.len() - 1
                    });
                    links.push((from, to));
                }
                if nodes.len() > scope.most_nodes {
                    break;
                }
            }
            is_cut_short = nodes.len() > scope.most_nodes;
            if is_cut_short || links.is_empty() {
                nodes.truncate(layer.end);
                break;
            }
            let mut inner_links = Vec::new();
            for (before, from) in std::mem::take(&mut inner) {
                for after in
                    shape.jumps(before).map(|jump| before ^ set_of(jump)).filter(|after| after & !inner_holes == 0)
                {
                    inner.push((after, numbers[&classes.class_of(after)]));
                    inner_links.push((from, inner[inner.len() - 1].1));
                }
            }
            inner.sort_unstable();
            inner.dedup();
            inner_links.sort_unstable();
            links.sort_unstable();
            links.dedup();
            let edge = |(from, to)| Edge { from, to, inner: inner_links.binary_search(&(from, to)).is_ok() };
            edges.extend(links.into_iter().filter(|_| scope.pegs.contains(&pegs)).map(edge));
            layer = layer.end..nodes.len();
        }
        Self { root: root.clone(), nodes, layers, edges, is_cut_short, classes }
    }

    /// `winning` may be for any position that leads to the root.
    pub fn light(&mut self, winning: &Winning) {
        self.nodes.iter_mut().for_each(|node| node.winning = Some(winning.contains(node.pegs)));
    }

    pub fn shown(&self) -> Range<usize> {
        self.layers.first().zip(self.layers.last()).map_or(0..0, |(first, last)| first.start..last.end)
    }

    pub fn position(&self, node: usize) -> Peg {
        Peg { pegs: self.nodes[node].pegs, ..self.root.clone() }
    }

    pub fn node_of(&self, pegs: Pegs) -> Option<usize> {
        let class = self.classes.class_of(pegs);
        self.shown().find(|&node| {
            self.nodes[node].pegs.count_ones() == pegs.count_ones()
                && self.classes.class_of(self.nodes[node].pegs) == class
        })
    }

    pub fn is_winning(&self, edge: &Edge) -> bool {
        self.nodes[edge.to].winning == Some(true)
    }

    /// The jumps from the root to a node.
    pub fn path_to(&self, node: usize) -> Vec<Jump> {
        let steps = std::iter::successors(self.nodes[node].parent, |&(parent, _)| self.nodes[parent as usize].parent);
        let mut path: Vec<Jump> = steps.map(|(_, jump)| self.root.spell(jump.map(usize::from))).collect();
        path.reverse();
        path
    }

    /// Each node's place: across in node widths from the middle, and down in layers. A node stands near its neighbours,
    /// which keeps edges short.
    pub fn layout(&self) -> Vec<[f32; 2]> {
        let (mut places, mut linked) = (vec![[0.0; 2]; self.nodes.len()], vec![Vec::new(); self.nodes.len()]);
        for edge in &self.edges {
            linked[edge.from].push(edge.to);
            linked[edge.to].push(edge.from);
        }
        for pass in 0..4 {
            for (depth, layer) in self.layers.iter().enumerate() {
                let pull = |node: usize| {
                    let near: Vec<f32> = linked[node]
                        .iter()
                        .filter(|&&other| pass > 0 || other < node)
                        .map(|&other| places[other][0])
                        .collect();
                    near.iter().sum::<f32>() / near.len().max(1) as f32
                };
                let mut order: Vec<(f32, usize)> = layer.clone().map(|node| (pull(node), node)).collect();
                order.sort_by(|a, b| a.0.total_cmp(&b.0));
                for (rank, &(_, node)) in order.iter().enumerate() {
                    places[node] = [rank as f32 - (layer.len() - 1) as f32 / 2.0, depth as f32];
                }
            }
        }
        places
    }
}
