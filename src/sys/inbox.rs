//! The one place where a handler waits: for a line of input, or for an event from the search.
//!
//! Input is read on a thread of its own, so a line can interrupt a search, and a controller that sends ahead is never
//! left blocked on a full pipe.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

use super::line::{Input, Line, MAX_LINE_BYTES, lines};

/// Reading pauses while this much input is unanswered, so that a flood cannot fill the memory.
const MAX_QUEUED_BYTES: usize = 4 << 20;

/// What, besides the search itself, ends a wait for an event.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wake {
    Never,
    OnInterrupt,
    /// On any line, and at the end of input.
    OnInput,
}

struct Queues<E> {
    /// The flag marks an interrupt, which asks the searches that were ordered before it to answer now.
    lines: VecDeque<(Line, bool)>,
    queued_bytes: usize,
    interrupts: usize,
    input_ended: bool,
    events: VecDeque<E>,
}

pub struct Inbox<E>(Arc<(Mutex<Queues<E>>, Condvar)>);

/// The memory that a queued line takes.
fn cost(line: &Line) -> usize {
    line.bytes.capacity() + 2 * size_of::<(Line, bool)>()
}

impl<E: Send + 'static> Inbox<E> {
    pub fn new() -> Inbox<E> {
        let (lines, events) = Default::default();
        let queues = Queues { lines, queued_bytes: 0, interrupts: 0, input_ended: false, events };
        Inbox(Arc::new((Mutex::new(queues), Condvar::new())))
    }

    /// Begins to read `input`. The thread is never joined, since a read cannot be cancelled.
    pub fn listen(&self, input: Input, is_interrupt: fn(&[u8]) -> bool) -> io::Result<()> {
        let reader = Inbox(Arc::clone(&self.0));
        let read = move || {
            if let Err(error) = reader.read_all(input, is_interrupt) {
                log::warn!("cannot read the input: {error}");
            }
            reader.update(|queues| queues.input_ended = true);
        };
        std::thread::Builder::new().name("input".into()).spawn(read).map(drop)
    }

    /// The next line, or `None` once the input has ended and all of it has been handed out.
    pub fn next_line(&self) -> Option<Line> {
        self.update_when(
            |queues| !queues.lines.is_empty() || queues.input_ended,
            |queues| {
                let (line, interrupts) = queues.lines.pop_front()?;
                queues.queued_bytes -= cost(&line);
                queues.interrupts -= usize::from(interrupts);
                Some(line)
            },
        )
    }

    /// Whether a line that asks for an answer now is waiting.
    pub fn is_interrupted(&self) -> bool {
        self.0.0.lock().interrupts > 0
    }

    /// A listener for the engine, whose events come out of [`Inbox::next_event`].
    pub fn listener(&self) -> impl Fn(E) + Send + Sync + use<E> {
        let inbox = Inbox(Arc::clone(&self.0));
        move |event| inbox.update(|queues| queues.events.push_back(event))
    }

    /// The search's next event, or `None` if there is none yet and `wake` applies.
    pub fn next_event(&self, wake: Wake) -> Option<E> {
        let woken = |queues: &Queues<E>| match wake {
            Wake::Never => false,
            Wake::OnInterrupt => queues.interrupts > 0,
            Wake::OnInput => !queues.lines.is_empty() || queues.input_ended,
        };
        self.update_when(|queues| !queues.events.is_empty() || woken(queues), |queues| queues.events.pop_front())
    }

    /// Whether an event, a line or the end of input comes within `time`.
    pub fn has_news_within(&self, time: Duration) -> bool {
        let (queues, changed) = &*self.0;
        let is_quiet =
            |queues: &mut Queues<E>| queues.events.is_empty() && queues.lines.is_empty() && !queues.input_ended;
        !changed.wait_while_for(&mut queues.lock(), is_quiet, time).timed_out()
    }

    fn read_all(&self, input: Input, is_interrupt: fn(&[u8]) -> bool) -> io::Result<()> {
        for line in lines(input, MAX_LINE_BYTES) {
            let line = line?;
            let interrupts = is_interrupt(&line.bytes);
            self.update_when(
                |queues| queues.queued_bytes < MAX_QUEUED_BYTES,
                |queues| {
                    queues.queued_bytes += cost(&line);
                    queues.interrupts += usize::from(interrupts);
                    queues.lines.push_back((line, interrupts));
                },
            );
        }
        Ok(())
    }

    fn update(&self, change: impl FnOnce(&mut Queues<E>)) {
        self.update_when(|_| true, change);
    }

    fn update_when<T>(&self, ready: impl Fn(&Queues<E>) -> bool, change: impl FnOnce(&mut Queues<E>) -> T) -> T {
        let (queues, changed) = &*self.0;
        let mut queues = queues.lock();
        changed.wait_while(&mut queues, |queues| !ready(queues));
        changed.notify_all();
        change(&mut queues)
    }
}
