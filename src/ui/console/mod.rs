//! A game at the terminal, for a casual player or a tournament's operator.
//!
//! A [`Sitting`] is all that must survive a crash. [`session`] runs the engine between the lines that are typed,
//! [`orders`] carries out each [`command`], and [`screen`] words what is shown.

mod clocks;
mod command;
mod orders;
mod screen;
mod session;
mod sitting;

pub use clocks::Clocks;
pub use command::read_sides;
pub use session::{Terminal, run};
pub use sitting::Sitting;
