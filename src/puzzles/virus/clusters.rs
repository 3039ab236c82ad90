//! The board as a graph of its patches of one colour, which are always absorbed whole.

use super::Options;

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
        const UNSEEN: usize = usize::MAX;
        let mut graph =
            Self { of_cell: vec![UNSEEN; cells.len()], colours: Vec::new(), sizes: Vec::new(), neighbours: Vec::new() };
        let mut seeds = std::collections::VecDeque::from([options.start()]);
        while let Some(seed) = seeds.pop_front() {
            if graph.of_cell[seed] != UNSEEN {
                continue;
            }
            let (cluster, mut members, mut size) = (graph.colours.len(), vec![seed], 0);
            graph.of_cell[seed] = cluster;
            graph.neighbours.push(Vec::new());
            while let Some(cell) = members.pop() {
                size += 1;
                for next in options.around(cell).flatten() {
                    match graph.of_cell[next] {
                        UNSEEN if cells[next] == cells[seed] => {
                            graph.of_cell[next] = cluster;
                            members.push(next);
                        }
                        UNSEEN => seeds.push_back(next),
                        other if other != cluster && !graph.neighbours[cluster].contains(&other) => {
                            graph.neighbours[cluster].push(other);
                            graph.neighbours[other].push(cluster);
                        }
                        _ => {}
                    }
                }
            }
            graph.colours.push(cells[seed].into());
            graph.sizes.push(size);
        }
        graph
    }
}
