//! Reads and writes recipe files.

use std::fmt::Write;

use super::conditions;
use crate::files::{Fields, Node, Result, quoted, unknown};
use crate::game::ROBOTS;
use crate::sim::{Job, MOST_STAGES, ParamKind, ParamSpec, Part, Recipe, Registry, Role, RoleSize, Stage};

pub const FIELDS: &[&str] = &["stages", "roles", "detector", "response"];
const MOST_ROLES: usize = 32;

pub fn read(fields: &Fields, registry: &Registry) -> Result<Recipe> {
    let Some(list) = fields.get("roles") else {
        return Ok(Recipe { roles: vec![read_role(fields, fields, RoleSize::Rest, registry)?] });
    };
    if let Some(stages) = fields.get("stages") {
        return Err(stages.error("a recipe has `stages` or `roles`, not both: move these into a role"));
    }
    let mut roles: Vec<Role> = Vec::new();
    for node in list.list_of("roles", MOST_ROLES)? {
        let own = node.fields(&["robots", "share", "stages", "detector", "response"])?;
        let size = match (own.get("robots"), own.get("share")) {
            (Some(_), Some(share)) => return Err(share.error("a role has `robots` or `share`, not both")),
            (Some(robots), None) => RoleSize::Count(robots.whole("robots", 0..=*ROBOTS.end())?),
            (None, Some(share)) => RoleSize::Share(share.number("share", 0.0..=1.0)?),
            (None, None) if roles.iter().any(|role| role.size == RoleSize::Rest) => {
                return Err(
                    node.error("only one role can take the robots that are left: give this one `robots` or `share`")
                );
            }
            (None, None) => RoleSize::Rest,
        };
        roles.push(read_role(&own, fields, size, registry)?);
    }
    Ok(Recipe { roles })
}

/// A role with no detector or response of its own has the recipe's.
fn read_role(own: &Fields, recipe: &Fields, size: RoleSize, registry: &Registry) -> Result<Role> {
    let guard = |job: Job| {
        let node = own.get(job.name()).or(recipe.get(job.name()));
        node.map(|node| read_part(node, job, &[], registry).map(|(part, _)| part)).transpose()
    };
    let read_stage = |node| {
        let (part, fields) = read_part(node, Job::Stage, &["when", "until"], registry)?;
        Ok(Stage { part, when: fields.read("when", conditions::read)?, until: fields.read("until", conditions::read)? })
    };
    let stages =
        own.require("stages")?.list_of("stages", MOST_STAGES)?.into_iter().map(read_stage).collect::<Result<_>>()?;
    Ok(Role { size, stages, detector: guard(Job::Detector)?, response: guard(Job::Response)? })
}

fn read_part<'a>(node: Node<'a>, job: Job, extra: &[&str], registry: &Registry) -> Result<(Part, Fields<'a>)> {
    if node.word().is_empty() {
        return Err(node.expected(&format!("the name of a {}", job.name())));
    }
    let Some(strategy) = registry.find(job, node.word()) else {
        let names =
            registry.all().iter().filter(|strategy| strategy.job == job).map(|strategy| type_name(strategy.name));
        return Err(node.error(unknown(job.name(), node.word(), names)));
    };
    let known: Vec<&str> = strategy.params.iter().map(|param| param.name).chain(extra.iter().copied()).collect();
    let fields = node.fields(&known)?;
    let value = |param: &ParamSpec| fields.get(param.name).map_or(Ok(param.default), |node| read_value(node, param));
    let values = strategy.params.iter().map(value).collect::<Result<_>>()?;
    Ok((Part { strategy: strategy.clone(), values }, fields))
}

pub fn read_value(node: Node, param: &ParamSpec) -> Result<f64> {
    match param.kind {
        ParamKind::Int => node.whole(param.name, param.least as i64..=param.most as i64).map(|value| value as f64),
        ParamKind::Float => node.number(param.name, param.least..=param.most),
        ParamKind::Flag => node.flag().map(f64::from),
    }
}

/// A strategy's name as recipes write it: `BigSquare` for `big-square`.
fn type_name(name: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    name.split(['-', '_', ' ']).map(capitalised).collect()
}

pub fn write(recipe: &Recipe, about: &str) -> String {
    let mut text = format!("Recipe(\n    version: 1,\n    about: {},\n", quoted(about));
    match &recipe.roles[..] {
        [role] => write_role(&mut text, role, "    "),
        roles => {
            text += "    roles: [\n";
            for role in roles {
                text += "        Role(\n";
                match role.size {
                    RoleSize::Count(count) => _ = writeln!(text, "            robots: {count},"),
                    RoleSize::Share(share) => _ = writeln!(text, "            share: {share:?},"),
                    RoleSize::Rest => {}
                }
                write_role(&mut text, role, "            ");
                text += "        ),\n";
            }
            text += "    ],\n";
        }
    }
    text + ")\n"
}

fn write_role(text: &mut String, role: &Role, indent: &str) {
    _ = writeln!(text, "{indent}stages: [");
    for stage in &role.stages {
        let switches = [("when", &stage.when), ("until", &stage.until)].into_iter();
        let switches = switches
            .filter_map(|(name, condition)| Some(format!("{name}: {}", conditions::write(condition.as_ref()?))));
        _ = writeln!(text, "{indent}    {},", write_part(&stage.part, switches));
    }
    _ = writeln!(text, "{indent}],");
    for part in role.detector.iter().chain(&role.response) {
        _ = writeln!(text, "{indent}{}: {},", part.strategy.job.name(), write_part(part, [].into_iter()));
    }
}

fn write_part(part: &Part, extra: impl Iterator<Item = String>) -> String {
    let values = part.strategy.params.iter().zip(&part.values);
    let fields: Vec<String> =
        values.map(|(param, &value)| format!("{}: {}", param.name, param.kind.show(value))).chain(extra).collect();
    let name = type_name(part.strategy.name);
    if fields.is_empty() { name } else { format!("{name}({})", fields.join(", ")) }
}
