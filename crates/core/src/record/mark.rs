//! What a bot asks the viewer to draw.

use rectangles_base::Pos;
use serde::{Deserialize, Serialize};

/// A cell, a line, a rectangle or a label. The bot protocol and replays have it in this form.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mark {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub robot: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<Pos>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<[Pos; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rect: Option<[Pos; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}
