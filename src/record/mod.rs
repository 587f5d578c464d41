//! Game records: reading and writing SGF, lists of moves and the Chinese championship's format, and reading
//! Botzone's logs and self-play's samples.
//!
//! Read with [`Source`], and write with [`Record::write`]. Every move that is read is checked against the rules,
//! variations included. `docs/records.md` describes the formats.

pub(crate) mod botzone;
mod championship;
mod error;
mod file;
mod format;
mod model;
mod properties;
pub(crate) mod render;
mod replay;
pub(crate) mod samples;
#[cfg(not(target_family = "wasm"))]
mod scoresheet;
pub(crate) mod sgf;
mod stated_move;
mod tags;
pub(crate) mod text;
mod unread;

pub(crate) use championship::{read_letter_move, sau_encoding, write_letter_move};
pub use error::{FileError, ReadError, TagError, WriteError};
pub use file::{Parsed, Source};
pub use format::Format;
pub(crate) use model::Node;
pub use model::Record;
pub(crate) use properties::Properties;
#[cfg(not(target_family = "wasm"))]
pub(crate) use scoresheet::Scoresheet;
pub use tags::Tag;
pub(crate) use tags::today;

#[cfg(test)]
mod tests;
