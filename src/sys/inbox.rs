//! The one place where a handler waits: for a line of input, or for news from the search.
//!
//! Input is read on a thread of its own, so a line can interrupt a search, and a controller that sends ahead is never
//! left blocked on a full pipe.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

use super::line::{read_line, trimmed};
use crate::engine::{Engine, Event, Report};

/// The longest line that is kept.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// Reading pauses while this much input is unanswered, so that a flood cannot fill the memory.
const MAX_QUEUED_BYTES: usize = 4 << 20;

/// A line as it was sent, without its line feed.
pub struct Line {
    pub bytes: Vec<u8>,
    /// It was longer than [`MAX_LINE_BYTES`], and `bytes` is only its beginning.
    pub truncated: bool,
    /// It asks the searches that were ordered before it to answer now.
    interrupts: bool,
}

impl Line {
    /// Without a byte-order mark or the space around it.
    pub fn text(&self) -> Result<&str, &'static str> {
        if self.truncated {
            return Err("the line is longer than 1 MB");
        }
        str::from_utf8(trimmed(&self.bytes)).map_err(|_| "the line is not UTF-8")
    }

    fn cost(&self) -> usize {
        self.bytes.capacity() + 2 * size_of::<Line>()
    }
}

/// What, besides the search itself, ends a wait for news.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wake {
    Never,
    OnInterrupt,
    /// On any line, and at the end of input.
    OnInput,
}

#[derive(Default)]
struct Queues {
    lines: VecDeque<Line>,
    queued_bytes: usize,
    interrupts: usize,
    input_ended: bool,
    events: VecDeque<Event>,
}

#[derive(Clone, Default)]
pub struct Inbox(Arc<(Mutex<Queues>, Condvar)>);

impl Inbox {
    /// Begins to read `input`. The thread is never joined, since a read cannot be cancelled.
    pub fn open(input: impl Read + Send + 'static, is_interrupt: fn(&[u8]) -> bool) -> io::Result<Inbox> {
        let inbox = Inbox::default();
        let reader = inbox.clone();
        std::thread::Builder::new().name("input".into()).spawn(move || {
            if let Err(error) = reader.read_all(io::BufReader::new(input), is_interrupt) {
                log::warn!("cannot read the input: {error}");
            }
            reader.update(|queues| queues.input_ended = true);
        })?;
        Ok(inbox)
    }

    /// The next line, or `None` once the input has ended and all of it has been handed out.
    pub fn next_line(&self) -> Option<Line> {
        self.update_when(
            |queues| !queues.lines.is_empty() || queues.input_ended,
            |queues| {
                let line = queues.lines.pop_front()?;
                queues.queued_bytes -= line.cost();
                queues.interrupts -= usize::from(line.interrupts);
                Some(line)
            },
        )
    }

    /// Whether a line that asks for an answer now is waiting.
    pub fn is_interrupted(&self) -> bool {
        self.0.0.lock().interrupts > 0
    }

    /// A listener for the engine, whose events come out of [`Inbox::next_event`].
    pub fn listener(&self) -> impl Fn(Event) + Send + Sync + use<> {
        let inbox = self.clone();
        move |event| inbox.update(|queues| queues.events.push_back(event))
    }

    /// The search's next event, or `None` if there is none yet and `wake` applies.
    pub fn next_event(&self, wake: Wake) -> Option<Event> {
        let woken = |queues: &Queues| match wake {
            Wake::Never => false,
            Wake::OnInterrupt => queues.interrupts > 0,
            Wake::OnInput => !queues.lines.is_empty() || queues.input_ended,
        };
        self.update_when(|queues| !queues.events.is_empty() || woken(queues), |queues| queues.events.pop_front())
    }

    /// Waits for the search's next event, and stops the search if `wake` applies first.
    pub fn await_event(&self, engine: &Engine, wake: &mut Wake) -> Event {
        loop {
            if let Some(event) = self.next_event(*wake) {
                return event;
            }
            engine.stop();
            *wake = Wake::Never;
        }
    }

    /// Waits for the end of the search, which an interrupt hastens.
    pub fn await_report(&self, engine: &Engine) -> Report {
        let mut wake = Wake::OnInterrupt;
        loop {
            if let Event::Finished(report) = self.await_event(engine, &mut wake) {
                return report;
            }
        }
    }

    /// Whether an event, a line or the end of input comes within `time`.
    pub fn has_news_within(&self, time: Duration) -> bool {
        let (queues, changed) = &*self.0;
        let is_quiet = |queues: &mut Queues| queues.events.is_empty() && queues.lines.is_empty() && !queues.input_ended;
        !changed.wait_while_for(&mut queues.lock(), is_quiet, time).timed_out()
    }

    fn read_all(&self, mut input: impl BufRead, is_interrupt: fn(&[u8]) -> bool) -> io::Result<()> {
        while let Some((bytes, is_whole)) = read_line(&mut input, MAX_LINE_BYTES)? {
            let truncated = !is_whole;
            if truncated {
                input.skip_until(b'\n')?;
            }
            let line = Line { interrupts: is_interrupt(&bytes), bytes, truncated };
            self.update_when(
                |queues| queues.queued_bytes < MAX_QUEUED_BYTES,
                |queues| {
                    queues.queued_bytes += line.cost();
                    queues.interrupts += usize::from(line.interrupts);
                    queues.lines.push_back(line);
                },
            );
        }
        Ok(())
    }

    fn update(&self, change: impl FnOnce(&mut Queues)) {
        self.update_when(|_| true, change);
    }

    fn update_when<T>(&self, ready: impl Fn(&Queues) -> bool, change: impl FnOnce(&mut Queues) -> T) -> T {
        let (queues, changed) = &*self.0;
        let mut queues = queues.lock();
        changed.wait_while(&mut queues, |queues| !ready(queues));
        changed.notify_all();
        change(&mut queues)
    }
}
