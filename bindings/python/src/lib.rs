//! `otrera._native`. Its types are in `otrera/_native.pyi`, and `docs/python.md` is the manual.

mod bot;
mod engine;
mod errors;
mod game;
mod interruptible;
mod moves;
mod position;

use pyo3::prelude::*;

#[pymodule(name = "_native")]
mod native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::bot::run_gtp;
    #[pymodule_export]
    use crate::engine::Engine;
    #[pymodule_export]
    use crate::errors::IllegalMoveError;
    #[pymodule_export]
    use crate::game::{Game, parse_games, restore_game};
    #[pymodule_export]
    use crate::moves::{Move, Moves};
    #[pymodule_export]
    use crate::position::Position;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_program(py: Python, arguments: Vec<OsString>, own_command: Vec<String>) -> u8 {
        py.detach(|| otrera::cli::run(arguments, Some(own_command)))
    }
}
