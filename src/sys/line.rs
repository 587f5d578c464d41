//! Reading a line that may be of any length, and writing one that must arrive whole.

use std::io::{self, BufRead, Read, Write};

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

/// Without a byte-order mark or the space around it.
pub fn trimmed(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii()
}

pub fn log_input(line: &[u8]) {
    log::debug!("< {}", line[..line.len().min(1000)].escape_ascii());
}

/// One write, so that a controller never sees half a reply.
pub fn send(output: &mut dyn Write, text: &str) -> io::Result<()> {
    log::debug!("> {}", text.trim_end());
    output.write_all(text.as_bytes())?;
    output.flush()
}

/// As much of another program's text as belongs in a message, made safe for a terminal.
pub fn quote(text: &str) -> String {
    format!("{:?}", text.chars().take(100).collect::<String>())
}

/// All of `input`, or `None` if it is longer than `max_bytes`.
pub fn read_at_most(input: impl Read, max_bytes: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    Ok((input.take(max_bytes as u64 + 1).read_to_end(&mut bytes)? <= max_bytes).then_some(bytes))
}
