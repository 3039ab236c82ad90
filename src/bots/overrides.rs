//! Changes a bot's parameters from the command line: `mondrian:jitter=0,localized.riskiness=0.5`.

use std::path::Path;
use std::sync::Arc;

use super::{Bot, Brain, conditions, recipe};
use crate::files::{Error, Node, Result, Source, same_name, unknown};
use crate::game::ROBOTS;
use crate::sim::{ParamSpec, Part, Recipe, RoleSize, Stage};

/// One parameter of one bot, with its present value.
#[derive(Clone, Debug, PartialEq)]
pub struct Knob {
    /// The key that sets this one and no other.
    pub key: String,
    pub spec: ParamSpec,
    pub value: f64,
}

/// Splits a BOT into the bot itself and its overrides.
pub fn split_overrides(spec: &str) -> (&str, Option<&str>) {
    let is_whole = spec.starts_with("cmd:") || Path::new(spec).exists();
    let colon = spec.find('=').and_then(|equals| spec[..equals].rfind(':')).filter(|_| !is_whole);
    colon.map_or((spec, None), |colon| (&spec[..colon], Some(&spec[colon + 1..])))
}

/// A BOT with one more override, in place of any that it has for that key.
pub fn with_override(spec: &str, key: &str, value: &str) -> String {
    let ((word, overrides), new) = (split_overrides(spec), format!("{key}={value}"));
    let others = split_outside_brackets(overrides.unwrap_or_default())
        .filter(|old| old.split_once('=').is_none_or(|(old, _)| !same_name(old, key)));
    format!("{word}:{}", others.chain([new.as_str()]).collect::<Vec<_>>().join(","))
}

impl Bot {
    pub fn knobs(&self) -> Vec<Knob> {
        let mut bot = self.clone();
        let numbers = bot.slots().into_iter().filter_map(|slot| match &slot.target {
            Target::Number(spec, value) => Some(Knob { key: slot.key(), spec: *spec, value: **value }),
            _ => None,
        });
        numbers.collect()
    }

    /// This bot with other values, given in the order of [`Self::knobs`].
    pub fn with_values(&self, values: &[f64]) -> Self {
        let mut bot = self.clone();
        let mut values = values.iter();
        for slot in bot.slots() {
            if let Target::Number(_, value) = slot.target {
                *value = values.next().copied().unwrap_or(*value);
            }
        }
        bot
    }

    pub(super) fn apply_overrides(&mut self, overrides: &str) -> Result<()> {
        let bot_name = self.name.clone();
        let refuse = |cause: String| Error::Input(format!("{bot_name}: {cause}"));
        for assignment in split_outside_brackets(overrides) {
            let (key, text) = assignment
                .split_once('=')
                .ok_or_else(|| refuse(format!("expected KEY=VALUE, found `{assignment}`")))?;
            let (key, source) = (key.trim(), Source::new(format!("{bot_name}:{}", key.trim()), text.trim()));
            let (mut slots, others): (Vec<Slot>, Vec<Slot>) =
                self.slots().into_iter().partition(|slot| slot.answers_to(key));
            let Some(first) = slots.first() else {
                let keys = others.iter().map(|slot| if key.contains('.') { slot.key() } else { slot.field.clone() });
                return Err(refuse(unknown("parameter", key, keys.collect::<std::collections::BTreeSet<_>>())));
            };
            if slots.iter().any(|slot| slot.owner != first.owner) {
                let keys: Vec<String> = slots.iter().map(Slot::key).collect();
                return Err(refuse(format!("`{key}` could be {}", keys.join(" or "))));
            }
            slots.iter_mut().try_for_each(|slot| slot.set(source.root()?))?;
        }
        Ok(())
    }

    fn slots(&mut self) -> Vec<Slot<'_>> {
        match &mut self.brain {
            Brain::Recipe(recipe) => recipe_slots(Arc::make_mut(recipe)),
            Brain::Program(program) => {
                let params = Arc::make_mut(program).params.iter_mut();
                params
                    .map(|param| Slot {
                        owner: "",
                        number: None,
                        field: param.name.clone(),
                        target: Target::Number(param.spec, &mut param.value),
                    })
                    .collect()
            }
        }
    }
}

/// Something that an override can set.
struct Slot<'a> {
    /// The strategy, or `role`. Empty for a manifest's parameter.
    owner: &'static str,
    /// Which of the owners of that name, from 1, if the recipe has several.
    number: Option<usize>,
    field: String,
    target: Target<'a>,
}

enum Target<'a> {
    Number(ParamSpec, &'a mut f64),
    Switch(&'a mut Option<crate::sim::Condition>),
    Size(&'a mut RoleSize),
}

impl Slot<'_> {
    fn key(&self) -> String {
        if self.owner.is_empty() {
            return self.field.clone();
        }
        format!("{}{}.{}", self.owner, self.number.map(|number| number.to_string()).unwrap_or_default(), self.field)
    }

    fn answers_to(&self, key: &str) -> bool {
        [self.key(), format!("{}.{}", self.owner, self.field), self.field.clone()]
            .iter()
            .any(|name| same_name(name, key))
    }

    fn set(&mut self, node: Node) -> Result<()> {
        match &mut self.target {
            Target::Number(spec, value) => **value = recipe::read_value(node, spec)?,
            Target::Switch(condition) => **condition = node.optional().map(conditions::read).transpose()?,
            Target::Size(size) if node.written().contains('.') => {
                **size = RoleSize::Share(node.number("a share", 0.0..=1.0)?)
            }
            Target::Size(size) => **size = RoleSize::Count(node.whole("robots", 0..=*ROBOTS.end())?),
        }
        Ok(())
    }
}

fn recipe_slots(recipe: &mut Recipe) -> Vec<Slot<'_>> {
    fn numbers(part: &mut Part) -> Vec<(&'static str, Target<'_>)> {
        part.strategy
            .params
            .iter()
            .zip(&mut part.values)
            .map(|(spec, value)| (spec.name, Target::Number(*spec, value)))
            .collect()
    }
    let mut owners: Vec<(&'static str, Vec<(&'static str, Target)>)> = Vec::new();
    for role in &mut recipe.roles {
        let sized = role.size != RoleSize::Rest;
        owners.push(("role", if sized { vec![("robots", Target::Size(&mut role.size))] } else { vec![] }));
        for Stage { part, when, until } in &mut role.stages {
            let name = part.strategy.name;
            let mut fields = numbers(part);
            fields.extend([("when", Target::Switch(when)), ("until", Target::Switch(until))]);
            owners.push((name, fields));
        }
        owners
            .extend(role.detector.iter_mut().chain(&mut role.response).map(|part| (part.strategy.name, numbers(part))));
    }
    let names: Vec<&str> = owners.iter().map(|&(name, _)| name).collect();
    let slots = owners.into_iter().enumerate().flat_map(|(index, (owner, fields))| {
        let count = |names: &[&str]| names.iter().filter(|&&name| name == owner).count();
        let number = (count(&names) > 1).then(|| count(&names[..=index]));
        fields.into_iter().map(move |(field, target)| Slot { owner, number, field: field.to_owned(), target })
    });
    slots.collect()
}

fn split_outside_brackets(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_separator = move |letter| {
        depth += i32::from(matches!(letter, '(' | '[')) - i32::from(matches!(letter, ')' | ']'));
        letter == ',' && depth == 0
    };
    text.split(is_separator).filter(|part| !part.trim().is_empty())
}
