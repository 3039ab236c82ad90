//! A bot's own source, without its comments and layout.

use std::path::Path;

use rectangles_bots::{Bot, is_own_source, source_text};

/// In these languages `#` starts a comment. The others have `//` and `/* */`.
const WITH_HASH_COMMENTS: [&str; 7] = ["py", "pyx", "sh", "rb", "pl", "r", "jl"];

#[derive(Default)]
pub struct Code(Vec<File>);

#[derive(Clone)]
struct File {
    name: String,
    bare: String,
}

impl Code {
    /// A recipe is taken as it plays, however it is spelled.
    pub fn of(bot: &Bot) -> Self {
        let mut files = match bot.recipe() {
            Some(recipe) => vec![File { name: "the recipe".to_owned(), bare: bare(&recipe.to_ron(""), "ron") }],
            None => {
                let mut paths = bot.own_files();
                paths.sort();
                paths.dedup();
                let named = paths.iter().filter_map(|path| Some((path, Path::new(path.file_name()?))));
                let sources = named.filter(|(_, name)| is_own_source(name) && language_of(name) != "ron");
                let read = |(path, name): (&std::path::PathBuf, &Path)| File {
                    name: name.display().to_string(),
                    bare: bare(&source_text(path), &language_of(name)),
                };
                sources.map(read).filter(|file| !file.bare.is_empty()).collect()
            }
        };
        files.sort_by(|a, b| a.bare.cmp(&b.bare));
        Self(files)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_language_of(&self, name: &str) -> bool {
        self.0.iter().any(|file| language_of(file.name.as_ref()) == language_of(name.as_ref()))
    }

    /// Without the files that differ from a starter's in nothing but their numbers.
    pub fn without(&self, starters: &[&Self]) -> Self {
        let shape = |file: &File| file.bare.replace(|sign: char| sign.is_ascii_digit() || sign == '.', "");
        let given: Vec<String> = starters.iter().flat_map(|starter| &starter.0).map(shape).collect();
        Self(self.0.iter().filter(|file| !given.contains(&shape(file))).cloned().collect())
    }

    /// Their names, if each file has its twin in the other.
    pub fn same_files(&self, other: &Self) -> Option<String> {
        let is_same = self.0.iter().map(|file| &file.bare).eq(other.0.iter().map(|file| &file.bare));
        let names = |(own, others): (&File, &File)| {
            if own.name == others.name { own.name.clone() } else { format!("{} and {}", own.name, others.name) }
        };
        (is_same && !self.is_empty()).then(|| Vec::from_iter(self.0.iter().zip(&other.0).map(names)).join("; "))
    }
}

fn language_of(name: &Path) -> String {
    name.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Without comments, Python's docstrings and white space, and with one kind of quote.
fn bare(text: &str, language: &str) -> String {
    let comments: &[(&str, &str)] = if WITH_HASH_COMMENTS.contains(&language) {
        &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''")]
    } else {
        &[("//", "\n"), ("/*", "*/")]
    };
    let mut bare = String::new();
    let mut quote = None;
    let mut rest = text;
    while let Some(sign) = rest.chars().next() {
        let comment = comments.iter().find_map(|(start, end)| Some((rest.strip_prefix(start)?, end)));
        if let Some((inside, end)) = comment.filter(|_| quote.is_none()) {
            rest = inside.split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        let is_quote = sign == '"' || sign == '\'';
        // A quote that is still open at the end of its line was an apostrophe, or one of Rust's lifetimes.
        if quote == Some(sign) || sign == '\n' {
            quote = None;
        } else if is_quote && quote.is_none() {
            quote = Some(sign);
        }
        if !sign.is_whitespace() {
            bare.push(if is_quote { '"' } else { sign });
        }
        rest = &rest[sign.len_utf8()..];
    }
    bare
}

#[test]
fn comments_and_layout_are_left_out_and_text_is_not() {
    assert_eq!(bare("'''Ann's.'''\r\nx = '#a'  # it's mine\n\ty=7//2", "py"), "x=\"#a\"y=7//2");
    assert_eq!(bare("#include <a>\n/* b\n*/ f(\"//c\"); // é", "cpp"), "#include<a>f(\"//c\");");
}
