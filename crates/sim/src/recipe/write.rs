//! Writes recipe files. Stored fingerprints depend on this text, so its layout must not change.

use rectangles_base::{decimal, quoted};

use super::roles::{Part, Recipe, Role, RoleSize};

const INDENT: &str = "    ";

impl Recipe {
    /// The text of a file that plays the same, with every parameter spelled out.
    pub fn to_ron(&self, about: &str) -> String {
        let mut fields = vec!["version: 1,".to_owned(), format!("about: {},", quoted(about))];
        if let [only] = &self.roles[..] {
            fields.extend(role_fields(only));
        } else {
            let roles = self.roles.iter().flat_map(role_lines).collect();
            fields.extend(block("roles: [", roles, "],"));
        }
        block("Recipe(", fields, ")").join("\n") + "\n"
    }
}

/// Indents lines between an opening and a closing one.
fn block(opening: &str, inside: Vec<String>, closing: &str) -> Vec<String> {
    let mut lines = vec![opening.to_owned()];
    lines.extend(inside.into_iter().map(|line| format!("{INDENT}{line}")));
    lines.push(closing.to_owned());
    lines
}

fn role_lines(role: &Role) -> Vec<String> {
    let mut fields = Vec::new();
    match role.size {
        RoleSize::Count(count) => fields.push(format!("robots: {count},")),
        RoleSize::Share(share) => fields.push(format!("share: {},", decimal(share))),
        RoleSize::Rest => {}
    }
    fields.extend(role_fields(role));
    block("Role(", fields, "),")
}

fn role_fields(role: &Role) -> Vec<String> {
    let mut stages = Vec::new();
    for stage in &role.stages {
        let mut conditions = Vec::new();
        if let Some(when) = &stage.when {
            conditions.push(format!("when: {when}"));
        }
        if let Some(until) = &stage.until {
            conditions.push(format!("until: {until}"));
        }
        stages.push(part_text(&stage.part, conditions) + ",");
    }

    let mut fields = block("stages: [", stages, "],");
    for part in role.detector_and_response() {
        fields.push(format!("{}: {},", part.strategy.kind.name(), part_text(part, Vec::new())));
    }
    fields
}

fn part_text(part: &Part, extra_fields: Vec<String>) -> String {
    let mut fields = Vec::new();
    for (param, &value) in part.strategy.params.iter().zip(&part.values) {
        fields.push(format!("{}: {}", param.name, param.kind.show(value)));
    }
    fields.extend(extra_fields);

    let name = type_name(part.strategy.name);
    if fields.is_empty() { name } else { format!("{name}({})", fields.join(", ")) }
}

/// A strategy's name as recipes write it: `BigSquare` for `big-square`.
pub fn type_name(name: &str) -> String {
    let mut joined = String::new();
    for word in name.split(['-', '_', ' ']) {
        let mut letters = word.chars();
        if let Some(first) = letters.next() {
            joined.extend(first.to_uppercase());
        }
        joined.extend(letters);
    }
    joined
}
