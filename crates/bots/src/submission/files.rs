//! The files of a submission: which count, and how they are copied.

use std::io;
use std::path::{Path, PathBuf};

use rectangles_base::shortened;
use walkdir::WalkDir;

use super::node_packages;
use crate::folder;
use crate::program::extension;
use crate::sources::{is_build_file, is_code, source_text};

const IGNORED_NAMES: [&str; 6] = ["__MACOSX", "__pycache__", "CMakeFiles", "Thumbs.db", "desktop.ini", "nohup.out"];
const EDITOR_ENDINGS: [&str; 6] = ["~", ".swp", ".bak", ".orig", ".iml", ".pyc"];
/// A folder that has one of these is a virtual environment, or the output of Cargo or CMake.
const MARKS_OF_A_GENERATED_FOLDER: [&str; 4] = ["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt"];
/// The endings of what is unpacked in place of a link, and of a second entry of one name.
pub const A_LINK: &str = "link-in-archive";
pub const A_TWIN: &str = "twice-in-archive";

/// How much more may be unpacked or copied.
#[derive(Clone, Copy)]
pub struct Room {
    files: usize,
    pub bytes: u64,
    limits: (usize, u64),
    is_exceeded: bool,
}

impl Room {
    pub const FOR_A_BOT: Self = Self::new(5_000, 256 << 20);
    pub const FOR_A_DOWNLOAD: Self = Self::new(100_000, 2 << 30);

    const fn new(files: usize, bytes: u64) -> Self {
        Self { files, bytes, limits: (files, bytes), is_exceeded: false }
    }

    /// Once the bytes have run out, it always fails.
    pub fn take(&mut self, files: usize, bytes: u64) -> Result<(), String> {
        if files > self.files {
            return Err(format!("it has more than the limit of {} files", self.limits.0));
        }
        self.is_exceeded |= bytes > self.bytes;
        if self.is_exceeded {
            return Err(self.too_many_bytes());
        }
        self.files -= files;
        self.bytes -= bytes;
        Ok(())
    }

    pub fn too_many_bytes(&self) -> String {
        format!("it is larger than the limit of {} MiB", self.limits.1 >> 20)
    }
}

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
    let has_a_mark = || MARKS_OF_A_GENERATED_FOLDER.iter().any(|mark| path.join(mark).exists());
    is_ignored_name(&name) || is_results || (has_a_mark() && is_generated(&folder::entries(path)))
}

/// Whether a folder with these entries is a tool's. One that also has source is a project that the tool was run in.
pub fn is_generated(entries: &[impl AsRef<Path>]) -> bool {
    let mut entries = entries.iter().map(AsRef::as_ref);
    let is_source = |entry: &Path| {
        entry.ends_with("src")
            || entry.ends_with("CMakeLists.txt")
            || ["py", "js", "java", "ron"].contains(&extension(entry).as_str())
    };
    entries.clone().any(|entry| MARKS_OF_A_GENERATED_FOLDER.iter().any(|mark| entry.ends_with(mark)))
        && !entries.any(is_source)
}

/// What is directly in a folder and counts, in order.
pub fn kept_entries(folder: &Path) -> Vec<PathBuf> {
    let mut entries = folder::entries(folder);
    entries.retain(|entry| !is_ignored(entry));
    entries
}

/// The one thing in a folder, apart from empty folders, if it is no link.
pub fn only_entry(folder: &Path) -> Option<PathBuf> {
    let mut entries = kept_entries(folder);
    if entries.len() > 1 {
        entries.retain(|entry| !entry.is_dir() || walk(entry).flatten().any(|found| !found.file_type().is_dir()));
    }
    entries.pop().filter(|only| entries.is_empty() && !only.is_symlink())
}

/// The project in a folder: the folder itself, or the one inside it if that holds all its code, as when a folder was
/// zipped. It is never a package that the code imports by name.
pub fn inner_folder(folder: &Path) -> PathBuf {
    let is_a_project = |inner: &PathBuf| {
        let has_a_build_file = || folder::entries(inner).iter().any(|file| is_build_file(file));
        inner.is_dir() && (folder::bot_file(inner).is_ok() || has_a_build_file())
    };
    if is_a_project(&folder.to_owned()) {
        return folder.to_owned();
    }
    let holds_all_code = |inner: &PathBuf| {
        let mut others = kept_entries(folder).into_iter().filter(|entry| entry != inner);
        !others.any(|entry| walk(&entry).flatten().any(|found| is_code(found.path()) || is_build_file(found.path())))
    };
    let only = only_entry(folder).filter(|only| only.is_dir() && !is_imported_by_name(only));
    let inner = only.or_else(|| kept_entries(folder).into_iter().filter(is_a_project).find(holds_all_code));
    inner.filter(|inner| !inner.is_symlink()).map_or_else(|| folder.to_owned(), |inner| inner_folder(&inner))
}

fn is_imported_by_name(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let starts = [format!("from {name}."), format!("from {name} "), format!("import {name}."), "from .".to_owned()];
    let scripts = folder::entries(folder).into_iter().filter(|file| extension(file) == "py");
    let imports_it =
        |text: String| text.lines().any(|line| starts.iter().any(|start| line.trim_start().starts_with(start)));
    !folder.join(&*name).exists()
        && !folder.join(format!("{name}.py")).exists()
        && scripts.map(|file| source_text(&file)).any(imports_it)
}

/// A folder and all that counts in it, but for installed packages.
fn walk(folder: &Path) -> impl Iterator<Item = walkdir::Result<walkdir::DirEntry>> {
    let counts = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || (entry.file_name() != node_packages::FOLDER && !is_ignored(entry.path()))
    };
    WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(counts)
}

/// All that counts in a folder, relative to it and in order. Links are listed, and not followed.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let root = Path::new(".").join(folder);
    let mut room = Room::FOR_A_BOT;
    let mut files = list_below(&root, &root, &mut room)?;

    let read = |name: &Path| root.join(name).is_file().then(|| source_text(&root.join(name)));
    let mut packages = Vec::from_iter(node_packages::needed(files.iter(), read));
    packages.sort();
    for package in packages {
        files.extend(list_below(&root, &root.join(package), &mut room)?);
    }
    Ok(files)
}

fn list_below(root: &Path, folder: &Path, room: &mut Room) -> Result<Vec<PathBuf>, String> {
    let mut files = Vec::new();
    for entry in walk(folder) {
        let entry = entry.map_err(|error| format!("it cannot be read: {error}"))?;
        if entry.depth() == 0 || !(entry.file_type().is_file() || entry.file_type().is_symlink()) {
            continue;
        }
        let name = entry.path().strip_prefix(root).expect("the walk stays below its root");
        let marked = || shortened(&name.with_extension("").to_string_lossy(), 100);
        match extension(name).as_str() {
            A_LINK => return Err(format!("its entry `{}` is a link; zip the file itself", marked())),
            A_TWIN => return Err(format!("its archive has two entries called `{}`", marked())),
            _ => files.push(name.to_owned()),
        }
        room.take(1, 0)?;
    }
    Ok(files)
}

pub fn real_path(path: &Path) -> Result<PathBuf, String> {
    Path::new(".").join(path).canonicalize().map_err(|error| format!("{} cannot be read: {error}", path.display()))
}

/// The file that a name in a folder leads to. It must not leave the folder.
pub fn real_file(folder: &Path, name: &Path) -> Result<PathBuf, String> {
    let real = real_path(&folder.join(name))?;
    if real.starts_with(real_path(folder)?) && real.is_file() {
        return Ok(real);
    }
    Err(format!("`{}` is a link to something that is not one of its files", name.display()))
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
