//! Reads recipe files.

use rectangles_base::{Fields, Node, Result, same_name, unknown};
use rectangles_core::ROBOTS;

use super::condition::Condition;
use super::migration::{dropped_params, tell_of_dropped};
use super::registry::Registry;
use super::roles::{MAX_STAGES, Part, Recipe, Role, RoleSize, Stage};
use super::strategy::StrategyKind;
use super::write::type_name;

const MAX_ROLES: usize = 32;

/// A recipe with what its file says about it.
pub struct RecipeFile {
    pub name: Option<String>,
    pub about: String,
    pub recipe: Recipe,
}

impl RecipeFile {
    pub fn read(root: Node, registry: &Registry) -> Result<Self> {
        root.choice("kind of bot file", &["Recipe"])?;
        let fields = root.file_fields(&["name", "about", "stages", "roles", "detector", "response"])?;
        let recipe = Recipe { roles: read_roles(&fields, registry)? };
        let name = fields.read("name", Node::string)?;
        let about = fields.read("about", Node::string)?.unwrap_or_default();
        Ok(Self { name, about, recipe })
    }
}

fn read_roles(fields: &Fields, registry: &Registry) -> Result<Vec<Role>> {
    let Some(list) = fields.get("roles") else {
        return Ok(vec![read_role(fields, fields, RoleSize::Rest, registry)?]);
    };
    if let Some(stages) = fields.get("stages") {
        return Err(stages.error("a recipe has `stages` or `roles`, not both: move these into a role"));
    }

    let mut roles: Vec<Role> = Vec::new();
    for node in list.list_of("roles", MAX_ROLES)? {
        let own = node.fields(&["robots", "share", "stages", "detector", "response"])?;
        let size = read_size(&own)?;
        if size == RoleSize::Rest && roles.iter().any(|role| role.size == RoleSize::Rest) {
            return Err(
                node.error("only one role can take the robots that are left: give this one `robots` or `share`")
            );
        }
        roles.push(read_role(&own, fields, size, registry)?);
    }
    Ok(roles)
}

fn read_size(role: &Fields) -> Result<RoleSize> {
    match (role.get("robots"), role.get("share")) {
        (Some(_), Some(share)) => Err(share.error("a role has `robots` or `share`, not both")),
        (Some(robots), None) => Ok(RoleSize::Count(robots.whole("robots", 0..=*ROBOTS.end())?)),
        (None, Some(share)) => Ok(RoleSize::Share(share.number("share", 0.0..=1.0)?)),
        (None, None) => Ok(RoleSize::Rest),
    }
}

/// A role with no detector or response of its own has the recipe's.
fn read_role(own: &Fields, recipe: &Fields, size: RoleSize, registry: &Registry) -> Result<Role> {
    let mut stages = Vec::new();
    for node in own.require("stages")?.list_of("stages", MAX_STAGES)? {
        let (part, fields) = read_part(node, StrategyKind::Stage, &["when", "until"], registry)?;
        let when = fields.read("when", Condition::read)?;
        let until = fields.read("until", Condition::read)?;
        stages.push(Stage { part, when, until });
    }

    let optional_part = |kind: StrategyKind| {
        let Some(node) = own.get(kind.name()).or(recipe.get(kind.name())) else { return Ok(None) };
        read_part(node, kind, &[], registry).map(|(part, _)| Some(part))
    };
    let detector = optional_part(StrategyKind::Detector)?;
    let response = optional_part(StrategyKind::Response)?;
    Ok(Role { size, stages, detector, response })
}

/// `extra` are the fields that it may have beside the strategy's parameters.
fn read_part<'a>(
    node: Node<'a>,
    kind: StrategyKind,
    extra: &[&str],
    registry: &Registry,
) -> Result<(Part, Fields<'a>)> {
    if node.word().is_empty() {
        return Err(node.expected(&format!("the name of a {}", kind.name())));
    }
    let Some(strategy) = registry.find(kind, node.word()) else {
        let choices = registry.all().iter().filter(|strategy| strategy.kind == kind);
        let names = choices.map(|strategy| type_name(strategy.name));
        return Err(node.error(unknown(kind.name(), node.word(), names)));
    };

    let mut known: Vec<&str> = strategy.params.iter().map(|param| param.name).collect();
    known.extend(extra);
    // Only those that are there become known, so that the message for a mistyped name suggests none of the others.
    let given = node.entries()?;
    let is_given = |name: &&str| given.iter().any(|(field, _)| same_name(field, name));
    let dropped: Vec<&str> = dropped_params(strategy).iter().copied().filter(is_given).collect();
    known.extend(&dropped);
    let fields = node.fields(&known)?;
    tell_of_dropped(node.file(), &dropped);

    let mut part = Part::with_defaults(strategy);
    for (param, value) in strategy.params.iter().zip(&mut part.values) {
        if let Some(node) = fields.get(param.name) {
            *value = param.read(node)?;
        }
    }
    Ok((part, fields))
}
