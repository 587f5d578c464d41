//! Noticing that nobody reads stdout any more. A write would show it too, but a long search may have nothing to write.

/// For a command whose only product is its output.
#[cfg(unix)]
pub fn exit_when_stdout_closes() {
    use rustix::event::{PollFd, PollFlags, poll};

    let watch = || {
        let stdout = std::io::stdout();
        let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
        if rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok()
            && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
        {
            std::process::exit(0);
        }
    };
    // Without the thread, the next write still ends the program.
    std::thread::Builder::new().name("hangup".into()).spawn(watch).ok();
}

#[cfg(not(unix))]
pub fn exit_when_stdout_closes() {}
