//! A kit's reference, read from its source so that the two cannot differ.
//!
//! This is no parser of four languages. It relies on how the kits are laid out: one declaration to a line, indented by
//! its depth, with its comment next to it.

/// A class with its members. The first group has no name, and holds what belongs to no class.
#[derive(Default)]
pub struct Group {
    pub name: String,
    pub about: String,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub signature: String,
    pub about: String,
}

enum Item {
    Class(String),
    Member(String),
    Free(String),
}

pub fn reference(filename: &str, source: &str) -> Vec<Group> {
    let items = match filename.rsplit('.').next() {
        Some("py") => python(source),
        Some("cjs") => commented(source, |line, _| javascript(line, source)),
        Some("java") => commented(source, java),
        _ => commented(&public_cpp(source), |line, _| cpp(line)),
    };
    let mut groups = vec![Group::default()];
    for (item, about) in items {
        match item {
            Item::Class(name) => groups.push(Group { name, about, entries: Vec::new() }),
            Item::Member(signature) => {
                groups.last_mut().expect("there is one").entries.push(Entry { signature, about })
            }
            Item::Free(signature) => groups[0].entries.push(Entry { signature, about }),
        }
    }
    groups
}

fn depth(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// The text before the first of these marks.
fn before<'a>(text: &'a str, marks: &[&str]) -> &'a str {
    let end = marks.iter().filter_map(|mark| text.find(mark)).min();
    text[..end.unwrap_or(text.len())].trim()
}

/// A docstring follows its declaration.
fn python(source: &str) -> Vec<(Item, String)> {
    let mut items = Vec::new();
    let mut lines = source.lines().peekable();
    let mut is_in_public_class = false;
    let mut is_in_constructor = false;
    while let Some(line) = lines.next() {
        let mut text = line.trim().to_owned();
        while text.starts_with("def ") && !text.ends_with(':') && lines.peek().is_some() {
            text = format!("{text} {}", lines.next().unwrap_or_default().trim());
        }
        let function = text.strip_prefix("def ").map(|rest| {
            let tidy = rest.trim_end_matches(':').replace("( ", "(").replace(", )", ")");
            tidy.replace("(self, ", "(").replace("(self)", "()")
        });
        if depth(line) == 0 && !text.is_empty() {
            is_in_public_class = text.starts_with("class ") && !text.starts_with("class _");
        }
        if let Some(function) = &function {
            is_in_constructor = function.starts_with("__init__");
        }

        let item = match (depth(line), function) {
            (0, _) if is_in_public_class && !text.is_empty() => {
                Item::Class(before(&text["class ".len()..], &["(", ":"]).to_owned())
            }
            (0, Some(function)) => Item::Free(function),
            (0, None) if text.starts_with(char::is_uppercase) && text.contains(" = ") => Item::Free(text),
            (4, Some(method)) if is_in_public_class => Item::Member(method),
            (4, None) if is_in_public_class && text.starts_with(char::is_lowercase) => {
                Item::Member(before(&text, &[" ="]).to_owned())
            }
            (8, None) if is_in_public_class && is_in_constructor && text.starts_with("self.") => {
                Item::Member(before(&text["self.".len()..], &[" ="]).to_owned())
            }
            _ => continue,
        };
        let about = lines.next_if(|next| next.trim().starts_with("\"\"\"")).unwrap_or_default();
        if !matches!(&item, Item::Member(name) | Item::Free(name) if name.starts_with('_')) {
            items.push((item, about.trim().trim_start_matches("\"\"\"").trim_end_matches("\"\"\"").to_owned()));
        }
    }
    items
}

/// For languages in which a comment comes before its declaration. `read` gets each line of code, and the one before it.
fn commented(source: &str, read: impl Fn(&str, &str) -> Option<Item>) -> Vec<(Item, String)> {
    let mut items = Vec::new();
    let mut comment: Vec<String> = Vec::new();
    let mut previous = "";
    for line in source.lines() {
        let text = line.trim();
        if ["/**", "*", "///"].iter().any(|start| text.starts_with(start)) {
            let words = text.trim_end_matches("*/").trim_start_matches(['/', '*']).trim();
            match jsdoc_item(words) {
                Some(item) => items.push(item),
                None => comment.push(prose(words)),
            }
        } else if !text.starts_with("template") {
            let about = std::mem::take(&mut comment).join(" ");
            items.extend(read(line, previous).map(|item| (item, before(&about, &["<p>"]).to_owned())));
            previous = text;
        }
    }
    items
}

/// The part of a comment's line that is for people.
fn prose(words: &str) -> String {
    match words.strip_prefix('@') {
        Some(tag) if tag.starts_with("type ") => tag.rsplit_once('}').map_or("", |(_, rest)| rest).trim().to_owned(),
        Some(_) => String::new(),
        None if words.contains("{@") => words.replace("{@code ", "`").replace("{@link #", "`").replace('}', "`"),
        None => words.to_owned(),
    }
}

/// A type that only a comment declares.
fn jsdoc_item(words: &str) -> Option<(Item, String)> {
    let (tag, rest) = words.split_once(" {")?;
    let (kind, rest) = rest.rsplit_once("} ")?;
    let (name, about) = rest.split_once(' ').unwrap_or((rest, ""));
    let item = match tag {
        "@typedef" if ["Start", "Round"].contains(&name) => return None,
        "@typedef" if kind == "object" => Item::Class(name.to_owned()),
        "@typedef" => Item::Free(format!("{name} = {kind}")),
        "@property" => Item::Member(format!("{}: {kind}", name.trim_matches(['[', ']']))),
        _ => return None,
    };
    Some((item, about.to_owned()))
}

fn javascript(line: &str, source: &str) -> Option<Item> {
    let text = line.trim();
    let exports = source.rsplit("module.exports").next()?;
    if let Some(function) = line.trim_start_matches("async ").strip_prefix("function ") {
        return exports
            .contains(before(function, &["("]))
            .then(|| Item::Free(function.trim_end_matches(" {").to_owned()));
    }
    if let Some(class) = line.strip_prefix("class ") {
        return Some(Item::Class(before(class, &["{"]).to_owned()));
    }
    let name = before(text, &["("]);
    let is_method =
        depth(line) == 2 && text.ends_with(") {") && name.chars().all(|letter| letter.is_ascii_alphabetic());
    if is_method && !["constructor", "for", "if", "while"].contains(&name) {
        return Some(Item::Member(text.trim_end_matches(" {").to_owned()));
    }
    // Fields are set in the constructor, and some again in a later method.
    let position = line.as_ptr() as usize - source.as_ptr() as usize;
    let is_in_constructor = source[..position].rfind("  constructor(") > source[..position].rfind("\n  }\n");
    let field = text.strip_prefix("this.").filter(|rest| is_in_constructor && !rest.starts_with('#'))?;
    Some(Item::Member(before(field, &[" ="]).to_owned()))
}

fn java(line: &str, previous: &str) -> Option<Item> {
    let text = line.trim().strip_prefix("public ").filter(|_| previous != "@Override")?;
    let signature = before(text, &[" {", " =", ";"]).replace("final ", "");
    Some(match signature.split_once("class ") {
        Some((_, name)) => Item::Class(name.to_owned()),
        None => Item::Member(signature),
    })
}

/// Without the namespace `detail`, the private parts of classes, and the bodies of free functions.
fn public_cpp(source: &str) -> String {
    let mut hidden_until = None;
    let is_public = |line: &&str| {
        match (hidden_until, *line) {
            (None, "namespace detail {") => hidden_until = Some("}  // namespace detail"),
            (None, "private:") => hidden_until = Some("};"),
            (None, _) if depth(line) == 0 && line.ends_with(") {") => {
                hidden_until = Some("}");
                return true;
            }
            (Some(end), _) if *line == end => hidden_until = None,
            _ => {}
        }
        hidden_until.is_none()
    };
    source.lines().filter(is_public).collect::<Vec<_>>().join("\n")
}

fn cpp(line: &str) -> Option<Item> {
    let text =
        line.trim().trim_start_matches("[[nodiscard]] ").trim_start_matches("inline ").trim_start_matches("virtual ");
    if let Some(class) = line.strip_prefix("struct ").or(line.strip_prefix("class ")) {
        return Some(Item::Class(before(class, &["{"]).to_owned()));
    }
    let is_function = before(text, &[" ="]).contains('(');
    let signature = if is_function { before(text, &[" {", " = 0;", ";"]) } else { before(text, &[" =", ";"]) };
    let signature = signature.replace("/*", "").replace("*/", "");
    let is_declaration = text.starts_with(char::is_alphabetic) && !text.contains("operator");
    match depth(line) {
        0 if is_declaration && is_function => Some(Item::Free(signature)),
        4 if is_declaration => Some(Item::Member(signature)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kit_lists_the_same_things_and_nothing_private() {
        let kits = [
            "python/rectangles_kit.py",
            "javascript/rectangles_kit.cjs",
            "cpp/rectangles_kit.hpp",
            "java/RectanglesKit.java",
        ];
        for kit in kits {
            let source = std::fs::read_to_string(format!("{}/../../bots/{kit}", env!("CARGO_MANIFEST_DIR"))).unwrap();

            let groups = reference(kit, &source);

            let names_in = |group: &Group| -> Vec<String> {
                let name = |entry: &Entry| {
                    before(&entry.signature, &["(", ": "]).rsplit(' ').next().unwrap().replace('_', "").to_lowercase()
                };
                group.entries.iter().map(name).collect()
            };
            let group = |name: &str| groups.iter().find(|group| group.name == name).expect(kit);
            let mut in_game = names_in(group("Game"));
            in_game.retain(|name| !["param", "referee"].contains(&name.as_str()));
            in_game.sort();
            let expected = "board enemies gain height isfree ismine leftms mark params random randomcell robots round rules scores seat \
                teams totalms trace wetrounds width";
            assert_eq!(in_game.join(" "), expected, "{kit}");
            assert_eq!(names_in(group("Robot")), ["index", "pos", "move", "walkto"], "{kit}");
            let all: Vec<String> = groups.iter().flat_map(names_in).collect();
            assert!(
                ["run", "play", "place", "distance", "border"].iter().all(|name| all.contains(&name.to_string())),
                "{kit}: {all:?}"
            );
            let gain = group("Game").entries.iter().find(|entry| entry.signature.contains("gain(")).unwrap();
            assert_eq!(gain.about, "The points for closing a rectangle now, or 0 if it cannot be closed.", "{kit}");
            assert!(kit.ends_with("java") || names_in(group("Bot")) == ["place", "play", "end"], "{kit}");
        }
    }
}
