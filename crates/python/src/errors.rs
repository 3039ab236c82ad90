//! Our errors as Python's exceptions.

use std::ops::RangeInclusive;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use rectangles_base::{Error, check_range, unknown};

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::Input(message) => PyValueError::new_err(message),
        other => PyRuntimeError::new_err(other.to_string()),
    }
}

pub fn value_error(message: impl Into<String>) -> PyErr {
    PyValueError::new_err(message.into())
}

/// The number as another type, which must hold all of the range.
pub fn within<T: TryFrom<i128>>(name: &str, number: i128, range: RangeInclusive<i128>) -> PyResult<T> {
    check_range(name, number, range).map_err(value_error)?;
    T::try_from(number).map_err(|_| value_error(format!("{name} is too large")))
}

pub fn seed(number: i128) -> PyResult<u64> {
    within("the seed", number, 0..=u64::MAX.into())
}

pub fn choice<T: Copy>(what: &str, word: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|(name, _)| *name == word);
    found.map(|&(_, value)| value).ok_or_else(|| value_error(unknown(what, word, choices.iter().map(|(name, _)| name))))
}
