//! A position, also as arrays.

use otrera::game::{self, Colour, Content, Square};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyType};

use crate::errors::{illegal, invalid, parse};
use crate::moves::{Move, Moves};

/// A board and the side to move. `Position()` is the start on 10x10, and `Position(fen)` is any other.
///
/// It is immutable, so `play` gives a new one.
#[pyclass(module = "otrera", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position(pub game::Position);

pub fn colour_name(colour: Colour) -> &'static str {
    if colour == Colour::White { "white" } else { "black" }
}

fn read_colour(name: &str) -> PyResult<Colour> {
    let colour = [Colour::White, Colour::Black].into_iter().find(|&colour| colour_name(colour) == name);
    colour.ok_or_else(|| invalid(format!("a colour is 'white' or 'black', not {name:?}")))
}

/// `shape` may have a -1, for the length that is left.
fn array<'py>(py: Python<'py>, bytes: &[u8], dtype: &str, shape: &[isize]) -> PyResult<Bound<'py, PyAny>> {
    let flat = py.import("numpy")?.call_method1("frombuffer", (PyByteArray::new(py, bytes), dtype))?;
    flat.call_method1("reshape", (shape,))
}

impl Position {
    /// From a1, rank by rank.
    fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let width = self.0.width();
        (0..width * self.0.height()).filter_map(move |index| Square::new(index % width, index / width))
    }

    fn indices_of(&self, mv: game::Move) -> [usize; 3] {
        [mv.from(), mv.to(), mv.arrow()].map(|square| square.rank() * self.0.width() + square.file())
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (fen = None))]
    fn new(fen: Option<&str>) -> PyResult<Position> {
        fen.map_or(Ok(game::Position::default()), |fen| parse(fen, "a FEN")).map(Position)
    }

    /// The usual start on a board of 4 to 25 squares a side. With no height, it is square.
    #[staticmethod]
    #[pyo3(signature = (width = 10, height = None))]
    fn standard(width: i64, height: Option<i64>) -> PyResult<Position> {
        let [width, height] = [width, height.unwrap_or(width)].map(|side| usize::try_from(side).unwrap_or(0));
        game::Position::start(width, height).map(Position).map_err(invalid)
    }

    /// The start in which White has the top and bottom edges, and Black the sides.
    #[staticmethod]
    fn cross() -> Position {
        Position(game::Position::cross())
    }

    #[getter]
    fn fen(&self) -> String {
        self.0.to_string()
    }

    #[getter]
    fn width(&self) -> usize {
        self.0.width()
    }

    #[getter]
    fn height(&self) -> usize {
        self.0.height()
    }

    /// The side to move.
    #[getter]
    fn turn(&self) -> &'static str {
        colour_name(self.0.turn())
    }

    /// The other side if the side to move has no move, and otherwise `None`.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        (!self.0.can_move()).then(|| colour_name(!self.0.turn()))
    }

    /// What is on a square such as "d1": "white", "black", "burnt" or "empty".
    fn at(&self, square: &str) -> PyResult<&'static str> {
        match self.0.content(parse(square, "a square")?) {
            Some(Content::Amazon(colour)) => Ok(colour_name(colour)),
            Some(Content::Burnt) => Ok("burnt"),
            Some(Content::Empty) => Ok("empty"),
            None => Err(invalid(format!("{square} is off the board"))),
        }
    }

    /// The squares on which a side's amazons stand.
    fn amazons(&self, colour: &str) -> PyResult<Vec<String>> {
        let amazon = Some(Content::Amazon(read_colour(colour)?));
        Ok(self.squares().filter(|&square| self.0.content(square) == amazon).map(|square| square.to_string()).collect())
    }

    /// Every move of the side to move, always in the same order.
    fn legal_moves(&self) -> Moves {
        Moves::new(*self)
    }

    fn is_legal(&self, r#move: Move) -> bool {
        self.0.play(r#move.0).is_ok()
    }

    /// The position after a move. This one stays as it is.
    fn play(&self, r#move: Move) -> PyResult<Position> {
        self.0.play(r#move.0).map(Position).map_err(|cause| illegal(r#move.0, cause))
    }

    /// The same board with `colour` to move.
    fn with_turn(&self, colour: &str) -> PyResult<Position> {
        Ok(Position(self.0.with_turn(read_colour(colour)?)))
    }

    /// The result, such as "W+3", once the sides are walled apart and counting their moves decides it. Otherwise `None`.
    fn adjudicate(&self, py: Python) -> Option<String> {
        py.detach(|| otrera::engine::adjudicate(&self.0)).map(|result| result.to_string())
    }

    /// An array of float32 with the shape (4, height, width), in which [plane, 0, 0] is a1.
    ///
    /// The planes are the amazons of the side to move, its opponent's, the burnt squares and the empty ones.
    fn planes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let kinds = [Content::Amazon(self.0.turn()), Content::Amazon(!self.0.turn()), Content::Burnt, Content::Empty];
        let contents: Vec<_> = self.squares().map(|square| self.0.content(square)).collect();
        let plane = |kind| contents.iter().flat_map(move |&content| f32::from(content == Some(kind)).to_ne_bytes());
        let bytes: Vec<u8> = kinds.into_iter().flat_map(plane).collect();
        array(py, &bytes, "float32", &[4, self.0.height() as isize, self.0.width() as isize])
    }

    /// An array of int64 with a row of `indices` for each of `legal_moves()`, in the same order.
    fn legal_moves_array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let indices = self.0.legal_moves().into_iter().flat_map(|mv| self.indices_of(mv));
        let bytes: Vec<u8> = indices.flat_map(|index| (index as i64).to_ne_bytes()).collect();
        array(py, &bytes, "int64", &[-1, 3])
    }

    /// A legal move's three squares, each as rank * width + file, counted from 0.
    fn indices(&self, r#move: Move) -> PyResult<(usize, usize, usize)> {
        self.play(r#move).map(|_| self.indices_of(r#move.0).into())
    }

    /// The legal move that has these `indices`.
    fn move_from_indices(&self, indices: [i64; 3]) -> PyResult<Move> {
        let [from, to, arrow] = indices.map(|index| {
            let square = usize::try_from(index).ok().and_then(|index| self.squares().nth(index));
            square.ok_or_else(|| invalid(format!("the board has no square of the index {index}")))
        });
        let mv = Move(game::Move::new(from?, to?, arrow?));
        self.play(mv).map(|_| mv)
    }

    /// The position turned and mirrored in all eight ways, itself first.
    fn symmetries(&self) -> [Position; 8] {
        self.0.images().map(Position)
    }

    /// What a legal move becomes in each of `symmetries()`.
    fn move_symmetries(&self, r#move: Move) -> PyResult<[Move; 8]> {
        self.0.move_images(r#move.0).map(|images| images.map(Move)).map_err(|cause| illegal(r#move.0, cause))
    }

    /// A picture of the board, with an arrow for `move` if one is given.
    #[pyo3(signature = (r#move = None))]
    pub fn svg(&self, py: Python, r#move: Option<Move>) -> PyResult<String> {
        py.import("otrera._drawing")?.call_method1("draw", (*self, r#move))?.extract()
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        self.svg(py, None)
    }

    fn __str__(&self) -> String {
        format!("{}\n{} to move", self.0.diagram(), self.0.turn())
    }

    fn __repr__(&self) -> String {
        format!("Position('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Position>(), (self.fen(),))
    }
}
