//! Writes a new bot that plays at once.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::catalogue::shipped_source;
use super::folder::KIT_STEM;
use crate::files::{Error, Result};
use crate::sim::Registry;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    #[value(alias = "py")]
    Python,
    #[value(alias = "js")]
    Javascript,
    Rust,
    Recipe,
}

pub struct Scaffold {
    /// The first is the one to edit.
    pub files: Vec<PathBuf>,
    /// The word that enters the bot.
    pub spec: String,
}

/// `path` is the bot's name, with the folder to put it in if that is not the current one. `source` is the path or git
/// URL of this library, for Rust.
pub fn scaffold(path: &Path, language: Language, source: Option<&str>) -> Result<Scaffold> {
    let path = if path.extension().is_some_and(|ending| ["py", "js", "ron"].iter().any(|known| ending == *known)) {
        &path.with_extension("")
    } else {
        path
    };
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    check_name(name, language).map_err(|cause| Error::in_file(path, cause))?;
    let kit = |extension: &str, text: &str| {
        Some((path.with_file_name(format!("{KIT_STEM}.{extension}")), text.to_owned())).filter(|(kit, _)| !kit.exists())
    };
    let own = |extension: &str, text: &str| Some((path.with_extension(extension), text.to_owned()));
    let inside = |file: &str, text: &str| Some((path.join(file), text.replace("boxer", name)));
    let files = match language {
        Language::Python => vec![
            own("py", include_str!("../../bots/python/example.py")),
            kit("py", include_str!("../../bots/python/rectangles_kit.py")),
        ],
        Language::Javascript => vec![
            own(
                if is_in_module_package(path) { "cjs" } else { "js" },
                include_str!("../../bots/javascript/example.js"),
            ),
            kit("cjs", include_str!("../../bots/javascript/rectangles_kit.cjs")),
        ],
        Language::Recipe => vec![own("ron", include_str!("../../assets/scaffold/recipe.ron"))],
        Language::Rust => {
            let dependency = dependency(source)?;
            vec![
                inside("src/main.rs", include_str!("../../examples/boxer.rs")),
                inside("Cargo.toml", include_str!("../../assets/scaffold/cargo.toml.in"))
                    .map(|(file, text)| (file, text.replace("SOURCE", &dependency))),
                inside("bot.ron", include_str!("../../assets/scaffold/bot.ron")),
                inside(".gitignore", "/target\n"),
            ]
        }
    };
    let files: Vec<(PathBuf, String)> = files.into_iter().flatten().collect();
    write_new(&files)?;
    let entered = if language == Language::Rust { path } else { &files[0].0 };
    Ok(Scaffold { spec: entered.display().to_string(), files: files.into_iter().map(|(path, _)| path).collect() })
}

fn check_name(name: &str, language: Language) -> Result<(), String> {
    let allowed = |letter: char| {
        letter == '-'
            || letter == '_'
            || if language == Language::Rust { letter.is_ascii_alphanumeric() } else { letter.is_alphanumeric() }
    };
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(allowed) || name.len() > 64 {
        return Err("a bot's name starts with a letter, and has at most 64 letters, digits, - and _".to_owned());
    }
    // A Python file would hide the standard module of its name from the kit.
    let reserved =
        ["rectangles", KIT_STEM, "json", "typing", "dataclasses", "enum", "re", "types", "math", "collections", "test"];
    if reserved.contains(&name)
        || shipped_source(name).is_some()
        || Registry::default().all().iter().any(|strategy| strategy.name == name)
    {
        return Err(format!("the name `{name}` is taken; choose another, such as `my-{name}`"));
    }
    Ok(())
}

/// Whether Node would read a `.js` file there as an ES module, which has no `require`.
fn is_in_module_package(path: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or_default();
    let package = path.ancestors().skip(1).find_map(|folder| std::fs::read(folder.join("package.json")).ok());
    package
        .and_then(|text| serde_json::from_slice::<serde_json::Value>(&text).ok())
        .is_some_and(|package| package["type"] == "module")
}

/// The `path = …` or `git = …` of this library.
fn dependency(source: Option<&str>) -> Result<String> {
    let source = source.unwrap_or(env!("CARGO_MANIFEST_DIR"));
    if source.contains("://") {
        return Ok(format!("git = {}", serde_json::Value::from(source)));
    }
    match std::path::absolute(source) {
        Ok(folder) if folder.join("Cargo.toml").is_file() => {
            Ok(format!("path = {}", serde_json::Value::from(folder.to_string_lossy())))
        }
        _ => Err(Error::in_file(
            Path::new(source),
            "the source of Rectangles is not there; give its folder or git URL with --source",
        )),
    }
}

/// Writes all of the files or none, and never over another.
fn write_new(files: &[(PathBuf, String)]) -> Result<()> {
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Error::in_file(taken, "already exists, so nothing was written; choose another name"));
    }
    let mut made = Vec::new();
    for (path, text) in files {
        let file = std::fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| File::create_new(path));
        if let Err(error) = file.inspect(|_| made.push(path)).and_then(|mut file| file.write_all(text.as_bytes())) {
            made.into_iter().for_each(|path| _ = std::fs::remove_file(path));
            return Err(Error::writing(path, error));
        }
    }
    Ok(())
}
