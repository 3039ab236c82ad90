//! What the window remembers from one run to the next.

use std::path::{Path, PathBuf};

use rectangles_base::{read_text, write_whole};
use serde::{Deserialize, Serialize};

const MAX_FILE_BYTES: u64 = 64 * 1024;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub(super) version: u32,
    pub dark: bool,
    pub patterns: bool,
    pub all_marks: bool,
    pub setup_open: bool,
    pub skip_quiet: bool,
    pub spoilers: bool,
    /// A step on the speed slider.
    pub speed: usize,
    /// How far the person has come in the row of bots that "Play yourself" offers.
    pub rivals_beaten: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: 1,
            dark: false,
            patterns: false,
            all_marks: false,
            setup_open: false,
            skip_quiet: true,
            spoilers: false,
            speed: 4,
            rivals_beaten: 0,
        }
    }
}

impl Settings {
    pub fn usual_file() -> Option<PathBuf> {
        Some(dirs::config_dir()?.join("rectangles").join("settings.ron"))
    }

    /// These are only preferences, so a file that cannot be read or written is not worth a message.
    pub fn load(file: &Path) -> Self {
        let Ok(text) = read_text(file, MAX_FILE_BYTES) else { return Self::default() };
        ron::from_str(&text).unwrap_or_default()
    }

    pub fn save(&self, file: &Path) {
        let Some(folder) = file.parent() else { return };
        let Ok(text) = ron::ser::to_string_pretty(self, Default::default()) else { return };
        _ = std::fs::create_dir_all(folder);
        _ = write_whole(file, |out| writeln!(out, "{text}"));
    }
}
