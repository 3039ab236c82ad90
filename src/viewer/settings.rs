//! What the window remembers from one run to the next.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use rectangles_base::{read_text, write_whole};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    pub dark: bool,
    pub patterns: bool,
    pub all_marks: bool,
    pub setup_open: bool,
    /// A step on the speed slider.
    pub speed: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { version: 1, dark: false, patterns: false, all_marks: false, setup_open: false, speed: 4 }
    }
}

impl Settings {
    pub fn usual_file() -> Option<PathBuf> {
        Some(dirs::config_dir()?.join("rectangles").join("settings.ron"))
    }

    /// These are only preferences, so a file that cannot be read or written is not worth a message.
    pub fn load(file: &Path) -> Self {
        read_text(file, 1 << 16).ok().and_then(|text| ron::from_str(&text).ok()).unwrap_or_default()
    }

    pub fn save(&self, file: &Path) {
        if let (Some(folder), Ok(text)) = (file.parent(), ron::ser::to_string_pretty(self, Default::default())) {
            _ = std::fs::create_dir_all(folder);
            _ = write_whole(file, |out| writeln!(out, "{text}"));
        }
    }
}
