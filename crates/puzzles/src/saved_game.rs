//! A game of any puzzle as a RON file.

use rectangles_base::{Node, Result, quoted, same_name};

use crate::notation::parse_options;
use crate::puzzle::{Kind, Puzzle};
use crate::session::Session;

const FIELDS: [&str; 6] = ["kind", "options", "seed", "board", "moves", "played"];

/// Which puzzle a RON file is a saved game of. `None` if it is some other sort of file.
pub fn kind_of(root: Node) -> Result<Option<Kind>> {
    if !same_name(root.word(), "Puzzle") {
        return Ok(None);
    }
    let fields = root.file_fields(&FIELDS)?;
    let index = fields.require("kind")?.choice("puzzle", &Kind::ALL.map(Kind::name))?;
    Ok(Some(Kind::ALL[index]))
}

impl<P: Puzzle> Session<P> {
    pub fn to_ron(&self) -> String {
        let mut lines = vec![
            "Puzzle(".to_owned(),
            "    version: 1,".to_owned(),
            format!("    kind: \"{}\",", P::KIND.name()),
            format!("    options: \"{}\",", self.start().options()),
        ];
        if let Some(seed) = self.seed {
            lines.push(format!("    seed: {seed},"));
        }

        lines.push("    board: [".to_owned());
        for row in self.start().rows() {
            lines.push(format!("        {},", quoted(&row)));
        }
        lines.push("    ],".to_owned());

        let moves: Vec<String> = self.moves().iter().map(|step| quoted(&step.to_string())).collect();
        lines.push(format!("    moves: [{}],", moves.join(", ")));
        lines.push(format!("    played: {},", self.played()));
        lines.push(")\n".to_owned());
        lines.join("\n")
    }

    /// Every move is played through the rules, so a file cannot hold an impossible game.
    pub(crate) fn from_ron(root: Node) -> Result<Self> {
        let fields = root.file_fields(&FIELDS)?;
        let read_options = |node: Node| parse_options::<P>(&node.string()?).map_err(|error| node.error(error));
        let options = fields.read("options", read_options)?;

        let board = fields.require("board")?;
        let rows = board.list().into_iter().map(Node::string).collect::<Result<Vec<_>>>()?;
        let start = P::read("the board", &rows.join("\n"), options).map_err(|error| board.error(error))?;
        let seed = fields.read("seed", |node| node.whole("seed", 0..=u64::MAX))?;

        let mut session = Self::new(start, seed);
        for node in fields.get("moves").map(Node::list).unwrap_or_default() {
            let step = node.string()?.trim().parse().map_err(|_| node.expected("a move"))?;
            session.play(step).map_err(|cause| node.error(cause))?;
        }
        if let Some(played) = fields.read("played", |node| node.whole("played", 0..=session.played()))? {
            session.go_to(played);
        }
        Ok(session)
    }
}
