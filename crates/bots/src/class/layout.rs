//! Recognises the download of a course system.

use std::path::{Path, PathBuf};

use rectangles_base::Result;

use super::hand_in::HandIn;
use super::{blackboard, canvas, gradescope, moodle};
use crate::sources::is_code;
use crate::submission::{is_archive, kept_entries, only_entry, wrong_kind};

pub struct Layout {
    pub folder: PathBuf,
    pub hand_ins: Vec<HandIn>,
    /// The entries of the folder that belong to the system.
    pub explained: Vec<PathBuf>,
}

/// The layout that explains most of a folder, or of the only folder in it.
pub fn read(folder: &Path) -> Result<Option<Layout>> {
    let entries = kept_entries(folder);
    // Canvas comes last, since its names are the least distinctive.
    for sorted in
        [gradescope::sort(&entries)?, moodle::sort(&entries), blackboard::sort(&entries), canvas::sort(&entries)]
    {
        // A bot's own data may be called `weights_1_2_final.npz`.
        let could_be_handed_in =
            |entry: &PathBuf| entry.is_dir() || is_code(entry) || is_archive(entry) || wrong_kind(entry).is_some();
        let explained = sorted.explained.iter().filter(|entry| could_be_handed_in(entry)).count();
        if 2 * explained > entries.iter().filter(|entry| could_be_handed_in(entry)).count() {
            return Ok(Some(Layout {
                folder: folder.to_owned(),
                hand_ins: sorted.hand_ins,
                explained: sorted.explained,
            }));
        }
    }
    only_entry(folder).filter(|inner| inner.is_dir()).map_or(Ok(None), |inner| read(&inner))
}

/// How many people's work a folder holds, if it is a course system's download.
pub fn people_in(folder: &Path) -> Option<usize> {
    Some(read(folder).ok()??.hand_ins.len())
}
