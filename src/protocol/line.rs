//! Reading a line that may be of any length.

use std::io::{self, BufRead, Read};

/// The next line without its line feed, and whether it is whole; `None` at the end of input.
///
/// Of a line over `max_bytes`, only the beginning is read.
pub fn read_line(input: &mut impl BufRead, max_bytes: usize) -> io::Result<Option<(Vec<u8>, bool)>> {
    let mut bytes = Vec::new();
    if input.take(max_bytes as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let is_whole = bytes.pop_if(|last| *last == b'\n').is_some() || bytes.len() <= max_bytes;
    Ok(Some((bytes, is_whole)))
}
