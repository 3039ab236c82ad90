//! Builds Java as its author's IDE would: with packages, resources and jars, whatever its files were renamed to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::compile::{as_argument, built, words};
use crate::program::{Builder, Program, extension};
use crate::sources::source_text;

const CLASSES: &str = ".classes";
const KIT_CLASS: &str = "RectanglesKit";
/// Jars in these are the project itself as it was last built, or a build tool.
const NO_LIBRARIES: [&str; 5] = ["target", "build", "out", "dist", "gradle"];

/// `files` are all that go with `main`, by their names in `folder`.
pub fn program(folder: &Path, files: &[PathBuf], main: &Path) -> Program {
    let text = source_text(&folder.join(main));
    let class = proper_name(main, &text).file_stem().unwrap_or_default().display().to_string();
    let class = package_of(&text).map_or(class.clone(), |package| format!("{package}.{class}"));
    let jars: Vec<&PathBuf> = files.iter().filter(|file| is_library(file)).collect();

    // The source path finds a kit that was supplied.
    let mut build = words(&["javac", "-encoding", "UTF-8", "-sourcepath", ".", "-d", CLASSES]);
    if !jars.is_empty() {
        build.extend(["-cp".to_owned(), class_path(jars.iter().copied())]);
    }
    for file in files.iter().filter(|file| extension(file) == "java" && !is_module_declaration(file)) {
        build.push(as_argument(&proper_name(file, &source_text(&folder.join(file)))));
    }

    let classes = PathBuf::from(CLASSES);
    let resources = resource_folders(folder, files);
    let path = class_path([&classes].into_iter().chain(&resources).chain(jars));
    built(Builder::Compiler, build, words(&["java", "-cp", &path, &class]))
}

/// The name that `javac` demands of a file with this text: that of its public class.
pub fn proper_name(file: &Path, text: &str) -> PathBuf {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let classes = top_classes(text);
    let public = classes.iter().find(|(_, is_public)| *is_public);
    let named = public.or_else(|| classes.iter().find(|(name, _)| *name == stem)).or(classes.first());
    // A file with no public class may have any name, unless it was that of its only class.
    match named.filter(|_| public.is_some() || classes.len() == 1) {
        Some((name, _)) => file.with_file_name(format!("{name}.java")),
        None => file.with_extension("java"),
    }
}

/// Eclipse adds one to every project, and it would hide the kit and the jars.
pub fn is_module_declaration(file: &Path) -> bool {
    file.ends_with("module-info.java")
}

/// The package in which these sources expect the kit. Code in a package cannot name a class outside all packages.
pub fn package_for_the_kit(texts: &[String]) -> Option<String> {
    let imported = texts.iter().flat_map(|text| text.lines()).find_map(|line| {
        let name = line.trim().strip_prefix("import ")?.trim_start_matches("static ").trim();
        Some(name.split_once(&format!(".{KIT_CLASS}"))?.0)
    });
    let own = || package_of(texts.iter().find(|text| text.contains(KIT_CLASS))?);
    imported.or_else(own).filter(|package| package.split('.').all(is_identifier)).map(str::to_owned)
}

fn is_identifier(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || "_$".contains(letter))
}

fn package_of(text: &str) -> Option<&str> {
    text.lines().find_map(|line| line.trim().strip_prefix("package ")?.split_once(';')).map(|(name, _)| name.trim())
}

/// The classes that are declared outside all braces, each with whether it is public.
fn top_classes(text: &str) -> Vec<(String, bool)> {
    let mut outside = String::new();
    let mut depth = 0_u32;
    let mut rest = text;
    while let Some(letter) = rest.chars().next() {
        let mut length = letter.len_utf8();
        let up_to = |end: &str| rest[2..].find(end).map_or(rest.len(), |at| at + 2 + end.len());
        match letter {
            '/' if rest.starts_with("//") => length = up_to("\n"),
            '/' if rest.starts_with("/*") => length = up_to("*/"),
            '"' | '\'' => length = length_of_literal(rest, letter),
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 {
            outside.push(if letter == '}' {
                ';'
            } else if length > letter.len_utf8() {
                ' '
            } else {
                letter
            });
        }
        rest = &rest[length..];
    }

    let declared = |statement: &str| {
        let words: Vec<&str> = statement
            .split(|letter: char| letter.is_whitespace() || "<(".contains(letter))
            .filter(|word| !word.is_empty())
            .collect();
        let keyword = words.iter().position(|word| ["class", "interface", "enum", "record"].contains(word))?;
        let name = words.get(keyword + 1).filter(|name| is_identifier(name))?;
        Some(((*name).to_owned(), words[..keyword].contains(&"public")))
    };
    outside.split(';').filter_map(declared).collect()
}

fn length_of_literal(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => _ = letters.next(),
            _ if letter == quote => return at + 1,
            _ => {}
        }
    }
    text.len()
}

fn is_library(file: &Path) -> bool {
    extension(file) == "jar" && !file.iter().any(|part| NO_LIBRARIES.iter().any(|name| part == *name))
}

/// Where `getResource` looks, if the code calls it: the folders called `resources`, and those at which packages start.
fn resource_folders(folder: &Path, files: &[PathBuf]) -> BTreeSet<PathBuf> {
    let mut folders = BTreeSet::new();
    let mut is_used = false;
    for file in files {
        if extension(file) == "java" {
            let text = source_text(&folder.join(file));
            is_used |= text.contains("getResource") || text.contains("ResourceBundle");
            let depth = package_of(&text).map_or(0, |package| package.split('.').count());
            folders.insert(Path::new(".").join(file.ancestors().nth(1 + depth).unwrap_or(Path::new(""))));
        }
        let resources = file.ancestors().find(|above| above.ends_with("resources") || above.ends_with("res"));
        folders.extend(resources.map(|resources| Path::new(".").join(resources)));
    }
    if is_used { folders } else { BTreeSet::new() }
}

fn class_path<'a>(parts: impl Iterator<Item = &'a PathBuf>) -> String {
    let parts: Vec<String> = parts.map(|part| part.display().to_string()).collect();
    parts.join(if cfg!(windows) { ";" } else { ":" })
}

#[test]
fn a_file_is_named_after_its_public_class() {
    for (text, name) in [
        ("/* public class Old { */ package a;\npublic final class MyBot<T> { public class Inner {} }", "MyBot"),
        ("class Helper { char c = '{'; String s = \"}\\\" public class No\"; }\npublic record Step(int x) {}", "Step"),
        ("// public class Gone\nclass Only {}", "Only"),
        ("class One {} class Two {}", "MyBot (1)"),
        ("void main() {}", "MyBot (1)"),
    ] {
        assert_eq!(
            proper_name(Path::new("src/MyBot (1).java"), text),
            Path::new(&format!("src/{name}.java")),
            "{text}"
        );
    }
}
