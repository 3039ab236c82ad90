//! Writes a site into a folder, in which it replaces and removes only what an earlier site left.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rectangles_base::{Activity, Error, Result};
use rectangles_tournament::Site;

use super::output;
use crate::outputs::{Kind, OutputFile, Outputs};

/// `contents` gives the text of each of `names`, which are relative to the folder.
pub fn write(names: &[&str], contents: impl Fn(&str) -> Result<String>, folder: &Path, source: &Path) -> Result<()> {
    // Each file is checked alone: no two are the same, and there may be thousands.
    let check = |path: &Path| Outputs::reading(source).file(path, Kind::SiteFile);
    let paths: Vec<PathBuf> = names.iter().map(|path| folder.join(path)).collect();

    // A refusal must come before even a folder is made.
    for path in paths.iter().filter(|path| path.exists()) {
        check(path)?;
    }
    for subfolder in Site::FOLDERS.map(|name| folder.join(name)) {
        std::fs::create_dir_all(&subfolder).map_err(|error| Error::writing(&subfolder, error))?;
    }
    let files: Vec<OutputFile> = paths.iter().map(|path| check(path)).collect::<Result<_>>()?;

    remove_outdated_pages(folder, &paths.iter().collect())?;
    let activity = Activity::counting("pages", 0, files.len() as u64);
    for (path, file) in names.iter().zip(files) {
        let contents = contents(path)?;
        file.write(|out| out.write_all(contents.as_bytes()))?;
        activity.advance(1);
    }
    output::note(format!("The site starts at {}.", folder.join("index.html").display()));
    Ok(())
}

/// They may hold logs that the new site must not have.
fn remove_outdated_pages(folder: &Path, current: &HashSet<&PathBuf>) -> Result<()> {
    for subfolder in Site::FOLDERS.map(|name| folder.join(name)) {
        for entry in subfolder.read_dir().map_err(|error| Error::writing(&subfolder, error))? {
            let path = entry.map_err(|error| Error::writing(&subfolder, error))?.path();
            if !current.contains(&path) && is_named_as_a_page(&path) && Kind::SiteFile.is_kind_of(&path) {
                std::fs::remove_file(&path).map_err(|error| Error::writing(&path, error))?;
            }
        }
    }
    Ok(())
}

/// A page that was copied to another name is the user's.
fn is_named_as_a_page(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.strip_suffix(".html").is_some_and(|number| number.parse::<u64>().is_ok())
}
