//! Writes a new bot that plays at once.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rectangles_base::{Error, Result, same_name};
use rectangles_bots::{KIT_STEM, rust_dependencies};
use rectangles_sim::recipe::{Registry, shipped_recipe_text};
use serde_json::Value;

const MAX_NAME_BYTES: usize = 64;
/// The name that the Rust templates use for the bot.
const TEMPLATE_NAME: &str = "boxer";
/// A Python file of such a name would hide a standard module from the kit.
const PYTHON_MODULES: [&str; 9] =
    ["json", "typing", "dataclasses", "enum", "re", "types", "math", "collections", "test"];
/// Cargo keeps these for its own folders, and builds no program of such a name.
const CARGO_FOLDERS: [&str; 4] = ["build", "deps", "examples", "incremental"];
/// One of these after a name is dropped.
const EXTENSIONS: [&str; 5] = ["py", "js", "cpp", "java", "ron"];

const JAVA_EXAMPLE: &str = include_str!("../bots/java/Example.java");
const JAVA_KIT: &str = include_str!("../bots/java/RectanglesKit.java");

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    #[value(alias = "py")]
    Python,
    #[value(alias = "js")]
    Javascript,
    #[value(alias = "c++")]
    Cpp,
    Java,
    Rust,
    Recipe,
}

pub struct Scaffold {
    /// The first is the one to edit.
    pub files: Vec<PathBuf>,
    /// The word that enters the bot.
    pub spec: String,
}

struct NewFile {
    path: PathBuf,
    text: String,
}

impl NewFile {
    fn new(path: PathBuf, text: &str) -> Self {
        Self { path, text: text.to_owned() }
    }
}

/// `path` is the bot's name, with the folder to put it in if that is not the current one. `source` is the path or git
/// URL of Rectangles, for Rust.
pub fn scaffold(path: &Path, language: Language, source: Option<&str>) -> Result<Scaffold> {
    let has_extension = path.extension().is_some_and(|ending| EXTENSIONS.iter().any(|known| ending == *known));
    let path = if has_extension { path.with_extension("") } else { path.to_owned() };
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    check_name(name, language).map_err(|cause| Error::in_file(&path, cause))?;

    let files = match language {
        Language::Python => {
            let bot = NewFile::new(path.with_extension("py"), include_str!("../bots/python/example.py"));
            with_kit(bot, "rectangles_kit.py", include_str!("../bots/python/rectangles_kit.py"))
        }
        Language::Javascript => {
            let extension = if is_in_module_package(&path) { "cjs" } else { "js" };
            let bot = NewFile::new(path.with_extension(extension), include_str!("../bots/javascript/example.js"));
            with_kit(bot, "rectangles_kit.cjs", include_str!("../bots/javascript/rectangles_kit.cjs"))
        }
        Language::Cpp => {
            let bot = NewFile::new(path.with_extension("cpp"), include_str!("../bots/cpp/example.cpp"));
            with_kit(bot, "rectangles_kit.hpp", include_str!("../bots/cpp/rectangles_kit.hpp"))
        }
        Language::Java => {
            let class = java_class(name);
            let bot =
                NewFile::new(path.with_file_name(format!("{class}.java")), &JAVA_EXAMPLE.replace("Example", &class));
            with_kit(bot, "RectanglesKit.java", JAVA_KIT)
        }
        Language::Recipe => {
            vec![NewFile::new(path.with_extension("ron"), include_str!("../assets/scaffold/recipe.ron"))]
        }
        Language::Rust => rust_crate(&path, name, source)?,
    };
    write_all_or_none(&files)?;

    let entered = if language == Language::Rust { &path } else { &files[0].path };
    let spec = entered.display().to_string();
    Ok(Scaffold { spec, files: files.into_iter().map(|file| file.path).collect() })
}

fn check_name(name: &str, language: Language) -> Result<(), String> {
    let is_allowed = |letter: char| match language {
        _ if letter == '-' || letter == '_' => true,
        Language::Rust | Language::Java => letter.is_ascii_alphanumeric(),
        _ => letter.is_alphanumeric(),
    };
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_allowed) || name.len() > MAX_NAME_BYTES {
        return Err(format!(
            "a bot's name starts with a letter, and has at most {MAX_NAME_BYTES} letters, digits, - and _"
        ));
    }

    if is_taken(name, language) {
        return Err(format!("the name `{name}` is taken; choose another, such as `my-{name}`"));
    }
    Ok(())
}

fn is_taken(name: &str, language: Language) -> bool {
    let is_ours = same_name(name, KIT_STEM) || name == "rectangles";
    let is_strategy = Registry::default().all().iter().any(|strategy| strategy.name == name);
    let is_taken_in_language = match language {
        // A Rust bot is entered by its bare name, which finds a shipped bot in any spelling.
        Language::Rust => {
            let is_shipped = Registry::default().built_in_bot(name).is_some();
            is_shipped || name.starts_with("rectangles-") || CARGO_FOLDERS.contains(&name)
        }
        Language::Java => is_used_in_java(&java_class(name)),
        _ => false,
    };
    is_ours
        || is_strategy
        || is_taken_in_language
        || shipped_recipe_text(name).is_some()
        || PYTHON_MODULES.contains(&name)
}

/// `MyBot` for `my-bot`.
fn java_class(name: &str) -> String {
    let words = name.split(['-', '_']).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_ascii_uppercase() + &word[1..]).collect()
}

/// Whether a class of this name would hide one that the kit or the example needs, such as `Robot` or `Math`.
fn is_used_in_java(class: &str) -> bool {
    let lines = JAVA_KIT.lines().chain(JAVA_EXAMPLE.lines());
    let code = lines.filter(|line| !line.trim_start().starts_with(['/', '*']));
    let mut words = code.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric()));
    class != "Example" && words.any(|word| word == class)
}

/// A kit that is already beside the bot is left as it is.
fn with_kit(bot: NewFile, kit_name: &str, text: &str) -> Vec<NewFile> {
    let kit = bot.path.with_file_name(kit_name);
    if kit.exists() { vec![bot] } else { vec![bot, NewFile::new(kit, text)] }
}

/// Whether Node would read a `.js` file there as an ES module, which has no `require`.
fn is_in_module_package(path: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or_default();
    let mut folders = path.ancestors().skip(1);
    let Some(package) = folders.find_map(|folder| std::fs::read(folder.join("package.json")).ok()) else {
        return false;
    };
    serde_json::from_slice::<Value>(&package).is_ok_and(|package| package["type"] == "module")
}

fn rust_crate(folder: &Path, name: &str, source: Option<&str>) -> Result<Vec<NewFile>> {
    let file = |path: &str, template: &str| NewFile::new(folder.join(path), &template.replace(TEMPLATE_NAME, name));
    let mut manifest = file("Cargo.toml", include_str!("../assets/scaffold/cargo.toml.in"));
    manifest.text += &dependencies(source)?;
    Ok(vec![
        file("src/main.rs", rectangles_sim::EXAMPLE_BOT),
        manifest,
        file("bot.ron", include_str!("../assets/scaffold/bot.ron")),
        file(".gitignore", "/target\n"),
    ])
}

/// The lines of `Cargo.toml` that say where `rectangles-sim` is.
fn dependencies(source: Option<&str>) -> Result<String> {
    if let Some(url) = source.filter(|source| source.contains("://")) {
        return Ok(format!("rectangles-sim = {{ git = {} }}\n", Value::from(url)));
    }

    let folder = match source {
        Some(source) => std::path::absolute(source).unwrap_or_default().join("crates").join("sim"),
        None => rectangles_sim::SOURCE_FOLDER.into(),
    };
    if !folder.join("Cargo.toml").is_file() {
        let advice = "the source of Rectangles is not there; give its folder or git URL with --source";
        return Err(Error::in_file(source.map_or(&*folder, Path::new), advice));
    }
    Ok(rust_dependencies(&folder))
}

/// It never writes over another file.
fn write_all_or_none(files: &[NewFile]) -> Result<()> {
    if let Some(taken) = files.iter().find(|file| file.path.symlink_metadata().is_ok()) {
        return Err(Error::in_file(&taken.path, "already exists, so nothing was written; choose another name"));
    }

    let mut created = Vec::new();
    for file in files {
        if let Err(error) = create(file, &mut created) {
            for path in created {
                _ = std::fs::remove_file(path);
            }
            return Err(Error::writing(&file.path, error));
        }
    }
    Ok(())
}

fn create<'a>(file: &'a NewFile, created: &mut Vec<&'a Path>) -> io::Result<()> {
    std::fs::create_dir_all(file.path.parent().unwrap_or(&file.path))?;
    let mut out = File::create_new(&file.path)?;
    created.push(&file.path);
    out.write_all(file.text.as_bytes())
}
