//! Reads and writes manifests: the files that say how to start an outside bot.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::program::{Program, ProgramParam, split};
use crate::bots::recipe::read_value;
use crate::files::{Fields, Node, Result, quoted};
use crate::sim::{ParamKind, ParamSpec};

pub const FIELDS: &[&str] = &["command", "folder", "build", "params", "keep_alive", "sources"];

/// `folder` is the manifest's own.
pub fn read(fields: &Fields, folder: &Path) -> Result<Program> {
    let texts = |node: Node| node.list().into_iter().map(Node::string).collect::<Result<Vec<_>>>();
    let words = |node: Node| {
        if node.is_string() {
            split(&node.string()?).map_err(|cause| node.error(cause))
        } else {
            node.list_of("words", 1_000).and_then(|_| texts(node))
        }
    };
    let params = fields
        .read("params", |node| node.entries()?.into_iter().map(|(name, node)| read_param(name, node)).collect())?;
    Ok(Program {
        words: words(fields.require("command")?)?,
        folder: fields.read("folder", Node::string)?.map_or(folder.to_owned(), |own| folder.join(own)),
        build: fields.read("build", words)?,
        params: params.unwrap_or_default(),
        keep_alive: fields.read("keep_alive", Node::flag)?.unwrap_or_default(),
        sources: fields.read("sources", texts)?.unwrap_or_default().into_iter().map(PathBuf::from).collect(),
    })
}

/// A plain value, or `(value: 6, min: 3, max: 20)`. A decimal point anywhere makes it a fraction.
fn read_param(name: String, node: Node) -> Result<ProgramParam> {
    let (value, range) = if node.written().contains('(') {
        let fields = node.fields(&["value", "min", "max"])?;
        (fields.require("value")?, Some([fields.require("min")?, fields.require("max")?]))
    } else {
        (node, None)
    };
    let is_whole = |node: &Node| node.whole("", i64::MIN..=i64::MAX).is_ok();
    let mut spec = match value.flag() {
        Ok(_) => ParamSpec::open(ParamKind::Flag),
        Err(_) if is_whole(&value) && range.iter().flatten().all(is_whole) => ParamSpec::open(ParamKind::Int),
        Err(_) => ParamSpec::open(ParamKind::Float),
    };
    if let Some([least, most]) = range {
        spec.least = read_value(least, &spec)?;
        spec.most = read_value(most, &spec)?;
    }
    spec.default = read_value(value, &spec)?;
    Ok(ProgramParam { name, spec, value: spec.default })
}

/// `folder` is where the bot runs, as the manifest is to name it.
pub fn write(program: &Program, about: &str, folder: &Path) -> String {
    let list = |texts: &[String]| format!("[{}]", texts.iter().map(|text| quoted(text)).collect::<Vec<_>>().join(", "));
    let mut text =
        format!("Manifest(\n    version: 1,\n    about: {},\n    command: {},\n", quoted(about), list(&program.words));
    if folder != Path::new("") {
        _ = writeln!(text, "    folder: {},", quoted(&folder.to_string_lossy()));
    }
    if let Some(build) = &program.build {
        _ = writeln!(text, "    build: {},", list(build));
    }
    if !program.sources.is_empty() {
        _ = writeln!(
            text,
            "    sources: {},",
            list(&Vec::from_iter(program.sources.iter().map(|path| path.display().to_string())))
        );
    }
    if program.keep_alive {
        text += "    keep_alive: true,\n";
    }
    if !program.params.is_empty() {
        text += "    params: {\n";
        for ProgramParam { name, spec, value } in &program.params {
            let [value, least, most] = [*value, spec.least, spec.most].map(|number| spec.kind.show(number));
            let ranged = spec.kind != ParamKind::Flag && spec.is_bounded();
            _ = writeln!(
                text,
                "        {}: {},",
                quoted(name),
                if ranged { format!("(value: {value}, min: {least}, max: {most})") } else { value }
            );
        }
        text += "    },\n";
    }
    text + ")\n"
}
