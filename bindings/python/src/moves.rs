//! A move, and a list of them.

use otrera::game;
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PySlice, PyString, PyType};

use crate::errors::{invalid, parse};
use crate::position::Position;

const SHOWN_MOVES: usize = 8;

/// A whole turn, such as `Move("d1-d7/g7")`: the amazon on d1 goes to d7, and shoots at g7. It is immutable.
#[pyclass(module = "otrera", frozen, eq, ord, hash)]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Hash)]
pub struct Move(pub game::Move);

/// Wherever a move is wanted, its text will do.
impl FromPyObject<'_, '_> for Move {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Move> {
        match (object.cast::<Move>(), object.cast::<PyString>()) {
            (Ok(mv), _) => Ok(*mv.get()),
            (_, Ok(text)) => Move::new(text.to_str()?),
            _ => Err(PyTypeError::new_err(format!("a move is a Move or a str, not {}", object.get_type().name()?))),
        }
    }
}

#[pymethods]
impl Move {
    #[new]
    fn new(text: &str) -> PyResult<Move> {
        parse(text, "a move").map(Move)
    }

    /// Where the amazon stands.
    #[getter(from_square)]
    fn origin(&self) -> String {
        self.0.from().to_string()
    }

    /// Where it lands.
    #[getter(to_square)]
    fn landing(&self) -> String {
        self.0.to().to_string()
    }

    /// The square that is burnt.
    #[getter]
    fn arrow(&self) -> String {
        self.0.arrow().to_string()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __format__<'py>(&self, py: Python<'py>, spec: &str) -> PyResult<Bound<'py, PyAny>> {
        PyString::new(py, &self.__str__()).call_method1("__format__", (spec,))
    }

    fn __repr__(&self) -> String {
        format!("Move('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Move>(), (self.__str__(),))
    }
}

/// The legal moves of a position, as a sequence that cannot be changed. `list(moves)` gives one that can.
///
/// A `Move` is made only when it is asked for, which makes `random.choice(moves)` several times faster.
#[pyclass(module = "otrera", frozen, sequence)]
pub struct Moves(game::MoveList, game::Position);

impl Moves {
    fn list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.1.legal_moves().into_iter().map(Move))
    }

    fn find(&self, value: &Bound<PyAny>) -> Option<usize> {
        let Move(wanted) = value.extract().ok()?;
        self.1.play(wanted).ok()?;
        self.1.legal_moves().into_iter().position(|mv| mv == wanted)
    }
}

#[pymethods]
impl Moves {
    #[new]
    pub fn new(position: Position) -> Moves {
        Moves(position.0.move_list(), position.0)
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        if index.is_instance_of::<PySlice>() {
            return self.list(index.py())?.as_any().get_item(index);
        }
        let place: isize = index.extract()?;
        let place = if place < 0 { self.0.len().wrapping_add_signed(place) } else { place.unsigned_abs() };
        let mv = self.0.get(place).ok_or_else(|| PyIndexError::new_err(format!("there are {} moves", self.0.len())))?;
        Ok(Bound::new(index.py(), Move(mv))?.into_any())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(self.list(py)?.try_iter()?.into_any())
    }

    fn __reversed__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.list(py)?.call_method0("__reversed__")
    }

    fn __contains__(&self, value: &Bound<PyAny>) -> bool {
        value.extract().is_ok_and(|Move(mv)| self.1.play(mv).is_ok())
    }

    /// The place of a move, which is also its row in `legal_moves_array()`.
    #[pyo3(signature = (value, /))]
    fn index(&self, value: &Bound<PyAny>) -> PyResult<usize> {
        self.find(value).ok_or_else(|| invalid(format!("{value} is not among the moves")))
    }

    #[pyo3(signature = (value, /))]
    fn count(&self, value: &Bound<PyAny>) -> usize {
        self.__contains__(value).into()
    }

    /// It equals a list of the same moves too.
    fn __eq__(&self, other: &Bound<PyAny>) -> PyResult<bool> {
        other.cast::<Moves>().map_or_else(
            |_| self.list(other.py())?.eq(other),
            |other| Ok(self.1.legal_moves() == other.get().1.legal_moves()),
        )
    }

    fn __repr__(&self) -> String {
        let first: String = (0..SHOWN_MOVES).map_while(|index| self.0.get(index)).map(|mv| format!(" {mv}")).collect();
        format!("<{} moves:{first}{}>", self.0.len(), if self.0.len() > SHOWN_MOVES { " ..." } else { "" })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Position,)) {
        (py.get_type::<Moves>(), (Position(self.1),))
    }
}
