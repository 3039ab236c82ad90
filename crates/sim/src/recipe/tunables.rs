//! What overrides, the window and the tuner can change in a bot.

use std::collections::BTreeSet;

use rectangles_base::{Error, Node, Result, Source, same_name, unknown};
use rectangles_core::ROBOTS;

use super::condition::Condition;
use super::migration::{is_dropped, tell_of_dropped};
use super::overrides::Overrides;
use super::param::ParamSpec;
use super::roles::{Part, Recipe, RoleSize, Stage};

/// One parameter of one bot, with its present value.
#[derive(Clone, Debug, PartialEq)]
pub struct Tunable {
    /// The key that sets this one and no other.
    pub key: String,
    pub spec: ParamSpec,
    pub value: f64,
}

/// A bot whose parameters can be listed and set.
pub trait Tunables: Clone {
    fn slots(&mut self) -> Vec<Slot<'_>>;

    /// Whether a key names a parameter that only an earlier release had.
    fn has_dropped(&self, key: &str) -> bool;

    fn tunables(&self) -> Vec<Tunable> {
        let mut tunables = Vec::new();
        for slot in self.clone().slots() {
            if let Target::Number(spec, value) = &slot.target {
                tunables.push(Tunable { key: slot.key(), spec: *spec, value: **value });
            }
        }
        tunables
    }

    /// This bot with other values, given in the order of [`Self::tunables`].
    fn with_values(&self, values: &[f64]) -> Self {
        let mut changed = self.clone();
        let mut values = values.iter();
        for slot in changed.slots() {
            if let Target::Number(_, value) = slot.target
                && let Some(new) = values.next()
            {
                *value = *new;
            }
        }
        changed
    }

    /// `bot_name` is for the errors.
    fn apply_overrides(&mut self, bot_name: &str, overrides: &Overrides) -> Result<()> {
        let refuse = |cause: String| Error::Input(format!("{bot_name}: {cause}"));
        let mut dropped = Vec::new();
        for assignment in overrides.assignments() {
            let Some((key, value)) = assignment.split_once('=') else {
                return Err(refuse(format!("expected KEY=VALUE, found `{assignment}`")));
            };
            let key = key.trim();
            if self.has_dropped(key) && !self.slots().iter().any(|slot| slot.is_named(key)) {
                dropped.push(key);
                continue;
            }
            let source = Source::new(format!("{bot_name}:{key}"), value.trim());
            for mut slot in slots_named(self.slots(), key).map_err(refuse)? {
                slot.set(source.root()?)?;
            }
        }
        tell_of_dropped(bot_name, &dropped);
        Ok(())
    }
}

/// A key may name the same field of one strategy in several roles, but not fields of different strategies.
fn slots_named<'a>(slots: Vec<Slot<'a>>, key: &str) -> Result<Vec<Slot<'a>>, String> {
    let (named, others): (Vec<Slot>, Vec<Slot>) = slots.into_iter().partition(|slot| slot.is_named(key));
    let Some(first) = named.first() else {
        let spelled_alike = |slot: &Slot| if key.contains('.') { slot.key() } else { slot.field.clone() };
        let choices: BTreeSet<String> = others.iter().map(spelled_alike).collect();
        return Err(unknown("parameter", key, choices));
    };
    if named.iter().any(|slot| slot.owner != first.owner) {
        let keys: Vec<String> = named.iter().map(Slot::key).collect();
        return Err(format!("`{key}` could be {}", keys.join(" or ")));
    }
    Ok(named)
}

/// Something that an override can set.
pub struct Slot<'a> {
    /// The strategy, or `role`. Empty for a manifest's parameter.
    owner: &'static str,
    /// Which of the owners of that name, from 1, if the recipe has several.
    owner_number: Option<usize>,
    field: String,
    target: Target<'a>,
}

enum Target<'a> {
    Number(ParamSpec, &'a mut f64),
    Condition(&'a mut Option<Condition>),
    RoleSize(&'a mut RoleSize),
}

impl<'a> Slot<'a> {
    /// A parameter that belongs to the bot itself.
    pub fn number(name: &str, spec: ParamSpec, value: &'a mut f64) -> Self {
        Self { owner: "", owner_number: None, field: name.to_owned(), target: Target::Number(spec, value) }
    }

    fn key(&self) -> String {
        match (self.owner, self.owner_number) {
            ("", _) => self.field.clone(),
            (owner, None) => format!("{owner}.{}", self.field),
            (owner, Some(number)) => format!("{owner}{number}.{}", self.field),
        }
    }

    fn is_named(&self, key: &str) -> bool {
        let without_number = format!("{}.{}", self.owner, self.field);
        same_name(key, &self.key()) || same_name(key, &without_number) || same_name(key, &self.field)
    }

    fn set(&mut self, node: Node) -> Result<()> {
        match &mut self.target {
            Target::Number(spec, value) => **value = spec.read(node)?,
            Target::Condition(condition) => **condition = node.optional().map(Condition::read).transpose()?,
            Target::RoleSize(size) if node.written().contains('.') => {
                **size = RoleSize::Share(node.number("a share", 0.0..=1.0)?);
            }
            Target::RoleSize(size) => **size = RoleSize::Count(node.whole("robots", 0..=*ROBOTS.end())?),
        }
        Ok(())
    }
}

/// A role or a part, with what can be set in it.
struct Owner<'a> {
    name: &'static str,
    fields: Vec<(&'static str, Target<'a>)>,
}

impl<'a> Owner<'a> {
    fn of_part(part: &'a mut Part) -> Self {
        let params = part.strategy.params.iter().zip(&mut part.values);
        let fields = params.map(|(spec, value)| (spec.name, Target::Number(*spec, value))).collect();
        Self { name: part.strategy.name, fields }
    }
}

fn owners(recipe: &mut Recipe) -> Vec<Owner<'_>> {
    let mut owners = Vec::new();
    for role in &mut recipe.roles {
        let mut role_fields = Vec::new();
        if role.size != RoleSize::Rest {
            role_fields.push(("robots", Target::RoleSize(&mut role.size)));
        }
        owners.push(Owner { name: "role", fields: role_fields });

        for Stage { part, when, until } in &mut role.stages {
            let mut stage = Owner::of_part(part);
            stage.fields.push(("when", Target::Condition(when)));
            stage.fields.push(("until", Target::Condition(until)));
            owners.push(stage);
        }
        owners.extend(role.detector.as_mut().map(Owner::of_part));
        owners.extend(role.response.as_mut().map(Owner::of_part));
    }
    owners
}

impl Tunables for Recipe {
    fn has_dropped(&self, key: &str) -> bool {
        self.parts().any(|part| is_dropped(&part.strategy, key))
    }

    fn slots(&mut self) -> Vec<Slot<'_>> {
        let owners = owners(self);
        let names: Vec<&str> = owners.iter().map(|owner| owner.name).collect();
        let mut slots = Vec::new();
        for (index, owner) in owners.into_iter().enumerate() {
            let namesakes_in = |names: &[&str]| names.iter().filter(|&&name| name == owner.name).count();
            let owner_number = (namesakes_in(&names) > 1).then(|| namesakes_in(&names[..=index]));
            for (field, target) in owner.fields {
                slots.push(Slot { owner: owner.name, owner_number, field: field.to_owned(), target });
            }
        }
        slots
    }
}
