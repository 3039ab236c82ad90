use std::collections::{HashMap, HashSet};

use rectangles_base::{Pos, Rect, Rng};

use super::count::LayerCount;
use super::dense::Numbering;
use super::export::Format;
use super::graph::{Graph, Scope};
use super::position::Peg;
use super::shape::{Pegs, image, set_of};
use super::studies::{EMBEDDINGS, GraphSummary, census};
use super::winning::WinningPositions;
use crate::budget::{Budget, Exhausted};
use crate::puzzle::{Puzzle, Verdict};
use crate::test_support::{after_moves, ample_budget, board, deal, is_solvable, refusal, with_threads};

/// The number of solutions from each reachable position.
type SolutionCounts = HashMap<Pegs, u128>;

fn count_by_plain_search(position: &Peg, counts: &mut SolutionCounts) -> u128 {
    if let Some(&known) = counts.get(&position.pegs) {
        return known;
    }
    let mut solutions = u128::from(position.is_won());
    for jump in position.moves() {
        solutions += count_by_plain_search(&position.after(jump).unwrap(), counts);
    }
    counts.insert(position.pegs, solutions);
    solutions
}

/// A jump by the peg that has just `landed` is free.
fn fewest_moves_by_plain_search(
    position: &Peg,
    landed: Option<Pos>,
    counts: &SolutionCounts,
    seen: &mut HashMap<(Pegs, Option<Pos>), u8>,
) -> u8 {
    if let Some(&known) = seen.get(&(position.pegs, landed)) {
        return known;
    }
    let mut lengths = Vec::new();
    for jump in position.moves() {
        let next = position.after(jump).unwrap();
        if counts[&next.pegs] > 0 {
            let onward = fewest_moves_by_plain_search(&next, Some(jump.to), counts, seen);
            lengths.push(onward + u8::from(landed != Some(jump.from)));
        }
    }
    let fewest = lengths.into_iter().min().unwrap_or(0);
    seen.insert((position.pegs, landed), fewest);
    fewest
}

#[derive(Debug, PartialEq)]
struct Totals {
    positions: usize,
    classes: usize,
}

impl Totals {
    fn of_layers(layers: &[LayerCount]) -> Self {
        Self {
            positions: layers.iter().map(|layer| layer.positions).sum(),
            classes: layers.iter().map(|layer| layer.classes).sum(),
        }
    }

    fn of_positions(start: &Peg, positions: &[Pegs]) -> Self {
        let class = |&pegs: &Pegs| start.shape.symmetries.iter().map(|symmetry| image(pegs, symmetry)).min();
        Self { positions: positions.len(), classes: positions.iter().map(class).collect::<HashSet<_>>().len() }
    }

    fn reachable_from(start: &Peg) -> Self {
        let mut layers = Vec::new();
        start.count_layers(&ample_budget(), |layer| layers.push(layer)).unwrap();
        Self::of_layers(&layers)
    }
}

fn winning_positions(start: &Peg) -> WinningPositions {
    WinningPositions::find(start, &ample_budget()).unwrap()
}

fn marked_graph(start: &Peg, merged: bool) -> Graph {
    let mut graph = Graph::new(start, &Scope { merged, pegs: 0..=64, max_nodes: 100_000 });
    graph.mark_winning(&winning_positions(start));
    graph
}

/// A small board with up to two holes missing, a few empty, and sometimes a finish.
fn random_board(seed: u64) -> Option<Peg> {
    let mut rng = Rng::new(seed);
    let outline = ["square4", "triangle5", "diamond3", "triangle4", "square3"][rng.below(5)];
    let mut drawing = deal::<Peg>(outline, 0).drawing();
    for _ in 0..rng.below(3) {
        drawing.holes.remove(rng.below(drawing.holes.len()));
    }

    let hole_count = drawing.holes.len();
    let empty_count = [1, 1, 2, 6][rng.below(4)];
    let empty: Vec<usize> = (0..empty_count).map(|_| rng.below(hole_count)).collect();
    for (index, hole) in drawing.holes.iter_mut().enumerate() {
        hole.has_peg = !empty.contains(&index);
    }

    let finish = [None, None, Some(empty[0]), Some(rng.below(hole_count))][rng.below(4)];
    drawing.finish = finish.map(|index| drawing.holes[index].pos);
    drawing.to_position().ok()
}

#[test]
fn counts_solutions_and_graphs_agree_with_plain_search() {
    let mut solvable = 0;
    for start in (0..300).filter_map(random_board) {
        let rows = start.rows();
        let mut counts = SolutionCounts::new();
        let expected_solutions = count_by_plain_search(&start, &mut counts);
        let reachable: Vec<Pegs> = counts.keys().copied().collect();
        let winnable: Vec<Pegs> = counts.keys().copied().filter(|pegs| counts[pegs] > 0).collect();

        let winning = winning_positions(&start);
        let winning_layers = start.count_winning(&winning, &ample_budget()).unwrap();
        assert_eq!(Totals::reachable_from(&start), Totals::of_positions(&start, &reachable), "{rows:#?}");
        assert_eq!(Totals::of_layers(&winning_layers), Totals::of_positions(&start, &winnable), "{rows:#?}");

        let solutions = winning.solutions(&start, &ample_budget()).unwrap();
        let expected_fewest = fewest_moves_by_plain_search(&start, None, &counts, &mut HashMap::new());
        assert_eq!(solutions.count, expected_solutions, "{rows:#?}");
        assert_eq!(solutions.fewest_moves, expected_fewest, "{rows:#?}");
        assert_eq!(is_solvable(&start), expected_solutions > 0, "{rows:#?}");

        let whole = marked_graph(&start, false);
        let merged = marked_graph(&start, true);
        assert_eq!(whole.nodes.len(), reachable.len());
        if start.finish.is_none() {
            assert_eq!(merged.nodes.len(), Totals::of_positions(&start, &reachable).classes);
        }
        for node in whole.nodes.iter().chain(&merged.nodes) {
            assert_eq!(node.winning, Some(counts[&node.pegs] > 0));
        }
        let last = merged.nodes.len() - 1;
        assert_eq!(after_moves(&start, &merged.path_to(last)), merged.position(last));

        solvable += usize::from(expected_solutions > 0);
    }
    assert!(solvable > 40, "{solvable}");
}

#[test]
fn maps_of_bits_agree_with_hash_tables() {
    let budget = ample_budget();
    let mut halved_searches = 0;
    let hexagon = deal::<Peg>("hexagon3", 0);
    let with_twelve_symmetries = Peg { pegs: hexagon.shape.all_holes() ^ (1 << 9), ..hexagon };
    for (index, start) in (0..300).filter_map(random_board).chain([with_twelve_symmetries]).enumerate() {
        let rows = start.rows();
        let numbering = |kept: &[Pegs]| {
            Numbering::new(&start, &start.shape.symmetries_keeping(kept), [0, 3, 6, 12][index % 4]).unwrap()
        };

        let (mut expected, mut counted) = (Vec::new(), Vec::new());
        start.count_layers(&budget, |layer| expected.push(layer)).unwrap();
        start.count_layers_on_maps(&numbering(&[start.pegs]), &budget, |layer| counted.push(layer)).unwrap();
        assert_eq!(counted, expected, "{rows:#?}");

        let numbering = numbering(&[start.pegs, start.allowed_finishes()]);
        let winning = WinningPositions::find_on_maps(&start, &numbering, &budget).unwrap();
        assert_eq!(winning.layers(), winning_positions(&start).layers(), "{rows:#?}");
        halved_searches += usize::from(start.finishes_in_its_complement() && !winning.is_empty());
    }
    assert!(halved_searches > 2, "{halved_searches}");
}

#[test]
fn the_english_board_has_its_published_winning_classes() {
    let english = deal::<Peg>("english", 0);
    let layers = english.count_winning(&winning_positions(&english), &ample_budget()).unwrap();
    assert_eq!(Totals::of_layers(&layers).classes, 1_679_072);
}

#[test]
fn every_part_of_a_count_stops_when_its_time_is_up() {
    let no_time = Budget::seconds(0.0);
    let triangle = deal::<Peg>("triangle5", 0);
    let winning = winning_positions(&triangle);
    assert_eq!(winning.solutions(&triangle, &no_time).err(), Some(Exhausted::Time));
    assert_eq!(triangle.count_winning(&winning, &no_time), Err(Exhausted::Time));
    for start in [triangle, deal("english", 0)] {
        assert_eq!(WinningPositions::find(&start, &no_time).err(), Some(Exhausted::Time));
        assert_eq!(start.count_layers(&no_time, |_| {}), Err(Exhausted::Time));
    }
}

#[test]
fn the_triangle_has_its_known_counts() {
    let triangle = deal::<Peg>("triangle5", 0);
    let known = [(0, 29_760, 3_016), (1, 14_880, 2_377), (3, 85_258, 4_237), (4, 1_550, 1_651)];
    for (empty_hole, solutions, positions) in known {
        let start = Peg { pegs: triangle.shape.all_holes() ^ set_of([empty_hole]), ..triangle.clone() };
        assert_eq!(winning_positions(&start).solutions(&start, &ample_budget()).unwrap().count, solutions);
        assert_eq!(Totals::reachable_from(&start).positions, positions);
    }
}

#[test]
fn symmetries_follow_from_the_shape() {
    let dealt = ["english", "triangle6", "hexagon3"].map(|name| deal::<Peg>(name, 0).shape.symmetries.len());
    assert_eq!(dealt, [8, 6, 12]);
    let drawn = ["oo./ooo", "oo/o./o", "-o/ooo/oo."].map(|text| board::<Peg>(text).shape.symmetries.len());
    assert_eq!(drawn, [4, 1, 2]);
}

#[test]
fn the_presets_are_solved() {
    for word in Peg::PRESETS.iter().map(|(_, word)| *word).chain(["square8", "hexagon5", "triangle10-scatter"]) {
        assert!(is_solvable(&deal::<Peg>(word, 1)), "{word}");
    }
}

#[test]
fn the_french_centre_is_refuted_with_no_search() {
    let no_time = Budget::seconds(0.0);
    let french = deal::<Peg>("french", 0);
    let centre = french.shape.hole_at(Pos::new(3, 3)).unwrap();
    let central = Peg { pegs: french.shape.all_holes() ^ set_of([centre]), finish: Some(centre), ..french };
    assert_eq!(central.solve(&no_time), Verdict::Unsolvable);
    assert_eq!(deal::<Peg>("english", 0).solve(&no_time), Verdict::Unknown);
}

#[test]
fn the_english_board_begins_as_published_whatever_the_threads() {
    for threads in [1, 3] {
        let budget = ample_budget();
        let mut classes = Vec::new();
        let stop_after_ten = |layer: LayerCount| {
            classes.push(layer.classes);
            if classes.len() == 10 {
                budget.cancel();
            }
        };
        let outcome = with_threads(threads, || deal::<Peg>("english", 0).count_layers(&budget, stop_after_ten));
        assert_eq!(outcome, Err(Exhausted::Time));
        assert_eq!(classes, [1, 1, 2, 8, 39, 171, 719, 2757, 9751, 31312]);
    }
}

#[test]
fn the_census_has_burnsides_counts_and_no_solvable_start() {
    let without_gaps = census(0);
    let by_pegs: Vec<_> = without_gaps.chunk_by(|a, b| a.peg_count() == b.peg_count()).collect();
    assert_eq!(by_pegs.iter().map(|drawings| drawings.len()).collect::<Vec<_>>(), [1, 3, 8, 16, 23, 23, 16, 8, 3, 1]);
    for start in by_pegs[8] {
        assert!(!is_solvable(&start.to_position().unwrap()));
    }
    // A gap in the centre, in a corner or in a side.
    assert_eq!(census(1).len(), 51 + 144 + 144);
}

#[test]
fn an_embedded_boards_graph_is_highlighted_within_the_larger_one() {
    let small = board::<Peg>("ooo/ooo/oo.");
    let alone = GraphSummary::of(&small, &ample_budget()).unwrap();
    assert!(!alone.solvable);

    for (_, margin) in EMBEDDINGS {
        let large = small.drawing().embedded(margin).unwrap();
        let graph = marked_graph(&large, false);
        assert_eq!(graph.nodes.iter().filter(|node| node.inner).count(), alone.nodes);
        assert_eq!(graph.edges.iter().filter(|edge| edge.inner).count(), alone.edges);
        assert!(is_solvable(&large));

        let read_back = board::<Peg>(&large.rows().join("\n"));
        assert_eq!(read_back.inner, Some(Rect::sized(Pos::new(margin[0], margin[1]), 3, 3)));
    }
}

#[test]
fn a_cropped_graph_is_exported_with_its_own_numbers() {
    let graph = Graph::new(&board("oo.o"), &Scope { merged: false, pegs: 1..=2, max_nodes: 10 });
    let mut dot = Vec::new();
    graph.write(Format::Dot, &mut dot).unwrap();
    let dot = String::from_utf8(dot).unwrap();
    for part in ["0 [label=\"..oo", "1 [label=\".o..", "0 -> 1"] {
        assert!(dot.contains(part), "{dot}");
    }
}

#[test]
fn a_graph_stops_at_the_last_layer_that_fits() {
    let graph = Graph::new(&deal("english", 0), &Scope { merged: true, pegs: 0..=64, max_nodes: 100 });
    assert!(graph.is_cut_short);
    assert_eq!(graph.nodes.len(), 1 + 1 + 2 + 8 + 39);
}

#[test]
fn a_bad_board_is_refused_with_its_line() {
    assert!(refusal::<Peg>("oo./ox").starts_with("board.txt, line 2: 'x' in column 2"));
    let too_large = refusal::<Peg>(&"oooooooo/".repeat(9));
    assert!(too_large.starts_with("board.txt, line 9: the board is past the limit of 64 holes"));
    assert!(refusal::<Peg>("finish 5,5/oo.").contains("5,5 is not a hole"));
    assert!(refusal::<Peg>("triangular/oo.").contains("off the triangular lattice"));
}

#[test]
fn spaces_comments_and_letter_case_make_no_difference() {
    assert_eq!(board::<Peg>("  O/Oo.  /# note/ o"), board("--o/oo./-o-"));
}
