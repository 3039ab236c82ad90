//! The board as a graph of its patches of one colour, which are always absorbed whole.

use std::collections::VecDeque;

use super::options::Options;

const UNSEEN: usize = usize::MAX;

/// Clusters are numbered outward from the virus, which is 0.
#[derive(Debug)]
pub struct Clusters {
    pub of_cell: Vec<usize>,
    pub colours: Vec<usize>,
    pub sizes: Vec<usize>,
    pub neighbours: Vec<Vec<usize>>,
}

impl Clusters {
    pub fn new(options: Options, cells: &[u8]) -> Self {
        let mut clusters =
            Self { of_cell: vec![UNSEEN; cells.len()], colours: Vec::new(), sizes: Vec::new(), neighbours: Vec::new() };
        let mut queue = VecDeque::from([options.start()]);
        while let Some(cell) = queue.pop_front() {
            if clusters.of_cell[cell] == UNSEEN {
                clusters.add_cluster(cell, options, cells, &mut queue);
            }
        }
        clusters
    }

    /// Flood-fills the cluster of a cell, and queues the unseen cells of other colours that touch it.
    fn add_cluster(&mut self, first: usize, options: Options, cells: &[u8], queue: &mut VecDeque<usize>) {
        let cluster = self.colours.len();
        self.colours.push(cells[first].into());
        self.sizes.push(0);
        self.neighbours.push(Vec::new());

        self.of_cell[first] = cluster;
        let mut to_visit = vec![first];
        while let Some(cell) = to_visit.pop() {
            self.sizes[cluster] += 1;
            for next in options.neighbours(cell).flatten() {
                match self.of_cell[next] {
                    UNSEEN if cells[next] == cells[first] => {
                        self.of_cell[next] = cluster;
                        to_visit.push(next);
                    }
                    UNSEEN => queue.push_back(next),
                    other if other != cluster && !self.neighbours[cluster].contains(&other) => {
                        self.neighbours[cluster].push(other);
                        self.neighbours[other].push(cluster);
                    }
                    _ => {}
                }
            }
        }
    }
}
