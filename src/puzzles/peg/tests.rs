use std::collections::{HashMap, HashSet};

use super::shape::{image, set_of};
use super::studies::{self, Summary};
use super::{Drawing, Format, Graph, Layer, Peg, Pegs, Scope, Winning};
use crate::puzzles::tests::{ample, board, deal, is_solved, refusal};
use crate::puzzles::{Budget, Exhausted, Puzzle, Verdict};
use rectangles_core::Rng;
use rectangles_core::{Pos, Rect};

/// The solutions from each reachable position, by plain search.
fn search(position: &Peg, seen: &mut HashMap<Pegs, u128>) -> u128 {
    if let Some(&known) = seen.get(&position.pegs) {
        return known;
    }
    let ways = u128::from(position.is_won())
        + position.moves().map(|jump| search(&position.after(jump).unwrap(), seen)).sum::<u128>();
    seen.insert(position.pegs, ways);
    ways
}

fn fewest_moves(
    position: &Peg,
    landed: Option<Pos>,
    ways: &HashMap<Pegs, u128>,
    seen: &mut HashMap<(Pegs, Option<Pos>), u8>,
) -> u8 {
    if let Some(&known) = seen.get(&(position.pegs, landed)) {
        return known;
    }
    let onward =
        position.moves().map(|jump| (jump, position.after(jump).unwrap())).filter(|(_, next)| ways[&next.pegs] > 0);
    let moves = onward
        .map(|(jump, next)| u8::from(landed != Some(jump.0)) + fewest_moves(&next, Some(jump.1), ways, seen))
        .min()
        .unwrap_or(0);
    seen.insert((position.pegs, landed), moves);
    moves
}

fn layers(start: &Peg) -> Vec<Layer> {
    let mut layers = Vec::new();
    start.count_layers(&ample(), |layer| layers.push(layer)).unwrap();
    layers
}

fn totals(layers: &[Layer]) -> (usize, usize) {
    (layers.iter().map(|layer| layer.positions).sum(), layers.iter().map(|layer| layer.classes).sum())
}

fn graph(start: &Peg, merged: bool) -> Graph {
    let mut graph = Graph::new(start, &Scope { merged, pegs: 0..=64, most_nodes: 100_000 });
    graph.light(&Winning::find(start, None, &ample()).unwrap());
    graph
}

fn random_board(seed: u64) -> Option<Peg> {
    let mut random = Rng::new(seed);
    let mut drawing =
        deal::<Peg>(["square4", "triangle5", "diamond3", "triangle4", "square3"][random.below(5)], 0).drawing();
    (0..random.below(3)).for_each(|_| _ = drawing.holes.remove(random.below(drawing.holes.len())));
    drawing.holes.iter_mut().for_each(|hole| hole.1 = true);
    let holes = drawing.holes.len();
    let empty: Vec<usize> = (0..[1, 1, 2, 6][random.below(4)]).map(|_| random.below(holes)).collect();
    empty.iter().for_each(|&hole| drawing.holes[hole].1 = false);
    drawing.finish =
        [None, None, Some(empty[0]), Some(random.below(holes))][random.below(4)].map(|hole| drawing.holes[hole].0);
    drawing.check().ok()
}

#[test]
fn counts_solutions_and_graphs_agree_with_plain_search() {
    let mut solvable = 0;
    for start in (0..300).filter_map(random_board) {
        let (mut seen, rows) = (HashMap::new(), start.rows());
        let solutions = search(&start, &mut seen);
        let count = |only_winning: bool| {
            let positions = || seen.iter().filter(|&(_, &ways)| ways > 0 || !only_winning).map(|(&pegs, _)| pegs);
            let class = |pegs| start.shape.symmetries.iter().map(|symmetry| image(pegs, symmetry)).min();
            (positions().count(), positions().map(class).collect::<HashSet<_>>().len())
        };
        let winning = Winning::find(&start, None, &ample()).unwrap();
        assert_eq!(totals(&layers(&start)), count(false), "{rows:#?}");
        assert_eq!(totals(&start.count_winning(&winning, &ample()).unwrap()), count(true), "{rows:#?}");
        let ways = winning.ways(&start);
        assert_eq!(
            (ways.solutions, ways.fewest_moves),
            (solutions, fewest_moves(&start, None, &seen, &mut HashMap::new())),
            "{rows:#?}"
        );
        assert_eq!(is_solved(&start), solutions > 0, "{rows:#?}");
        let (whole, merged) = (graph(&start, false), graph(&start, true));
        assert_eq!(whole.nodes.len(), seen.len());
        assert!(start.finish.is_some() || merged.nodes.len() == count(false).1);
        assert!(whole.nodes.iter().chain(&merged.nodes).all(|node| node.winning == Some(seen[&node.pegs] > 0)));
        let last = merged.nodes.len() - 1;
        assert_eq!(
            merged.path_to(last).into_iter().fold(start.clone(), |at, jump| at.after(jump).unwrap()),
            merged.position(last)
        );
        solvable += usize::from(solutions > 0);
    }
    assert!(solvable > 40, "{solvable}");
}

#[test]
fn the_triangle_has_its_known_counts() {
    let triangle = deal::<Peg>("triangle5", 0);
    for (hole, solutions, positions) in [(1, 29_760, 3_016), (2, 14_880, 2_377), (4, 85_258, 4_237), (5, 1_550, 1_651)]
    {
        let start = Peg { pegs: triangle.shape.all() ^ set_of([hole - 1]), ..triangle.clone() };
        assert_eq!(
            (Winning::find(&start, None, &ample()).unwrap().ways(&start).solutions, totals(&layers(&start)).0),
            (solutions, positions)
        );
    }
}

#[test]
fn symmetries_follow_from_the_shape() {
    let counts = ["english", "triangle6", "hexagon3"].map(|name| deal::<Peg>(name, 0).shape.symmetries.len());
    assert_eq!(counts, [8, 6, 12]);
    assert_eq!(["oo./ooo", "oo/o./o", "-o/ooo/oo."].map(|text| board::<Peg>(text).shape.symmetries.len()), [4, 1, 2]);
}

#[test]
fn the_presets_are_solved_and_the_french_centre_is_refuted_with_no_search() {
    for word in Peg::PRESETS.iter().map(|(_, word)| *word).chain(["square8", "hexagon5", "triangle10-scatter"]) {
        assert!(is_solved(&deal::<Peg>(word, 1)), "{word}");
    }
    let french = deal::<Peg>("french", 0);
    let central = Peg { pegs: french.shape.all() ^ 1 << 18, finish: Some(18), ..french };
    assert_eq!(central.solve(&Budget::seconds(0.0)), Verdict::Unsolvable);
    assert_eq!(deal::<Peg>("english", 0).solve(&Budget::seconds(0.0)), Verdict::Unknown);
}

#[test]
fn the_english_board_begins_as_published() {
    let (budget, mut classes) = (ample(), Vec::new());
    let stopped = deal::<Peg>("english", 0).count_layers(&budget, |layer| {
        classes.push(layer.classes);
        (classes.len() == 10).then(|| budget.cancel());
    });
    assert_eq!((stopped, classes), (Err(Exhausted::Time), vec![1, 1, 2, 8, 39, 171, 719, 2757, 9751, 31312]));
}

#[test]
fn the_census_has_burnsides_counts_and_no_solvable_start() {
    let census = studies::census(0);
    assert_eq!(
        Vec::from_iter(census.chunk_by(|a, b| a.count() == b.count()).map(<[_]>::len)),
        [1, 3, 8, 16, 23, 23, 16, 8, 3, 1]
    );
    assert!(
        census.into_iter().filter(|drawing| drawing.count() == 8).all(|drawing| !is_solved(&drawing.check().unwrap()))
    );
    // A gap in the centre, in a corner or in a side.
    assert_eq!(studies::census(1).len(), 51 + 144 + 144);
}

#[test]
fn an_embedded_boards_graph_is_lit_within_the_larger_one() {
    let small = board::<Peg>("ooo/ooo/oo.");
    let alone = Summary::of(&small, &ample()).unwrap();
    for (_, margin) in studies::EMBEDDINGS {
        let large = small.drawing().embedded(margin).unwrap();
        let graph = graph(&large, false);
        let lit = (
            graph.nodes.iter().filter(|node| node.inner).count(),
            graph.edges.iter().filter(|edge| edge.inner).count(),
        );
        assert_eq!(lit, (alone.nodes, alone.edges));
        assert!(!alone.solvable && is_solved(&large));
        assert_eq!(
            Drawing::read_all("", &large.rows().join("\n")).unwrap()[0].1.inner,
            Some(Rect::sized(Pos::new(margin[0], margin[1]), 3, 3))
        );
    }
}

#[test]
fn a_cropped_graph_is_exported_with_its_own_numbers() {
    let graph = Graph::new(&board("oo.o"), &Scope { merged: false, pegs: 1..=2, most_nodes: 10 });
    let mut dot = Vec::new();
    graph.write(Format::Dot, &mut dot).unwrap();
    assert!(
        ["0 [label=\"..oo", "1 [label=\".o..", "0 -> 1"]
            .iter()
            .all(|part| String::from_utf8_lossy(&dot).contains(part))
    );
    assert!(Graph::new(&deal("english", 0), &Scope { merged: true, pegs: 0..=64, most_nodes: 100 }).is_cut_short);
}

#[test]
fn a_bad_board_is_refused_with_its_line() {
    assert!(refusal::<Peg>("oo./ox").starts_with("board.txt, line 2: 'x' in column 2"));
    assert!(
        refusal::<Peg>(&"oooooooo/".repeat(9))
            .starts_with("board.txt, line 9: the board is past the limit of 64 holes")
    );
    assert!(refusal::<Peg>("finish 5,5/oo.").contains("5,5 is not a hole"));
    assert!(refusal::<Peg>("triangular/oo.").contains("off the triangular lattice"));
    assert_eq!(board::<Peg>("  O/Oo.  /# note/ o"), board("--o/oo./-o-"));
}
