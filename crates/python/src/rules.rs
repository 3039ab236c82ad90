//! The rules as keyword arguments.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use rectangles_base::unknown;
use rectangles_core::{Collisions, Rules, Size};

use crate::errors::{choice, value_error, within};

const KEYWORDS: [&str; 7] = ["size", "robots", "collisions", "vision", "wet", "stall_rounds", "max_rounds"];

pub type Keywords<'a, 'py> = &'a Bound<'py, PyDict>;

/// `None` for a rule means its default.
pub fn from_keywords(keywords: Option<Keywords>, players: usize) -> PyResult<Rules> {
    let mut rules = Rules::default();
    if let Some(keywords) = keywords {
        for key in keywords.keys() {
            let key: String = key.extract()?;
            if !KEYWORDS.contains(&&*key) {
                return Err(PyTypeError::new_err(unknown("rule", &key, KEYWORDS)));
            }
        }
        rules = read(keywords)?;
    }
    rules.check(players).map_err(value_error)?;
    Ok(rules)
}

pub fn to_keywords<'py>(py: Python<'py>, rules: &Rules) -> PyResult<Bound<'py, PyDict>> {
    let keywords = PyDict::new(py);
    keywords.set_item("size", format!("{}x{}", rules.width, rules.height))?;
    keywords.set_item("robots", rules.robots)?;
    keywords.set_item("collisions", rules.collisions.name())?;
    keywords.set_item("vision", rules.vision)?;
    keywords.set_item("wet", rules.wet)?;
    keywords.set_item("stall_rounds", rules.stall_rounds)?;
    keywords.set_item("max_rounds", rules.max_rounds)?;
    Ok(keywords)
}

fn read(keywords: &Bound<PyDict>) -> PyResult<Rules> {
    let given = |name: &str| Ok::<_, PyErr>(keywords.get_item(name)?.filter(|value| !value.is_none()));
    let count = |name: &str, min: i128| -> PyResult<Option<u32>> {
        let Some(value) = given(name)? else { return Ok(None) };
        let number = value.extract().map_err(|_| wrong_type(name, "a whole number", &value))?;
        within(name, number, min..=u32::MAX.into()).map(Some)
    };

    let mut rules = Rules::default();
    if let Some(value) = given("size")? {
        if !value.is_instance_of::<PyString>() && value.extract::<i128>().is_err() {
            return Err(wrong_type("size", "a whole number or \"WxH\"", &value));
        }
        let size: Size = value.to_string().parse().map_err(value_error)?;
        rules = Rules::sized(size.width, size.height);
    }
    if let Some(value) = given("collisions")? {
        let word: String = value.extract().map_err(|_| wrong_type("collisions", "a string", &value))?;
        rules.collisions = choice("collision rule", &word, &Collisions::ALL.map(|rule| (rule.name(), rule)))?;
    }
    rules.robots = count("robots", 1)?.map_or(rules.robots, |robots| robots as usize);
    rules.vision = count("vision", 0)?;
    rules.wet = count("wet", 0)?.unwrap_or(rules.wet);
    rules.stall_rounds = count("stall_rounds", 1)?.unwrap_or(rules.stall_rounds);
    rules.max_rounds = count("max_rounds", 1)?.unwrap_or(rules.max_rounds);
    Ok(rules)
}

fn wrong_type(name: &str, expected: &str, value: &Bound<PyAny>) -> PyErr {
    PyTypeError::new_err(format!("{name} must be {expected}, not {value:?}"))
}
