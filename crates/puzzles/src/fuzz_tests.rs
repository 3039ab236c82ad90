use crate::boxoff::BoxOff;
use crate::fuzzer::{fixture, fuzz, fuzz_files};
use crate::micro::MicroRobots;
use crate::peg::Peg;
use crate::virus::{Layout, Virus};
use crate::{AnySession, BoardText, Budget, Puzzle};

#[test]
fn puzzle_boards() {
    fn boards<P: Puzzle>(name: &str, other_notations: &[&str]) {
        let fixture = fixture(name);
        for sample in other_notations.iter().chain([&fixture.as_str()]) {
            fuzz(&[sample], |text| {
                // As `--size` reads it.
                let in_order = BoardText::parse_all(P::KIND, "", text, Some((2, 2)));
                for board in in_order.iter().flat_map(|file| &file.boards) {
                    _ = Virus::from_text(board, Layout::Square);
                }
                P::read("", text, None)
                    .map(|board| (board.solve(&Budget::seconds(0.01)), board.is_stuck(), board.rows()))
                    .is_ok()
            });
        }
    }
    boards::<BoxOff>(
        "boxoff.txt",
        &["3x2\n\"a\";;a\n;b;b\n;;\n", "[[\"🔴\", null], [\"\", \"🔴\"]]", "ab/ba # crossed"],
    );
    boards::<Peg>(
        "peg.txt",
        &["3x2cross:PPHOPP", "##x##\nxxoxx\n##x##", "triangular\n0\n1 1\n1 1 1", "3 3\n-1,1,-1\n1,1,0\n-1,1,-1"],
    );
    boards::<Virus>(
        "virus.txt",
        &[
            "2x2c3m5:0112,3\n;ColorFill;2;2;3;-5;1223;0;1;",
            "2 2 12\n10 1 1 12\n2",
            "red,blue\nblue,#00ff00",
            "+---+\n|  A B|\n|1 1 2|\n|2 2 1|",
            "{\"id\": \"virus:2x2c2s3:1\", \"board\": [\"12\", \"21\"]}\nb = array([[1., 2.], (2, '1')])",
        ],
    );
    boards::<MicroRobots>("micro-robots.txt", &["2x2\n[[\"R1\", \"R2\"], [\"G1\", \"G2\"]]\nfrom R1 to G2"]);
}

#[test]
fn saved_puzzles_and_their_ids() {
    fuzz_files(&["boxoff.ron", "peg.ron", "virus.ron", "micro-robots.ron"], |path| {
        matches!(AnySession::find(&[path.to_owned()], |_| None), Ok(Some(_)))
    });
    fuzz(&["boxoff:4x4c2r:1", "peg:triangle5-scatter:2", "virus:3x3c2m4:3", "micro-robots:side2:4"], |id| {
        AnySession::from_id(id).is_ok()
    });
}
