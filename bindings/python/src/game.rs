//! A game with its tags, and reading games.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use otrera::game::{self, Colour};
use otrera::record::{Format, Record, Source, Tag};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyMappingProxy, PyString, PyTuple};

use crate::errors::{illegal, invalid};
use crate::moves::Move;
use crate::position::{Position, colour_name};

/// A start, the moves from it, and tags such as the players' names. It is immutable, so `play` gives a new one.
///
/// A game that was read from a file keeps its comments and variations, and they are written again as SGF. Two games are
/// equal if their starts, moves and tags are.
#[pyclass(module = "otrera", frozen)]
pub struct Game(pub Record);

type Tags = Vec<(String, String)>;

impl Game {
    fn identity(&self) -> (game::Position, Vec<(Colour, game::Move)>, BTreeMap<String, String>) {
        let game = self.0.game();
        (*game.start(), game.history().to_vec(), self.0.named_tags().into_iter().collect())
    }

    fn text(&self, format: Format) -> PyResult<String> {
        String::from_utf8(self.0.write(format).map_err(invalid)?).map_err(invalid)
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (moves = None, start = None, tags = None))]
    fn new(moves: Option<&Bound<PyAny>>, start: Option<Position>, tags: Option<&Bound<PyAny>>) -> PyResult<Game> {
        let mut record = Record::from(&game::Game::new(start.map_or_else(Default::default, |start| start.0)));
        if moves.is_some_and(|moves| moves.is_instance_of::<PyString>()) {
            return Err(invalid("the moves must be a list; parse_games reads a game from text"));
        }
        for mv in moves.map(|moves| moves.try_iter()).transpose()?.into_iter().flatten() {
            let Move(mv) = mv?.extract()?;
            let number = |record: &Record| record.game().history().len() + 1;
            record.play(mv).map_err(|cause| illegal(format!("move {}, {mv},", number(&record)), cause))?;
        }
        let tags = tags.map(|tags| tags.py().get_type::<PyDict>().call1((tags,))).transpose()?;
        Game(record).with_tags(tags.as_ref().map(|tags| tags.cast()).transpose()?)
    }

    #[getter]
    fn start(&self) -> Position {
        Position(*self.0.game().start())
    }

    /// The position after the last move.
    #[getter]
    fn position(&self) -> Position {
        Position(*self.0.game().position())
    }

    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.game().history().iter().map(|&(_, mv)| Move(mv)))
    }

    /// The position before each move, and then the last.
    #[getter]
    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let before = self.0.positions_and_moves().into_iter().map(|(position, _)| Position(position));
        PyTuple::new(py, before.chain([self.position()]).collect::<Vec<_>>())
    }

    /// For each move, the search's value of the position before it, for the side that makes it. Self-play's samples have
    /// them, except where the result was already known. Where there is none, it is `None`.
    #[getter]
    fn values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.values())
    }

    /// By their names in PGN, such as "White", "Event" and "Result". `with_tags` changes them.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        Ok(PyMappingProxy::new(py, self.0.named_tags().into_py_dict(py)?.as_mapping()))
    }

    /// Such as "W+3", or "B+R" for a resignation. It is `None` if the game has no result.
    #[getter]
    fn result(&self) -> Option<String> {
        self.0.tag(Tag::RESULT)
    }

    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.game().result().map(|result| colour_name(result.winner))
    }

    /// The game with one more move. This one stays as it is.
    fn play(&self, r#move: Move) -> PyResult<Game> {
        let mut record = self.0.clone();
        record.play(r#move.0).map(|()| Game(record)).map_err(|cause| illegal(r#move.0, cause))
    }

    /// The game without its last move, and with no result.
    fn undo(&self) -> PyResult<Game> {
        let mut record = self.0.clone();
        record.undo().map(|_| Game(record)).ok_or_else(|| invalid("the game has no move to take back"))
    }

    /// The game with these tags, as in `game.with_tags(White="Ann", Result="W+R")`. `None` removes one.
    #[pyo3(signature = (**tags))]
    fn with_tags(&self, tags: Option<&Bound<PyDict>>) -> PyResult<Game> {
        let mut record = self.0.clone();
        for (name, value) in tags.into_iter().flatten() {
            let value = (!value.is_none()).then(|| value.str()?.extract::<String>()).transpose()?;
            record.set_named_tag(name.extract()?, value.as_deref()).map_err(invalid)?;
        }
        Ok(Game(record))
    }

    /// The whole game as SGF.
    fn sgf(&self) -> PyResult<String> {
        self.text(Format::Sgf)
    }

    /// The bytes of a file in the format "sgf", "text" or "am", which is the Chinese championship's.
    #[pyo3(signature = (format = "sgf"))]
    fn encode(&self, format: &str) -> PyResult<Vec<u8>> {
        let format = match format {
            "sgf" => Format::Sgf,
            "text" => Format::Text,
            "am" => Format::Championship,
            _ => return Err(invalid(format!("the format must be 'sgf', 'text' or 'am', not {format:?}"))),
        };
        self.0.write(format).map_err(invalid)
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        self.position().svg(py, self.0.game().history().last().map(|&(_, mv)| Move(mv)))
    }

    /// Only SGF can hold a game in which one side moves twice running.
    fn __str__(&self) -> PyResult<String> {
        Ok(self.text(Format::Text).or_else(|_| self.sgf())?.trim_end().to_owned())
    }

    fn __repr__(&self) -> String {
        let [white, black] = [Colour::White, Colour::Black].map(|colour| self.0.tag(Tag::player(colour)));
        let players = white.zip(black).map(|(white, black)| format!(", {white} against {black}")).unwrap_or_default();
        let result = self.result().map(|result| format!(", {result}")).unwrap_or_default();
        let plies = self.0.game().history().len();
        format!("<Game of {plies} move{}{players}{result}>", if plies == 1 { "" } else { "s" })
    }

    fn __eq__(&self, other: &Game) -> bool {
        self.identity() == other.identity()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.identity().hash(&mut hasher);
        hasher.finish()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String, Tags))> {
        Ok((py.import("otrera._native")?.getattr("restore_game")?, (self.sgf()?, self.0.named_tags())))
    }
}

/// Pickles name this function, so it must stay. Reading SGF tidies the tags, which is why they are given again.
#[pyfunction]
pub fn restore_game(sgf: &str, tags: Tags) -> PyResult<Game> {
    let mut record = Source::of_text(sgf).first_game().map_err(invalid)?.record;
    if record.named_tags() != tags {
        let removed = record.named_tags().into_iter().map(|(name, _)| (name, None));
        for (name, value) in removed.chain(tags.into_iter().map(|(name, value)| (name, Some(value)))) {
            record.set_named_tag(&name, value.as_deref()).map_err(invalid)?;
        }
    }
    Ok(Game(record))
}

/// The games of a file's bytes or text, what is wrong with the others, and warnings.
#[pyfunction]
pub fn parse_games(data: &Bound<PyAny>, start: Option<Position>) -> PyResult<(Vec<Game>, Vec<String>, Vec<String>)> {
    let source = match data.cast::<PyBytes>() {
        Ok(bytes) => Source::read(bytes.as_bytes()).map_err(invalid)?,
        Err(_) => Source::of_text(data.extract()?),
    };
    let (mut games, mut errors, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    warnings.extend(source.is_garbled().then(|| "some characters could not be read".to_owned()));
    for (parsed, number) in source.games(start.map(|start| start.0)).zip(1..) {
        // This lets other threads have their turn.
        data.py().detach(|| ());
        data.py().check_signals()?;
        match parsed {
            Ok(parsed) => {
                warnings.extend(parsed.warnings().map(|warning| format!("game {number}: {warning}")));
                games.push(Game(parsed.record));
            }
            Err(error) => errors.push(error.to_string()),
        }
    }
    Ok((games, errors, warnings))
}
