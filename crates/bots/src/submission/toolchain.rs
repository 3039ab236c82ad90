//! Which compilers this machine has, so that what another compiler built is not used.

use std::path::Path;
use std::sync::LazyLock;

use crate::ask::ask;
use crate::hashing::stamp;
use crate::program::{Builder, Program};

/// A build may call any of these.
const COMPILERS: [&str; 4] = ["cc", "c++", "javac", "java"];

/// Their files may be only a version manager's stand-ins, which stay the same.
static C_VERSION: LazyLock<String> = LazyLock::new(|| version_of("cc"));
static RUST_VERSION: LazyLock<String> = LazyLock::new(|| version_of("rustc"));

/// A text that changes when the tools that would build this program do.
pub fn description(program: &Program) -> String {
    let Some([tool, ..]) = program.build.as_deref() else { return String::new() };
    let file_of = |name: &str| which::which(name).ok()?.canonicalize().ok().map(|file| (stamp(&file), file));
    let is_installed = !tool.contains(std::path::is_separator) || Path::new(tool).is_absolute();
    let files: Vec<_> = COMPILERS.into_iter().chain(is_installed.then_some(tool.as_str())).map(file_of).collect();

    let is_rust = program.builder == Builder::Cargo || ["cargo", "rustc"].contains(&tool.as_str());
    format!("{files:?} {}", if is_rust { &*RUST_VERSION } else { &*C_VERSION })
}

fn version_of(tool: &str) -> String {
    ask(Path::new(tool), &["--version"]).unwrap_or_default()
}
