//! The formats in which a record can be written.

use super::{Record, WriteError, championship, sgf, text};

/// A format for [`Record::write`].
///
/// ```
/// use otrera::record::{Format, Source};
///
/// let record = Source::read(&b"(;GM[18];W[djddgd])"[..])?.first_game()?.record;
/// assert_eq!(record.write(Format::Text)?, b"1. d1-d7/g7\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The Smart Game Format, in UTF-8. It holds everything in a record.
    Sgf,
    /// Tags, numbered moves and comments as in PGN, in UTF-8. It holds no variations.
    Text,
    /// The record of the Chinese computer games championship, in GBK. It holds a header and the moves.
    Championship,
}

impl Record {
    /// The bytes of a file.
    pub fn write(&self, format: Format) -> Result<Vec<u8>, WriteError> {
        match format {
            Format::Sgf => Ok(sgf::write(self).into()),
            Format::Text => text::write(self).map(Into::into),
            Format::Championship => championship::write(self),
        }
    }
}
