//! What an engine was told, and what it said.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;

/// How much of a game's exchanges is kept: with `--transcripts`, and for the report of a fault.
const WHOLE_BYTES: usize = 64 << 20;
const TAIL_BYTES: usize = 16 << 10;

/// The end of what was said, which outlasts a process.
#[derive(Clone)]
pub struct Transcript(Arc<Mutex<Streams>>);

struct Streams {
    capacity: usize,
    exchanges: VecDeque<u8>,
    stderr: VecDeque<u8>,
}

impl Transcript {
    pub fn new(keeps_all: bool) -> Transcript {
        let capacity = if keeps_all { WHOLE_BYTES } else { TAIL_BYTES };
        Transcript(Arc::new(Mutex::new(Streams { capacity, exchanges: VecDeque::new(), stderr: VecDeque::new() })))
    }

    /// `mark` is `>` for a line to the engine, and `<` for one from it.
    pub fn add_line(&self, mark: u8, line: &[u8]) {
        self.add(|streams| &mut streams.exchanges, &[&[mark, b' '], line, b"\n"]);
    }

    pub fn add_stderr(&self, bytes: &[u8]) {
        self.add(|streams| &mut streams.stderr, &[bytes]);
    }

    fn add(&self, stream: fn(&mut Streams) -> &mut VecDeque<u8>, parts: &[&[u8]]) {
        let streams = &mut *self.0.lock();
        let (capacity, stream) = (streams.capacity, stream(streams));
        parts.iter().for_each(|&part| stream.extend(part));
        stream.drain(..stream.len().saturating_sub(capacity));
    }

    /// All that has been kept since the last call.
    pub fn take(&self) -> String {
        let streams = &mut *self.0.lock();
        let [exchanges, stderr] =
            [&mut streams.exchanges, &mut streams.stderr].map(|stream| Vec::from(std::mem::take(stream)));
        let label = if stderr.is_empty() { "" } else { "--- stderr ---\n" };
        format!("{}{label}{}", String::from_utf8_lossy(&exchanges), String::from_utf8_lossy(&stderr))
    }
}
