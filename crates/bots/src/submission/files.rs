//! The files of a submission: which count, and how they are copied.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

pub const MAX_FILES: usize = 5_000;
pub const MAX_BYTES: u64 = 256 << 20;
const IGNORED_NAMES: [&str; 5] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "nohup.out"];
const EDITOR_ENDINGS: [&str; 6] = ["~", ".swp", ".bak", ".orig", ".iml", ".pyc"];
/// A folder that has one of these is a virtual environment, or Cargo's output.
pub const MARKS_OF_A_GENERATED_FOLDER: [&str; 3] = ["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"];

/// Whether a name is of something that tools leave behind.
pub fn is_ignored_name(name: &str) -> bool {
    name.starts_with(['.', '#'])
        || IGNORED_NAMES.contains(&name)
        || EDITOR_ENDINGS.iter().any(|end| name.ends_with(end))
}

pub fn is_ignored(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // The results file that this run has open, and SQLite's files beside it.
    let is_results = name.ends_with("-writer")
        || name.ends_with("-journal")
        || path.with_file_name(format!("{name}-writer")).exists();
    is_ignored_name(&name) || is_results || MARKS_OF_A_GENERATED_FOLDER.iter().any(|mark| path.join(mark).exists())
}

/// The folder itself, or the one inside it if that is all it holds, as when a folder was zipped.
pub fn inner_folder(folder: &Path) -> PathBuf {
    let mut folder = folder.to_owned();
    loop {
        let Ok(entries) = folder.read_dir() else { return folder };
        let mut kept = entries.flatten().filter(|entry| !is_ignored(&entry.path()));
        match (kept.next(), kept.next()) {
            (Some(only), None) if only.file_type().is_ok_and(|kind| kind.is_dir()) => folder = only.path(),
            _ => return folder,
        }
    }
}

/// All that counts in a folder, relative to it and in order. Links are listed, and not followed.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let root = Path::new(".").join(folder);
    let walk = WalkDir::new(&root).min_depth(1).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| !is_ignored(entry.path())) {
        let entry = entry.map_err(|error| format!("it cannot be read: {error}"))?;
        if entry.file_type().is_file() || entry.file_type().is_symlink() {
            files.push(entry.path().strip_prefix(&root).expect("the walk stays below its root").to_owned());
        }
        if files.len() > MAX_FILES {
            return Err(too_many_files());
        }
    }
    Ok(files)
}

pub fn too_many_files() -> String {
    format!("it has more than the limit of {MAX_FILES} files")
}

pub fn too_many_bytes() -> String {
    format!("it is larger than the limit of {} MiB", MAX_BYTES >> 20)
}

pub fn is_executable(file: &Path) -> bool {
    #[cfg(unix)]
    return file.metadata().is_ok_and(|metadata| std::os::unix::fs::MetadataExt::mode(&metadata) & 0o111 != 0);
    #[cfg(not(unix))]
    return file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"));
}

/// Writes a file below `root` that anyone can read, whatever the umask, since a confined bot may run as another user.
pub fn write(root: &Path, name: &Path, contents: &mut dyn io::Read, is_executable: bool) -> io::Result<u64> {
    let path = root.join(name);
    std::fs::create_dir_all(path.parent().unwrap_or(root))?;
    let written = io::copy(contents, &mut std::fs::File::create(&path)?)?;
    set_mode(&path, if is_executable { 0o755 } else { 0o644 })?;
    for folder in name.ancestors().skip(1) {
        set_mode(&root.join(folder), 0o755)?;
    }
    Ok(written)
}

#[cfg(unix)]
fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

#[cfg(not(unix))]
fn set_mode(_: &Path, _: u32) -> io::Result<()> {
    Ok(())
}

/// The files in a folder and below it, hidden ones too, with no link followed.
pub fn everything_in(folder: &Path) -> impl Iterator<Item = walkdir::DirEntry> {
    WalkDir::new(folder).follow_root_links(false).into_iter().flatten().filter(|entry| entry.file_type().is_file())
}
