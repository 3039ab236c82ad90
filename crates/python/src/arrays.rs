//! Makes numpy arrays.

use numpy::{Element, PyArray1};
use pyo3::prelude::*;

/// The package imports numpy only when it needs it. Left to the `numpy` crate, a failed import would be a panic.
pub fn array<T: Element>(py: Python, values: Vec<T>) -> PyResult<Bound<PyArray1<T>>> {
    py.import("numpy")?;
    Ok(PyArray1::from_vec(py, values))
}
