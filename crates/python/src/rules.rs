//! The rules as keyword arguments.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rectangles_base::unknown;
use rectangles_core::{RULES, RuleKind, RuleValue, Rules};

use crate::errors::value_error;

pub type Keywords<'a, 'py> = &'a Bound<'py, PyDict>;

/// `None` for a rule means its default.
pub fn from_keywords(keywords: Option<Keywords>, players: usize) -> PyResult<Rules> {
    let mut rules = Rules::default();
    if let Some(keywords) = keywords {
        for key in keywords.keys() {
            let key: String = key.extract()?;
            if RULES.iter().all(|rule| rule.name != key) {
                return Err(PyTypeError::new_err(unknown("rule", &key, RULES.iter().map(|rule| rule.name))));
            }
        }
        rules = read(keywords)?;
    }
    rules.check(players).map_err(value_error)?;
    Ok(rules)
}

pub fn to_keywords<'py>(py: Python<'py>, rules: &Rules) -> PyResult<Bound<'py, PyDict>> {
    let keywords = PyDict::new(py);
    for rule in RULES {
        match (rule.get)(rules) {
            RuleValue::Size(size) => keywords.set_item(rule.name, format!("{}x{}", size.width, size.height)),
            RuleValue::Number(number) => keywords.set_item(rule.name, number),
            RuleValue::NoLimit => keywords.set_item(rule.name, py.None()),
            RuleValue::Choice(word) => keywords.set_item(rule.name, word),
        }?;
    }
    Ok(keywords)
}

fn read(keywords: &Bound<PyDict>) -> PyResult<Rules> {
    let mut rules = Rules::default();
    for rule in RULES {
        let Some(value) = keywords.get_item(rule.name)?.filter(|value| !value.is_none()) else { continue };
        let number = value.extract::<i128>().ok().map(|number| number.to_string());
        let word = value.extract::<String>().ok();
        let (text, expected) = match rule.kind {
            RuleKind::Size => (number.or(word), "a whole number or \"WxH\""),
            RuleKind::Choice(_) => (word, "a string"),
            RuleKind::Number(_) | RuleKind::Limit => (number, "a whole number"),
        };
        let text = text.ok_or_else(|| wrong_type(rule.name, expected, &value))?;
        (rule.set)(&mut rules, rule.parse(&text).map_err(value_error)?);
    }
    Ok(rules)
}

fn wrong_type(name: &str, expected: &str, value: &Bound<PyAny>) -> PyErr {
    PyTypeError::new_err(format!("{name} must be {expected}, not {value:?}"))
}
