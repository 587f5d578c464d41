//! Botzone's moves, and its logs of games. Its first mover, there called Black, is our White.

mod coordinates;
mod log;

pub use coordinates::{Coordinates, SIDE};
pub(super) use log::{find, next_game};
