//! Which packages in `node_modules` a bot needs: those that its code imports, and those that they depend on. The rest
//! are its author's tools, and often have more files than a submission may.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::entry_point::is_a_test;
use crate::program::is_script;
use crate::sources::{language, quoted_in};

pub const FOLDER: &str = "node_modules";
const MANIFEST: &str = "package.json";

pub fn is_installed(file: &Path) -> bool {
    file.iter().any(|part| part == FOLDER)
}

/// The folder of the innermost package that a file is in.
pub fn package_of(file: &Path) -> Option<&Path> {
    let is_scope = |folder: &Path| folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"@"));
    let holds_packages = |folder: &Path| {
        folder.ends_with(FOLDER) || (is_scope(folder) && folder.parent().is_some_and(|above| above.ends_with(FOLDER)))
    };
    file.ancestors().find(|path| path.parent().is_some_and(holds_packages) && !is_scope(path))
}

/// Whether [`needed`] may want to read a file. Tests and a tool's settings import tools.
pub fn may_need_packages(file: &Path) -> bool {
    if is_installed(file) {
        return file.ends_with(MANIFEST);
    }
    is_script(file) && language(file) == "js" && !is_a_test(file) && !file.to_string_lossy().contains(".config.")
}

/// The folders of the packages. `read` gives the text of a file, if it is there.
pub fn needed<'a>(
    files: impl Iterator<Item = &'a PathBuf>,
    read: impl Fn(&Path) -> Option<String>,
) -> HashSet<PathBuf> {
    let mut wanted: Vec<(PathBuf, String)> = Vec::new();
    for file in files.filter(|file| !is_installed(file) && may_need_packages(file)) {
        let text = read(file).unwrap_or_default();
        let imports = text.lines().filter(|line| ["require", "import", "from"].iter().any(|word| line.contains(word)));
        wanted.extend(imports.flat_map(quoted_in).map(|name| (file.clone(), name)));
    }

    let mut packages = HashSet::new();
    while let Some((importer, name)) = wanted.pop() {
        let parts: Vec<&str> = name.split('/').take(if name.starts_with('@') { 2 } else { 1 }).collect();
        if parts.iter().any(|part| part.is_empty() || part.starts_with('.') || part.contains(['\\', ':'])) {
            continue;
        }
        // Node.js looks in each folder above the importer in turn.
        let mut places = importer.ancestors().map(|above| above.join(FOLDER).join(parts.join("/")));
        let Some((manifest, package)) = places.find_map(|place| Some((read(&place.join(MANIFEST))?, place))) else {
            continue;
        };
        if packages.insert(package.clone()) {
            let manifest: Value = serde_json::from_str(&manifest).unwrap_or_default();
            let lists =
                ["dependencies", "optionalDependencies", "peerDependencies"].map(|key| manifest[key].as_object());
            wanted.extend(
                lists.into_iter().flatten().flat_map(|list| list.keys()).map(|name| (package.clone(), name.clone())),
            );
        }
    }
    packages
}
