//! Talking to a controller: one input loop, and a handler for each dialect.

pub mod botzone;
mod dialect;
pub mod gtp;
mod inbox;
mod line;
pub mod number;
pub mod sau;
mod scoresheet;
mod settings;
pub mod uci;

pub use dialect::Dialect;
pub use inbox::{Inbox, Wake};
pub use line::{quote, read_line};
pub use scoresheet::Scoresheet;
pub use settings::{Setting, Settings};
