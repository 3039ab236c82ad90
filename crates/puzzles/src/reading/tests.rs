//! Boards as people type, publish and save them. In the texts, `¶` stands for a line break.

use rectangles_base::Rng;

use super::BoardText;
use crate::boxoff::BoxOff;
use crate::micro::{Board, MicroRobots};
use crate::peg::Peg;
use crate::puzzle::{Kind, Puzzle};
use crate::test_support::deal;
use crate::virus::{Layout, Virus};

const ENGLISH: &str = "--ooo¶--ooo¶ooooooo¶ooo.ooo¶ooooooo¶--ooo¶--ooo";
const TRIANGLE: &str = "triangular¶    .¶   o o¶  o o o¶ o o o o¶o o o o o";

fn read<P: Puzzle>(text: &str) -> Result<P, String> {
    P::read("board.txt", &text.replace('¶', "\n"), None).map_err(|error| error.to_string())
}

#[track_caller]
fn check_read_as<P: Puzzle>(clean: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(read::<P>(text).map(|board| board.rows().join("¶")).as_deref(), Ok(clean), "{text}");
    }
}

#[track_caller]
fn check_refused<P: Puzzle>(cases: &[(&str, &str)]) {
    for (text, reason) in cases {
        let outcome = read::<P>(text).map(|board| board.rows());
        assert!(outcome.as_ref().is_err_and(|message| message.contains(reason)), "{text}: {outcome:?}");
    }
}

/// Each board's rows and grid.
fn virus_boards(text: &str, size: Option<(usize, usize)>) -> Vec<(String, Option<Layout>)> {
    let texts = BoardText::parse_all(Kind::Virus, "", &text.replace('¶', "\n"), size).unwrap().boards;
    texts.iter().map(|text| (Virus::from_text(text, Layout::Hex).unwrap().rows().join("¶"), text.layout())).collect()
}

#[test]
fn a_grid_of_colours_reads_alike_however_it_is_written() {
    check_read_as::<Virus>(
        "1223¶2221¶2133",
        &[
            "1 2 2 3¶2 2 2 1¶2 1 3 3",
            "1;2;2;3;¶2;2;2;1;¶2;1;3;3;¶;;;;",
            "sep=;¶;1;2;2;3¶;2;2;2;1¶;2;1;3;3",
            "\t1\t2\t2\t3¶\t2\t2\t2\t1¶\t2\t1\t3\t3\t\t",
            "\"1\",\"2\",\"2\",\"3\"¶\"2\",\"2\",\"2\",\"1\"¶\"2\",\"1\",\"3\",\"3\"",
            "'1223',¶'2221',¶'2133'",
            "1.0,2.0,2.0,3.0¶2.0,2.0,2.0,1.0¶2.0,1.0,3.0,3e0",
            "1223 # top row¶// a remark¶2221¶\u{feff}21\u{200b}33",
            "122 3¶22 21¶2133",
            "1223¶222１¶2133",
            "```text¶1223¶2221¶2133¶```",
            "+------+¶| 1223 |¶| 2221 |¶| 2133 |¶+------+",
            "| 1 | 2 | 2 | 3 |¶|---|---|---|---|¶| 2 | 2 | 2 | 1 |¶| 2 | 1 | 3 | 3 |",
            "1223/2221/2133",
            "1,2,2,3;2,2,2,1;2,1,3,3",
            ",0,1,2,3¶0,1,2,2,3¶1,2,2,2,1¶2,2,1,3,3",
            "  A B C D¶1 1 2 2 3¶2 2 2 2 1¶3 2 1 3 3",
            "[1,2,2,3]¶[2,2,2,1]¶[2,1,3,3]",
            "[1][2][2][3]¶[2][2][2][1]¶[2][1][3][3]",
            "[[1, 2, 2, 3], [2, 2, 2, 1], [2, 1, 3, 3],]",
            "[[1. 2. 2. 3.]¶ [2. 2. 2. 1.]¶ [2. 1. 3. 3.]]",
            "board = np.array([¶  [1,2,2,3], # top¶  [2,2,2,1],¶  [2,1,3,3]])",
            "int board[3][4] = {{1,2,2,3},{2,2,2,1},{2,1,3,3}};",
            "['1223', '2221', '2133']",
            "{\"id\": \"virus:4x3c3h9:1\", \"board\": [\"1223\", \"2221\", \"2133\"]}",
            "{\"width\": 4, \"height\": 3, \"cells\": [1,2,2,3,2,2,2,1,2,1,3,3]}",
            "4x3¶1223¶2221¶2133",
            "Size: 4 × 3¶¶1223¶2221¶2133",
            "4 3¶1223¶2221¶2133",
            "3 4 3¶1 2 2 3 ¶2 2 2 1 ¶2 1 3 3 ",
            "3 4 3¶1 2 2 3 2 2 2 1 2 1 3 3¶4",
            "4x3:122322212133,6",
            "https://example.org/flood.html#4x3c4m5%3A122322212133%2C6",
            ";ColorFill;4;3;3;-1;122322212133;0;1;",
        ],
    );
    check_read_as::<Virus>("122¶222¶223", &["3 3 3¶1 2 2¶2 2 2¶2 2 3", "3¶122¶222¶223"]);
    check_read_as::<Virus>("12¶21", &["[\"12\", \"21\"]", "2x2¶1 2¶2 1"]);
}

#[test]
fn a_colour_may_be_a_number_a_name_or_an_emoji() {
    check_read_as::<Virus>("a1¶1c", &["10 1¶1 12", "[[10,1],[1,12]]", "10,01¶01,12", "2 2 12¶10 1 1 12¶2"]);
    check_read_as::<Virus>("rb¶ba", &["red blue¶Blue black", "[[\"red\",\"blue\"],[\"blue\",\"black\"]]"]);
    check_read_as::<Virus>("ab¶ba", &["#ff0000,#00ff00¶#00ff00,#FF0000", "🇫🇷🇩🇪¶🇩🇪🇫🇷"]);
    check_read_as::<Virus>("❤🟦¶🟦❤", &["❤️🟦¶🟦❤️"]);
    check_read_as::<BoxOff>("aa¶.c¶c.", &["10,10¶,12¶12,", "10 10¶. 12¶12 ."]);
}

#[test]
fn plain_rows_are_not_taken_for_anything_else() {
    for rows in ["333¶122¶222¶223", "22¶12¶21", "x.o¶.ox", "*+@¶@#*¶#+*", "123¶456¶789", "1234¶1212¶2121", "7"]
    {
        check_read_as::<Virus>(rows, &[rows]);
    }
    check_read_as::<Virus>("5515¶2464", &["55 15¶24 64"]);
    check_read_as::<Virus>("332¶123¶222¶221", &["3 3 2¶1 2 3¶2 2 2¶2 2 1"]);
    check_read_as::<BoxOff>("abba", &["ab ba", "ab,ba", "#abba¶abba"]);

    let mut rng = Rng::new(1);
    for seed in 0..2_000 {
        let options = format!("{}x{}c{}", 1 + rng.below(9), 1 + rng.below(9), 1 + rng.below(32));
        let rows = deal::<Virus>(&options, seed).rows().join("¶");
        check_read_as::<Virus>(&rows, &[&rows]);
    }
}

#[test]
fn what_may_be_either_of_two_grids_is_refused() {
    check_refused::<Virus>(&[
        ("12 21¶21 12", "line 1: `12` may be one cell or several"),
        ("rot blau¶blau rot", "may be one cell or several"),
        ("R1 R2¶G1 G2", "may be one cell or several"),
        ("2 2¶1 2¶2 1", "line 1: this may be the board's size or its first row"),
        ("4 4 3¶1223¶2221¶2133", "line 1: this line says 4 × 4"),
        ("3x3¶122¶222", "line 1: this line says 3 × 3"),
        ("# virus:3x3c3s5¶122¶222¶¶223", "line 1: this line says 3 × 3, but the board is 3 × 2"),
        ("Level 1¶abcabc¶bcabca", "line 1: `Level 1` looks like text"),
        ("My board¶¶122¶222¶223", "line 1: `My board` looks like text"),
        ("1223¶2221¶2133¶done", "line 4: `done` looks like text"),
        ("A,B,C¶1,2,2¶2,2,1¶2,1,1", "the first row counts"),
        ("0,1,2,3,4¶1,2,2,1,1¶2,2,1,1,2", "the first row counts"),
        ("1 abb¶2 bba¶3 bab", "the first column counts"),
        ("hex¶122¶222", "`hex` looks like text"),
        ("#DIV/0!,2,2¶1,2,1¶2,1,1", "line 1: `#DIV/0!"),
        ("> 122¶> 221", "'>' only fills whole rows or columns"),
        ("1: 122¶2: 221", "':' is not a colour"),
        ("a-b¶b-a", "'-' only fills whole rows or columns"),
        ("12?¶221", "line 1: '?' is not a colour"),
        ("1,2,2¶2,,1", "line 2: a cell is empty"),
        ("1,2,2¶2,NaN,1", "line 2: `NaN` is not a colour"),
        ("10 1 2¶1 12", "line 2: this row has 2 cells"),
        ("[[1,2],¶[2,1]", "line 2: a bracket is never closed"),
        ("[[1,2],3]", "mixes cells, rows and boards"),
        ("3x3:0111111,4", "the ID has 7 cells, not 3 × 3"),
        ("12x12c6m5#12345", "random seed"),
        ("3x1:PPH", "an ID for peg"),
        ("virus:6x6c4s9:1", "`rectangles watch` opens it"),
        (";ColorFill;2;2;3;-2;1223;0;1;", "neither at the top left nor in the centre"),
        ("# peg¶oo.", "line 1: the file says that it is for peg"),
    ]);
}

#[test]
fn a_file_gives_the_grid_of_its_boards() {
    let board = |rows: &str, layout| (rows.to_owned(), layout);
    let square = Some(Layout::Square);
    assert_eq!(
        virus_boards("12¶¶# virus:2x1c2m3¶21¶¶11¶# virus:2x1c2h3:7¶22¶2x1:01,1", None),
        [
            board("12", None),
            board("21", Some(Layout::SquareFromCentre)),
            board("11", Some(Layout::SquareFromCentre)),
            board("22", Some(Layout::Hex)),
            board("01", square),
        ]
    );
    assert_eq!(read::<Virus>("2x1:01,7").unwrap().options().to_string(), "2x1c2s7");

    let two = [board("12¶21", None), board("11¶12", None)];
    for text in [
        "[[[1,2],[2,1]],¶[[1,1],[1,2]]]",
        "a = [[1,2],[2,1]]¶b = [[1,1],[1,2]]",
        "1,2¶2,1¶,¶1,1¶1,2",
        "2x2¶12¶21¶2x2¶11¶12",
    ] {
        assert_eq!(virus_boards(text, None), two, "{text}");
    }
    for text in ["1221¶1112", "12 21 11 12", "122¶¶11112", "2 2¶1 2¶2 1¶¶2 2¶1 1¶1 2", "[1,2,2,1]¶[1,1,1,2]"]
    {
        assert_eq!(virus_boards(text, Some((2, 2))), two, "{text}");
    }

    let dealt = [1, 2].map(|seed| deal::<Virus>("10x10c15s", seed).rows());
    let set = virus_boards(&format!("{}¶{}", dealt[0].concat(), dealt[1].concat()), None);
    assert_eq!(set, dealt.map(|rows| (rows.join("¶"), square)));
}

#[test]
fn a_reading_that_may_surprise_has_a_note() {
    let notes = |text: &str| BoardText::parse_all(Kind::BoxOff, "", text, None).unwrap().notes;
    assert_eq!(notes("# one\nab\nba\n\n# two\naa\nbb"), [""; 0]);
    assert_eq!(notes("ab\n\nba"), ["blank lines part it into 2 boards"]);
    assert_eq!(notes("# one\nab\nba\n# two\naa\nbb"), ["only a blank line parts two boards, and a comment does not"]);
    assert_eq!(notes("{\"board\": [\"aa\"], \"level\": 2}"), ["\"level\" is not read"]);
}

#[test]
fn boxoff_has_several_signs_for_an_empty_cell() {
    check_read_as::<BoxOff>(
        "a.a¶.bb",
        &[
            "a_a¶_bb",
            "a - a¶- b b",
            "a,,a¶,b,b",
            "a\t\ta¶\tb\tb",
            "[[\"a\",null,\"a\"],[\"\",\"b\",\"b\"]]",
            "3x2¶a;;a¶;b;b",
        ],
    );
    check_read_as::<BoxOff>("🔴🔵¶🔵🔴", &["🔴 🔵¶🔵 🔴"]);
    check_refused::<BoxOff>(&[
        ("a,,a¶,,¶b,b,", "line 2: this empty row may be inside a board or between two"),
        ("ab¶--¶ba", "'-' only fills whole rows or columns"),
        ("a,b,a¶b", "line 2: this row has 1 cell"),
        ("# boxoff:4x2c2:1¶abba", "says 4 × 2"),
    ]);
}

#[test]
fn the_english_board_reads_alike_in_every_notation() {
    let drawn = |peg: &str, hole: &str, none: &str, between: &str| {
        let cell = |sign: char| {
            if sign == 'o' {
                peg
            } else if sign == '.' {
                hole
            } else {
                none
            }
        };
        let row = |row: &str| format!("{row:-<7}").chars().map(cell).collect::<Vec<_>>().join(between);
        ENGLISH.split('¶').map(row).collect::<Vec<_>>().join("¶")
    };
    let legends = [
        ["o", ".", " "],
        ["o", ".", "-"],
        ["o", ".", "#"],
        ["o", ".", "x"],
        ["O", "_", " "],
        ["o", "x", "#"],
        ["X", "O", " "],
        ["x", "o", "."],
        ["x", ".", "-"],
        ["*", "-", " "],
        ["*", "o", "_"],
        ["●", "○", "."],
        ["P", "H", "O"],
        ["1", "0", " "],
        ["1", "0", "2"],
        ["2", "1", "0"],
        ["1", "2", "0"],
    ];
    for [peg, hole, none] in legends {
        for between in ["", " ", "  ", ",", "; ", "\t"] {
            check_read_as::<Peg>(ENGLISH, &[&drawn(peg, hole, none, between)]);
        }
    }
    check_read_as::<Peg>(
        ENGLISH,
        &[
            &drawn("o", ".", "", ","),
            &drawn("1", "0", "-1", " "),
            &format!("[[{}]]", drawn("1", "0", "-1", ", ").replace('¶', "],[")),
            &format!("[\"{}\"]", drawn("o", ".", " ", "").replace('¶', "\",\"")),
            &format!("7 7¶{}", drawn("1", "0", "2", " ")),
            &format!("7x7cross:{}", drawn("P", "H", "O", "").replace('¶', "")),
            &format!("#######¶#ooo¶{ENGLISH}"),
        ],
    );
    check_refused::<Peg>(&[
        (&drawn("1", "0", "0", ""), "0 may be both an empty hole and no hole"),
        (&drawn("o", "-", " ", ""), "the board has no empty hole"),
        (&drawn("#", "o", " ", ""), "the board has no empty hole"),
        (&ENGLISH.replace('-', ""), "not centred"),
    ]);
}

#[test]
fn a_triangle_needs_no_keyword_if_its_rows_are_set_off() {
    check_read_as::<Peg>(
        TRIANGLE,
        &[
            &TRIANGLE.replace("triangular¶", ""),
            "    0¶   1 1¶  1 1 1¶ 1 1 1 1¶1 1 1 1 1",
            "        .¶      x   x¶    x   x   x¶  x   x   x   x¶x   x   x   x   x",
            ",,,,.¶,,,o,,o¶,,o,,o,,o¶,o,,o,,o,,o¶o,,o,,o,,o,,o",
            "triangular¶.¶oo¶ooo¶oooo¶ooooo",
            "triangle¶¶.¶o o¶o o o¶o o o o¶o o o o o",
        ],
    );
    check_read_as::<Peg>("oo.", &["o o .", "1,1,0", "xx_", "3x1:PPH"]);
    // These are what they seem: a square lattice with gaps.
    for rows in ["o-o-.", "o-o¶-o¶o-.", ".¶oo¶ooo¶oooo", "ooo¶o-o¶ooo"] {
        check_read_as::<Peg>(rows, &[rows]);
    }
    check_refused::<Peg>(&[
        (".¶o o¶o o o¶o o o o", "put `triangular` or `square` above it"),
        ("o o o¶ o . o¶ o o o", "their columns do not line up"),
        ("xoo¶oxo", "either o or x may be the pegs"),
        ("oo.oo¶oooox", "line 2: 'x' in column 5"),
        ("\too¶oo.", "line 1: a tab has no certain width"),
        ("oo.¶¶finish 2,0", "line 3: no board follows this setting"),
    ]);
}

#[test]
fn micro_robots_reads_tables_and_lists_and_drops_no_line() {
    check_read_as::<MicroRobots>(
        "R1 R2¶G1 G2¶from R1 to G2",
        &[
            "\"R1\";\"R2\";¶\"G1\";\"G2\";¶from R1 to G2;;",
            "2x2¶R1 | R2¶---+---¶G1 | G2¶¶from R1 to G2",
            "from R1 to G2¶[[\"R1\", \"R2\"],¶ [\"G1\", \"G2\"]]",
            "{¶  \"board\": [[\"R1\", \"R2\"], [\"G1\", \"G2\"]]¶}¶from R1 to G2",
        ],
    );
    let line = "{\"board\": [[\"R1\", \"R2\"], [\"G1\", \"G2\"]]}";
    assert_eq!(Board::read_all("", &format!("R1 G1\nR2 G2\n{line}\n{line}")).unwrap().boards.len(), 3);
    check_refused::<MicroRobots>(&[("R1 R2¶G1 G2¶from R1 to G2¶from R1 to G1", "line 4: a board has only one `from`")]);
}
