//! Reads and writes manifests: the files that say how to start an outside bot.

use std::path::{Path, PathBuf};

use rectangles_base::{Node, Result, quoted};
use rectangles_sim::recipe::{ParamKind, ParamSpec};

use super::program::{Home, Program, ProgramParam, split};

const FIELDS: &[&str] = &["name", "about", "command", "folder", "build", "params", "keep_alive", "sources"];
const MAX_WORDS: usize = 1_000;

pub struct Manifest {
    pub name: Option<String>,
    pub about: String,
    pub program: Program,
}

impl Manifest {
    pub fn read(root: Node, file: &Path) -> Result<Self> {
        let folder = file.parent().unwrap_or(Path::new(""));
        let fields = root.file_fields(FIELDS)?;
        let sources = fields.read("sources", |node| read_strings(node.list()))?.unwrap_or_default();
        let program = Program {
            params: fields.read("params", read_params)?.unwrap_or_default(),
            words: read_command(fields.require("command")?)?,
            folder: fields.read("folder", Node::string)?.map_or(folder.to_owned(), |inner| folder.join(inner)),
            build: fields.read("build", read_command)?,
            keep_alive: fields.read("keep_alive", Node::flag)?.unwrap_or_default(),
            sources: sources.into_iter().map(PathBuf::from).collect(),
            home: Home::shared(folder),
            manifest: Some(file.to_owned()),
            ..Program::default()
        };
        let name = fields.read("name", Node::string)?;
        let about = fields.read("about", Node::string)?.unwrap_or_default();
        Ok(Self { name, about, program })
    }
}

fn read_strings(nodes: Vec<Node>) -> Result<Vec<String>> {
    nodes.into_iter().map(Node::string).collect()
}

/// A line, or a list of words.
fn read_command(node: Node) -> Result<Vec<String>> {
    if node.is_string() {
        split(&node.string()?).map_err(|cause| node.error(cause))
    } else {
        read_strings(node.list_of("words", MAX_WORDS)?)
    }
}

fn read_params(node: Node) -> Result<Vec<ProgramParam>> {
    node.entries()?.into_iter().map(|(name, node)| read_param(name, node)).collect()
}

/// A plain value, or `(value: 6, min: 3, max: 20)`. A decimal point anywhere makes it a fraction.
fn read_param(name: String, node: Node) -> Result<ProgramParam> {
    let mut value = node;
    let mut range = None;
    if node.written().contains('(') {
        let fields = node.fields(&["value", "min", "max"])?;
        value = fields.require("value")?;
        range = Some([fields.require("min")?, fields.require("max")?]);
    }

    let is_whole = |node: &Node| node.whole("", i64::MIN..=i64::MAX).is_ok();
    let kind = if value.flag().is_ok() {
        ParamKind::Flag
    } else if is_whole(&value) && range.iter().flatten().all(is_whole) {
        ParamKind::Int
    } else {
        ParamKind::Float
    };

    let mut spec = ParamSpec::unbounded(kind);
    if let Some([min, max]) = range {
        spec.min = spec.read(min)?;
        spec.max = spec.read(max)?;
    }
    spec.default = spec.read(value)?;
    Ok(ProgramParam { name, spec, value: spec.default })
}

/// `folder` is where the bot runs, as the manifest is to name it.
pub fn write(program: &Program, about: &str, folder: &Path) -> String {
    let mut fields = vec![
        "version: 1".to_owned(),
        format!("about: {}", quoted(about)),
        format!("command: {}", list(&program.words)),
    ];
    if folder != Path::new("") {
        fields.push(format!("folder: {}", quoted(&folder.to_string_lossy())));
    }
    if let Some(build) = &program.build {
        fields.push(format!("build: {}", list(build)));
    }
    if !program.sources.is_empty() {
        let sources: Vec<String> = program.sources.iter().map(|path| path.display().to_string()).collect();
        fields.push(format!("sources: {}", list(&sources)));
    }
    if program.keep_alive {
        fields.push("keep_alive: true".to_owned());
    }
    if !program.params.is_empty() {
        let lines: String = program.params.iter().map(|param| format!("        {},\n", param_text(param))).collect();
        fields.push(format!("params: {{\n{lines}    }}"));
    }
    format!("Manifest(\n    {},\n)\n", fields.join(",\n    "))
}

fn list(texts: &[String]) -> String {
    let items: Vec<String> = texts.iter().map(|text| quoted(text)).collect();
    format!("[{}]", items.join(", "))
}

fn param_text(ProgramParam { name, spec, value }: &ProgramParam) -> String {
    let name = quoted(name);
    let [value, min, max] = [*value, spec.min, spec.max].map(|number| spec.kind.show(number));
    if spec.kind != ParamKind::Flag && spec.is_bounded() {
        format!("{name}: (value: {value}, min: {min}, max: {max})")
    } else {
        format!("{name}: {value}")
    }
}
