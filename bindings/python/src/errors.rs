//! Otrera's errors as Python's exceptions.

use std::fmt::Display;

use otrera::game::IllegalMove;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(otrera, IllegalMoveError, PyValueError, "A move that the rules forbid in its position.");

pub fn illegal(mv: impl Display, cause: IllegalMove) -> PyErr {
    IllegalMoveError::new_err(format!("{mv} is illegal: {cause}"))
}

pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// `kind` is what the text should have been, such as "a move".
pub fn parse<T: std::str::FromStr<Err: Display>>(text: &str, kind: &str) -> PyResult<T> {
    text.parse().map_err(|cause| invalid(format!("{:?} is not {kind}: {cause}", format!("{text:.100}"))))
}
