//! A Python function as a GTP engine.

use std::io::{self, BufReader, Read, Write};

use otrera::bot::BotError;
use pyo3::prelude::*;

use crate::errors::{illegal, invalid};
use crate::moves::Move;
use crate::position::Position;

/// One of Python's binary files. Python does the waiting, so Ctrl-C works as usual.
struct File<'py>(Bound<'py, PyAny>);

impl Read for File<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let line = self.0.call_method1("readline", (buffer.len(),))?;
        line.extract::<&[u8]>().map_err(PyErr::from)?.read(buffer)
    }
}

impl Write for File<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(self.0.call_method1("write", (bytes,))?.extract()?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(self.0.call_method0("flush").map(drop)?)
    }
}

/// `choose` takes a position and the seconds to think.
#[pyfunction]
pub fn run_gtp(name: &str, input: Bound<PyAny>, output: Bound<PyAny>, choose: Bound<PyAny>) -> PyResult<()> {
    let outcome = otrera::bot::run_gtp(name, BufReader::new(File(input)), File(output), |&position, time| {
        let choice = choose.call1((Position(position), time.map(|time| time.as_secs_f64())))?;
        if choice.eq("resign")? { Ok(None) } else { choice.extract().map(|Move(mv)| Some(mv)) }
    });
    outcome.map_err(|error| match error {
        BotError::Failed(exception) => exception,
        BotError::Illegal(mv, cause) => illegal(mv, cause),
        BotError::Io(error) => error.into(),
        other => invalid(other),
    })
}
