//! The values that a user has given for the rules. Several values of one rule are an axis of a grid of settings.

use std::collections::HashSet;
use std::hash::Hash;

use super::rule_value::RuleValue;
use super::rules::{RULES, Rule, Rules};

/// A list for each of [`RULES`]. An empty one means the default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RuleLists([Vec<RuleValue>; RULES.len()]);

impl RuleLists {
    pub fn new(mut values_of: impl FnMut(&'static Rule) -> Vec<RuleValue>) -> Self {
        Self(std::array::from_fn(|index| values_of(&RULES[index])))
    }

    /// The lists that give this grid, without those that are only the default.
    pub fn of(grid: &[Rules]) -> Self {
        Self::new(|rule| match grid.iter().find_map(|rules| rule.chosen_in(rules)) {
            None => Vec::new(),
            // On another of the boards, this value may happen to be the default.
            Some(chosen) if rule.follows_size() => vec![chosen],
            Some(chosen) => distinct_or(&Vec::from_iter(grid.iter().map(rule.get)), chosen),
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static Rule, &[RuleValue])> {
        RULES.iter().zip(self.0.iter().map(Vec::as_slice))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&'static Rule, &mut Vec<RuleValue>)> {
        RULES.iter().zip(&mut self.0)
    }

    /// These lists, with those that `other` has in place of their own.
    pub fn overridden_by(mut self, other: Self) -> Self {
        for (own, theirs) in self.0.iter_mut().zip(other.0).filter(|(_, theirs)| !theirs.is_empty()) {
            *own = theirs;
        }
        self
    }

    /// The first value of each.
    pub fn first(&self) -> Rules {
        let mut rules = Rules::default();
        for (rule, values) in self.iter() {
            if let Some(&value) = values.first() {
                (rule.set)(&mut rules, value);
            }
        }
        rules
    }

    /// Every combination, or `None` if there are more than `max`.
    pub fn grid(&self, max: usize) -> Option<Vec<Rules>> {
        let mut grid = vec![Rules::default()];
        for (rule, values) in self.iter().filter(|(_, values)| !values.is_empty()) {
            let values = distinct_or(values, values[0]);
            if grid.len().saturating_mul(values.len()) > max {
                return None;
            }
            let with = |mut rules: Rules, value| {
                (rule.set)(&mut rules, value);
                rules
            };
            grid = grid.into_iter().flat_map(|rules| values.iter().map(move |&value| with(rules, value))).collect();
        }
        Some(grid)
    }

    /// Whether each list is empty or has the value of these rules.
    pub fn admit(&self, rules: &Rules) -> bool {
        self.iter().all(|(rule, values)| values.is_empty() || values.contains(&(rule.get)(rules)))
    }
}

/// A list without its repeats, or the default if it is empty.
pub fn distinct_or<T: Copy + Eq + Hash>(values: &[T], default: T) -> Vec<T> {
    if values.is_empty() {
        return vec![default];
    }
    let mut seen = HashSet::new();
    values.iter().copied().filter(|&value| seen.insert(value)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_keeps_its_order_and_gives_its_lists_back() {
        let given = [("size", "9,20x10,9"), ("vision", "none,3"), ("wet", "0,4"), ("stall_rounds", "36")];
        let lists = RuleLists::new(|rule| {
            let words = given.iter().filter(|(name, _)| *name == rule.name).flat_map(|(_, list)| list.split(','));
            words.map(|word| rule.parse(word).unwrap()).collect()
        });

        let grid = lists.grid(8).unwrap();

        assert_eq!(grid[1], Rules::sized(9, 9).with_wet(4));
        assert_eq!(grid[6], Rules::sized(20, 10).with_vision(Some(3)).with_stall_rounds(36));
        assert_eq!(RuleLists::of(&grid).grid(8), Some(grid));
        assert_eq!(lists.grid(7), None);
    }

    #[test]
    fn the_docs_have_every_rule() {
        let page = std::fs::read_to_string("../../docs/reference/rules.md").unwrap();
        for rule in RULES {
            assert!(page.contains(&format!("| `--{}", rule.name.replace('_', "-"))), "{}", rule.name);
        }
    }
}
